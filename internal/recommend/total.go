package recommend

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

const (
	draws         = 500
	copulaColumns = 64 // larger offers use the columns again, for their smallest jobs
)

// outcomes are equally likely hours of one job, ascending.
type outcomes [draws]float32

func (o *outcomes) mean() float64 {
	sum := 0.0
	for _, hours := range o {
		sum += float64(hours)
	}
	return sum / draws
}

// mixed returns the outcomes of a job that is as likely to have these as the others.
func (o *outcomes) mixed(other *outcomes) *outcomes {
	var mixture outcomes
	for i := 0; i < draws; i += 2 {
		mixture[i], mixture[i+1] = (o[i]+o[i+1])/2, (other[i]+other[i+1])/2
	}
	slices.Sort(mixture[:])
	return &mixture
}

// quantile takes a level that lies between two draws.
func (o *outcomes) quantile(level float64) float64 {
	above := int(level * draws)
	return float64(o[above-1]+o[above]) / 2
}

// copula says which of its outcomes each job takes in each draw. Every column is a permutation, so a
// job takes each outcome once, and the mean of the totals is exactly the sum of the jobs' means.
type copula [copulaColumns][draws]uint16

const correlationSteps = 20

// copulas are made when they are first needed, for each step of the correlation from 0 to 1.
var copulas = func() (all [correlationSteps + 1]func() *copula) {
	for step := range all {
		all[step] = sync.OnceValue(func() *copula { return newCopula(float64(step) / correlationSteps) })
	}
	return all
}()

// newCopula ranks the scores √ρ·shared + √(1 − ρ)·own, of standard normal variables, so that any two jobs
// have the correlation ρ: a one-factor Gaussian copula.
func newCopula(correlation float64) *copula {
	random := rand.New(rand.NewPCG(1, 1))
	shared, own := math.Sqrt(correlation), math.Sqrt(1-correlation)
	var c copula
	for column := range c {
		var keys [draws]int64 // a score in the high bits, and its draw in the low ones
		for draw := range keys {
			keys[draw] = int64((shared*drawScores[draw]+own*random.NormFloat64())*1e9)<<16 | int64(draw)
		}
		slices.Sort(keys[:])
		for rank, key := range keys {
			c[column][uint16(key)] = uint16(rank)
		}
	}
	return &c
}

// addend is a job in a total. Its factor is above 1 if percentage jobs follow it.
type addend struct {
	outcomes    *outcomes
	factor      float64
	mean        float64
	correlation float64
}

// simulate adds up jobs, correlated as the largest is. Columns go by size, so the order of the jobs does not matter.
func simulate(addends []addend) []float64 {
	slices.SortStableFunc(addends, func(a, b addend) int { return cmp.Compare(b.mean*b.factor, a.mean*a.factor) })
	totals, ranks := make([]float64, draws), copulas[int(math.Round(addends[0].correlation*correlationSteps))]()
	for i, a := range addends {
		for draw, rank := range &ranks[i%copulaColumns] {
			totals[draw] += a.factor * float64(a.outcomes[rank])
		}
	}
	slices.Sort(totals)
	return totals
}

// forecastPlanned lets a job without a proposal enter the total at its planned hours, spread as an estimate is.
func (m *Model) forecastPlanned(q *question, job *askedJob) forecast {
	planned := positive(job.Planned)
	if planned == 0 {
		return forecast{}
	}
	general := m.patternByForest(q, job, planned)
	o := general.spread.outcomes(planned, planned)
	return forecast{&Proposal{P50: planned, Mean: o.mean(), FromOwn: true, Pattern: general.Pattern}, o, general.correlation}
}

// total returns nil if no job has hours.
func total(jobs []DraftJob, forecasts []forecast) *Total {
	all := make([]addend, len(jobs))
	borrowed := 0.0 // the hours whose range is from other firms, less the rest
	for i, job := range jobs {
		if f := forecasts[i]; f.Proposal != nil && !job.Optional {
			all[i] = addend{f.outcomes, 1, f.Mean, f.correlation}
			if f.FromOwn && f.Thin() {
				borrowed += f.Mean
			} else {
				borrowed -= f.Mean
			}
		}
	}
	total := &Total{Jobs: make([]Part, len(jobs))}
	for i, job := range jobs {
		if all[i].outcomes != nil {
			total.Jobs[i] = Part{forecasts[i].P50, all[i].mean}
		}
		// A percentage job adds to the jobs of its base.
		for _, base := range job.Base {
			if !job.Optional && base >= 0 && base < len(all) {
				all[base].factor += job.Share
			}
		}
	}
	addends := slices.DeleteFunc(all, func(a addend) bool { return a.outcomes == nil })
	if len(addends) == 0 {
		return nil
	}
	for _, a := range addends {
		total.Mean += a.factor * a.mean
	}
	total.Draws, total.FromOtherFirms = simulate(addends), borrowed > 0
	return total
}

package recommend

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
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

func (o *outcomes) median() float64 { return float64(o[draws/2-1]+o[draws/2]) / 2 }

// copula says which of its outcomes each job takes in each draw. Every column is a permutation, so a
// job takes each outcome once, and the mean of the totals is exactly the sum of the jobs' means.
type copula [copulaColumns][draws]uint16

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
	outcomes      *outcomes
	factor        float64
	typical, mean float64
	copula        *copula
}

// simulate adds up jobs, correlated as the largest is. Columns go by size, so the order of the jobs does not matter.
func simulate(addends []addend) []float64 {
	slices.SortStableFunc(addends, func(a, b addend) int { return cmp.Compare(b.mean*b.factor, a.mean*a.factor) })
	totals := make([]float64, draws)
	for i, a := range addends {
		for draw, rank := range &addends[0].copula[i%copulaColumns] {
			totals[draw] += a.factor * float64(a.outcomes[rank])
		}
	}
	slices.Sort(totals)
	return totals
}

// total returns nil if no job has hours, or if history cannot say how far they may be off.
func (m *Model) total(jobs []DraftJob, forecasts []forecast) *Total {
	all := make([]addend, len(jobs))
	for i, job := range jobs {
		if job.Share <= 0 && !job.Optional {
			all[i] = m.addendFor(job, forecasts[i])
		}
	}
	total := &Total{Excess: make([]float64, len(jobs))}
	for i, job := range jobs {
		if all[i].outcomes != nil {
			total.Excess[i] = all[i].mean/all[i].typical - 1
		} else if job.Share > 0 && !job.Optional {
			total.Excess[i] = follow(job, all)
		}
	}
	addends := slices.DeleteFunc(all, func(a addend) bool { return a.outcomes == nil })
	if len(addends) == 0 {
		return nil
	}
	for _, a := range addends {
		total.Mean += a.factor * a.mean
	}
	total.Draws = simulate(addends)
	return total
}

func (m *Model) addendFor(job DraftJob, f forecast) addend {
	if f.Proposal != nil {
		return addend{f.outcomes, 1, f.P50, f.Mean, f.copula}
	}
	planned := positive(job.Planned.Or(job.Own))
	if planned == 0 || m.firmRatios == nil {
		return addend{}
	}
	scaled, factor := *m.firmRatios, float32(planned/m.firmRatios.median())
	for i := range scaled {
		scaled[i] *= factor
	}
	return addend{&scaled, 1, planned, scaled.mean(), uncalibrated().copula}
}

// follow adds a percentage job to the jobs of its base, and returns their excess.
func follow(job DraftJob, all []addend) float64 {
	var mean, typical float64
	for _, i := range job.Base {
		if i >= 0 && i < len(all) && all[i].outcomes != nil {
			all[i].factor += job.Share
			mean += all[i].mean
			typical += all[i].typical
		}
	}
	if typical == 0 {
		return 0
	}
	return mean/typical - 1
}

// firmRatios is the distribution of actual hours / estimate in the newest projects. A firm without
// estimates gets that of actual hours / usual hours, which is wider.
func (p *past) firmRatios() *outcomes {
	const enough = 5000
	for _, planned := range [][]float32{p.estimated, p.usual} {
		var ratios []Evidence
		projects := map[int32]bool{}
		for job := len(planned) - 1; job >= 0 && len(ratios) < enough; job-- {
			if planned[job] > 0 && p.actual[job] > 0 {
				ratios = append(ratios, Evidence{Scaled: float64(p.actual[job] / planned[job])})
				projects[p.ProjectOf[job]] = true
			}
		}
		if len(projects) < fewestProjects {
			continue
		}
		for i := range ratios {
			ratios[i].Weight = 1 / float64(len(ratios))
		}
		o := newDistribution(ratios).outcomes(uncalibrated().levels)
		o.widen(unknownStdDev * unknownStdDev / float64(len(projects)))
		return o
	}
	return nil
}

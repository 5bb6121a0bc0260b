package recommend

import (
	"math"

	"precedent/internal/learn"
)

// ratioPrior is for the effects on ln(actual / base).
var ratioPrior = priorStdDev{group: 0.08, terms: 0.5}

const (
	covariatePriorStdDev = 0.1

	groupMemory = 150.0 // the jobs after which a job's weight has decayed to 1/e
	firmMemory  = 500.0
	priorJobs   = 5 // the jobs that the firm's mean counts for in a group's
)

// covariates are numbers about a job whose effect on its ratio is taken to be a straight line.
type covariates [1]float32

// encoder is ordered target encoding: it turns a job's categories into how ln(actual / base) went
// for earlier jobs of the same groups.
type encoder struct {
	groups   *groups
	additive *learn.Additive
	moments  []moments
}

// moments sums a group's soft-clipped log ratios and their absolute values, with exponentially decaying weights.
type moments struct{ jobs, sum, absSum float32 }

func newEncoder(g *groups) *encoder {
	return &encoder{g, learn.NewAdditive(int(g.effects()) + len(covariates{})), make([]moments, g.count)}
}

// inputBuffer holds the inputs of nearly any job without an allocation.
type inputBuffer [48]learn.Input

func (e *encoder) inputs(buffer *inputBuffer, job *categories, linear covariates) []learn.Input {
	inputs := e.groups.appendTerms(appendGroups(buffer[:0], job.groups, ratioPrior), &job.title, ratioPrior)
	for i, number := range linear {
		inputs = append(inputs, learn.Input{
			Effect: e.groups.effects() + int32(i), Factor: covariatePriorStdDev * number,
		})
	}
	return inputs
}

func (e *encoder) learn(buffer *inputBuffer, job *categories, linear covariates, logRatio float32) {
	e.additive.Learn(e.inputs(buffer, job, linear), logRatio)
	value := softClip(logRatio)
	e.moments[wholeFirm].add(value, 1-1/firmMemory)
	for _, group := range job.groups {
		if group != noGroup {
			e.moments[group].add(value, 1-1/groupMemory)
		}
	}
}

func (r *moments) add(value, decay float32) {
	r.jobs = r.jobs*decay + 1
	r.sum = r.sum*decay + value
	r.absSum = r.absSum*decay + float32(math.Abs(float64(value)))
}

// softClip is x / √(1 + 10x²), which stays within ±0.32. What is learned is then the typical job,
// and not the rare disaster.
func softClip(value float32) float32 {
	return value / float32(math.Sqrt(1+10*float64(value*value)))
}

// appendFeatures appends the additive model's prediction and variance, and each group's mean shrunk to the firm's:
//
//	(sum + priorJobs·firm's mean) / (jobs + priorJobs)
func (e *encoder) appendFeatures(to []float32, buffer *inputBuffer, job *categories, linear covariates) []float32 {
	expected, variance := e.additive.Predict(e.inputs(buffer, job, linear))
	to = append(to, expected, variance)
	firm := e.moments[wholeFirm]
	firmMean, firmMeanAbs := firm.sum/(firm.jobs+1), firm.absSum/(firm.jobs+1)
	for grouping, group := range job.groups {
		var r moments
		if group != noGroup {
			r = e.moments[group]
		}
		to = append(to, (r.sum+priorJobs*firmMean)/(r.jobs+priorJobs))
		if grouping == byLead || grouping == byType {
			to = append(to, (r.absSum+priorJobs*firmMeanAbs)/(r.jobs+priorJobs))
		}
	}
	return to
}

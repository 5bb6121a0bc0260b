package recommend

import (
	"math"

	"precedent/internal/learn"
)

// How large the effects on a job's ratio are expected to be, as multiples of the noise.
var habitLeeway = leeway{group: 0.08, terms: 0.5}

const (
	slopeLeeway = 0.1

	groupMemory = 150.0 // the jobs after which a record has faded to 1/e
	firmMemory  = 500.0
	priorJobs   = 5 // what the firm's record counts for in a group's
)

// slopes are numbers about a job whose effect on its ratio is taken to be a straight line.
type slopes [3]float32

// habits follow ln(actual / base) through a firm's history, for all groups of jobs.
type habits struct {
	groups   *groups
	additive *learn.Additive
	records  []record
}

// record sums a group's squashed ratios and their sizes, with older jobs fading.
type record struct{ jobs, sum, spread float32 }

func newHabits(g *groups) *habits {
	return &habits{g, learn.NewAdditive(int(g.effects()) + len(slopes{})), make([]record, g.count)}
}

// inputRoom holds the inputs of nearly any job without an allocation.
type inputRoom [48]learn.Input

func (h *habits) inputs(room *inputRoom, job *traits, numbers slopes) []learn.Input {
	inputs := h.groups.appendTerms(appendGroups(room[:0], job.groups, habitLeeway), &job.title, habitLeeway)
	for i, number := range numbers {
		inputs = append(inputs, learn.Input{Effect: h.groups.effects() + int32(i), Factor: slopeLeeway * number})
	}
	return inputs
}

func (h *habits) learn(room *inputRoom, job *traits, numbers slopes, logRatio float32) {
	h.additive.Learn(h.inputs(room, job, numbers), logRatio)
	value := squash(logRatio)
	h.records[wholeFirm].add(value, 1-1/firmMemory)
	for _, group := range job.groups {
		if group != noGroup {
			h.records[group].add(value, 1-1/groupMemory)
		}
	}
}

func (r *record) add(value, kept float32) {
	*r = record{r.jobs*kept + 1, r.sum*kept + value, r.spread*kept + float32(math.Abs(float64(value)))}
}

// squash draws large logarithms in, so that what is learned is the typical job and not the rare disaster.
func squash(value float32) float32 {
	return value / float32(math.Sqrt(1+10*float64(value*value)))
}

// appendFeatures describes a job by how jobs like it have gone, each group drawn towards the firm.
func (h *habits) appendFeatures(to []float32, room *inputRoom, job *traits, numbers slopes) []float32 {
	expected, doubt := h.additive.Predict(h.inputs(room, job, numbers))
	to = append(to, expected, doubt)
	firm := h.records[wholeFirm]
	usual, usualSpread := firm.sum/(firm.jobs+1), firm.spread/(firm.jobs+1)
	for grouping, group := range job.groups {
		var r record
		if group != noGroup {
			r = h.records[group]
		}
		to = append(to, (r.sum+priorJobs*usual)/(r.jobs+priorJobs))
		if grouping == byLead || grouping == byType {
			to = append(to, (r.spread+priorJobs*usualSpread)/(r.jobs+priorJobs))
		}
	}
	return to
}

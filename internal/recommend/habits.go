package recommend

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/catalog"
	"precedent/internal/history"
	"precedent/internal/learn"
)

// timeline is the order in which a firm came to know its projects.
type timeline struct {
	days     []history.Date // when each was offered
	ends     []history.Date // when its hours were known
	finished []int32        // the projects in order of their ends
}

func newTimeline(c *catalog.Catalog) *timeline {
	count := len(c.Projects)
	t := &timeline{days: make([]history.Date, count), ends: make([]history.Date, count), finished: make([]int32, count)}
	for p, project := range c.Projects {
		t.days[p] = catalog.Day(project)
		t.ends[p], t.finished[p] = max(project.Finished(), t.days[p]), int32(p)
	}
	slices.SortFunc(t.finished, func(a, b int32) int { return cmp.Or(cmp.Compare(t.ends[a], t.ends[b]), cmp.Compare(a, b)) })
	return t
}

// replay calls offered and finished for every project, in the order in which that happened. What is
// worked out for a project when it is offered thus rests on its past alone, as it does for a draft.
func (t *timeline) replay(offered, finished func(project int32)) {
	waiting := t.finished
	for p := range int32(len(t.days)) {
		for ; t.knownBefore(waiting[0], p); waiting = waiting[1:] {
			finished(waiting[0])
		}
		offered(p)
	}
	for _, p := range waiting {
		finished(p)
	}
}

// knownBefore reports whether one project was finished when another was offered.
func (t *timeline) knownBefore(past, offer int32) bool {
	return past < offer && t.ends[past] <= t.days[offer]
}

// habits follow one quantity, such as ln(actual / estimate), through a firm's history.
type habits struct {
	additive *learn.Additive
	records  []record // for each group
}

// record sums a group's jobs, with older ones fading.
type record struct{ jobs, sum, spread float32 }

func newHabits(g *groups) *habits {
	return &habits{additive: learn.NewAdditive(g.effects(), tDrift), records: make([]record, g.count)}
}

func (h *habits) learn(job *traits, inputs []learn.Input, value float32) {
	h.additive.Learn(inputs, value)
	value = squash(value)
	for grouping, group := range job.groups {
		if group != noGroup {
			r, fade := &h.records[group], tFade
			if grouping == byFirm {
				fade = 0.998
			}
			*r = record{r.jobs*fade + 1, r.sum*fade + value, r.spread*fade + max(value, -value)}
		}
	}
}

// squash draws large logarithms in, so that what is learned is the typical job and not the rare disaster.
func squash(value float32) float32 {
	return value / float32(math.Sqrt(1+tSquash*float64(value*value)))
}

// appendFeatures describes a job by how jobs like it have gone.
func (h *habits) appendFeatures(to []float32, job *traits, inputs []learn.Input) []float32 {
	expected, doubt := h.additive.Predict(inputs)
	to = append(to, expected, expected, doubt)
	firm := h.records[0]
	usual, usualSpread := firm.sum/(firm.jobs+1), firm.spread/(firm.jobs+1)
	for grouping, group := range job.groups[1:] {
		var r record
		if group != noGroup {
			r = h.records[group]
		}
		to = append(to, (r.sum+tPrior*usual)/(r.jobs+tPrior))
		if grouping+1 == byLead || grouping+1 == byType {
			to = append(to, (r.spread+tPrior*usualSpread)/(r.jobs+tPrior))
		}
	}
	return to
}

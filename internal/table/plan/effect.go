package plan

import (
	"precedent/internal/stats"
	"precedent/internal/table"
)

// Summary describes some projects' efforts.
type Summary struct {
	Median float64 `json:"median"`
	Spread float64 `json:"spread"` // the interquartile range
}

// Shift is a figure on held-out projects before and after some changes: its median over
// the trials that had enough projects left to measure it.
type Shift struct {
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}

// Known reports whether any trial measured the figure.
func (s Shift) Known() bool { return s.Before > 0 }

// Saving is (before − after) / before, or 0 if the figure is not known.
func (s Shift) Saving() float64 {
	if !s.Known() {
		return 0
	}
	return 1 - s.After/s.Before
}

// Effect is what some changes did to the held-out projects.
type Effect struct {
	Median Shift `json:"median"`
	// Spread counts only trials with two projects left, since one alone has none.
	Spread Shift `json:"spread"`
	// PerSize is the median effort per unit of size. It is not known in a table without a size.
	PerSize Shift `json:"per_size"`

	Trials  int     `json:"trials"`
	Empty   int     `json:"trials_without_rows"` // no held-out project had the changes
	Cheaper int     `json:"trials_cheaper"`      // the median fell
	Rows    float64 `json:"rows"`                // held-out projects left, in the median trial that had any
}

// summarise takes rows by rising effort.
func summarise(rows []neighbour) Summary {
	efforts := make([]float64, len(rows))
	for i, near := range rows {
		efforts[i] = near.row.Effort
	}
	return Summary{stats.Quantile(efforts, 0.5), stats.Quantile(efforts, 0.75) - stats.Quantile(efforts, 0.25)}
}

// perSize returns the median effort per unit of size, or 0 if no size is known.
func perSize(rows []neighbour, size int) float64 {
	var rates []float64
	for _, near := range rows {
		if size != table.NoSize && near.row.Values[size] > 0 {
			rates = append(rates, near.row.Effort/near.row.Values[size])
		}
	}
	return stats.Median(rates)
}

type shifts struct{ before, after []float64 }

func (s *shifts) add(before, after float64) {
	s.before = append(s.before, before)
	s.after = append(s.after, after)
}

func (s *shifts) median() Shift { return Shift{stats.Median(s.before), stats.Median(s.after)} }

// tally gathers an Effect over trials.
type tally struct {
	counts                  Effect
	median, spread, perSize shifts
	rows                    []float64
}

// add applies options to one trial's held-out rows.
func (t *tally) add(p *problem, heldOut []neighbour, options []int) {
	t.counts.Trials++
	remaining := p.keep(heldOut, options)
	if len(remaining) == 0 {
		t.counts.Empty++
		return
	}
	before, after := summarise(heldOut), summarise(remaining)
	t.rows = append(t.rows, float64(len(remaining)))
	t.median.add(before.Median, after.Median)
	if after.Median < before.Median {
		t.counts.Cheaper++
	}
	if len(remaining) > 1 {
		t.spread.add(before.Spread, after.Spread)
	}
	if rate := perSize(remaining, p.past.Size); rate > 0 {
		t.perSize.add(perSize(heldOut, p.past.Size), rate)
	}
}

func (t *tally) effect() Effect {
	effect := t.counts
	effect.Median = t.median.median()
	effect.Spread = t.spread.median()
	effect.PerSize = t.perSize.median()
	effect.Rows = stats.Median(t.rows)
	return effect
}

// Package plan finds changes to a project that went with lower effort in similar past projects.
// It is W (Brady et al. 2010) as its authors later corrected it: changes are chosen on two
// thirds of a table and measured on the other third, in repeated trials. What it finds is
// association, not cause.
package plan

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/stats"
	"precedent/internal/table"
	"precedent/internal/table/query"
)

// The limits of a plan.
const (
	DefaultTrials = 20
	MaxTrials     = 1000
	// MinRows leaves 8 projects to learn from and 4 to check on.
	MinRows = 12
)

// Settings say how often the table is split, and how.
type Settings struct {
	Trials int // zero means DefaultTrials
	Seed   uint64
}

// Result is what W found.
type Result struct {
	Trials int `json:"trials"`
	// Neighbours is how many training projects a trial learns from. The median one meets
	// Overlap of the query's Conditions.
	Neighbours int `json:"neighbours"`
	Overlap    int `json:"overlap"`
	Conditions int `json:"conditions"`
	// Overall applies each trial's own changes to that trial's held-out projects.
	Overall Effect `json:"overall"`
	// Random does the same with as many changes picked at random.
	Random Effect `json:"random"`
	// Notes name what in the query the table cannot speak to.
	Notes []string `json:"notes"`

	problem *problem
	trials  []trial
	rivals  []map[int]float64 // by trial
}

// Run plans a project on a table.
func Run(ctx context.Context, past *table.Table, q query.Query, settings Settings) (*Result, error) {
	trials := cmp.Or(settings.Trials, DefaultTrials)
	if trials < 1 || trials > MaxTrials {
		return nil, fault.New(fault.Invalid, "The number of trials must be from 1 to %d.", MaxTrials)
	}
	if len(past.Rows) < MinRows {
		return nil, fault.New(fault.Invalid,
			"A plan needs at least %d past projects with an effort above zero, so that a third can be held back to "+
				"check it; there are %d.", MinRows, len(past.Rows))
	}
	p, err := bind(past, q)
	if err != nil {
		return nil, err
	}
	if !q.CanChange() {
		return nil, fault.New(fault.Invalid,
			"Everything is fixed, so there is nothing to plan. "+
				"Mark at least one attribute as one that can change (in a query, put ? before its name).")
	}
	// Each side of a split keeps W's 20 projects. A table of thousands can spare more, and they steady the advice.
	p.neighbours = max(min(len(past.Rows)/50, 200), 20)
	result := &Result{Trials: trials, Conditions: len(p.constraints), Notes: append([]string{}, p.notes...), problem: p}
	tiers, random := p.tiers(), rand.New(rand.NewPCG(settings.Seed, 0x57))
	for range trials {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t := p.split(tiers, random)
		t.chosen = p.choose(t.training, p.rank(t.training))
		result.trials = append(result.trials, t)
		result.rivals = append(result.rivals, p.rivals(t))
	}
	result.measure(random)
	return result, nil
}

func (r *Result) measure(random *rand.Rand) {
	var own, others tally
	var overlaps []float64
	for _, t := range r.trials {
		own.add(r.problem, t.heldOut, t.chosen)
		for range randomPlans {
			others.add(r.problem, t.heldOut, r.problem.randomPlan(t.training, len(t.chosen), random))
		}
		for _, near := range t.training {
			overlaps = append(overlaps, float64(near.overlap))
		}
	}
	r.Overall, r.Random = own.effect(), others.effect()
	r.Neighbours, r.Overlap = len(r.trials[0].training), int(stats.Median(overlaps))
}

// Apply measures changes, taken together, on the held-out projects of every trial. These may
// have helped other trials to choose, so the figure is a little kinder than Overall.
// It passes over a change that the query does not permit.
func (r *Result) Apply(changes ...Change) Effect {
	var options []int
	for _, change := range changes {
		if option := r.find(change); option >= 0 {
			options = append(options, option)
		}
	}
	var all tally
	for _, t := range r.trials {
		all.add(r.problem, t.heldOut, options)
	}
	return all.effect()
}

func (r *Result) find(change Change) int {
	return slices.IndexFunc(r.problem.options, func(o option) bool { return o.Change == change })
}

// Permits reports whether the query allows the change and some past project has it.
func (r *Result) Permits(change Change) bool { return r.find(change) >= 0 }

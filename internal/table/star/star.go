// Package star finds the project options that cut effort under all plausible tunings of
// COCOMO II, as STAR and NOVA do (Menzies et al. 2007, 2009). It needs no past projects.
// Those systems also weigh defects and threats; this one weighs effort alone.
package star

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"precedent/internal/fault"
	"precedent/internal/stats"
	"precedent/internal/table/cocomo"
	"precedent/internal/table/query"
)

// Engine is a way to search.
type Engine string

// The engines. The zero Engine is Seesaw, which did best in NOVA.
const (
	Seesaw    Engine = "seesaw"
	Annealing Engine = "annealing"
)

const simulations = 1000

// Settings say how to search. Calibration is nil for a firm without a table.
type Settings struct {
	Engine      Engine
	Calibration *cocomo.Calibration
	Seed        uint64
}

// decision settles an axis at the value with this index.
type decision struct{ axis, index int }

// search holds one set of draws and tunings, on which every candidate is simulated.
type search struct {
	space   cocomo.Space
	options []int // the axes that can change and have a choice
	draws   []cocomo.Draw
	tunings []tuning
	random  *rand.Rand
}

// Plan returns COCOMO's forecast for a project, and the fewest options that cut its effort about as far as all
// of them would.
func Plan(ctx context.Context, project query.Query, settings Settings) (*Result, error) {
	space, err := cocomo.NewSpace(project, settings.Calibration)
	if err != nil {
		return nil, err
	}
	s := newSearch(space, settings)
	var ranked []decision
	switch cmp.Or(settings.Engine, Seesaw) {
	case Seesaw:
		ranked = s.seesaw()
	case Annealing:
		ranked = s.anneal()
	default:
		return nil, fault.New(fault.Invalid, "There is no search %q. Choose %s or %s.",
			settings.Engine, Seesaw, Annealing)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.report(s.shortest(ranked), settings.Calibration), nil
}

func newSearch(space cocomo.Space, settings Settings) *search {
	random := rand.New(rand.NewPCG(settings.Seed, 0x57a2))
	s := &search{space: space, draws: cocomo.Draws(simulations, random), random: random}
	for range simulations {
		s.tunings = append(s.tunings, drawTuning(settings.Calibration, random))
	}
	for axis := range space {
		if space[axis].CanChange && len(space[axis].Values) > 1 {
			s.options = append(s.options, axis)
		}
	}
	return s
}

// simulate returns the log efforts of n projects from a space, each under a tuning of its own.
func (s *search) simulate(space *cocomo.Space, n int) []float64 {
	efforts := make([]float64, n)
	for i := range efforts {
		efforts[i] = s.tunings[i].logEffort(space.Project(&s.draws[i]))
	}
	return efforts
}

// shortest applies the decisions in order, passing over any that would raise effort, and returns
// the first few whose simulations are no worse than those of all (Welch's test, one-sided at 5%).
func (s *search) shortest(ranked []decision) []decision {
	type outcome struct{ mean, variance float64 }
	measure := func(space cocomo.Space) (o outcome) {
		o.mean, o.variance = stat.MeanVariance(s.simulate(&space, simulations), nil)
		return o
	}
	space, outcomes := s.space, []outcome{measure(s.space)}
	var helpful []decision
	for _, d := range ranked {
		fixed := space.Fix(d.axis, d.index)
		if next := measure(fixed); next.mean < outcomes[len(helpful)].mean {
			space = fixed
			helpful = append(helpful, d)
			outcomes = append(outcomes, next)
		}
	}
	least := outcomes[len(helpful)]
	return helpful[:slices.IndexFunc(outcomes, func(o outcome) bool {
		return o.mean-least.mean <= 1.645*math.Sqrt((o.variance+least.variance)/simulations)
	})]
}

// saving compares the geometric mean efforts of two spaces under each of 200 tunings.
func (s *search) saving(before, after *cocomo.Space) Saving {
	savings := make([]float64, 200)
	for t := range savings {
		savings[t] = 1 - math.Exp(s.tunings[t].meanLogEffort(after)-s.tunings[t].meanLogEffort(before))
	}
	slices.Sort(savings)
	return Saving{Least: savings[0], Typical: stats.Quantile(savings, 0.5), Most: savings[len(savings)-1]}
}

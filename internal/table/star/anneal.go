package star

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/table/cocomo"
)

const (
	annealingSteps = 10_000
	bestShare      = 0.1
)

// state is a project with a tuning. Its energy is log effort, scaled so that the unconstrained simulations span 1.
type state struct {
	draw   cocomo.Draw
	tuning tuning
	energy float64
}

// anneal returns a decision for each option, ranked by how strongly it marks the best tenth of
// the states that annealing tried.
func (s *search) anneal() []decision {
	efforts := s.simulate(&s.space, simulations)
	scale := max(slices.Max(efforts)-slices.Min(efforts), 1e-9)
	current := state{draw: s.draws[0], tuning: s.tunings[0], energy: efforts[0] / scale}
	tried := make([]state, annealingSteps)
	for k := range tried {
		next := s.redrawThird(current)
		next.energy = next.tuning.logEffort(s.space.Project(&next.draw)) / scale
		temperature := math.Exp(-100 * float64(k) / annealingSteps)
		if s.random.Float64() < math.Exp((current.energy-next.energy)/temperature) {
			current = next
		}
		tried[k] = next
	}
	slices.SortStableFunc(tried, func(a, b state) int { return cmp.Compare(a.energy, b.energy) })
	return s.rank(tried[:annealingSteps*bestShare], tried[annealingSteps*bestShare:])
}

func (s *search) redrawThird(next state) state {
	fresh := &s.tunings[s.random.IntN(len(s.tunings))]
	for axis := range next.draw {
		if s.random.IntN(3) == 0 {
			next.draw[axis] = s.random.Float64()
		}
	}
	for d := range next.tuning.slopes {
		if s.random.IntN(3) == 0 {
			next.tuning.slopes[d] = fresh.slopes[d]
		}
	}
	if s.random.IntN(3) == 0 {
		next.tuning.Model = fresh.Model
	}
	return next
}

// support is Lb² / (Lb + Lr), where Lb and Lr weigh a value's frequencies in the best and the rest by their shares.
func support(inBest, inRest float64) float64 {
	if inBest == 0 {
		return 0
	}
	best, rest := bestShare*inBest, (1-bestShare)*inRest
	return best * best / (best + rest)
}

func (s *search) rank(best, rest []state) []decision {
	decisions := make([]decision, len(s.options))
	var strength [len(s.space)]float64
	for i, axis := range s.options {
		inBest, inRest := s.frequencies(best, axis), s.frequencies(rest, axis)
		for index := range inBest {
			if score := support(inBest[index], inRest[index]); score > strength[axis] {
				decisions[i], strength[axis] = decision{axis, index}, score
			}
		}
	}
	slices.SortStableFunc(decisions, func(a, b decision) int { return cmp.Compare(strength[b.axis], strength[a.axis]) })
	return decisions
}

func (s *search) frequencies(states []state, axis int) []float64 {
	shares := make([]float64, len(s.space[axis].Values))
	for i := range states {
		shares[s.space[axis].Index(states[i].draw[axis])] += 1 / float64(len(states))
	}
	return shares
}

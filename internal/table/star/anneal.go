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

// state settles every option, by the index of its value.
type state struct {
	picks  [cocomo.DriverCount]uint8
	energy float64
}

// anneal returns a choice for each option, ranked by how strongly it marks the best tenth of the states that annealing
// tried. A state's energy is its mean under a few tunings, the same for all states, so that no lucky tuning can win.
func (s *search) anneal() []choice {
	const tunings = 5
	current := state{energy: math.Inf(1)}
	tried := make([]state, annealingSteps)
	choices := make([]choice, len(s.options))
	for k := range tried {
		next := state{picks: current.picks}
		for i, o := range s.options {
			if k == 0 || s.random.IntN(3) == 0 {
				next.picks[i] = uint8(s.random.IntN(len(o.values)))
			}
			choices[i] = choice{o.axis, o.values[next.picks[i]]}
		}
		profile := s.settled(choices...).Profile()
		for i := range tunings {
			next.energy += s.tuned[i].energy(profile) / tunings
		}
		temperature := math.Exp(-100 * float64(k) / annealingSteps)
		if s.random.Float64() < math.Exp((current.energy-next.energy)/temperature) {
			current = next
		}
		tried[k] = next
	}
	slices.SortFunc(tried, func(a, b state) int { return cmp.Compare(a.energy, b.energy) })
	return s.rank(tried[:annealingSteps*bestShare], tried[annealingSteps*bestShare:])
}

// support is Lb² / (Lb + Lr), where Lb and Lr weigh a value's frequencies in the best and the rest by their shares.
func support(inBest, inRest float64) float64 {
	if inBest == 0 {
		return 0
	}
	best, rest := bestShare*inBest, (1-bestShare)*inRest
	return best * best / (best + rest)
}

func (s *search) rank(best, rest []state) []choice {
	choices := make([]choice, len(s.options))
	var strength [cocomo.DriverCount]float64
	for i, o := range s.options {
		inBest, inRest := s.frequencies(best, i), s.frequencies(rest, i)
		for index, value := range o.values {
			if score := support(inBest[index], inRest[index]); score > strength[o.axis] {
				choices[i], strength[o.axis] = choice{o.axis, value}, score
			}
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(strength[b.axis], strength[a.axis]) })
	return choices
}

func (s *search) frequencies(states []state, option int) []float64 {
	shares := make([]float64, len(s.options[option].values))
	for i := range states {
		shares[states[i].picks[option]] += 1 / float64(len(states))
	}
	return shares
}

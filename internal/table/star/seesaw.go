package star

import (
	"slices"

	"precedent/internal/stats"
)

const (
	seesawSimulations = 100
	seesawChance      = 0.05
)

// seesaw takes the options in random order, and settles each at whichever of its two ends is
// cheaper, if that lowers the median so far or else by a small chance.
func (s *search) seesaw() (decisions []decision) {
	space, undecided := s.space, slices.Clone(s.options)
	current := stats.Median(s.simulate(&space, seesawSimulations))
	for len(undecided) > 0 {
		pick := s.random.IntN(len(undecided))
		axis := undecided[pick]
		score := func(index int) float64 {
			fixed := space.Fix(axis, index)
			return stats.Median(s.simulate(&fixed, seesawSimulations))
		}
		highest := len(space[axis].Values) - 1
		index, best := 0, score(0)
		if other := score(highest); other < best {
			index, best = highest, other
		}
		if best < current || s.random.Float64() < seesawChance {
			space = space.Fix(axis, index)
			current = best
			decisions = append(decisions, decision{axis, index})
			undecided = slices.Delete(undecided, pick, pick+1)
		}
	}
	return decisions
}

package star

import (
	"math"
	"slices"

	"precedent/internal/stats"
)

const seesawChance = 0.05

// seesaw takes the options in random order, and settles each at the rating with the least median energy, if that
// lowers the energy so far or else by a small chance. NOVA tries an option's two ends only. This tries every rating,
// since the best deadline lies between the ends.
func (s *search) seesaw() (choices []choice) {
	undecided, current := slices.Clone(s.options), 1.0
	// The scores hold until the next choice is made, however often an option is put back.
	type scored struct {
		choice
		energy float64
	}
	best := map[int]scored{}
	for len(undecided) > 0 {
		pick := s.random.IntN(len(undecided))
		o := undecided[pick]
		candidate, known := best[o.axis]
		if !known {
			candidate.energy = math.Inf(1)
			for _, value := range o.values {
				c := choice{o.axis, value}
				if energy := stats.Median(s.energies(append(choices, c)...)); energy < candidate.energy {
					candidate = scored{c, energy}
				}
			}
			best[o.axis] = candidate
		}
		if candidate.energy < current || s.random.Float64() < seesawChance {
			choices, current = append(choices, candidate.choice), candidate.energy
			undecided = slices.Delete(undecided, pick, pick+1)
			clear(best)
		}
	}
	return choices
}

package plan

import (
	"maps"
	"math/rand/v2"
	"slices"
)

// randomPlans is how many random plans each trial's own plan is compared with.
const randomPlans = 10

// eligible returns the options that W could have taken first: some training rows lack them,
// and enough have them.
func (p *problem) eligible(training []neighbour) []int {
	counts := p.count(training)
	maps.DeleteFunc(counts, func(_, count int) bool { return count <= p.tooFew() || count == len(training) })
	return slices.Sorted(maps.Keys(counts))
}

// randomPlan returns up to length options, picked without regard to effort but, like W's,
// leaving enough training rows.
func (p *problem) randomPlan(training []neighbour, length int, random *rand.Rand) []int {
	var picked []int
	eligible := p.eligible(training)
	for _, i := range random.Perm(len(eligible)) {
		if len(picked) == length {
			break
		}
		with := append(slices.Clip(picked), eligible[i])
		if len(p.keep(training, with)) > p.tooFew() {
			picked = with
		}
	}
	return picked
}

// rivals returns the held-out median under each eligible option of a trial.
func (p *problem) rivals(t trial) map[int]float64 {
	medians := map[int]float64{}
	for _, option := range p.eligible(t.training) {
		if remaining := p.keep(t.heldOut, []int{option}); len(remaining) > 0 {
			medians[option] = summarise(remaining).Median
		}
	}
	return medians
}

// winCount counts how one option fares against the others, a tie as half a win.
type winCount struct {
	wins   float64
	rivals int
}

func (c *winCount) add(option int, median float64, rivals map[int]float64) {
	for rival, other := range rivals {
		if rival == option {
			continue
		}
		c.rivals++
		switch {
		case median < other:
			c.wins++
		case median == other:
			c.wins += 0.5
		}
	}
}

package plan

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"precedent/internal/table"
)

// neighbour is a past project near the query, with the option that it has for each constraint, or -1.
type neighbour struct {
	row     *table.Row
	overlap int
	options []int
}

// trial is one random split: the neighbours on each side, by rising effort, and the
// options that the training side led to.
type trial struct {
	training, heldOut []neighbour
	chosen            []int
}

// tiers groups the rows' indexes by overlap, the number of constraints that a row meets.
func (p *problem) tiers() [][]int {
	tiers := make([][]int, len(p.constraints)+1)
	for i, row := range p.past.Rows {
		overlap := 0
		for _, constraint := range p.constraints {
			if constraint.allowed.Contains(row.Values[constraint.column]) {
				overlap++
			}
		}
		tiers[overlap] = append(tiers[overlap], i)
	}
	return tiers
}

// split deals two thirds of the rows to training and keeps each side's nearest. It deals from the
// highest overlap down, ties in random order, and so can stop once both sides are full.
func (p *problem) split(tiers [][]int, random *rand.Rand) (t trial) {
	size, undealt := p.neighbours, len(p.past.Rows)
	forTraining := (2*undealt + 1) / 3
	for overlap, tier := range slices.Backward(tiers) {
		for i := 0; i < len(tier) && (len(t.training) < size || len(t.heldOut) < size); i++ {
			j := i + random.IntN(len(tier)-i)
			tier[i], tier[j] = tier[j], tier[i]
			side := &t.heldOut
			if random.IntN(undealt) < forTraining {
				side = &t.training
				forTraining--
			}
			undealt--
			if len(*side) < size {
				*side = append(*side, p.neighbour(tier[i], overlap))
			}
		}
	}
	byEffort := func(a, b neighbour) int { return cmp.Compare(a.row.Effort, b.row.Effort) }
	slices.SortStableFunc(t.training, byEffort)
	slices.SortStableFunc(t.heldOut, byEffort)
	return t
}

func (p *problem) neighbour(index, overlap int) neighbour {
	near := neighbour{row: &p.past.Rows[index], overlap: overlap, options: make([]int, len(p.constraints))}
	for c := range p.constraints {
		near.options[c] = p.constraints[c].optionOf(*near.row)
	}
	return near
}

// contrast scores a value by its shares of the best rows and of the rest: b² / (b + r),
// or 0 unless it is commoner among the best.
func contrast(best, rest float64) float64 {
	if best <= rest {
		return 0
	}
	return best * best / (best + rest)
}

// rank returns the options that mark the cheapest quarter of the neighbours, strongest first.
func (p *problem) rank(training []neighbour) []int {
	cheapest := max((len(training)+2)/4, 1)
	best, rest := p.count(training[:cheapest]), p.count(training[cheapest:])
	var ranked []int
	scores := map[int]float64{}
	for option, count := range best {
		scores[option] = contrast(float64(count)/float64(cheapest),
			float64(rest[option])/float64(len(training)-cheapest))
		if scores[option] > 0 {
			ranked = append(ranked, option)
		}
	}
	slices.SortFunc(ranked, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
	return ranked
}

// count returns how many of the rows have each option.
func (p *problem) count(rows []neighbour) map[int]int {
	counts := map[int]int{}
	for _, near := range rows {
		for _, option := range near.options {
			if option >= 0 {
				counts[option]++
			}
		}
	}
	return counts
}

// tooFew is W's limit of 3 rows in 20, at or below which a change rests on too little.
func (p *problem) tooFew() int { return 3 * p.neighbours / 20 }

// choose accepts ranked options until too few training rows would remain, or until both
// their median and their spread would get worse.
func (p *problem) choose(training []neighbour, ranked []int) []int {
	current := summarise(training)
	for i := range ranked {
		remaining := p.keep(training, ranked[:i+1])
		next := summarise(remaining)
		if len(remaining) <= p.tooFew() || (next.Median > current.Median && next.Spread > current.Spread) {
			return ranked[:i]
		}
		current = next
	}
	return ranked
}

// keep returns the rows that have the options. Two options of one attribute are alternatives.
func (p *problem) keep(rows []neighbour, options []int) []neighbour {
	return slices.DeleteFunc(slices.Clone(rows), func(near neighbour) bool {
		return slices.ContainsFunc(options, func(option int) bool {
			return !slices.Contains(options, near.options[p.options[option].constraint])
		})
	})
}

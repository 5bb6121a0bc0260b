package analogyx

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"precedent/internal/table"
)

const (
	shuffles = 1000
	// earlyStop is the number of shuffles as good as the data at which p is known to be above 0.1.
	earlyStop = 100
)

// mantel returns the share of shuffles of the projects in which one column's distances go with those
// of effort at least as well as they really do. Shuffling leaves the mean and spread of both
// alone, so r rises and falls with Σ distance × difference in effort, and that sum is compared.
func (p *pairs) mantel(column int) float64 {
	order := table.EveryNth(len(p.efforts), 1)[0]
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(p.efforts[i], p.efforts[j]) })
	efforts, values := make([]float64, len(order)), make([]float64, len(order))
	for at, i := range order {
		efforts[at], values[at] = p.efforts[i], p.space.Point(i)[column]
	}
	s := newStatistic(efforts, values, p.space.IsCategory(column))
	observed, random := s.sum(), rand.New(rand.NewPCG(1, uint64(len(order))))
	asGood, done := 0, 0
	for ; done < shuffles && asGood < earlyStop; done++ {
		random.Shuffle(len(s.ranks), func(i, j int) { s.ranks[i], s.ranks[j] = s.ranks[j], s.ranks[i] })
		if s.sum() >= observed*(1-1e-9)-1e-9 {
			asGood++
		}
	}
	return float64(1+asGood) / float64(1+done)
}

// moments sums 1, x, y and xy over some projects, with x the column's value and y the effort.
type moments struct{ n, x, y, xy float64 }

func (m moments) plus(o moments) moments {
	return moments{m.n + o.n, m.x + o.x, m.y + o.y, m.xy + o.xy}
}

// products returns Σ (x − xⱼ)(y − yⱼ) over those projects.
func (m moments) products(x, y float64) float64 { return m.n*x*y - x*m.y - y*m.x + m.xy }

// statistic computes the sum over all pairs in n log n steps rather than n², by taking the projects in
// order of effort and keeping the moments of the earlier ones by their value in the column.
type statistic struct {
	efforts  []float64 // ascending
	ranks    []int     // each project's place among the distinct values
	distinct []float64
	category bool
	earlier  []moments // by rank; for a number, a Fenwick tree
}

func newStatistic(efforts, values []float64, category bool) *statistic {
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	s := &statistic{efforts, make([]int, len(values)), distinct, category, make([]moments, len(distinct)+1)}
	for i, value := range values {
		s.ranks[i], _ = slices.BinarySearch(distinct, value)
	}
	return s
}

func (s *statistic) sum() float64 {
	clear(s.earlier)
	var all moments
	sum := 0.0
	for i, y := range s.efforts {
		rank := s.ranks[i]
		x := s.distinct[rank]
		own := moments{1, x, y, x * y}
		if s.category {
			same := s.earlier[rank]
			sum += (all.n-same.n)*y - (all.y - same.y)
			s.earlier[rank] = same.plus(own)
		} else {
			var lower moments
			for node := rank; node > 0; node &= node - 1 {
				lower = lower.plus(s.earlier[node])
			}
			// Projects with a higher value enter with the opposite sign.
			sum += 2*lower.products(x, y) - all.products(x, y)
			for node := rank + 1; node < len(s.earlier); node += node & -node {
				s.earlier[node] = s.earlier[node].plus(own)
			}
		}
		all = all.plus(own)
	}
	return sum
}

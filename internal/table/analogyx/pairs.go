package analogyx

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/stats"
	"precedent/internal/table"
)

// pairs relates the distance between two projects to the difference in their efforts.
type pairs struct {
	table   *table.Table
	space   *table.Space
	efforts []float64
}

func newPairs(t *table.Table) *pairs {
	return &pairs{t, table.NewSpace(t, t.AllColumns(), nil), t.Efforts()}
}

// squared returns the squared distance over some columns for each pair j < i.
func (p *pairs) squared(columns []int) []float64 {
	n := len(p.efforts)
	squared := make([]float64, 0, n*(n-1)/2)
	for i := range n {
		for j := range i {
			sum := 0.0
			for _, column := range columns {
				sum += p.space.Term(column, p.space.Point(i), p.space.Point(j))
			}
			squared = append(squared, sum)
		}
	}
	return squared
}

// sums are what Pearson's r is computed from.
type sums struct{ n, a, b, aa, bb, ab float64 }

func (s *sums) add(other sums, times float64) {
	s.n += times * other.n
	s.a += times * other.a
	s.b += times * other.b
	s.aa += times * other.aa
	s.bb += times * other.bb
	s.ab += times * other.ab
}

// r is 0 where a distance does not vary, allowing for the rounding left by subtracting sums from whole.
func (s sums) r(whole sums) float64 {
	a, b := s.n*s.aa-s.a*s.a, s.n*s.bb-s.b*s.b
	if a <= 1e-12*whole.n*whole.aa || b <= 1e-12*whole.n*whole.bb {
		return 0
	}
	return (s.n*s.ab - s.a*s.b) / math.Sqrt(a*b)
}

// correlation is Mantel's r with its jackknife.
type correlation struct {
	column          int
	r               float64
	without         []float64 // r with each project left out
	mean, deviation float64
}

// correlate uses the squared distances in base, if any, plus one more column. Leaving a project
// out subtracts its pairs from the sums, so the scaling of the columns stays as it is.
func (p *pairs) correlate(base []float64, column int) correlation {
	own, at := make([]sums, len(p.efforts)), 0
	for i, effort := range p.efforts {
		point := p.space.Point(i)
		var row sums
		for j, other := range p.efforts[:i] {
			squared := p.space.Term(column, point, p.space.Point(j))
			b := math.Abs(effort - other)
			if base != nil {
				squared += base[at+j]
			}
			a := math.Sqrt(squared)
			pair := sums{1, a, b, squared, b * b, a * b}
			row.add(pair, 1)
			own[j].add(pair, 1)
		}
		own[i] = row
		at += i
	}
	var whole sums
	for _, s := range own {
		whole.add(s, 0.5)
	}
	c := correlation{column: column, r: whole.r(whole), without: make([]float64, len(own))}
	for i, s := range own {
		rest := whole
		rest.add(s, -1)
		c.without[i] = rest.r(whole)
	}
	c.mean, c.deviation = stats.Mean(c.without), math.Sqrt(stats.Variance(c.without))
	return c
}

// errorOfGainOver is the jackknife standard error of the paired differences d: √((n − 1) / n × Σ(dᵢ − d̄)²).
func (c correlation) errorOfGainOver(other correlation) float64 {
	n := float64(len(c.without))
	differences := floats.SubTo(make([]float64, len(c.without)), c.without, other.without)
	return (n - 1) * math.Sqrt(stats.Variance(differences)/n)
}

package angel

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/table"
)

const (
	// searchRows is how many rows the search compares with each other.
	searchRows = 300
	// exhaustiveWork is the most subsets × pairs of rows for which every subset is tried.
	exhaustiveWork = 2e7
	// searchK is the number of analogies with which columns are chosen while K is still open.
	searchK = 3
	// largestK is the most analogies that the search for the best number tries.
	largestK = 20
)

// search chooses columns and K by leave-one-out log error on the training rows.
// ANGEL used MMRE, which rewards estimates that are too low.
type search struct {
	method Method
	rows   *table.Table
	space  *table.Space
	// terms caches, for each column, what it adds to the squared distance of every pair of rows.
	terms [][]float64
}

func newSearch(method Method, past *table.Table) *search {
	rows := past.WithRows(table.Spaced(past.Rows, searchRows))
	return &search{method, rows, table.NewSpace(rows, rows.AllColumns(), nil), make([][]float64, len(rows.Columns))}
}

func (s *search) pairs() []float64 { return make([]float64, len(s.rows.Rows)*len(s.rows.Rows)) }

func (s *search) term(column int) []float64 {
	if s.terms[column] == nil {
		n := len(s.rows.Rows)
		s.terms[column] = s.pairs()
		for i := range n {
			for j := range n {
				s.terms[column][i*n+j] = s.space.Term(column, s.space.Point(i), s.space.Point(j))
			}
		}
	}
	return s.terms[column]
}

// errors returns the summed log error with each number of analogies from fewest to most.
func (s *search) errors(squared []float64, fewest, most int) []float64 {
	n := len(s.rows.Rows)
	most = min(most, n-1)
	fewest = min(fewest, most)
	sums, nearest := make([]float64, most-fewest+1), make([]table.Neighbour, 0, most)
	var analogies []table.Analogy
	for i, project := range s.rows.Rows {
		nearest = nearest[:0]
		for j, distance := range squared[i*n : (i+1)*n] {
			if j != i && (len(nearest) < most || distance < nearest[most-1].Distance) {
				nearest = table.KeepNearest(nearest, table.Neighbour{Index: j, Distance: distance})
			}
		}
		for j := range nearest {
			nearest[j].Distance = math.Sqrt(nearest[j].Distance)
		}
		analogies = s.method.analogies(analogies[:0], s.rows, project, nearest)
		for k := fewest; k <= most; k++ {
			sums[k-fewest] += math.Abs(math.Log(s.method.Combine.of(analogies[:k]) / project.Effort))
		}
	}
	return sums
}

func (s *search) score(squared []float64) float64 {
	k := s.method.K
	if k <= 0 {
		k = searchK
	}
	return s.errors(squared, k, k)[0]
}

func (s *search) bestK(columns []int) int {
	squared := s.pairs()
	for _, column := range columns {
		floats.Add(squared, s.term(column))
	}
	return 1 + floats.MinIdx(s.errors(squared, 1, largestK))
}

// bestColumns tries every subset where that is quick, and otherwise adds columns while they help.
func (s *search) bestColumns(ctx context.Context) []int {
	if n := float64(len(s.rows.Rows)); math.Pow(2, float64(len(s.terms)))*n*n <= exhaustiveWork {
		return s.everySubset(ctx)
	}
	return s.forward(ctx)
}

func (s *search) everySubset(ctx context.Context) []int {
	var best []int
	least := math.Inf(1)
	var extend func(chosen []int, squared []float64, from int)
	extend = func(chosen []int, squared []float64, from int) {
		if from == len(s.terms) {
			return
		}
		more := s.pairs()
		for column := from; column < len(s.terms) && ctx.Err() == nil; column++ {
			subset := append(slices.Clip(chosen), column)
			if score := s.score(floats.AddTo(more, squared, s.term(column))); score < least {
				best, least = subset, score
			}
			extend(subset, more, column+1)
		}
	}
	extend(nil, s.pairs(), 0)
	return best
}

func (s *search) forward(ctx context.Context) []int {
	var chosen []int
	squared, more, least := s.pairs(), s.pairs(), math.Inf(1)
	for ctx.Err() == nil {
		next := -1
		for column := range s.terms {
			if slices.Contains(chosen, column) {
				continue
			}
			if score := s.score(floats.AddTo(more, squared, s.term(column))); score < least {
				next, least = column, score
			}
		}
		if next < 0 {
			break
		}
		chosen = append(chosen, next)
		floats.Add(squared, s.term(next))
	}
	slices.Sort(chosen)
	return chosen
}

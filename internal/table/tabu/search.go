package tabu

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// tenure is the number of iterations for which a move stays forbidden.
const tenure = 10

// move has a bit for each coefficient and each operator that it redraws. The paper does not
// say when two random moves are the same; here they are if they touch the same places.
type move uint32

// apply changes the chosen coefficients to (c op r), with op one of + − × ÷ and r in (0, 1],
// and redraws the chosen operators.
func (m move) apply(e *equation, random *rand.PCG) {
	for places := uint32(m) & (1<<(e.factors+1) - 1); places != 0; places &= places - 1 {
		draw := random.Uint64()
		r := float64(draw>>11+1) / (1 << 53)
		c := &e.coefficients[bits.TrailingZeros32(places)]
		*c = [4]float64{*c + r, *c - r, *c * r, *c / r}[draw&3]
	}
	draw := random.Uint64() // 16 operators use 26 of its bits
	for places := uint32(m) >> (e.factors + 1); places != 0; places &= places - 1 {
		var op uint64
		op, draw = bits.Mul64(draw, uint64(operatorCount))
		e.operators[bits.TrailingZeros32(places)] = operator(op)
	}
}

// scored is an equation with its error on the training rows.
type scored struct {
	equation
	err float64
}

type search struct {
	settings Method
	scorer   scorer
	random   *rand.PCG
	recent   [tenure]move
	best     scored
}

// run returns the best equation found.
func (s *search) run(ctx context.Context, factors int) (scored, error) {
	current := s.start(factors)
	s.best = current
	for iteration, stale := 0, 0; iteration < s.settings.Iterations && stale < s.settings.Patience; iteration++ {
		if err := ctx.Err(); err != nil {
			return scored{}, err
		}
		next, taken := s.bestNeighbour(current.equation)
		s.recent[iteration%tenure] = taken
		if !math.IsInf(next.err, 1) {
			current = next
		}
		stale++
		if next.err < s.best.err {
			s.best, stale = next, 0
		}
	}
	return s.best, nil
}

// start draws equations until one gives every row a positive effort. If the first few
// do not, it takes the last, and the search goes on drawing from its neighbours.
func (s *search) start(factors int) (first scored) {
	random := rand.New(s.random)
	for range 1000 {
		first.equation = randomEquation(factors, random)
		if first.err = s.scorer.score(&first.equation, math.Inf(1)); !math.IsInf(first.err, 1) {
			break
		}
	}
	return first
}

// bestNeighbour may be worse than the current equation: that is how the search leaves a valley.
// A forbidden move is allowed if it beats the best equation so far.
func (s *search) bestNeighbour(current equation) (best scored, taken move) {
	best.err = math.Inf(1)
	places := move(1)<<(3*current.factors+1) - 1
	for range s.settings.Moves {
		tried := move(s.random.Uint64()) & places
		if tried == 0 {
			continue
		}
		neighbour := current
		tried.apply(&neighbour, s.random)
		err := s.scorer.score(&neighbour, best.err)
		if err < best.err && (err < s.best.err || !slices.Contains(s.recent[:], tried)) {
			best, taken = scored{neighbour, err}, tried
		}
	}
	return best, taken
}

package corpus

import (
	"iter"
	"math"
)

// Accumulator is a sparse accumulator: it adds up positive amounts for a few of very many numbers, and can be
// used again.
type Accumulator struct {
	sums    []float32
	touched []int32
}

// NewAccumulator returns an empty accumulator for the numbers below count.
func NewAccumulator(count int) *Accumulator { return &Accumulator{sums: make([]float32, count)} }

// Add counts an amount above 0 for a number.
func (a *Accumulator) Add(number int32, amount float32) {
	// Whether a number is new cannot be predicted, so it is listed in any case and dropped without a branch.
	sum, length := a.sums[number], len(a.touched)
	a.touched = append(a.touched, number)
	if math.Float32bits(sum) == 0 {
		length++
	}
	a.touched, a.sums[number] = a.touched[:length], sum+amount
}

// Sum returns what a number has been given.
func (a *Accumulator) Sum(number int32) float32 { return a.sums[number] }

// All yields the numbers and their sums, in the order of their first amounts.
func (a *Accumulator) All() iter.Seq2[int32, float32] {
	return func(yield func(int32, float32) bool) {
		for _, number := range a.touched {
			if !yield(number, a.sums[number]) {
				return
			}
		}
	}
}

// Clear empties the accumulator.
func (a *Accumulator) Clear() {
	for _, number := range a.touched {
		a.sums[number] = 0
	}
	a.touched = a.touched[:0]
}

package corpus

import (
	"iter"
	"math"
)

// Tally adds up positive amounts for a few of very many numbers, and can be used again.
type Tally struct {
	sums    []float32
	touched []int32
}

// NewTally returns an empty tally for the numbers below count.
func NewTally(count int) *Tally { return &Tally{sums: make([]float32, count)} }

// Add counts an amount above 0 for a number.
func (t *Tally) Add(number int32, amount float32) {
	// Whether a number is new cannot be predicted, so it is listed in any case and dropped without a branch.
	sum, length := t.sums[number], len(t.touched)
	t.touched = append(t.touched, number)
	if math.Float32bits(sum) == 0 {
		length++
	}
	t.touched, t.sums[number] = t.touched[:length], sum+amount
}

// Sum returns what a number has been given.
func (t *Tally) Sum(number int32) float32 { return t.sums[number] }

// All yields the numbers and their sums, in the order of their first amounts.
func (t *Tally) All() iter.Seq2[int32, float32] {
	return func(yield func(int32, float32) bool) {
		for _, number := range t.touched {
			if !yield(number, t.sums[number]) {
				return
			}
		}
	}
}

// Clear empties the tally.
func (t *Tally) Clear() {
	for _, number := range t.touched {
		t.sums[number] = 0
	}
	t.touched = t.touched[:0]
}

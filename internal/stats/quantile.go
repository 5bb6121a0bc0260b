// Package stats holds quantiles, measures of error and significance tests, as pure functions.
package stats

import "slices"

// Quantile returns the q-quantile of values sorted in ascending order, interpolating at
// position q·(n−1) (Hyndman and Fan's type 7, NumPy's default). It is 0 for no values.
func Quantile(sorted []float64, q float64) float64 {
	if len(sorted) == 0 {
		return 0
	}
	position := q * float64(len(sorted)-1)
	below := int(position)
	if below >= len(sorted)-1 {
		return sorted[len(sorted)-1]
	}
	return sorted[below] + (position-float64(below))*(sorted[below+1]-sorted[below])
}

// Sorted returns a copy of values in ascending order.
func Sorted(values []float64) []float64 {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return sorted
}

// Median returns the middle of values in any order, or 0 for none.
func Median(values []float64) float64 { return Quantile(Sorted(values), 0.5) }

// Mean returns the arithmetic mean, or 0 for no values.
func Mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(max(len(values), 1))
}

package stats

import (
	"math"
	"testing"
)

func TestQuantileInterpolates(t *testing.T) {
	sorted := []float64{1, 2, 4, 10}
	// Positions 0, 0.3, 1.5, 2.7 and 3 among the four values.
	for q, want := range map[float64]float64{0: 1, 0.1: 1.3, 0.5: 3, 0.9: 8.2, 1: 10} {
		if got := Quantile(sorted, q); math.Abs(got-want) > 1e-12 {
			t.Errorf("Quantile(%v) = %v, want %v", q, got, want)
		}
	}
	if got := Median([]float64{3, 1, 2}); got != 2 {
		t.Errorf("Median = %v, want 2", got)
	}
}

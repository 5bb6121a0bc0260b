package recommend

import (
	"math"
	"testing"
)

// The expected values are NumPy's, to 1e-6: np.interp(levels, w.cumsum() - w/2, hours), with the
// two jobs of 4 hours taken as one for the mid-distribution.
func TestWeightedQuantiles(t *testing.T) {
	s := newDistribution([]Evidence{
		{Scaled: 10, Weight: 0.4}, {Scaled: 4, Weight: 0.2}, {Scaled: 2, Weight: 0.1}, {Scaled: 4, Weight: 0.3},
	})
	for level, want := range map[float64][2]float64{
		0.02: {2, 2}, 0.1: {2.66666667, 2.33333333}, 0.3: {4, 3.66666667}, 0.5: {4.85714286, 6}, 0.9: {10, 10},
	} {
		got, midDistribution := s.quantile(level), s.midDistribution().quantile(level)
		if math.Abs(got-want[0]) > 1e-6 || math.Abs(midDistribution-want[1]) > 1e-6 {
			t.Errorf("at %v: got %v and, with ties joined, %v; want %v", level, got, midDistribution, want)
		}
	}
}

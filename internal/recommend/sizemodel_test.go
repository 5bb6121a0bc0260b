package recommend

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// The median of 20,000 simulated totals is good to about 0.6%. The rest of the tolerance is the approximation's.
func TestTheTypicalTotalIsTheMedianOfASimulation(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, variance := range []float64{0.1, 0.4, 0.8} {
		for _, usual := range [][]float64{{7}, {5, 5}, {40, 10, 5, 2}, slices.Repeat([]float64{3, 8}, 10)} {
			totals := make([]float64, 20_000)
			for i := range totals {
				for _, hours := range usual {
					totals[i] += hours * math.Exp(math.Sqrt(variance)*random.NormFloat64())
				}
			}
			slices.Sort(totals)
			got, want := (&sizeModel{own: variance}).together(usual), totals[len(totals)/2]
			if !(math.Abs(got/want-1) < 0.03) {
				t.Errorf("%v at a variance of %v: got %v, want %v", usual, variance, got, want)
			}
		}
	}
}

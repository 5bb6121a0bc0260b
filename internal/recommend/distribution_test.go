package recommend

import (
	"math"
	"testing"

	"precedent/internal/corpus"
)

// In ascending order, the weights have their middles at the levels 0.05, 0.2, 0.45 and 0.8.
func TestQuantilesRunThroughTheMiddleOfEachWeight(t *testing.T) {
	var e estimator
	var jobs []corpus.Scored
	for i, job := range []struct{ logRatio, weight float32 }{{1, 0.4}, {0, 0.2}, {-2, 0.1}, {0, 0.3}} {
		ratio := float32(math.Exp(float64(job.logRatio)))
		e.outcomes = append(e.outcomes, outcome{ratio: ratio, logRatio: job.logRatio})
		jobs = append(jobs, corpus.Scored{Number: int32(i), Score: job.weight})
	}
	var levels [draws]float64
	for i := range levels {
		levels[i] = float64(i) / draws
	}
	s := e.distributionOf(jobs).spread(&levels)
	for percent, want := range map[int]float64{2: -2, 10: -2 + 2.0/3, 30: 0, 50: 1.0 / 7, 90: 1} {
		if got := float64(s[percent*draws/100]); math.Abs(got-want) > 1e-6 {
			t.Errorf("at %d%%: got %v, want %v", percent, got, want)
		}
	}
}

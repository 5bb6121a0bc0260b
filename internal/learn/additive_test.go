package learn

import (
	"math"
	"testing"
)

// With one effect the filter is exact: after n examples its mean is Σy/(n+1) and its variance 1/(n+1).
func TestAdditiveShrinksLikeRidgeRegression(t *testing.T) {
	model, seen := NewAdditive(2), []Input{{Effect: 0, Factor: 1}}
	for _, y := range []float32{1, 0.5, 1.5} {
		model.Learn(seen, y)
	}
	mean, variance := model.Predict(seen)
	if math.Abs(float64(mean)-0.75) > 1e-6 || math.Abs(float64(variance)-0.25) > 1e-6 {
		t.Errorf("got %v with variance %v", mean, variance)
	}
	if mean, variance := model.Predict([]Input{{Effect: 1, Factor: 2}}); mean != 0 || variance != 4 {
		t.Errorf("an unseen effect is %v with variance %v", mean, variance)
	}
}

func TestAdditiveResistsAnOutlier(t *testing.T) {
	model, inputs := NewAdditive(1), []Input{{Effect: 0, Factor: 1}}
	for range 20 {
		model.Learn(inputs, 0)
	}
	model.Learn(inputs, 1000)
	if mean, _ := model.Predict(inputs); mean > 0.1 {
		t.Errorf("one outlier moved the effect to %v", mean)
	}
}

// Without the example y, the mean is (3 − y)/3 and the variance 1/3.

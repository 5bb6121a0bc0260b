package learn

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The expected values are those of scikit-learn 1.9.1 (LIBSVM), written by testdata/svr.py.
// LIBSVM keeps its kernel in single precision, hence the tolerance.
func TestSVRMatchesScikitLearn(t *testing.T) {
	const tolerance = 1e-4
	text, err := os.ReadFile("testdata/svr.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name                     string
		Cost, Epsilon, Intercept float64
		Rows                     [][]float64
		Targets, Weights         []float64
	}
	if err := json.Unmarshal(text, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for _, want := range cases {
		t.Run(want.Name, func(t *testing.T) {
			got := FitSVR(want.Rows, want.Targets, SVRSettings{Cost: want.Cost, Epsilon: want.Epsilon, Tolerance: 1e-9})
			if !floats.EqualApprox(got.Weights, want.Weights, tolerance) ||
				math.Abs(got.Intercept-want.Intercept) > tolerance {
				t.Errorf("got %v + %v, want %v + %v", got.Weights, got.Intercept, want.Weights, want.Intercept)
			}
		})
	}
}

func TestSVROfOneRowPredictsItsTarget(t *testing.T) {
	model := FitSVR([][]float64{{1, 2}}, []float64{3}, SVRSettings{Cost: 1, Epsilon: 0.1, Tolerance: 1e-3})
	if got := model.Predict([]float64{5, 5}); math.Abs(got-3) > 1e-12 {
		t.Errorf("predicted %v, want 3", got)
	}
}

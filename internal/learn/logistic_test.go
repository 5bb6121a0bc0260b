package learn

import (
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The expected values are scikit-learn's, to 1e-4:
// LogisticRegression(C=2, fit_intercept=False, tol=1e-10).fit(x, y, weights).coef_
func TestLogisticMatchesScikitLearn(t *testing.T) {
	cases := []Case{
		{[]float64{1, -2}, false, 1}, {[]float64{1, -1}, false, 1}, {[]float64{1, 0}, true, 2},
		{[]float64{1, 0.5}, false, 1},
		{[]float64{1, 1}, true, 1}, {[]float64{1, 2}, true, 0.5}, {[]float64{1, 3}, true, 1},
	}
	got, want := FitLogistic(cases, Logistic{0, 0}, 0.5), []float64{0.19866379, 1.11327973}
	if !floats.EqualApprox(got, want, 1e-4) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLogisticWithoutCasesIsThePrior(t *testing.T) {
	if got := FitLogistic(nil, Logistic{-1, 2}, 1); !floats.Equal(got, []float64{-1, 2}) {
		t.Errorf("got %v", got)
	}
}

package learn_test

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/learn"
)

// Expected values are from scikit-learn: RidgeCV([.01, .1, 1, 10, 100]).fit(X, y), to 1e-9.
func TestRidgeAgreesWithScikitLearn(t *testing.T) {
	columns := [][]float64{{1, 2, 3, 4, 5, 6, 7, 8}, {2, 1, 4, 3, 7, 5, 9, 6}, {0, 1, 0, 1, 1, 0, 0, 1}}
	ridge, err := learn.FitRidge(columns, []float64{3, 2.5, 7, 5, 12, 8.5, 13, 12}, []float64{0.01, 0.1, 1, 10, 100})
	if err != nil {
		t.Fatal(err)
	}
	got := append([]float64{ridge.Penalty, ridge.Predict([]float64{0, 0, 0})}, ridge.Slopes...)
	want := []float64{
		10, 1.0919353141767933, 0.561312901888217, 0.91318286184638, 0.06737178257344584,
	}
	if !floats.EqualApprox(got, want, 1e-9) {
		t.Errorf("penalty, intercept and slopes = %v, want %v", got, want)
	}
}

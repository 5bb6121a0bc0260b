package learn

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"precedent/internal/stats"
)

// Ridge is a linear model whose slopes are shrunk towards zero. It never changes.
type Ridge struct {
	Intercept float64
	Slopes    []float64
	// Penalty is the λ of the minimised Σ error² + λ Σ slope².
	Penalty float64
}

// FitRidge learns target from columns of equal length, with the one of the penalties, all above zero,
// that has the least squared leave-one-out error. It needs two rows. The columns are not rescaled.
func FitRidge(columns [][]float64, target, penalties []float64) (*Ridge, error) {
	n, p := len(target), len(columns)
	ridge := &Ridge{Intercept: stats.Mean(target), Slopes: make([]float64, p)}
	if p == 0 {
		return ridge, nil
	}
	centred, means := mat.NewDense(n, p, nil), make([]float64, p)
	for c, column := range columns {
		means[c] = stats.Mean(column)
		for i, value := range column {
			centred.Set(i, c, value-means[c])
		}
	}
	// Along the eigenvectors of XᵀX the problem falls apart, so one decomposition serves every penalty.
	var gram mat.SymDense
	var eigen mat.EigenSym
	if gram.SymOuterK(1, centred.T()); !eigen.Factorize(&gram, true) {
		return nil, errors.New("ridge regression: the eigenvalues did not converge")
	}
	var vectors, rotated mat.Dense
	eigen.VectorsTo(&vectors)
	rotated.Mul(centred, &vectors)
	values, products := eigen.Values(nil), make([]float64, p)
	for i, y := range target {
		floats.AddScaled(products, y-ridge.Intercept, rotated.RawRowView(i))
	}
	least, slopes := math.Inf(1), mat.NewVecDense(p, ridge.Slopes)
	for _, penalty := range penalties {
		along, inverses := make([]float64, p), make([]float64, p)
		for c, value := range values {
			inverses[c] = 1 / (max(value, 0) + penalty)
			along[c] = products[c] * inverses[c]
		}
		if sum := leaveOneOut(&rotated, target, ridge.Intercept, along, inverses); sum < least {
			least, ridge.Penalty = sum, penalty
			slopes.MulVec(&vectors, mat.NewVecDense(p, along))
		}
	}
	ridge.Intercept -= floats.Dot(ridge.Slopes, means)
	return ridge, nil
}

// leaveOneOut returns Σ (residual / (1 − leverage))², the squared error of each row when fitted without it.
func leaveOneOut(rotated *mat.Dense, target []float64, mean float64, slopes, inverses []float64) float64 {
	sum := 0.0
	for i, y := range target {
		row, leverage := rotated.RawRowView(i), 1/float64(len(target))
		for c, value := range row {
			leverage += value * value * inverses[c]
		}
		residual := (y - mean - floats.Dot(row, slopes)) / (1 - leverage)
		sum += residual * residual
	}
	return sum
}

// Predict returns the model's value for a row.
func (r *Ridge) Predict(row []float64) float64 { return r.Intercept + floats.Dot(r.Slopes, row) }

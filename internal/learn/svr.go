package learn

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// SVRSettings are the constants of epsilon support vector regression.
type SVRSettings struct {
	Cost      float64 // C: the price of each unit of error outside the tube
	Epsilon   float64 // half the width of the tube, inside which errors are free
	Tolerance float64 // the solver stops when no pair of rows breaks optimality by more
}

// SVR is a fitted linear support vector regression.
type SVR struct {
	Weights   []float64
	Intercept float64
}

// Predict returns the regression's value for one row.
func (s *SVR) Predict(row []float64) float64 { return s.Intercept + floats.Dot(s.Weights, row) }

// svrStepsPerRow bounds the solver's work. Rows scaled to [0, 1] need a few steps each.
const svrStepsPerRow = 1000

// FitSVR minimises ½‖w‖² + C·Σ max(0, |yᵢ − w·xᵢ − b| − ε). It needs at least one row, and
// holds all products of two rows in memory, so it suits hundreds of rows and not millions.
//
// It solves the dual, min ½βᵀKβ − yᵀβ + ε‖β‖₁ with Σβ = 0 and |βᵢ| ≤ C, by sequential minimal
// optimisation: each step raises one β and lowers another by the same amount.
func FitSVR(rows [][]float64, targets []float64, settings SVRSettings) *SVR {
	dual := newSVRDual(rows, targets, settings)
	for range svrStepsPerRow * len(rows) {
		if !dual.step() {
			break
		}
	}
	model := &SVR{Weights: make([]float64, len(rows[0])), Intercept: dual.intercept()}
	for i, row := range rows {
		floats.AddScaled(model.Weights, dual.beta[i], row)
	}
	return model
}

type svrDual struct {
	SVRSettings
	kernel   [][]float64
	norms    []float64 // the kernel's diagonal
	beta     []float64
	gradient []float64 // Kβ − y
}

func newSVRDual(rows [][]float64, targets []float64, settings SVRSettings) *svrDual {
	n := len(rows)
	dual := &svrDual{
		SVRSettings: settings, kernel: make([][]float64, n),
		norms: make([]float64, n), beta: make([]float64, n), gradient: make([]float64, n),
	}
	cells := make([]float64, n*n)
	for i := range rows {
		dual.kernel[i] = cells[i*n : (i+1)*n]
		for j := range i + 1 {
			product := floats.Dot(rows[i], rows[j])
			dual.kernel[i][j], dual.kernel[j][i] = product, product
		}
		dual.norms[i], dual.gradient[i] = dual.kernel[i][i], -targets[i]
	}
	return dual
}

// slopeUp is what the objective grows by for each unit added to β[i], or +Inf at its bound.
func (d *svrDual) slopeUp(i int) float64 {
	switch {
	case d.beta[i] >= d.Cost:
		return math.Inf(1)
	case d.beta[i] < 0:
		return d.gradient[i] - d.Epsilon
	}
	return d.gradient[i] + d.Epsilon
}

// slopeDown is what the objective shrinks by for each unit taken from β[i], or −Inf at its bound.
func (d *svrDual) slopeDown(i int) float64 {
	switch {
	case d.beta[i] <= -d.Cost:
		return math.Inf(-1)
	case d.beta[i] > 0:
		return d.gradient[i] + d.Epsilon
	}
	return d.gradient[i] - d.Epsilon
}

// step raises the β that is cheapest to raise and lowers the one that then gains most,
// slope² / curvature. It reports false at the optimum.
func (d *svrDual) step() bool {
	up, cheapest := 0, math.Inf(1)
	for i := range d.beta {
		if slope := d.slopeUp(i); slope < cheapest {
			up, cheapest = i, slope
		}
	}
	down, bestGain, length := -1, 0.0, 0.0
	for j, product := range d.kernel[up] {
		slope := d.slopeDown(j) - cheapest
		if slope <= d.Tolerance {
			continue
		}
		// Equal rows have no curvature; their step ends at a bound instead.
		curvature := max(d.norms[up]+d.norms[j]-2*product, 1e-12)
		if gain := slope * slope / curvature; gain > bestGain {
			down, bestGain, length = j, gain, slope/curvature
		}
	}
	if down < 0 {
		return false
	}
	length = min(length, d.maxRise(d.beta[up]), d.maxRise(-d.beta[down]))
	d.beta[up] += length
	d.beta[down] -= length
	floats.AddScaled(d.gradient, length, d.kernel[up])
	floats.AddScaled(d.gradient, -length, d.kernel[down])
	return true
}

// maxRise is how far a β can rise before it meets its bound or the kink of |β| at zero.
func (d *svrDual) maxRise(beta float64) float64 {
	if beta < 0 {
		return -beta
	}
	return d.Cost - beta
}

// intercept is the middle of the interval that the optimality conditions leave for b.
func (d *svrDual) intercept() float64 {
	low, high := math.Inf(-1), math.Inf(1)
	for i := range d.beta {
		low = max(low, d.slopeDown(i))
		high = min(high, d.slopeUp(i))
	}
	return -(low + high) / 2
}

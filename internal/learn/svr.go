package learn

import (
	"math"
	"sync"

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

// svrKernels hands the memory for the products on from one fit to the next.
var svrKernels = sync.Pool{New: func() any { return new([]float64) }}

// FitSVR minimises ½‖w‖² + C·Σ max(0, |yᵢ − w·xᵢ − b| − ε). It needs at least one row, and
// holds all products of two rows in memory, so it suits hundreds of rows and not millions.
//
// It solves the dual, min ½βᵀKβ − yᵀβ + ε‖β‖₁ with Σβ = 0 and |βᵢ| ≤ C, by sequential minimal
// optimisation: each step raises one β and lowers another by the same amount.
func FitSVR(rows [][]float64, targets []float64, settings SVRSettings) *SVR {
	cells := svrKernels.Get().(*[]float64)
	defer svrKernels.Put(cells)
	*cells = resized(*cells, len(rows)*len(rows))
	dual := newSVRDual(rows, targets, settings, *cells)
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
	kernel   []float64 // row after row
	norms    []float64 // the kernel's diagonal
	beta     []float64
	gradient []float64 // Kβ − y
	// Added to the gradient, rising gives what the objective grows by for each unit added to a β, and falling what it
	// shrinks by for each unit taken. They are ±ε, or infinite at a bound.
	rising, falling []float64
}

func newSVRDual(rows [][]float64, targets []float64, settings SVRSettings, kernel []float64) *svrDual {
	n := len(rows)
	dual := &svrDual{
		SVRSettings: settings, kernel: kernel,
		norms: make([]float64, n), beta: make([]float64, n), gradient: make([]float64, n),
		rising: make([]float64, n), falling: make([]float64, n),
	}
	clear(kernel)
	column := make([]float64, n)
	for c := range rows[0] { // by columns, because the rows are too short for vector instructions
		for i, row := range rows {
			column[i] = row[c]
		}
		for i, value := range column {
			if value != 0 {
				floats.AddScaled(dual.products(i), value, column)
			}
		}
	}
	for i := range rows {
		dual.norms[i], dual.gradient[i] = dual.products(i)[i], -targets[i]
		dual.rising[i], dual.falling[i] = settings.Epsilon, -settings.Epsilon
	}
	return dual
}

func (d *svrDual) products(i int) []float64 { return d.kernel[i*len(d.beta):][:len(d.beta)] }

// move adds to one β.
func (d *svrDual) move(i int, by float64) {
	d.beta[i] += by
	d.rising[i], d.falling[i] = d.penaltySlope(d.beta[i]), -d.penaltySlope(-d.beta[i])
	floats.AddScaled(d.gradient, by, d.products(i))
}

// penaltySlope is that of ε·|β| as β rises, or +Inf at its bound.
func (d *svrDual) penaltySlope(beta float64) float64 {
	switch {
	case beta >= d.Cost:
		return math.Inf(1)
	case beta < 0:
		return -d.Epsilon
	}
	return d.Epsilon
}

// step raises the β that is cheapest to raise and lowers the one that then gains most,
// slope² / curvature. It reports false at the optimum.
func (d *svrDual) step() bool {
	n := len(d.beta)
	gradient, rising, falling, norms := d.gradient[:n], d.rising[:n], d.falling[:n], d.norms[:n]
	up, cheapest := 0, math.Inf(1)
	for i := range n {
		if slope := gradient[i] + rising[i]; slope < cheapest {
			up, cheapest = i, slope
		}
	}
	down, bestGain, length := -1, 0.0, 0.0
	for j, product := range d.products(up)[:n] {
		slope := gradient[j] + falling[j] - cheapest
		if slope <= d.Tolerance {
			continue
		}
		// Equal rows have no curvature; their step ends at a bound instead.
		curvature := max(norms[up]+norms[j]-2*product, 1e-12)
		if gain := slope * slope / curvature; gain > bestGain {
			down, bestGain, length = j, gain, slope/curvature
		}
	}
	if down < 0 {
		return false
	}
	length = min(length, d.maxRise(d.beta[up]), d.maxRise(-d.beta[down]))
	d.move(up, length)
	d.move(down, -length)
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
		low = max(low, d.gradient[i]+d.falling[i])
		high = min(high, d.gradient[i]+d.rising[i])
	}
	return -(low + high) / 2
}

package mswr

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// stableShare is by how much of its size a coefficient may move and still count as unchanged.
const stableShare = 0.25

// fitWithoutInfluential fits least squares and looks at rows with a Cook's distance above 4/n. Those
// above three times that are dropped. The others stay if the coefficients hold steady without them.
func fitWithoutInfluential(inputs [][]float64, response []float64) (coefficients []float64, dropped int) {
	all := leastSquares(inputs, response, func(int) bool { return true })
	distances, limit := all.cooksDistances(), 4/float64(len(response))
	fitUpTo := func(limit float64) fit {
		return leastSquares(inputs, response, func(row int) bool { return distances[row] <= limit })
	}
	chosen := all
	if lenient := fitUpTo(3 * limit); lenient.supports(all) {
		chosen = lenient
	}
	if strict := fitUpTo(limit); strict.supports(all) && !stable(chosen.coefficients, strict.coefficients) {
		chosen = strict
	}
	return chosen.coefficients, len(response) - len(chosen.residuals)
}

// stable compares the slopes; the intercept only depends on the units.
func stable(before, after []float64) bool {
	for i := 1; i < len(before); i++ {
		if math.Abs(after[i]-before[i]) > stableShare*math.Abs(before[i]) {
			return false
		}
	}
	return true
}

// fit is a least-squares model.
type fit struct {
	coefficients []float64
	residuals    []float64
	leverages    []float64
	rank         int
}

// supports reports whether a fit on fewer rows still determines what the whole one does, with rows to spare.
func (f fit) supports(whole fit) bool { return f.rank == whole.rank && len(f.residuals) >= f.rank+2 }

// leastSquares solves by modified Gram-Schmidt, because that shows which inputs the earlier ones
// already determine; gonum's QR has no such rank test. Those inputs get a coefficient of zero.
func leastSquares(inputs [][]float64, response []float64, keep func(row int) bool) fit {
	columns := make([][]float64, len(inputs[0]))
	f := fit{coefficients: make([]float64, len(columns))}
	for row, values := range inputs {
		if keep(row) {
			f.residuals = append(f.residuals, response[row])
			for c, value := range values {
				columns[c] = append(columns[c], value)
			}
		}
	}
	f.leverages = make([]float64, len(f.residuals))
	// recipes[c] says how to make the orthonormal columns[c] from the inputs.
	transforms := make([][]float64, len(columns))
	for c, column := range columns {
		transform, length := make([]float64, len(columns)), floats.Norm(column, 2)
		transform[c] = 1
		for earlier := range c {
			if transforms[earlier] != nil {
				shared := floats.Dot(column, columns[earlier])
				floats.AddScaled(column, -shared, columns[earlier])
				floats.AddScaled(transform, -shared, transforms[earlier])
			}
		}
		left := floats.Norm(column, 2)
		if left <= 1e-9*length {
			continue
		}
		floats.Scale(1/left, column)
		floats.Scale(1/left, transform)
		transforms[c] = transform
		f.rank++
		effect := floats.Dot(f.residuals, column)
		floats.AddScaled(f.residuals, -effect, column)
		floats.AddScaled(f.coefficients, effect, transform)
		for row, value := range column {
			f.leverages[row] += value * value
		}
	}
	return f
}

// cooksDistances returns e² h / (p s² (1 − h)²) for each row, and 0 for a row that is fitted exactly by necessity.
func (f fit) cooksDistances() []float64 {
	distances := make([]float64, len(f.residuals))
	variance := floats.Dot(f.residuals, f.residuals) / float64(max(len(f.residuals)-f.rank, 1))
	for i, h := range f.leverages {
		if h < 1-1e-9 && variance > 1e-18 {
			distances[i] = f.residuals[i] * f.residuals[i] * h / (float64(f.rank) * variance * (1 - h) * (1 - h))
		}
	}
	return distances
}

package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Logistic is the coefficients of a logistic regression. An intercept is a feature that is always 1.
type Logistic []float64

// Case is an example of something that did or did not happen.
type Case struct {
	Features []float64
	Positive bool
	Weight   float64
}

// Probability returns 1 / (1 + exp(−coefficients · features)).
func (l Logistic) Probability(features []float64) float64 {
	return 1 / (1 + math.Exp(-floats.Dot(l, features)))
}

// FitLogistic minimises the weighted log loss plus ½·penalty·|coefficients − prior|² by Newton's
// method. The penalty must be positive; without cases the result is the prior.
func FitLogistic(cases []Case, prior Logistic, penalty float64) Logistic {
	const (
		mostSteps   = 25
		longestStep = 1 // far from the minimum, a full step may overshoot
		tolerance   = 1e-3
	)
	l := slices.Clone(prior)
	for range mostSteps {
		step, solved := l.newtonStep(cases, prior, penalty)
		if !solved {
			break
		}
		length := floats.Norm(step, math.Inf(1))
		floats.AddScaled(l, min(1, longestStep/length), step)
		if length < tolerance {
			break
		}
	}
	return l
}

func (l Logistic) newtonStep(cases []Case, prior Logistic, penalty float64) (step []float64, solved bool) {
	n := len(l)
	descent, curvature := make([]float64, n), make([]float64, n*n)
	for i := range l {
		descent[i], curvature[i*n+i] = penalty*(prior[i]-l[i]), penalty
	}
	for _, c := range cases {
		probability := l.Probability(c.Features)
		residual := -probability
		if c.Positive {
			residual++
		}
		floats.AddScaled(descent, c.Weight*residual, c.Features)
		for i, x := range c.Features {
			floats.AddScaled(curvature[i*n+i:(i+1)*n], c.Weight*probability*(1-probability)*x, c.Features[i:])
		}
	}
	var factors mat.Cholesky
	var solution mat.VecDense
	if !factors.Factorize(mat.NewSymDense(n, curvature)) ||
		factors.SolveVecTo(&solution, mat.NewVecDense(n, descent)) != nil {
		return nil, false
	}
	return solution.RawVector().Data, true
}

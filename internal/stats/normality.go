package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// NormalScores returns where n sorted draws from a standard normal distribution are
// expected to lie (Blom's positions): the horizontal axis of a probability plot.
func NormalScores(n int) []float64 {
	scores := make([]float64, n)
	for i := range scores {
		scores[i] = distuv.UnitNormal.Quantile((float64(i+1) - 0.375) / (float64(n) + 0.25))
	}
	return scores
}

// ShapiroWilk returns W and the p-value of the hypothesis that values are normally distributed,
// by Royston's approximation (algorithm AS R94), which was fitted for 3 to 5,000 values.
// Both are 1 for fewer than three values or for values that do not vary.
func ShapiroWilk(values []float64) (w, p float64) {
	if len(values) < 3 || floats.Min(values) == floats.Max(values) {
		return 1, 1
	}
	r := Correlation(Sorted(values), shapiroWeights(len(values)))
	w, n := min(r*r, 1), float64(len(values))
	switch {
	case n == 3:
		return w, max(0, 6/math.Pi*(math.Asin(math.Sqrt(w))-math.Pi/3))
	case n <= 11:
		normal := distuv.Normal{
			Mu:    polynomial(n, 0.544, -0.39978, 0.025054, -6.714e-4),
			Sigma: math.Exp(polynomial(n, 1.3822, -0.77857, 0.062767, -0.0020322)),
		}
		return w, normal.Survival(-math.Log(max(polynomial(n, -2.273, 0.459)-math.Log(1-w), 0)))
	}
	ln := math.Log(n)
	normal := distuv.Normal{
		Mu:    polynomial(ln, -1.5861, -0.31082, -0.083751, 0.0038915),
		Sigma: math.Exp(polynomial(ln, -0.4803, -0.082676, 0.0030302)),
	}
	return w, normal.Survival(math.Log(1 - w))
}

// shapiroWeights returns the normal scores with Royston's corrections to the outer ones, up to a factor.
func shapiroWeights(n int) []float64 {
	scores := NormalScores(n)
	if n == 3 {
		return scores
	}
	squares, u := floats.Dot(scores, scores), 1/math.Sqrt(float64(n))
	outer := []float64{
		scores[n-1]/math.Sqrt(squares) + polynomial(u, 0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056),
	}
	if n > 5 {
		outer = append(outer, scores[n-2]/math.Sqrt(squares)+
			polynomial(u, 0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633))
	}
	ends := scores[:len(outer)]
	scale := math.Sqrt((squares - 2*floats.Dot(ends, ends)) / (1 - 2*floats.Dot(outer, outer)))
	for i, weight := range outer {
		scores[i], scores[n-1-i] = -weight*scale, weight*scale
	}
	return scores
}

// polynomial returns c₀ + c₁x + c₂x² + ….
func polynomial(x float64, coefficients ...float64) float64 {
	sum := 0.0
	for i := len(coefficients) - 1; i >= 0; i-- {
		sum = sum*x + coefficients[i]
	}
	return sum
}

// FTail returns the chance that Fisher's F with these degrees of freedom is at least f:
// the p-value of an analysis of variance.
func FTail(f, modelFreedom, errorFreedom float64) float64 {
	if !(f > 0) {
		return 1
	}
	return mathext.RegIncBeta(errorFreedom/2, modelFreedom/2, errorFreedom/(errorFreedom+modelFreedom*f))
}

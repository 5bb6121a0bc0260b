package stats

import "math"

// The measures below take estimates and actual values of equal length, the actual ones above zero.

// AbsoluteErrors returns |estimate − actual| for each pair.
func AbsoluteErrors(estimates, actuals []float64) []float64 {
	return pairwise(estimates, actuals, func(estimate, actual float64) float64 { return math.Abs(estimate - actual) })
}

// RelativeErrors returns |estimate − actual| / actual, the MRE, for each pair.
func RelativeErrors(estimates, actuals []float64) []float64 {
	return pairwise(estimates, actuals, func(estimate, actual float64) float64 {
		return math.Abs(estimate-actual) / actual
	})
}

// LogErrors returns |ln(estimate / actual)| for each pair. Estimates must be above zero.
func LogErrors(estimates, actuals []float64) []float64 {
	return pairwise(estimates, actuals, func(estimate, actual float64) float64 {
		return math.Abs(math.Log(estimate / actual))
	})
}

func pairwise(estimates, actuals []float64, measure func(estimate, actual float64) float64) []float64 {
	values := make([]float64, len(actuals))
	for i, actual := range actuals {
		values[i] = measure(estimates[i], actual)
	}
	return values
}

// MAE returns the mean absolute error.
func MAE(estimates, actuals []float64) float64 { return Mean(AbsoluteErrors(estimates, actuals)) }

// RMSE returns the root of the mean squared error.
func RMSE(estimates, actuals []float64) float64 {
	return math.Sqrt(Mean(pairwise(estimates, actuals, func(estimate, actual float64) float64 {
		return (estimate - actual) * (estimate - actual)
	})))
}

// LogError returns the mean of |ln(estimate / actual)|, which counts half and double as equally wrong.
func LogError(estimates, actuals []float64) float64 { return Mean(LogErrors(estimates, actuals)) }

// MMRE returns the mean relative error. It rewards low estimates, so it is for comparing with papers.
func MMRE(estimates, actuals []float64) float64 { return Mean(RelativeErrors(estimates, actuals)) }

// MdMRE returns the median relative error.
func MdMRE(estimates, actuals []float64) float64 { return Median(RelativeErrors(estimates, actuals)) }

// Pred returns the share of estimates whose relative error is at most limit: 0.25 for Pred(25).
func Pred(estimates, actuals []float64, limit float64) float64 {
	within := 0
	for _, relative := range RelativeErrors(estimates, actuals) {
		if relative <= limit {
			within++
		}
	}
	return float64(within) / float64(max(len(actuals), 1))
}

// GuessingMAE returns the MAE of guessing each value as another one drawn at random:
// Σ|yᵢ − yⱼ| over i ≠ j, divided by n(n − 1). It is 0 for fewer than two values.
func GuessingMAE(actuals []float64) float64 {
	n, sum := float64(len(actuals)), 0.0
	// In ascending order, value i is the larger of i pairs and the smaller of n − 1 − i.
	for i, value := range Sorted(actuals) {
		sum += value * (2*float64(i) - n + 1)
	}
	return 2 * sum / max(n*(n-1), 1)
}

// StandardisedAccuracy returns 1 − mae / guessing: 1 is perfect and 0 no better than guessing
// (Shepperd and MacDonell 2012). It is 0 if guessing makes no error.
func StandardisedAccuracy(mae, guessing float64) float64 {
	if guessing <= 0 {
		return 0
	}
	return 1 - mae/guessing
}

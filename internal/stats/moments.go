package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Variance returns the sample variance, with divisor n − 1, or 0 for fewer than two values.
func Variance(values []float64) float64 {
	if len(values) < 2 {
		return 0
	}
	return stat.Variance(values, nil)
}

// Skewness returns m₃ / m₂^1.5 of the central moments, or 0 if the values do not vary.
func Skewness(values []float64) float64 {
	return zeroIfUndefined(stat.Moment(3, values, nil) / math.Pow(stat.Moment(2, values, nil), 1.5))
}

// Correlation returns Pearson's r, or 0 if either series does not vary.
func Correlation(x, y []float64) float64 { return zeroIfUndefined(stat.Correlation(x, y, nil)) }

func zeroIfUndefined(value float64) float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return 0
	}
	return value
}

// Logs returns the natural logarithm of each value.
func Logs(values []float64) []float64 {
	logs := make([]float64, len(values))
	for i, value := range values {
		logs[i] = math.Log(value)
	}
	return logs
}

// Box is Tukey's box plot of some values.
type Box struct {
	// Low and High end the whiskers: the extreme values within 1.5 interquartile ranges of the box.
	Low, Q1, Median, Q3, High float64
	// Outliers lie beyond the whiskers, in ascending order.
	Outliers []float64
}

// NewBox returns the box plot of values in any order.
func NewBox(values []float64) Box {
	sorted := Sorted(values)
	box := Box{Q1: Quantile(sorted, 0.25), Median: Quantile(sorted, 0.5), Q3: Quantile(sorted, 0.75)}
	box.Low, box.High = box.Q1, box.Q3
	whisker := 1.5 * (box.Q3 - box.Q1)
	for _, value := range sorted {
		if value < box.Q1-whisker || value > box.Q3+whisker {
			box.Outliers = append(box.Outliers, value)
			continue
		}
		box.Low = min(box.Low, value)
		box.High = max(box.High, value)
	}
	return box
}

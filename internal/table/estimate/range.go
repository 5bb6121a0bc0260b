package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/stats"
	"precedent/internal/table"
)

const (
	// z90 is the 90% quantile of the standard normal distribution.
	z90 = 1.2816
	// fewestRanked is the fewest held-out rows of which the outermost mark an 80% range.
	fewestRanked = 9
	// priorStdDev is the standard deviation of ln(actual / estimate) that a table too small to tell starts from.
	priorStdDev = 0.6
	// exponentStdDev is the assumed standard deviation of the exponent of size, outside the sizes seen.
	exponentStdDev = 0.2
)

// Range is a project's typical effort, and the limits that hold 8 times in 10.
type Range struct{ P10, P50, P90 float64 }

// interval is how far P10 lies below P50 and P90 above it, as logarithms.
type interval struct{ below, above float64 }

// newInterval takes the quantiles of held-out residuals at rank q(n + 1), which a
// further residual falls below with probability q whatever their distribution.
func newInterval(residuals []float64) interval {
	n := float64(len(residuals))
	if len(residuals) < fewestRanked {
		const priorRows = 3
		halfWidth := z90 * math.Sqrt((floats.Dot(residuals, residuals)+priorRows*priorStdDev*priorStdDev)/(n+priorRows))
		return interval{halfWidth, halfWidth}
	}
	sorted, q := stats.Sorted(residuals), max(0, (0.1*(n+1)-1)/(n-1))
	return interval{max(0, -stats.Quantile(sorted, q)), max(0, stats.Quantile(sorted, 1-q))}
}

// Range returns a project's figures alone. The range is wider where values are
// not known, and where the size is beyond that of the past projects. These errors are
// taken as independent, so they add in quadrature.
func (e *Estimator) Range(project table.Row) Range {
	typical := e.Model.Predict(project)
	extra := z90 * math.Hypot(e.imputationStdDev(project), exponentStdDev*e.logExtrapolation(project))
	below := math.Hypot(e.interval.below, extra)
	above := math.Hypot(e.interval.above, extra)
	return Range{typical * table.Exp(-below), typical, typical * table.Exp(above)}
}

// imputationStdDev returns the standard deviation of ln estimate when past projects' values fill the gaps.
func (e *Estimator) imputationStdDev(project table.Row) float64 {
	if project.Complete() {
		return 0
	}
	estimates := make([]float64, len(e.sample))
	for i, past := range e.sample {
		estimates[i] = e.Model.Predict(table.Typical(past.Values).Fill(project))
	}
	return math.Sqrt(stats.Variance(stats.Logs(estimates)))
}

// logExtrapolation returns the logarithm of the factor by which a project is larger or smaller than all past ones.
func (e *Estimator) logExtrapolation(project table.Row) float64 {
	if e.Past.Size == table.NoSize {
		return 0
	}
	size, seen := project.Values[e.Past.Size], e.bounds[e.Past.Size]
	if !(size > 0 && seen.low > 0) {
		return 0
	}
	return math.Log(max(1, size/seen.high, seen.low/size))
}

// bounds are the least and greatest value of a column, or Missing.
type bounds struct{ low, high float64 }

func boundsOf(past *table.Table) []bounds {
	all := make([]bounds, len(past.Columns))
	for i := range all {
		all[i] = bounds{table.Missing(), table.Missing()}
		if known := past.Known(i); len(known) > 0 {
			all[i] = bounds{slices.Min(known), slices.Max(known)}
		}
	}
	return all
}

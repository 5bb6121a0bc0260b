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
	// rankedMisses is the fewest held-out rows of which the outermost mark an 80% range.
	rankedMisses = 9
	// assumedMiss is the spread of ln(actual / estimate) that a table too small to tell starts from.
	assumedMiss = 0.6
	// slopeDoubt is the assumed spread of the exponent of size, outside the sizes seen.
	slopeDoubt = 0.2
)

// Range is a project's typical effort, and the limits that hold 8 times in 10.
type Range struct{ P10, P50, P90 float64 }

// spread is how far P10 lies below P50 and P90 above it, as logarithms.
type spread struct{ below, above float64 }

// newSpread takes the quantiles of held-out misses at rank q(n + 1), which a
// further miss falls below with probability q whatever their distribution.
func newSpread(misses []float64) spread {
	n := float64(len(misses))
	if len(misses) < rankedMisses {
		const assumedRows = 3
		reach := z90 * math.Sqrt((floats.Dot(misses, misses)+assumedRows*assumedMiss*assumedMiss)/(n+assumedRows))
		return spread{reach, reach}
	}
	sorted, q := stats.Sorted(misses), max(0, (0.1*(n+1)-1)/(n-1))
	return spread{max(0, -stats.Quantile(sorted, q)), max(0, stats.Quantile(sorted, 1-q))}
}

// Range returns a project's figures alone. The range is wider where values are
// not known, and where the size is beyond that of the past projects.
func (e *Estimator) Range(project table.Row) Range {
	typical := e.Model.Predict(project)
	doubt := z90 * math.Hypot(e.unknownSpread(project), slopeDoubt*e.beyondSizes(project))
	return Range{typical * table.Exp(-math.Hypot(e.spread.below, doubt)), typical, typical * table.Exp(math.Hypot(e.spread.above, doubt))}
}

// unknownSpread returns the standard deviation of ln estimate when past projects' values fill the gaps.
func (e *Estimator) unknownSpread(project table.Row) float64 {
	if project.Complete() {
		return 0
	}
	estimates := make([]float64, len(e.sample))
	for i, past := range e.sample {
		estimates[i] = e.Model.Predict(table.Typical(past.Values).Fill(project))
	}
	return math.Sqrt(stats.Variance(stats.Logs(estimates)))
}

// beyondSizes returns the logarithm of the factor by which a project is larger or smaller than all past ones.
func (e *Estimator) beyondSizes(project table.Row) float64 {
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

package table

import (
	"math"

	"precedent/internal/stats"
)

const (
	// leakageRows is the fewest rows in which a relation to effort is not taken for chance.
	leakageRows = 10
	// leakageSample is how many rows are looked at; every pair of columns is tried on them.
	leakageSample = 150
	// roundingError is how far from a formula half the rows may lie, as a log ratio, when cells are rounded.
	roundingError = 0.03
)

// A candidate is a numeric column on the sampled rows.
type candidate struct {
	field        *Field
	values, logs []float64
}

// leaveOutLeaks stops target leakage. It leaves out the attributes that were worked out from the effort:
// copies of it in another unit or on another scale, and rates such as hours per function point.
func (l Layout) leaveOutLeaks(source Source) {
	at := l.Find(UseEffort)
	if at < 0 {
		return
	}
	sample := Source{Cells: Spaced(source.Cells, leakageSample)}
	effort := candidate{&l[at], sample.numbers(at), stats.Logs(sample.numbers(at))}
	if medianAbsDeviation(effort.logs) < 5*roundingError {
		return // Efforts that hardly differ fit any formula.
	}
	var others []candidate
	for i, field := range l {
		if field.Kind != Number || field.Use != UseAttribute && field.Use != UseSize {
			continue
		}
		c := candidate{&l[i], sample.numbers(i), stats.Logs(sample.numbers(i))}
		if c.mayLeak() && c.copies(effort) {
			c.field.Use = UseNothing
			c.field.Reason = "gives the effort away: it is " + effort.field.Name + " in another form"
			continue
		}
		others = append(others, c)
	}
	leaveOutRates(effort, others)
	for _, rate := range others {
		for _, twin := range others {
			if rate.field.Use == UseNothing && twin.field.Use == UseAttribute && twin.mayLeak() && twin.copies(rate) {
				twin.field.Use = UseNothing
				twin.field.Reason = "gives the effort away: it is " + rate.field.Name + " in another form"
			}
		}
	}
}

// mayLeak spares the size and forecasts, which a firm may well hit exactly.
func (c candidate) mayLeak() bool {
	return c.field.Use != UseSize && !forecastName.MatchString(c.field.Name)
}

// copies reports whether the column is mostly a multiple of another, or puts the rows in the same order.
func (c candidate) copies(original candidate) bool {
	values, originals := finitePairs(c.values, original.values)
	sameOrder := len(values) >= 2*leakageRows && stats.Correlation(stats.Ranks(values), stats.Ranks(originals)) > 0.999
	return sameOrder || medianAbsDeviation(minus(original.logs, 1, c.logs)) < roundingError/3
}

// leaveOutRates finds each attribute that yields the effort when another column is multiplied or divided by it.
func leaveOutRates(effort candidate, columns []candidate) {
	bases := make([][]int, len(columns))
	for b, base := range columns {
		perUnit := minus(effort.logs, 1, base.logs)
		if medianAbsDeviation(perUnit) < 4*roundingError {
			continue
		}
		for r, rate := range columns {
			asFactor := medianAbsDeviation(minus(perUnit, 1, rate.logs))
			asDivisor := medianAbsDeviation(minus(perUnit, -1, rate.logs))
			if r != b && min(asFactor, asDivisor) < roundingError {
				bases[r] = append(bases[r], b)
			}
		}
	}
	// In effort = size × rate either factor could be the rate. A size has many rates, and grows with effort.
	likeSize := func(i int) float64 {
		if !columns[i].mayLeak() {
			return math.Inf(1)
		}
		score := float64(len(bases[i])) + stats.Correlation(finitePairs(columns[i].logs, effort.logs))
		if sizeName.MatchString(columns[i].field.Name) {
			score++
		}
		return score
	}
	for r, rate := range columns {
		for _, b := range bases[r] {
			if rate.mayLeak() && (likeSize(r) < likeSize(b) || len(bases[b]) == 0) {
				rate.field.Use = UseNothing
				rate.field.Reason = "gives the effort away: with " + columns[b].field.Name + " it yields " +
					effort.field.Name
				break
			}
		}
	}
}

func minus(a []float64, times float64, b []float64) []float64 {
	difference := make([]float64, len(a))
	for i := range a {
		difference[i] = a[i] - times*b[i]
	}
	return difference
}

// medianAbsDeviation returns the median distance of the finite values from their median, and +Inf if they are too few.
func medianAbsDeviation(values []float64) float64 {
	finite, _ := finitePairs(values, values)
	if len(finite) < max(leakageRows, len(values)/4) {
		return math.Inf(1)
	}
	middle := stats.Median(finite)
	for i, value := range finite {
		finite[i] = math.Abs(value - middle)
	}
	return stats.Median(finite)
}

// finitePairs returns the entries at which both series are finite.
func finitePairs(x, y []float64) (xs, ys []float64) {
	xs, ys = make([]float64, 0, len(x)), make([]float64, 0, len(y))
	for i := range x {
		if sum := x[i] + y[i]; !math.IsNaN(sum) && !math.IsInf(sum, 0) {
			xs = append(xs, x[i])
			ys = append(ys, y[i])
		}
	}
	return xs, ys
}

// Spaced returns at most limit of the items, spread evenly from first to last.
func Spaced[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	spaced := make([]T, limit)
	for i := range spaced {
		spaced[i] = items[i*(len(items)-1)/max(limit-1, 1)]
	}
	return spaced
}

package table

import (
	"math"
	"slices"

	"precedent/internal/stats"
)

const (
	// leakageRows is the fewest rows in which a loose relation to effort is not taken for chance, and
	// exactRows the fewest for an exact one.
	leakageRows, exactRows = 10, 5
	// leakageSample is how many rows are looked at; every pair of columns is tried on them.
	leakageSample = 150
	// roundingError is how far from a formula half the rows may lie, as a log ratio, when cells are rounded.
	roundingError = 0.03
	// tighter is how many times closer to a formula than to their median the efforts must lie.
	// Efforts that hardly differ would fit any formula otherwise.
	tighter = 12
)

// A candidate is a numeric column on the sampled rows.
type candidate struct {
	field        *Field
	values, logs []float64
}

func newCandidate(field *Field, values []float64) candidate {
	return candidate{field, values, stats.Logs(values)}
}

func (c candidate) leaveOut(how string) {
	c.field.Use, c.field.Reason = UseNothing, "gives the effort away: "+how
}

func (c candidate) isLeftOut() bool { return c.field.Use == UseNothing }

// leaveOutLeaks stops target leakage. It leaves out the attributes that were worked out from the effort: copies
// of it in another unit or on another scale, the parts that add up to it, and rates such as hours per function point.
func (l Layout) leaveOutLeaks(source Source) {
	at := l.Find(UseEffort)
	if at < 0 {
		return
	}
	finished := slices.DeleteFunc(slices.Clone(source.Cells), func(cells []Cell) bool { return !(cells[at].Number() > 0) })
	sample := Source{Cells: Spaced(finished, leakageSample)}
	effort := newCandidate(&l[at], sample.numbers(at))
	var others, copies []candidate
	for i, field := range l {
		if field.Kind != Number || field.Use != UseAttribute && field.Use != UseSize {
			continue
		}
		if c := newCandidate(&l[i], sample.numbers(i)); c.mayLeak() && c.copies(effort) {
			c.leaveOut("it is " + effort.field.Name + " in another form")
			copies = append(copies, c)
		} else {
			others = append(others, c)
		}
	}
	leaveOutParts(effort, others)
	for _, main := range copies {
		leaveOutParts(effort, others, main)
	}
	leaveOutRates(effort, others)
	for _, leak := range others {
		for _, twin := range others {
			if leak.isLeftOut() && !twin.isLeftOut() && twin.mayLeak() && twin.copies(leak) {
				twin.leaveOut("it is " + leak.field.Name + " in another form")
			}
		}
	}
}

// mayLeak spares the size and forecasts, which a firm may well hit exactly.
func (c candidate) mayLeak() bool {
	return c.field.Use != UseSize && !forecastName.MatchString(c.field.Name)
}

// copies reports whether the column is mostly a multiple of another, or ranks the rows as that does.
func (c candidate) copies(original candidate) bool {
	values, originals := finitePairs(c.values, original.values)
	if len(values) < exactRows {
		return false
	}
	sameOrder := math.Abs(stats.Correlation(stats.Ranks(values), stats.Ranks(originals))) > 0.999
	// In a few rows any good size has the same order, so they must lie on a line, as a fee plus a rate does.
	onLine := math.Abs(stats.Correlation(values, originals)) > 0.99999
	if sameOrder && (len(values) >= 2*leakageRows || onLine && len(values) > exactRows) {
		return true
	}
	return original.isMultipleOf(c.logs, max(roundingError/3, c.rounding()))
}

// rounding returns by what share rounding to its last digit may move a typical value of the column.
// It is at most roundingError: beyond that, whole numbers are more likely counts than rounded.
func (c candidate) rounding() float64 {
	known, _ := finitePairs(c.values, c.logs)
	for unit := 1.0; unit >= 0.01 && len(known) > 0; unit /= 10 {
		if !slices.ContainsFunc(known, func(value float64) bool { return math.Abs(math.Remainder(value, unit)) > 1e-9 }) {
			return min(unit/2/stats.Median(known), roundingError)
		}
	}
	return 0
}

// isMultipleOf reports whether most rows have the same ratio to some values, given as logarithms, within a share.
// In a small table it takes nearly all rows.
func (c candidate) isMultipleOf(logs []float64, tolerance float64) bool {
	const enough = 8
	own, other := finitePairs(c.logs, logs)
	if len(own) < max(exactRows, len(logs)/4) {
		return false
	}
	tolerance = min(tolerance, stats.Median(deviations(own))/tighter)
	agreeing := 0
	for _, deviation := range deviations(minus(own, 1, other)) {
		if deviation < tolerance {
			agreeing++
		}
	}
	return 2*agreeing >= len(own) && agreeing >= min(len(own), enough)
}

// leaveOutRates finds each attribute that yields the effort when another column is multiplied or divided by it.
func leaveOutRates(effort candidate, columns []candidate) {
	bases := make([][]int, len(columns))
	for b, base := range columns {
		perUnit := minus(effort.logs, 1, base.logs)
		tolerance := roundingError
		if spread := min(medianAbsDeviation(perUnit), medianAbsDeviation(effort.logs)); spread < 4*roundingError {
			tolerance = spread / tighter
		}
		if tolerance < 1e-6 {
			continue // The base alone yields the effort, as an estimate that is always met does.
		}
		for r, rate := range columns {
			asFactor := medianAbsDeviation(minus(perUnit, 1, rate.logs))
			asDivisor := medianAbsDeviation(minus(perUnit, -1, rate.logs))
			if r != b && min(asFactor, asDivisor) < tolerance {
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
			if rate.mayLeak() && !rate.isLeftOut() && (likeSize(r) < likeSize(b) || len(bases[b]) == 0) {
				rate.leaveOut("with " + columns[b].field.Name + " it yields " + effort.field.Name)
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
	return stats.Median(deviations(finite))
}

// deviations returns each value's distance from their median.
func deviations(values []float64) []float64 {
	middle, distances := stats.Median(values), make([]float64, len(values))
	for i, value := range values {
		distances[i] = math.Abs(value - middle)
	}
	return distances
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

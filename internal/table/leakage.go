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
	leaveOutOverruns(effort, others)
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
	sameOrder := rankAgreement(values, originals) > 0.999
	// In a few rows any good size has the same order, so they must lie on a line, as a fee plus a rate does.
	onLine := math.Abs(stats.Correlation(values, originals)) > 0.99999
	if sameOrder && (len(values) >= 2*leakageRows || onLine && len(values) > exactRows) {
		return true
	}
	return original.isMultipleOf(c.logs, max(roundingError/3, c.rounding())) || c.isRoundedMultipleOf(original)
}

// halfDigit returns by how much rounding to its last digit may have moved a value of the column.
func (c candidate) halfDigit() float64 {
	known, _ := finitePairs(c.values, c.values)
	for unit := 1.0; unit >= 0.01; unit /= 10 {
		if !slices.ContainsFunc(known, func(value float64) bool { return math.Abs(math.Remainder(value, unit)) > 1e-9 }) {
			return unit / 2
		}
	}
	return 0
}

// median returns that of the column's values above zero.
func (c candidate) median() float64 {
	positive, _ := finitePairs(c.values, c.logs)
	if len(positive) == 0 {
		return Missing()
	}
	return stats.Median(positive)
}

// rounding returns halfDigit as a share of a typical value.
// It is at most roundingError: beyond that, whole numbers are more likely counts than rounded.
func (c candidate) rounding() float64 { return min(c.halfDigit()/c.median(), roundingError) }

// isRoundedMultipleOf reports whether one factor k makes every value k × original, to its last digit. Whole days
// stray too far from the hours for isMultipleOf, but each row allows k an interval, and all of these overlap.
func (c candidate) isRoundedMultipleOf(original candidate) bool {
	// The fit must be unlikely for a good size, which misses the effort by a share of up to usualMiss.
	const usualMiss, byChance = 0.25, 1e-4
	half, low, high, chance := c.halfDigit(), 0.0, math.Inf(1), 1.0
	for i, value := range c.values {
		if value > 0 && original.values[i] > 0 {
			low, high = max(low, (value-half)/original.values[i]), min(high, (value+half)/original.values[i])
			chance *= min(half/value/usualMiss, 1)
		}
	}
	// A column that never changes fits efforts that hardly do.
	return low <= high && chance < byChance && c.spread() > 2*half
}

// spread returns the distance from the column's least value above zero to its greatest. It must have one.
func (c candidate) spread() float64 {
	positive, _ := finitePairs(c.values, c.logs)
	return slices.Max(positive) - slices.Min(positive)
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

// rankAgreement is Spearman's correlation without its sign.
func rankAgreement(x, y []float64) float64 {
	return math.Abs(stats.Correlation(stats.Ranks(x), stats.Ranks(y)))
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

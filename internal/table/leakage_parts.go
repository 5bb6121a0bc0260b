package table

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"precedent/internal/sheet"
	"precedent/internal/stats"
	"precedent/internal/words"
)

const (
	// mostParts is the most columns that are tried as one sum.
	mostParts = 30
	// A sum may miss its whole by the first share, or by the second if there are few rows for each part.
	looseSum, exactSum = 0.02, 0.002
)

// part is a column that is added to others or, with a sign of -1, taken from them.
type part struct {
	candidate
	sign float64
}

// leaveOutParts leaves out the columns that add up to a whole, in any one unit. There may be several such sets, as
// by phase and by role, and a part may have parts of its own. A main part that passed for a copy is given in beside.
func leaveOutParts(whole candidate, columns []candidate, beside ...candidate) {
	for {
		open := append(slices.DeleteFunc(slices.Clone(columns), candidate.isLeftOut), beside...)
		parts := findParts(whole, open)
		place := func(p part) int { return slices.IndexFunc(open, func(c candidate) bool { return c.field == p.field }) }
		slices.SortFunc(parts, func(a, b part) int { return place(a) - place(b) })
		var leaks []candidate
		for _, p := range parts {
			if !p.foresees(whole) && !p.isLeftOut() {
				leaks = append(leaks, p.candidate)
			}
		}
		if len(leaks) == 0 {
			return
		}
		for _, leak := range leaks {
			leak.leaveOut("with " + words.Series(otherNames(parts, leak)) + " it adds up to " + whole.field.Name)
		}
		for _, leak := range leaks {
			leaveOutParts(leak, columns)
		}
	}
}

// foresees spares the size, and the estimate in estimate + overrun = effort. "Planning" is a small part and no plan.
func (p part) foresees(whole candidate) bool {
	const mostOf = 0.6
	own, all := finitePairs(p.logs, whole.logs)
	return p.field.Use == UseSize || !p.mayLeak() && stats.Median(minus(own, 1, all)) > math.Log(mostOf)
}

func otherNames(parts []part, except candidate) []string {
	const shown = 4
	var names []string
	for _, p := range parts {
		if p.field != except.field {
			names = append(names, p.field.Name)
		}
	}
	if len(names) > shown {
		return append(names[:shown-1], words.Count(len(names)-shown+1, "other"))
	}
	return names
}

// findParts returns columns that add up to the whole in most rows, or nil. One mistyped cell can mislead
// least squares, so it also tries without each quarter of the rows, and without those that fit worst.
func findParts(whole candidate, columns []candidate) []part {
	var rows []int
	for i, value := range whole.values {
		if value > 0 {
			rows = append(rows, i)
		}
	}
	if len(rows) < exactRows || len(columns) < 2 {
		return nil
	}
	for _, fold := range append([]Fold{nil}, EveryNth(len(rows), 4)...) {
		tried := slices.DeleteFunc(slices.Clone(rows), func(row int) bool {
			return slices.ContainsFunc(fold, func(at int) bool { return rows[at] == row })
		})
		for range 2 {
			parts, residuals := selectParts(whole, columns, tried)
			if parts != nil {
				return parts
			}
			slices.SortFunc(tried, func(a, b int) int { return cmp.Compare(residuals[a], residuals[b]) })
			tried = tried[:len(tried)-len(tried)/5]
		}
	}
	return nil
}

// selectParts is forward selection by least squares on some rows. It returns the best sum that
// the coefficients rounded to on the way, if any held, and the size of each row's residual.
func selectParts(whole candidate, columns []candidate, rows []int) ([]part, []float64) {
	// Rows count by their relative error, except that a small whole may be a mistyped one.
	middle := whole.median()
	weighted := func(c candidate) []float64 {
		values := make([]float64, len(rows))
		for i, row := range rows {
			values[i] = zeroIfMissing(c.values[row]) / max(whole.values[row], middle)
		}
		return values
	}
	left := weighted(whole)
	rests, lengths := make([][]float64, len(columns)), make([]float64, len(columns))
	for c, column := range columns {
		rests[c] = weighted(column)
		lengths[c] = floats.Norm(rests[c], 2)
	}
	var chosen []candidate
	var design []float64
	var best []part
	for len(chosen) < min(mostParts, len(rows)-1) {
		next := takeBest(left, rests, lengths)
		if next < 0 {
			break
		}
		chosen, design = append(chosen, columns[next]), append(design, weighted(columns[next])...)
		if floats.Norm(left, 2) > 0.1*math.Sqrt(float64(len(rows))) {
			continue // Too much is unexplained for any sum to hold.
		}
		var coefficients mat.VecDense
		inputs := mat.NewDense(len(chosen), len(rows), design).T()
		if coefficients.SolveVec(inputs, mat.NewVecDense(len(rows), weighted(whole))) != nil {
			break
		}
		if parts := roundedSum(whole, chosen, coefficients.RawVector().Data); parts != nil &&
			(best == nil || fitsBetter(whole, parts, best)) {
			best = parts
		}
	}
	residuals := make([]float64, len(whole.values))
	for i, row := range rows {
		residuals[row] = math.Abs(left[i])
	}
	return best, residuals
}

// takeBest returns the column that explains most of what is left, or -1, and removes
// it from that and from the rest of every column, as Gram-Schmidt does.
func takeBest(left []float64, rests [][]float64, lengths []float64) int {
	best, most := -1, 1e-9
	for c, rest := range rests {
		if length := floats.Norm(rest, 2); length > 1e-6*lengths[c] {
			if gain := math.Abs(floats.Dot(rest, left)) / length; gain > most {
				best, most = c, gain
			}
		}
	}
	if best < 0 {
		return -1
	}
	unit := floats.ScaleTo(make([]float64, len(left)), 1/floats.Norm(rests[best], 2), rests[best])
	for _, rest := range append([][]float64{left}, rests...) {
		floats.AddScaled(rest, -floats.Dot(rest, unit), unit)
	}
	return best
}

// roundedSum takes the coefficient of the largest term as the unit, and rounds the others to that, to its
// opposite or to zero. It returns the parts if the whole is a multiple of their sum, and else nil.
func roundedSum(whole candidate, columns []candidate, coefficients []float64) []part {
	unit, greatest := 0.0, 0.0
	for c, column := range columns {
		if term := coefficients[c] * floats.Sum(sumOf([]part{{column, 1}})); term > greatest {
			unit, greatest = coefficients[c], term
		}
	}
	var parts []part
	for c, column := range columns {
		if sign := math.Round(coefficients[c] / unit); math.Abs(sign) == 1 {
			parts = append(parts, part{column, sign})
		}
	}
	tolerance := looseSum
	if len(whole.values) < leakageRows+3*len(parts) {
		tolerance = exactSum
	}
	if len(parts) < 2 || !whole.isMultipleOf(stats.Logs(sumOf(parts)), tolerance) && !whole.isRoundedSumOf(parts) {
		return nil
	}
	for i := len(parts) - 1; i >= 0 && len(parts) > 1; i-- {
		if fewer := slices.Delete(slices.Clone(parts), i, i+1); !fitsBetter(whole, parts, fewer) {
			parts = fewer // The column was there by chance.
		}
	}
	if len(parts) < 2 {
		return nil
	}
	return parts
}

// isRoundedSumOf reports whether every row adds up, give or take the last digit of each figure.
func (c candidate) isRoundedSumOf(parts []part) bool {
	slack := c.halfDigit()
	for _, p := range parts {
		slack += p.halfDigit()
	}
	misses := minus(c.values, 1, sumOf(parts))
	return slack < roundingError*c.median() && slack*tighter < c.spread() &&
		!slices.ContainsFunc(misses, func(miss float64) bool { return math.Abs(miss) > slack })
}

// fitsBetter reports whether some parts come clearly closer to a multiple of the whole than others
// do, or hit it in more rows, as they do with a part that is mostly zero.
func fitsBetter(whole candidate, parts, others []part) bool {
	fit := func(parts []part) (miss float64, hits int) {
		sums := sumOf(parts)
		for i, sum := range sums {
			if sheet.AddsUp(whole.values[i], sum, len(parts)) {
				hits++
			}
		}
		own, logs := finitePairs(whole.logs, stats.Logs(sums))
		return stats.Quantile(stats.Sorted(deviations(minus(own, 1, logs))), 0.75), hits
	}
	miss, hits := fit(parts)
	otherMiss, otherHits := fit(others)
	return 1.5*miss+1e-9 < otherMiss || hits > otherHits+1 && 2*hits > len(whole.values)
}

// sumOf adds up parts, row by row. An empty part is nothing.
func sumOf(parts []part) []float64 {
	sums := make([]float64, len(parts[0].values))
	for _, p := range parts {
		for i, value := range p.values {
			sums[i] += p.sign * zeroIfMissing(value)
		}
	}
	return sums
}

func zeroIfMissing(value float64) float64 {
	if IsMissing(value) {
		return 0
	}
	return value
}

package table

import (
	"math"
	"slices"

	"precedent/internal/stats"
)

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
			if columns[b].isBilledAt(rate, effort) {
				columns[b].leaveOutAsRate(rate, effort)
				continue
			}
			if rate.mayLeak() && !rate.isLeftOut() && (likeSize(r) < likeSize(b) || len(bases[b]) == 0) {
				rate.leaveOutAsRate(columns[b], effort)
				break
			}
		}
	}
}

// isBilledAt reports whether the column is the effort times a price, as a fee is. A rate that was worked out from
// the effort would miss it by its own rounding, so one that hits it far more exactly was there first.
func (c candidate) isBilledAt(price, effort candidate) bool {
	const finer = 10
	miss := medianAbsDeviation(minus(minus(c.logs, 1, price.logs), 1, effort.logs))
	return c.mayLeak() && !sizeName.MatchString(c.field.Name) && finer*max(miss, c.rounding()) < price.rounding()
}

// leaveOutOverruns finds each attribute that ranks the rows as effort ÷ estimate does, or the other way round.
// That covers an overrun in per cent, whichever figure it is a share of and whichever sign it has.
func leaveOutOverruns(effort candidate, columns []candidate) {
	const sameOrder = 0.99
	for _, estimate := range columns {
		if estimate.mayLeak() {
			continue
		}
		ratios := minus(effort.logs, 1, estimate.logs)
		for _, c := range columns {
			values, overruns := finitePairs(c.values, ratios)
			// A column of a few levels is a rating, however well it explains the overruns.
			levels := len(slices.Compact(stats.Sorted(values)))
			if c.field == estimate.field || c.field.Use != UseAttribute || levels < leakageRows {
				continue
			}
			// Beside a flat budget, any good size ranks the rows as their overruns do.
			if rankAgreement(values, overruns) > max(sameOrder, rankAgreement(finitePairs(c.values, effort.values))) {
				c.leaveOutAsRate(estimate, effort)
			}
		}
	}
}

func (c candidate) leaveOutAsRate(base, effort candidate) {
	c.leaveOut("with " + base.field.Name + " it yields " + effort.field.Name)
}

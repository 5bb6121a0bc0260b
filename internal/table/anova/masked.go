package anova

import (
	"slices"

	"precedent/internal/table"
)

// Masked returns the ratings and categories that explain what some steps left over. The paper merges levels by the
// response as it is, so where size varies much, a factor that doubles effort can be merged away before it is tried.
// Their shares are of the whole response, as those of the steps are. The table must have no missing values.
func Masked(t *table.Table, steps []Step) []Step {
	if len(steps) == 0 {
		return nil
	}
	last, left := steps[len(steps)-1], 1.0
	for _, step := range steps {
		left -= step.Share
	}
	var factors []Variable
	for i, column := range t.Columns {
		if column.Kind != table.Number && !slices.ContainsFunc(steps, func(s Step) bool { return s.Column == i }) {
			factors = append(factors, Factor(t, i))
		}
	}
	// Levels that were merged to differ will differ, so a factor must first pass as it is, and among all that are tried.
	var merged []Variable
	for _, factor := range factors {
		alone := Stepwise(t, []Variable{factor}, last.residuals)
		if len(alone) > 0 && alone[0].P < Alpha/float64(len(factors)) {
			merged = append(merged, Merged(t, factor.Column, last.residuals))
		}
	}
	masked := Stepwise(t, merged, last.residuals)
	for i := range masked {
		masked[i].Share *= left
	}
	return masked
}

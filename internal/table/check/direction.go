package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"precedent/internal/table"
	"precedent/internal/table/anova"
	"precedent/internal/words"
)

// Direction says in a sentence which way effort goes with a step's column, once the earlier steps are allowed for.
func (r *Report) Direction(step anova.Step) string {
	column, inRatios := r.Columns[step.Column], r.Effort.Scale.Log
	more := words.If(step.Slope > 0, "more", "less")
	switch {
	case step.Groups != nil:
		column.Groups = groupsOf(column.Column, step.Variable) // A masked factor has groups of its own.
		return directionOfLevels(column, step.Means, inRatios)
	case inRatios && step.Scale.Log && step.Scale.Shift == 0:
		return fmt.Sprintf("Twice the %s goes with %s %s effort.",
			column.Name, words.Percent(math.Abs(math.Pow(2, step.Slope)-1)), more)
	}
	return fmt.Sprintf("Higher values of %s go with %s effort.", column.Name, more)
}

// directionOfLevels sets the dearest group of levels against the cheapest.
func directionOfLevels(column Column, means []float64, inRatios bool) string {
	highest, lowest := slices.Index(means, slices.Max(means)), slices.Index(means, slices.Min(means))
	much := ""
	if inRatios {
		much = words.Percent(math.Exp(means[highest]-means[lowest])-1) + " "
	}
	contrast := fmt.Sprintf("%s took %smore than %s.", list(column.Groups[highest]), much, list(column.Groups[lowest]))
	falls := slices.IsSortedFunc(means, func(a, b float64) int { return cmp.Compare(b, a) })
	if column.Kind == table.Rating && (falls || slices.IsSorted(means)) {
		return fmt.Sprintf("A higher %s goes with %s effort: %s", column.Name, words.If(falls, "less", "more"), contrast)
	}
	return fmt.Sprintf("In %s, %s", column.Name, contrast)
}

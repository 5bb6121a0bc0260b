// Package anova finds the columns that explain effort by Kitchenham's forward pass of residual
// analysis (1998), with the preparation that Borges et al. (2013) give it.
package anova

import (
	"precedent/internal/stats"
	"precedent/internal/table"
)

// Alpha is the level at which every test here counts as significant.
const Alpha = 0.05

// normalityRows is the most values for which the Shapiro-Wilk approximation holds.
const normalityRows = 5000

// Variable is a column as the analysis reads it: a number on some scale, or a factor.
type Variable struct {
	Column int
	Scale  table.Scale
	// Groups is nil for a number. For a factor it maps each level's value to its group, from 1,
	// and to 0 if no row has that level.
	Groups []int
}

// Value returns a project's number on the variable's scale, or its group. The project must be complete.
func (v Variable) Value(project table.Row) float64 {
	value := project.Values[v.Column]
	if v.Groups == nil {
		return v.Scale.Of(value)
	}
	return float64(v.Groups[int(value)])
}

func (v Variable) values(t *table.Table) []float64 {
	values := make([]float64, len(t.Rows))
	for i, row := range t.Rows {
		values[i] = v.Value(row)
	}
	return values
}

// Normality is the Shapiro-Wilk test of some numbers as they are and as logarithms.
type Normality struct {
	W, P       float64
	LogW, LogP float64 // zero if the numbers have no logarithm
	// Scale is logarithmic if the numbers are not normal, lean to the high side and are more nearly normal so.
	Scale table.Scale
}

// TestNormality tests values and chooses their scale.
func TestNormality(values []float64) Normality {
	var n Normality
	log := table.LogScale(values)
	sample := table.Spaced(stats.Sorted(values), normalityRows)
	n.W, n.P = stats.ShapiroWilk(sample)
	if log.Log {
		n.LogW, n.LogP = stats.ShapiroWilk(log.All(sample))
	}
	// Two values look the same on any scale, apart from rounding.
	if n.P < Alpha && n.LogW > n.W+1e-9 && stats.Skewness(sample) > 0 {
		n.Scale = log
	}
	return n
}

// Number returns a column as a number, on the scale that TestNormality chooses. Ratings stay evenly spaced.
func Number(t *table.Table, column int) Variable {
	if t.Columns[column].Kind != table.Number {
		return Variable{Column: column}
	}
	return Variable{Column: column, Scale: TestNormality(t.Values(column)).Scale}
}

// Factor returns a rating or category with a group for each level that occurs.
func Factor(t *table.Table, column int) Variable {
	groups := make([]int, len(t.Columns[column].Levels)+1)
	for _, row := range t.Rows {
		groups[int(row.Values[column])] = 1
	}
	count := 0
	for level, occurs := range groups {
		count += occurs
		groups[level] = count * occurs
	}
	return Variable{Column: column, Groups: groups}
}

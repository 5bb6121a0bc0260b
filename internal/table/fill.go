package table

import (
	"slices"

	"precedent/internal/stats"
)

// Typical holds a table's usual value for each column: the median, or a category's
// commonest level. It is 0 for a column that has no value at all.
type Typical []float64

// Typical returns the usual values of these rows.
func (t *Table) Typical() Typical {
	typical := make(Typical, len(t.Columns))
	for i, column := range t.Columns {
		if column.Kind != Category {
			typical[i] = stats.Median(t.Known(i))
			continue
		}
		counts := make([]int, len(column.Levels)+1)
		for _, level := range t.Known(i) {
			counts[int(level)]++
		}
		typical[i] = float64(slices.Index(counts, slices.Max(counts)))
	}
	return typical
}

// Fill returns the row with the usual value in place of each missing one.
func (t Typical) Fill(row Row) Row {
	if row.Complete() {
		return row
	}
	row.Values = slices.Clone(row.Values)
	for i, value := range row.Values {
		if IsMissing(value) {
			row.Values[i] = t[i]
		}
	}
	return row
}

// Filled returns the table with its usual values in place of missing ones, and those values.
func (t *Table) Filled() (*Table, Typical) {
	typical := t.Typical()
	return t.Map(typical.Fill), typical
}

// Package table holds past projects as rows of attributes plus effort, and the interface
// of the methods that estimate a whole project from them. Each method is a sub-package.
package table

import (
	"math"
	"slices"
	"strconv"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Kind says how a column's cells are read and compared.
type Kind string

// The kinds of column.
const (
	Number   Kind = "number"
	Rating   Kind = "rating"
	Category Kind = "category"
)

// NoSize is the Size of a table that has no size column.
const NoSize = -1

// Unseen is the value of a category that no past project has. It equals no level.
const Unseen = 0

// Column is one attribute of the projects.
type Column struct {
	Name string
	Kind Kind
	// Levels names the values 1, 2, … of a rating, from low to high, or of a category.
	Levels []string
}

// Row is one project.
type Row struct {
	// ID is the row's place in its source, from 1. It breaks ties and survives Subset.
	ID   int
	Name string
	// Values has one entry a column: a number, the number of a level, or Missing.
	Values []float64
	// Effort is above zero in a past project and zero in a new one.
	Effort float64
}

// Table is a set of past projects. It is never changed once built, so rows may be shared.
type Table struct {
	// Columns are the attributes in use: neither effort, nor ids, nor columns left out.
	Columns []Column
	// Size is the index of the column that measures size, or NoSize. Known sizes are above zero.
	Size int
	// Effort is the name of the effort column.
	Effort string
	Rows   []Row
	// Notes tell the user which rows of the source were passed over, and why.
	Notes []string

	// Named is whether a column names the rows.
	Named bool
	// Unused are the source's columns that no estimate reads.
	Unused []Unused
	// PossibleSums are the IDs of rows that may be sums of others.
	PossibleSums []int
	lines        []int
}

// Unused is a column that is left out. What is known only afterwards still helps to check a row.
type Unused struct {
	Name    string
	numbers []float64 // by row of the source, or nil
}

// Number returns what the column holds for a past project, or Missing if it is no number.
func (u Unused) Number(row Row) float64 {
	if u.numbers == nil {
		return Missing()
	}
	return u.numbers[row.ID-1]
}

// Line returns a past project's line in its file, or 0 if the table is from none.
func (t *Table) Line(row Row) int {
	if t.lines == nil {
		return 0
	}
	return t.lines[row.ID-1]
}

// IsUnused reports whether the source has a column of this name that no estimate reads.
func (t *Table) IsUnused(name string) bool {
	return find(len(t.Unused), func(i int) string { return t.Unused[i].Name }, name) >= 0
}

// Missing returns the value of an empty cell.
func Missing() float64 { return math.NaN() }

// IsMissing reports whether a value stands for an empty cell.
func IsMissing(value float64) bool { return math.IsNaN(value) }

// Format returns a value as users write it, and "" if it is missing or Unseen.
func (c Column) Format(value float64) string {
	switch {
	case IsMissing(value):
		return ""
	case c.Kind == Number:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case value < 1 || int(value) > len(c.Levels):
		return ""
	}
	return c.Levels[int(value)-1]
}

// Index returns the index of the column with this name in any letter case, or -1.
func (t *Table) Index(name string) int {
	return find(len(t.Columns), func(i int) string { return t.Columns[i].Name }, name)
}

// find returns which of n names is wanted, preferring one that is spelled exactly so, or -1.
func find(n int, name func(int) string, wanted string) int {
	found, folded := -1, history.Fold(wanted)
	for i := range n {
		if name(i) == wanted {
			return i
		}
		if found < 0 && history.Fold(name(i)) == folded {
			found = i
		}
	}
	return found
}

// Values returns one column's value in every row.
func (t *Table) Values(column int) []float64 {
	values := make([]float64, len(t.Rows))
	for i, row := range t.Rows {
		values[i] = row.Values[column]
	}
	return values
}

// Known returns one column's values without the missing ones.
func (t *Table) Known(column int) []float64 {
	return slices.DeleteFunc(t.Values(column), IsMissing)
}

// Efforts returns every row's effort.
func (t *Table) Efforts() []float64 {
	efforts := make([]float64, len(t.Rows))
	for i, row := range t.Rows {
		efforts[i] = row.Effort
	}
	return efforts
}

// WithRows returns a table with the same columns and other rows.
func (t *Table) WithRows(rows []Row) *Table {
	other := *t
	other.Rows = rows
	return &other
}

// Subset returns a table of the rows at the given indexes, in that order.
func (t *Table) Subset(indexes []int) *Table {
	rows := make([]Row, len(indexes))
	for i, index := range indexes {
		rows[i] = t.Rows[index]
	}
	return t.WithRows(rows)
}

// Where returns a table of the rows that keep accepts.
func (t *Table) Where(keep func(Row) bool) *Table {
	return t.WithRows(slices.DeleteFunc(slices.Clone(t.Rows), func(row Row) bool { return !keep(row) }))
}

// WithoutNamed returns a table without the projects of these names. "Row 7" names the row with that ID too,
// and "line 7" the one on that line.
func (t *Table) WithoutNamed(names []string) (*Table, error) {
	for _, name := range names {
		folded := history.Fold(name)
		rest := t.Where(func(row Row) bool {
			own := history.Fold(row.Name)
			return own != folded && own != "project "+folded && "row "+strconv.Itoa(row.ID) != folded &&
				"line "+strconv.Itoa(t.Line(row)) != folded
		})
		if len(rest.Rows) == len(t.Rows) {
			return nil, fault.New(fault.Invalid, "There is no past project %q to ignore.", name)
		}
		t = rest
	}
	return t, nil
}

// Complete reports whether the row has no missing value.
func (r Row) Complete() bool { return !slices.ContainsFunc(r.Values, IsMissing) }

// NewRow returns a new project of which nothing is known yet.
func (t *Table) NewRow() Row {
	return Row{Values: slices.Repeat([]float64{Missing()}, len(t.Columns))}
}

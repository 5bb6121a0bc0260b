package table

import (
	"math"
	"strconv"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/sheet"
)

// Source is a table as text, before anything is decided about its columns.
type Source struct {
	Header []string
	// Cells has a row for each project, as wide as Header. Numbers have a decimal point and no grouping.
	Cells [][]string
	// Lines has each row's line in its file. Without it, the rows follow a header on line 1.
	Lines []int
	// Categories names the columns that the file itself declares to be categories.
	Categories []string
	// Notes tell the user what in the file was passed over.
	Notes []string
}

func (s Source) line(row int) int {
	if row < len(s.Lines) {
		return s.Lines[row]
	}
	return row + 2
}

func (s Source) index(name string) int {
	return find(len(s.Header), func(i int) string { return s.Header[i] }, name)
}

// require returns the index of a column, or an error that lists the columns there are.
func (s Source) require(name string) (int, error) {
	if i := s.index(name); i >= 0 {
		return i, nil
	}
	return 0, fault.New(fault.Invalid, "The table has no column %q. Its columns are %s.",
		name, strings.Join(s.Header, ", "))
}

// IsBlank reports whether a cell says that its value is not known. "None" does not: it is a level like any other.
func IsBlank(cell string) bool {
	cell = strings.TrimSpace(cell)
	return sheet.Missing(cell) && !strings.EqualFold(cell, "none")
}

// largest bounds numbers, so that squares and products of them stay finite.
const largest = 1e15

func parseNumber(cell string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
	return value, err == nil && math.Abs(value) <= largest
}

// numbers returns a column with Missing for every cell that is not a number.
func (s Source) numbers(column int) []float64 {
	values := make([]float64, len(s.Cells))
	for i, cells := range s.Cells {
		value, ok := parseNumber(cells[column])
		if !ok {
			value = Missing()
		}
		values[i] = value
	}
	return values
}

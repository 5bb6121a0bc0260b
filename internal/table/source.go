package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/words"
)

// Source is a table's cells, before anything is decided about its columns. It is never changed once read.
type Source struct {
	Header []string
	// Cells has a row for each project, as wide as Header.
	Cells [][]Cell
	// Lines has each row's line in its file. A source that is no file has none.
	Lines []int
	// Categories names the columns that the file itself declares to be categories.
	Categories []string
	// PossibleSums are the indexes of rows that look like projects, and may be sums of others.
	PossibleSums []int
	// Notes tell the user what in the file was passed over.
	Notes []string
}

// line returns a row's line, or 0 if there is no file.
func (s Source) line(row int) int {
	if s.Lines == nil {
		return 0
	}
	return s.Lines[row]
}

// where names the first few of some rows by their lines or, without a file, counts them.
func (s Source) where(rows []int) string { return s.whereAll(rows, fewLines) }

func (s Source) whereAll(rows []int, shown int) string {
	if s.Lines == nil {
		return words.Count(len(rows), "project")
	}
	lines := make([]int, len(rows))
	for i, row := range rows {
		lines[i] = s.Lines[row]
	}
	return lineList(lines, shown)
}

// fewLines is how many lines a note names.
const fewLines = 8

// lineList names so many of some lines, and counts the others.
func lineList(lines []int, shown int) string {
	var numbers []string
	for _, line := range lines[:min(len(lines), shown)] {
		numbers = append(numbers, strconv.Itoa(line))
	}
	switch list := strings.Join(numbers, ", "); {
	case len(lines) == 1:
		return "line " + list
	case len(lines) > shown:
		return fmt.Sprintf("lines %s and %d more", list, len(lines)-shown)
	default:
		return "lines " + list
	}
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

// numbers returns a column with Missing for every cell that is not a number.
func (s Source) numbers(column int) []float64 {
	values := make([]float64, len(s.Cells))
	for i, cells := range s.Cells {
		values[i] = cells[column].Number()
	}
	return values
}

// holdsNumbers reports whether a column was read as one of numbers.
func (s Source) holdsNumbers(column int) bool {
	return slices.ContainsFunc(s.Cells, func(cells []Cell) bool {
		return cells[column].isNumber && cells[column].text == ""
	})
}

// edit puts another cell in one place of a source.
type edit struct {
	row, column int
	cell        Cell
}

// edited returns the source with other cells. It shares the rows that stay as they are.
func (s Source) edited(edits []edit) Source {
	copied := map[int]bool{}
	s.Cells = slices.Clone(s.Cells)
	for _, e := range edits {
		if !copied[e.row] {
			s.Cells[e.row], copied[e.row] = slices.Clone(s.Cells[e.row]), true
		}
		s.Cells[e.row][e.column] = e.cell
	}
	return s
}

// noting returns the source with one more note.
func (s Source) noting(format string, args ...any) Source {
	s.Notes = append(slices.Clip(s.Notes), fmt.Sprintf(format, args...))
	return s
}

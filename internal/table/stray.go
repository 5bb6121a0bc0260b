package table

import (
	"fmt"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/words"
)

// mostStraysListed bounds the message about a file that is mostly strays.
const mostStraysListed = 1000

// Stray is a text that its column cannot hold, such as #DIV/0! among numbers, with every cell that has it.
type Stray struct {
	Column, Text string
	// Wanted is what the column holds, as in "a number".
	Wanted string
	// Where names the cells' lines.
	Where string

	column int
	rows   []int
}

// Strays are all the strays of a source, by column.
type Strays []Stray

// Cells counts their cells.
func (s Strays) Cells() int {
	cells := 0
	for _, stray := range s {
		cells += len(stray.rows)
	}
	return cells
}

// Listed returns as many as a message or a page can hold.
func (s Strays) Listed() Strays { return s[:min(len(s), mostStraysListed)] }

// Err returns an error that lists them, or nil if there are none.
func (s Strays) Err() error {
	if len(s) == 0 {
		return nil
	}
	lines := []string{words.Count(s.Cells(), "cell") + " cannot be read:"}
	for _, stray := range s.Listed() {
		lines = append(lines,
			fmt.Sprintf("  %s: %s must be %s, not %.60q.", stray.Where, stray.Column, stray.Wanted, stray.Text))
	}
	if more := s[len(s.Listed()):]; len(more) > 0 {
		lines = append(lines, "  And "+words.Number(more.Cells())+" more.")
	}
	return fault.New(fault.Invalid, "%s", strings.Join(lines, "\n"))
}

// Strays returns the cells that cannot be read as the layout says. It passes over rows that
// have no effort, such as headings and running projects, since no estimate reads them.
func (s Source) Strays(layout Layout) Strays {
	effort := layout.Find(UseEffort)
	counts := func(row int) bool {
		return effort < 0 || !s.Cells[row][effort].Empty() && s.Cells[row][effort].Number() != 0
	}
	var strays Strays
	for i, field := range layout {
		if field.Use == UseNothing || field.Use == UseName {
			continue
		}
		// A rating without levels has no strays yet, and Build asks for the levels.
		if column, err := s.column(i, field); err == nil {
			strays = append(strays, s.straysOf(i, column, i == effort, counts)...)
		}
	}
	return strays
}

func (s Source) straysOf(i int, column Column, isEffort bool, counts func(row int) bool) Strays {
	var strays Strays
	read, places := column.reader(), map[Cell]int{}
	for row, cells := range s.Cells {
		wanted := ""
		if value, ok := read(cells[i]); !ok {
			wanted = column.wanted()
		} else if isEffort && value < 0 {
			wanted = "zero or more"
		}
		if wanted == "" || !counts(row) {
			continue
		}
		at, seen := places[cells[i]]
		if !seen {
			at, places[cells[i]] = len(strays), len(strays)
			strays = append(strays, Stray{Column: column.Name, Text: cells[i].String(), Wanted: wanted, column: i})
		}
		strays[at].rows = append(strays[at].rows, row)
	}
	for at, stray := range strays {
		strays[at].Where = s.whereAll(stray.rows, mostStraysListed)
	}
	return strays
}

// Blanked returns the source with these strays' cells empty, and a note that says so.
func (s Source) Blanked(strays Strays) Source {
	if len(strays) == 0 {
		return s
	}
	var edits []edit
	var rows []int
	var columns []string
	for _, stray := range strays {
		for _, row := range stray.rows {
			edits = append(edits, edit{row: row, column: stray.column})
		}
		rows, columns = append(rows, stray.rows...), append(columns, stray.Column)
	}
	slices.Sort(rows)
	return s.edited(edits).noting("What cannot be read in %s counts as not known: %s.",
		words.Series(slices.Compact(columns)), s.where(slices.Compact(rows)))
}

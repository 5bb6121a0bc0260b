package sheet

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"precedent/internal/history"
)

var (
	figureStart = regexp.MustCompile(`^(CHF|EUR|USD|GBP)?[^\pL\d]*\d`)
	spatial     = regexp.MustCompile(`^[23]D\b`) // a kind of work, not a number of days
)

// Column is the filled cells of a column, which tell what it is where its heading does not.
type Column []string

// ColumnOf returns the filled cells of one column of some rows.
func ColumnOf(rows []Row, column int) Column {
	var cells Column
	for _, row := range rows {
		if cell := row.Cell(column); !Missing(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// All reports whether there are cells, and each is of a kind.
func (c Column) All(holds func(string) bool) bool {
	return len(c) > 0 && !slices.ContainsFunc(c, func(cell string) bool { return !holds(cell) })
}

// Mostly reports whether at least half of the cells are of a kind.
func (c Column) Mostly(holds func(string) bool) bool {
	count := 0
	for _, cell := range c {
		if holds(cell) {
			count++
		}
	}
	return count > 0 && 2*count >= len(c)
}

// Distinct counts the different values, whatever their letter case.
func (c Column) Distinct() int {
	seen := map[string]bool{}
	for _, cell := range c {
		seen[history.Fold(cell)] = true
	}
	return len(seen)
}

// IsTitle holds for "404 page" too, which IsFigure would take for hours that cannot be read.
func IsTitle(cell string) bool { return IsLabel(cell) || spatial.MatchString(cell) }

// IsFigure reports whether a cell starts as a number or an amount does.
func IsFigure(cell string) bool { return figureStart.MatchString(cell) && !spatial.MatchString(cell) }

// Counts reports whether the cells go on as positions do: 1, 2, 2.1, 2.2, 3 or 10, 20, 30.
func (c Column) Counts() bool {
	var previous []int
	for _, cell := range c {
		var position []int
		for level := range strings.SplitSeq(strings.TrimSuffix(cell, "."), ".") {
			number, err := strconv.Atoi(level)
			if err != nil {
				return false
			}
			position = append(position, number)
		}
		if previous != nil && !follows(previous, position) {
			return false
		}
		previous = position
	}
	return len(c) > 1 || slices.Equal(previous, []int{1})
}

func follows(previous, next []int) bool {
	for level, number := range next {
		step := number
		if level < len(previous) {
			step -= previous[level]
		}
		if step != 0 {
			return step == 1 || step == 10
		}
	}
	return false
}

// CountsFromOne reports whether the cells are numbering beyond doubt. Two jobs may well take 1 and 2 hours.
func (c Column) CountsFromOne() bool {
	return len(c) > 2 && c.Counts() && (c[0] == "1" || c[0] == "01" || c[0] == "1.1" || c[0] == "1.0")
}

// IsLabel tells a name from a figure.
func IsLabel(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsLetter) && !IsDuration(cell)
}

// IsDuration reports whether a cell can be read as a length of time.
func IsDuration(cell string) bool {
	_, err := Durations{Unit: Hours, Mark: Point}.Parse(cell)
	return err == nil
}

// IsDate reports whether a cell is a date in any order.
func IsDate(cell string) bool {
	_, err := ParseDate(cell, AnyOrder)
	return !errors.Is(err, ErrUnreadable)
}

// Flag reads a tick or its opposite, and reports whether the cell is one.
func Flag(cell string) (set, ok bool) {
	switch strings.ToLower(cell) {
	case "1", "y", "j", "x", "yes", "ja", "oui", "true", "wahr", "vrai", "✓", "✔", "☑", "✅":
		return true, true
	case "0", "n", "no", "nein", "non", "false", "falsch", "faux", "✗", "☐", "❌":
		return false, true
	}
	return false, false
}

// IsFlag reports whether a cell is a tick or its opposite.
func IsFlag(cell string) bool {
	_, ok := Flag(cell)
	return ok
}

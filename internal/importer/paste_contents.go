package importer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

var (
	figureStart = regexp.MustCompile(`^(CHF|EUR|USD|GBP)?[^\pL\d]*\d`)
	spatial     = regexp.MustCompile(`^[23]D\b`) // a kind of work, not a number of days
	listMarker  = regexp.MustCompile(`^([-–•·*]|(\d+|[a-zA-Z])[.)]|\d+(\.\d+)+\.)$`)
)

// contents is the filled cells of a pasted column, which tell what it is where no heading does.
type contents []string

// contentsOf leaves out the names of totals, which may stand in any column.
func contentsOf(rows []sheet.Row) []contents {
	var columns []contents
	for _, row := range rows {
		for column, cell := range row.Cells {
			if column == len(columns) {
				columns = append(columns, nil)
			}
			if cell != "" && (column == 0 || !sheet.Missing(cell)) && !wordingOf(cell).only {
				columns[column] = append(columns[column], cell)
			}
		}
	}
	return columns
}

func (c contents) mostly(holds func(string) bool) bool {
	count := 0
	for _, cell := range c {
		if holds(cell) {
			count++
		}
	}
	return count > 0 && 2*count >= len(c)
}

func (c contents) distinct() int {
	seen := map[string]bool{}
	for _, cell := range c {
		seen[history.Fold(cell)] = true
	}
	return len(seen)
}

// isTitle holds for "404 page" too, which isFigure would take for hours that cannot be read.
func isTitle(cell string) bool { return isLabel(cell) || spatial.MatchString(cell) }

func isFigure(cell string) bool { return figureStart.MatchString(cell) && !spatial.MatchString(cell) }

func isUnit(cell string) bool { return unitIn(cell) != sheet.NoUnit }

// counts reports whether the cells go on as positions do: 1, 2, 2.1, 2.2, 3 or 10, 20, 30.
func (c contents) counts() bool {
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

// countsFromOne reports whether the cells are numbering beyond doubt. Two jobs may well take 1 and 2 hours.
func (c contents) countsFromOne() bool {
	return len(c) > 2 && c.counts() && (c[0] == "1" || c[0] == "01" || c[0] == "1.1" || c[0] == "1.0")
}

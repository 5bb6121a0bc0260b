package importer

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"precedent/internal/sheet"
)

var unitInTitle = regexp.MustCompile(`(?i)(?:\b(?:in|en)\s+|\()(\pL+)`)

// unitIn returns the unit that is all of a cell: "PT", "(h)", "Std.".
func unitIn(cell string) sheet.Unit {
	return sheet.UnitNamed(strings.Trim(strings.TrimPrefix(cell, "in "), "()[]. "))
}

// unitBelowHeader returns the unit that a row of units, right below the header, gives a column.
func (t *table) unitBelowHeader(column int) sheet.Unit {
	if len(t.rows) == 0 || t.Format.Name != otherFormat || t.raw(t.rows[0], Job) != "" {
		return sheet.NoUnit
	}
	return unitIn(t.rows[0].Cell(column))
}

// unitColumn returns the column in which each row names its own unit of time, or -1.
func (t *table) unitColumn() int {
	column := slices.IndexFunc(t.labels, func(name string) bool { return slices.Contains(t.Format.UnitColumns, name) })
	if column < 0 || !slices.ContainsFunc(t.rows, func(row sheet.Row) bool { return unitIn(row.Cell(column)) != sheet.NoUnit }) {
		return -1
	}
	return column
}

// hintsAtDays reports whether a hand-kept sheet gives reason to doubt that a column's bare numbers are hours:
// its title speaks of days, or most of the column's cells do.
func (t *table) hintsAtDays(c *hoursColumn) bool {
	if t.Format.Name != otherFormat {
		return false
	}
	for _, title := range t.sheet.Rows[:t.headerRow] {
		for _, found := range unitInTitle.FindAllStringSubmatch(strings.Join(title.Cells, " "), -1) {
			if len(found[1]) > 1 && sheet.UnitNamed(found[1]) == sheet.Days {
				return true
			}
		}
	}
	lead := 0 // of cells in days over the others
	for _, row := range t.rows {
		switch cell := c.cell(row); {
		case sheet.Missing(cell):
		case unitIn(strings.TrimLeftFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) })) == sheet.Days:
			lead++
		default:
			lead--
		}
	}
	return lead > 0
}

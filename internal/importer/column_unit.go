package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"precedent/internal/sheet"
)

var (
	unitInTitle     = regexp.MustCompile(`(?i)(?:\b(?:in|en)\s+|\()(\pL+)`)
	unitInCompound  = regexp.MustCompile(`(stunden|tage|minuten|hours)$`)
	personDays      = regexp.MustCompile(`\b(j[/.]h|hj)\b|[(\[]at[)\]]|(man|person|work)days`) // jours-homme, Arbeitstage
	lengthOfDay     = regexp.MustCompile(`[(\[].{0,4}\b\d[\d.,]* ?(h|std|hours)\b`)            // "days (8 h)"
	hoursAndMinutes = regexp.MustCompile(`\b(hh?|std):(mm?|min)\b`)
	minutesAfterDot = regexp.MustCompile(`\bhh?[.,]mm\b`)
	minutesFirst    = regexp.MustCompile(`(^|[^:m])mm:ss\b`)
)

// statedUnit returns the unit that a header names: "Soll (PT)", "Actual days", "Sollstunden".
func (l *Layout) statedUnit(column int) sheet.Unit {
	name := l.labels[column]
	switch {
	case personDays.MatchString(name):
		return sheet.Days
	case hoursAndMinutes.MatchString(name):
		return sheet.Hours
	}
	words := strings.FieldsFunc(lengthOfDay.ReplaceAllString(name, ""), func(r rune) bool {
		return !unicode.IsLetter(r)
	})
	isMinimum := slices.ContainsFunc(l.labels, func(other string) bool {
		return other != name && other == strings.Replace(name, "min", "max", 1)
	})
	for _, word := range slices.Backward(words) {
		if unit := sheet.UnitNamed(cmp.Or(unitInCompound.FindString(word), word)); unit != sheet.NoUnit && (word != "min" || !isMinimum) {
			return unit
		}
	}
	return sheet.NoUnit
}

// unitBelowHeader returns the unit that a row of units, right below the header, gives a column.
func (t *table) unitBelowHeader(column int) sheet.Unit {
	if len(t.rows) == 0 || t.Format.Name != otherFormat || t.raw(t.rows[0], Job) != "" {
		return sheet.NoUnit
	}
	return sheet.UnitIn(t.rows[0].Cell(column))
}

// unitAboveHeader returns days if that word stands over a column, perhaps in a cell merged across several.
func (t *table) unitAboveHeader(column int) sheet.Unit {
	if t.headerRow == 0 || t.Format.Name != otherFormat {
		return sheet.NoUnit
	}
	above := t.sheet.Rows[t.headerRow-1]
	for column > 0 && above.Cell(column) == "" {
		column--
	}
	// "Month" or "Day" above a header names a period, not a unit.
	if cell := above.Cell(column); sheet.UnitIn(cell) == sheet.Days && !slices.Contains(t.Format.Columns[Date], label(cell)) {
		return sheet.Days
	}
	return sheet.NoUnit
}

// clockSpelling returns what rewrites a column's cells as usual clock times, if its header says "h.mm" or "mm:ss".
func clockSpelling(header string) func(string) string {
	switch {
	case minutesAfterDot.MatchString(header):
		return strings.NewReplacer(".", ":", ",", ":").Replace
	case minutesFirst.MatchString(header):
		return func(cell string) string {
			if strings.Count(cell, ":") == 1 {
				return cell + " min"
			}
			return cell
		}
	}
	return nil
}

// unitColumn returns the column in which each row names its own unit of time, or -1.
func (t *table) unitColumn() int {
	column := t.labelled(t.Format.UnitColumns)
	if column < 0 || !slices.ContainsFunc(t.rows,
		func(row sheet.Row) bool { return sheet.UnitIn(row.Cell(column)) != sheet.NoUnit }) {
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
		for _, found := range unitInTitle.FindAllStringSubmatch(strings.Join(title.Cells(), " "), -1) {
			if len(found[1]) > 1 && sheet.UnitNamed(found[1]) == sheet.Days {
				return true
			}
		}
	}
	lead := 0 // of cells in days over the others
	for _, row := range t.rows {
		switch cell := c.cell(row); {
		case sheet.Missing(cell):
		case sheet.UnitIn(strings.TrimLeftFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) })) == sheet.Days:
			lead++
		default:
			lead--
		}
	}
	return lead > 0
}

package importer

import (
	"slices"
	"strings"
	"unicode"

	"precedent/internal/sheet"
)

// findPasteHeader returns the layout under a paste's header, or nil if it has none. Only rows without hours may
// stand above a header, so that no job is taken for a title.
func findPasteHeader(s *sheet.Sheet) *pasteLayout {
	for i, row := range s.Top() {
		if slices.ContainsFunc(row.Cells(), sheet.IsDuration) {
			break
		}
		if p := newPasteLayout(s, i, true); p.isHeader() {
			return p
		}
	}
	return nil
}

// isHeader asks for two signs, since "Service" and "Project plan" are jobs as well as headings.
// Below the first row it asks for more, since the rows above a header are left out.
func (p *pasteLayout) isHeader() bool {
	headsFigures := func(column int) bool {
		return p.heading.Cell(column) != "" && p.values(column).Mostly(sheet.IsFigure)
	}
	hours := p.headedAsHours()
	if slices.ContainsFunc(hours, headsFigures) {
		return p.headerRow == 0 || p.has(Job)
	}
	return p.headerRow == 0 && p.has(Job) &&
		(p.has(Type) || len(hours) > 0 || p.all(headsFigures) != nil)
}

// headedAsHours returns the columns whose heading speaks of hours. Hours that were worked count only
// if there are no others, and so do columns of text.
func (p *pasteLayout) headedAsHours() []int {
	columns := p.all(p.speaksOfHours)
	columns = preferring(columns, func(column int) bool { return p.values(column).Mostly(sheet.IsFigure) })
	worked := p.Format.Patterns[Actual]
	return preferring(columns, func(column int) bool { return !worked.MatchString(p.labels[column]) })
}

func (p *pasteLayout) speaksOfHours(column int) bool {
	name, format := p.labels[column], p.Format
	if format.NotHours.MatchString(name) || slices.Contains(format.Columns[Date], name) || column == p.first(Job) {
		return false
	}
	unit := p.statedUnit(column)
	return unit == sheet.Hours || unit == sheet.Days ||
		format.Patterns[Estimated].MatchString(name) || format.Patterns[Actual].MatchString(name) ||
		slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }),
			func(word string) bool { return slices.Contains(format.Columns[Actual], word) })
}

package importer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"precedent/internal/sheet"
)

// askAboutSpareHours asks before columns that look like hours are left out. Naming a column for hours settles it.
func (t *table) askAboutSpareHours() {
	role, byHand := Actual, formatNamed(otherFormat)
	lacksEstimates := !t.has(Estimated) && (t.Shape != TimeEntries || !t.has(Actual))
	if lacksEstimates || t.options.AreOffers() && !t.has(Actual) {
		role = Estimated
	}
	if t.decided(role) || t.has(role) && t.Format != byHand || t.has(Worklogs) {
		return
	}
	spare := slices.DeleteFunc(t.spare(t.looksLikeHours()), func(column int) bool {
		name, values, unit := t.labels[column], t.values(column), t.statedUnit(column)
		saysHours := byHand.Patterns[role].MatchString(name)
		switch {
		case byHand.NotHours.MatchString(name), vocabulary().Key.MatchString(name), values.All(sheet.IsFlag):
			return true
		case t.decided(Estimated) && byHand.Patterns[Estimated].MatchString(name): // another was chosen over it
			return true
		case t.Format != byHand: // a tool has many figures, so the name must say so too
			return !saysHours || slices.Contains(t.Format.Rollups, name) || t.Format.Tracker == ""
		case saysHours, unit == sheet.Hours, unit != sheet.NoUnit && !vocabulary().OtherFigures.MatchString(name):
			return t.isWorkedOut(column)
		}
		return t.numbersRows(column) || slices.Contains(t.Format.Columns[Job], name) ||
			vocabulary().OtherFigures.MatchString(name) || t.isWorkedOut(column)
	})
	if len(spare) == 0 || t.addUpToActual(spare) {
		return
	}
	text := fmt.Sprintf("the column %q is not used, but may hold the %s hours", t.Header[spare[0]], role)
	if t.has(role) {
		text = fmt.Sprintf("the column %q is not used, but looks like hours; name it or %q as the %s hours, or add the two",
			t.Header[spare[0]], t.Header[t.first(role)], role)
	}
	if len(spare) > 1 { // one answer settles them all
		text += " (also unused: " + t.quoteHeaders(spare[1:]) + ")"
	}
	t.askColumn(role, "%s", text)
}

// addUpToActual reports whether some columns are the parts of the actual hours, as months are of a total.
func (t *table) addUpToActual(columns []int) bool {
	if !t.has(Actual) || len(columns) == 1 && !namesTotal(t.labels[t.first(Actual)]) {
		return false
	}
	return !slices.ContainsFunc(t.judged(), func(row sheet.Row) bool {
		sum := 0.0
		for _, column := range columns {
			sum += magnitude(row, column)
		}
		return sum > 0 && !sheet.AddsUp(t.magnitudeOf(row, Actual), sum, len(columns))
	})
}

func magnitude(row sheet.Row, column int) float64 {
	hours, _ := plainHours(strings.TrimPrefix(row.Cell(column), "+")) // what is none counts as 0
	return math.Abs(hours)
}

func (t *table) magnitudeOf(row sheet.Row, role Role) (sum float64) {
	for _, column := range t.summed(role) {
		sum += magnitude(row, column)
	}
	return sum
}

// isWorkedOut reports whether a column only repeats the hours that are read, or is their difference or their ratio.
func (t *table) isWorkedOut(column int) bool {
	return (t.has(Estimated) || t.Shape == TimeEntries) && t.has(Actual) &&
		!slices.ContainsFunc(t.judged(), func(row sheet.Row) bool {
			own := magnitude(row, column)
			estimated, actual := t.magnitudeOf(row, Estimated), t.magnitudeOf(row, Actual)
			fits := func(figure float64) bool { return sheet.AddsUp(own, figure, 1) }
			return !slices.ContainsFunc([]float64{0, actual, math.Abs(actual - estimated), actual / estimated}, fits)
		})
}

func plainHours(cell string) (float64, error) {
	return sheet.Durations{Unit: sheet.Hours, Mark: sheet.Point}.Parse(strings.Replace(cell, ",", ".", 1))
}

// looksLikeHours returns a test for small positive figures. Larger ones are years, keys or money more often than
// hours, unless a hand-kept sheet's hours are as large.
func (t *table) looksLikeHours() func(cell string) bool {
	most := 1000.0
	for _, row := range t.judged() {
		if t.Format.Name == otherFormat {
			most = max(most, magnitude(row, t.first(Estimated)), magnitude(row, t.first(Actual)))
		}
	}
	return func(cell string) bool {
		hours, err := plainHours(cell)
		return err == nil && hours >= 0 && hours < most
	}
}

package importer

import (
	"math"
	"slices"
	"strings"

	"precedent/internal/sheet"
)

// askAboutSpareHours asks before a column that looks like hours is left out. Naming a column for hours settles it.
func (t *table) askAboutSpareHours() {
	role, byHand := Actual, formatNamed(otherFormat)
	if !t.has(Estimated) && (t.Shape != TimeEntries || !t.has(Actual)) || t.options.AreOffers() && !t.has(Actual) {
		role = Estimated
	}
	switch complete := t.has(role); {
	case t.decided(role), complete && (t.decided(Estimated) || t.Format != byHand), t.has(Worklogs):
		return
	case t.has(Actual) && namesTotal(t.labels[t.first(Actual)]): // the other figures are its parts, such as months
		return
	}
	spare := slices.DeleteFunc(t.spare(looksLikeHours), func(column int) bool {
		name, values := t.labels[column], t.values(column)
		saysHours := byHand.Patterns[role].MatchString(name)
		switch {
		case byHand.NotHours.MatchString(name), vocabulary().Key.MatchString(name), values.All(sheet.IsFlag):
			return true
		case t.Format != byHand: // a tool has many figures, so the name must say so too
			return !saysHours || slices.Contains(t.Format.Rollups, name) || t.Format.Tracker == ""
		case saysHours || t.statedUnit(column) != sheet.NoUnit && !vocabulary().OtherFigures.MatchString(name):
			return t.isWorkedOut(column)
		}
		return t.numbersRows(column) || slices.Contains(t.Format.Columns[Job], name) ||
			vocabulary().OtherFigures.MatchString(name) || t.isWorkedOut(column)
	})
	switch {
	case len(spare) == 0:
	case t.has(role):
		t.askColumn(role, "the column %q is not used, but looks like hours; name it or %q as the %s hours",
			t.Header[spare[0]], t.Header[t.first(role)], role)
	default:
		t.askColumn(role, "the column %q is not used, but may hold the %s hours", t.Header[spare[0]], role)
	}
}

// isWorkedOut reports whether a column only repeats the hours that are read, or is their difference or their ratio.
func (t *table) isWorkedOut(column int) bool {
	number := func(row sheet.Row, column int) float64 {
		hours, _ := plainHours(strings.TrimPrefix(row.Cell(column), "+")) // what is none counts as 0
		return math.Abs(hours)
	}
	return (t.has(Estimated) || t.Shape == TimeEntries) && t.has(Actual) &&
		!slices.ContainsFunc(t.judged(), func(row sheet.Row) bool {
			own, estimated, actual := number(row, column), number(row, t.first(Estimated)), number(row, t.first(Actual))
			fits := func(figure float64) bool { return sheet.AddsUp(own, figure, 1) }
			return !slices.ContainsFunc([]float64{0, actual, math.Abs(actual - estimated), actual / estimated}, fits)
		})
}

func plainHours(cell string) (float64, error) {
	return sheet.Durations{Unit: sheet.Hours, Mark: sheet.Point}.Parse(strings.Replace(cell, ",", ".", 1))
}

// looksLikeHours holds for small positive figures. Larger ones are years, keys or money more often than hours.
func looksLikeHours(cell string) bool {
	const most = 1000
	hours, err := plainHours(cell)
	return err == nil && hours >= 0 && hours < most
}

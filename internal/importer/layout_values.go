package importer

import (
	"fmt"
	"slices"
	"strings"

	"precedent/internal/sheet"
	"precedent/internal/source"
)

// judgedRows is how many rows show what a column holds.
const judgedRows = 500

func valuesOf(rows []sheet.Row, column int) sheet.Column {
	return sheet.ColumnOf(rows[:min(len(rows), judgedRows)], column)
}

// mayHoldHours rules out money, dates and points by their names, and keys, ticks and prose by their values too.
func (l *Layout) mayHoldHours(column int, rows []sheet.Row) bool {
	name, values := l.labels[column], valuesOf(rows, column)
	isProse := len(values) > 1 && values.All(func(cell string) bool { return !strings.ContainsAny(cell, "0123456789") })
	isTicks := strings.HasSuffix(name, "?") && values.All(sheet.IsFlag)
	isKey := vocabulary().Key.MatchString(name) && l.statedUnit(column) == sheet.NoUnit
	return !l.Format.NotHours.MatchString(name) && !isKey && !isProse && !isTicks
}

func (t *table) decided(role Role) bool {
	name, chosen := t.options.Columns[role]
	return chosen && (name == "" || t.find(name) >= 0)
}

func (t *table) askColumn(role Role, format string, args ...any) {
	t.Questions = append(t.Questions, Question{Option: ColumnOption, Role: role, Text: fmt.Sprintf(format, args...)})
}

// spareColumns returns the columns that have values and no role, and are of a kind.
func (t *table) spareColumns(kind func(column int, values sheet.Column) bool) []int {
	var columns []int
	for column, name := range t.labels {
		taken := t.used(column) || slices.Contains(t.Attributes, column) || slices.Contains(t.Format.UnitColumns, name)
		if !taken && t.Samples[column] != "" && !vocabulary().Private.MatchString(name) &&
			kind(column, valuesOf(t.rows, column)) {
			columns = append(columns, column)
		}
	}
	return columns
}

func holdsText(values sheet.Column) bool {
	return values.Mostly(sheet.IsTitle) && !values.Mostly(sheet.IsDate) && !values.All(sheet.IsFlag)
}

// varied reports whether values differ as titles do, and not as people or phases.
func varied(values sheet.Column) bool { return 3*values.Distinct() > 2*len(values) }

// judgeTitles checks the column of titles against its values, finds one where no header names it, or asks.
func (t *table) judgeTitles() {
	if t.decided(Job) {
		return
	}
	texts := t.spareColumns(func(column int, values sheet.Column) bool {
		return holdsText(values) && !vocabulary().Key.MatchString(t.labels[column])
	})
	if named := t.first(Job); named >= 0 {
		if values := valuesOf(t.rows, named); len(values) == 0 || values.Mostly(sheet.IsTitle) || len(texts) == 0 {
			return
		}
		delete(t.Columns, Job) // it numbers the rows, as "Position" may
	}
	if person := t.first(Person); len(texts) == 0 && t.Shape == JobRows && !t.has(Project) && !t.decided(Person) &&
		person >= 0 && varied(valuesOf(t.rows, person)) {
		t.Columns[Job] = t.Columns[Person] // "Name", which in a timesheet is a person's
		delete(t.Columns, Person)
		return
	}
	isNamed := func(column int) bool { return slices.Contains(t.Format.Columns[Job], t.labels[column]) }
	isVaried := func(column int) bool { return varied(valuesOf(t.rows, column)) }
	texts = preferring(preferring(texts, isNamed), isVaried)
	switch {
	case len(texts) > 0 && isNamed(texts[0]), len(texts) == 1 && isVaried(texts[0]) && t.listsJobs():
		t.Columns[Job] = texts[:1]
	case t.has(Type):
	case len(texts) > 0:
		t.askColumn(Job, "no header names the jobs' titles, which may be in column %q", t.Header[texts[0]])
	case t.Shape == JobRows && !t.has(Project) && !t.has(Code):
		t.askColumn(Job, "no column gives the jobs' titles; the header is %s", t.someHeaders())
	}
}

// listsJobs reports whether the rows are parts of a project, and neither whole projects nor people's days.
func (t *table) listsJobs() bool {
	projects := valuesOf(t.rows, max(t.first(Project), t.first(Code)))
	return (t.Shape == JobRows || t.has(Person)) &&
		(len(projects) == 0 || projects.Distinct() < min(len(t.rows), judgedRows))
}

// askAboutSpareHours asks before a column that looks like the missing hours is left out.
func (t *table) askAboutSpareHours() {
	missing := Estimated
	if t.has(Estimated) {
		missing = Actual
	}
	if t.has(missing) || t.decided(missing) || t.Shape == TimeEntries && t.has(Actual) || t.has(Worklogs) {
		return
	}
	if t.has(Actual) && wordingOf(t.labels[t.first(Actual)]).any() { // the other figures are its parts, such as months
		return
	}
	byHand := formatNamed(otherFormat)
	spare := t.spareColumns(func(column int, values sheet.Column) bool {
		name := t.labels[column]
		if byHand.NotHours.MatchString(name) || vocabulary().Key.MatchString(name) || !values.Mostly(looksLikeHours) {
			return false
		}
		if t.Format != byHand { // a tool has many figures, so the name must say so too
			return byHand.Patterns[missing].MatchString(name) && !slices.Contains(t.Format.Rollups, name) &&
				t.Format.Tracker != ""
		}
		numbers := values.CountsFromOne() || values.Counts() && column < t.first(Job)
		return !numbers && !values.All(sheet.IsFlag) && !slices.Contains(t.Format.Columns[Job], name)
	})
	if len(spare) > 0 {
		t.askColumn(missing, "the column %q is not used, but may hold the %s hours", t.Header[spare[0]], missing)
	}
}

// looksLikeHours holds for small positive figures. Larger ones are years, keys or money more often than hours.
func looksLikeHours(cell string) bool {
	const most = 1000
	hours, err := sheet.Durations{Unit: sheet.Hours, Mark: sheet.Point}.Parse(strings.Replace(cell, ",", ".", 1))
	return err == nil && hours > 0 && hours < most
}

// stateReader returns what reads a status. Only in a column of ticks does 1 mean done.
func (t *table) stateReader() func(string) source.State {
	if t.Format.Name != otherFormat || !valuesOf(t.rows, t.first(Status)).All(sheet.IsFlag) {
		return stateOf
	}
	return func(cell string) source.State {
		if set, ok := sheet.Flag(cell); set {
			return source.Done
		} else if ok {
			return source.Open
		}
		return stateOf(cell)
	}
}

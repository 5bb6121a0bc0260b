package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"precedent/internal/sheet"
	"precedent/internal/source"
)

var listMarker = regexp.MustCompile(`^([-–•·*]|(\d+|[a-zA-Z])[.)]|\d+(\.\d+)+\.)$`)

// judgedRows returns how many rows show what a column holds. Of a very wide sheet they are fewer.
func judgedRows(s *sheet.Sheet) int {
	const mostRows, mostCells = 500, 250_000
	columns := 1
	for _, row := range s.Top() {
		columns = max(columns, row.Len())
	}
	return min(mostRows, mostCells/columns)
}

func (l *Layout) judged() []sheet.Row { return l.body[:min(len(l.body), l.judgedRows)] }

// values returns a column's filled cells, without the names of totals, which may stand in any column.
func (l *Layout) values(column int) sheet.Column {
	return slices.DeleteFunc(sheet.ColumnOf(l.judged(), column), namesTotal)
}

func namesTotal(cell string) bool {
	sign, _ := sheet.SignOf(cell)
	return sign == sheet.Stated
}

// all returns the columns for which something holds.
func (l *Layout) all(holds func(column int) bool) (columns []int) {
	for column := range l.labels {
		if holds(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// spare returns the columns without a role whose cells are mostly of one kind.
func (l *Layout) spare(kind func(cell string) bool) []int {
	return l.all(func(column int) bool {
		name := l.labels[column]
		if l.used(column) || slices.Contains(l.Attributes, column) || slices.Contains(l.Format.UnitColumns, name) ||
			vocabulary().Private.MatchString(name) {
			return false
		}
		values := l.values(column)
		return values.Mostly(kind) && !values.Mostly(listMarker.MatchString)
	})
}

// numbersRows reports whether a column's figures are the rows' numbers.
func (l *Layout) numbersRows(column int) bool {
	values := l.values(column)
	return values.CountsFromOne() || values.Counts() && column < l.first(Job)
}

// preferring narrows columns to the better ones, if there are any.
func preferring(columns []int, better func(column int) bool) []int {
	if !slices.ContainsFunc(columns, better) {
		return columns
	}
	return slices.DeleteFunc(columns, func(column int) bool { return !better(column) })
}

// mayHoldHours rules out money, dates and points by their names, and keys, ticks and prose by their values too.
func (l *Layout) mayHoldHours(column int) bool {
	name, values := l.labels[column], l.values(column)
	isProse := len(values) > 1 && values.All(func(cell string) bool { return !strings.ContainsAny(cell, "0123456789") })
	isTicks := strings.HasSuffix(name, "?") && values.All(sheet.IsFlag)
	isKey := vocabulary().Key.MatchString(name) && l.statedUnit(column) == sheet.NoUnit
	return !l.Format.NotHours.MatchString(name) && !isKey && !isProse && !isTicks
}

// measures reports whether a column's figures are amounts, and so name nothing: its header has a unit or, for a
// project's, they are money, or small and change from job to job without counting.
func (l *Layout) measures(column int, role Role) bool {
	const leastKey = 1000
	values := l.values(column)
	if !values.Mostly(sheet.IsDuration) {
		return false
	}
	if l.statedUnit(column) != sheet.NoUnit || role != Project {
		return l.statedUnit(column) != sheet.NoUnit
	}
	isSmall := func(cell string) bool {
		hours, err := plainHours(cell)
		return err == nil && hours < leastKey
	}
	return strings.ContainsAny(l.labels[column], "€$£") || l.has(Job) && values.All(isSmall) &&
		len(values) > 1 && varied(values) && !values.Counts()
}

func (l *Layout) holdsYears(column int) bool { return l.values(column).All(isYear) }

func (t *table) decided(role Role) bool {
	name, chosen := t.options.Columns[role]
	return chosen && (name == "" || t.find(name) >= 0)
}

func (r *Report) askColumn(role Role, format string, args ...any) {
	r.Questions = append(r.Questions, Question{
		Option: ColumnOption, Role: role, Text: fmt.Sprintf(format, args...),
		MayAdd: role.isHours() && len(r.figures) > 0 && (r.has(role) || r.rivals[role] != nil),
	})
}

// varied reports whether values differ as titles do, and not as people or phases.
func varied(values sheet.Column) bool { return 3*values.Distinct() > 2*len(values) }

func (l *Layout) spareTexts() []int {
	return slices.DeleteFunc(l.spare(sheet.IsTitle), func(column int) bool {
		values := l.values(column)
		return values.Mostly(sheet.IsDate) || values.All(sheet.IsFlag) || vocabulary().Key.MatchString(l.labels[column])
	})
}

// keepsTitles reports whether a header names the titles, and their values bear it out against other columns of text.
// "Position" may only number the rows, and "Phase" be a type if another column tells its jobs apart.
func (l *Layout) keepsTitles(texts []int, shape Shape) bool {
	named := l.first(Job)
	switch values := l.values(named); {
	case named < 0 || len(texts) == 0 || len(values) == 0:
		return named >= 0
	case !values.Mostly(sheet.IsTitle):
	case shape == JobRows && slices.Contains(l.Format.Columns[Type], l.labels[named]) &&
		l.values(texts[0]).Distinct() > values.Distinct():
		l.Columns[Type] = append(l.Columns[Type], named)
	default:
		return true
	}
	delete(l.Columns, Job)
	return false
}

// judgeTitles checks the column of titles against its values, finds one where no header names it, or asks.
func (t *table) judgeTitles() {
	if t.decided(Job) {
		return
	}
	texts := t.spareTexts()
	if t.keepsTitles(texts, t.Shape) {
		return
	}
	if person := t.first(Person); len(texts) == 0 && t.Shape == JobRows && !t.has(Project) && !t.decided(Person) &&
		person >= 0 && varied(t.values(person)) {
		t.Columns[Job] = t.Columns[Person] // "Name", which in a timesheet is a person's
		delete(t.Columns, Person)
		return
	}
	isVaried := func(column int) bool { return varied(t.values(column)) }
	texts = preferring(texts, isVaried)
	switch {
	case len(texts) == 1 && isVaried(texts[0]) && t.listsJobs():
		t.Columns[Job] = texts[:1]
	case t.has(Type):
	case len(texts) > 0:
		t.askColumn(Job, "no header names the jobs' titles, which may be in column %q", t.Header[texts[0]])
	case t.Shape == JobRows && !t.hasProjects():
		t.askColumn(Job, "no column gives the jobs' titles; the header is %s", t.someHeaders())
	}
}

// listsJobs reports whether the rows are parts of a project, and neither whole projects nor people's days.
func (t *table) listsJobs() bool {
	projects := t.values(max(t.first(Project), t.first(Code)))
	return (t.Shape == JobRows || t.has(Person)) &&
		(len(projects) == 0 || projects.Distinct() < len(t.judged()))
}

// stateReader returns what reads a status. Only in a column of ticks does 1 mean done.
func (t *table) stateReader() func(string) source.State {
	if t.Format.Name != otherFormat || !t.values(t.first(Status)).All(sheet.IsFlag) {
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

package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/source"
)

// table reads one sheet.
type table struct {
	*Report
	sheet   *sheet.Sheet
	rows    []sheet.Row // below the header
	options Options
	week    sheet.Workweek
	offers  bool
	unnamed string // the project of a sheet that names none

	shared  []sheet.Row    // the top of its worksheet, if it is one of several tables there
	factsAt map[int][]Fact // the rows that only describe those below them

	estimated, actual, size *hoursColumn
	date, finished, updated *dateColumn
	clean                   func(string) string
	state                   func(string) source.State
	bad                     bool // the current row is
}

func newTable(s *sheet.Sheet, layout *Layout, options Options, week sheet.Workweek) *table {
	t := &table{Report: &Report{Sheet: s.Name, Layout: layout}, sheet: s, rows: s.Rows[layout.headerRow+1:],
		options: options, week: week, factsAt: map[int][]Fact{}}
	t.state = history.Memo(t.stateReader())
	t.Rows = len(t.rows)
	t.clean = history.Memo(func(cell string) string {
		if s.Separator != 0 || layout.Format.Name != historyFormat { // our own workbooks need no guard
			cell = sheet.Unguard(cell)
		}
		return cleanText(cell)
	})
	t.sampleColumns()
	return t
}

// open settles what holds for whole columns, and reports whether the rows can be read.
func (t *table) open() bool {
	t.findFacts()
	t.figures = slices.DeleteFunc(t.spare(sheet.IsDuration), func(column int) bool {
		return t.byHand() && (!t.mayHoldHours(column) || t.numbersRows(column)) || !t.byHand() && !t.looksTimed(column)
	})
	t.declined = !t.hasHours() && slices.ContainsFunc(hourRoles, t.decided)
	for _, role := range hourRoles {
		if rivals := t.rivals[role]; rivals != nil {
			t.askColumn(role, "the %s hours can be in column %q or in %q, or be their sum",
				role, t.Header[rivals[0]], t.Header[rivals[1]])
		}
	}
	if points := t.labelled(t.Format.Points); points >= 0 && !t.hasHours() && !t.declined {
		t.askColumn(Estimated, "%s records no hours, and the column %q holds points, which are none unless you say so",
			t.Format.Title, t.Header[points])
	}
	t.askAboutTotals()
	if len(t.Questions) == 0 && !t.hasHours() && (!t.offers || !t.has(Job)) {
		if t.declined {
			t.Fault = "it has no hours, so there is nothing to import from it"
			return false
		}
		if t.sheet.Separator == 0 && t.has(Job) { // among other worksheets, it would be passed over unnoticed
			t.askAboutSpareHours()
		}
		if len(t.Questions) == 0 {
			t.Fault = fmt.Sprintf("no column holds estimated or actual hours; the header is %s", t.someHeaders())
		}
	}
	if t.Fault != "" || len(t.Questions) > 0 {
		return false
	}
	t.actual = t.hoursOf(Actual, t.options.Unit)
	t.estimated = t.hoursOf(Estimated, cmp.Or(t.options.EstimatedUnit, t.options.Unit))
	t.size = t.hoursIn(t.first(Size), sheet.Hours)
	dates := t.dateColumns(Date, Finished, Updated)
	t.date, t.finished, t.updated = dates[0], dates[1], dates[2]
	t.Units = map[Role]sheet.Unit{Estimated: t.estimated.Unit, Actual: t.actual.Unit}
	t.Shape = cmp.Or(t.options.Shape, t.Format.Shape)
	if t.Shape == "" {
		t.Shape = t.guessShape()
	}
	if !t.offers {
		if t.Format.Name == otherFormat {
			t.plainHours = t.has(Actual) && !t.has(Estimated) && !t.decided(Actual) &&
				!t.Format.Patterns[Actual].MatchString(t.labels[t.first(Actual)])
			t.judgeTitles()
		}
		t.askAboutSpareHours()
	}
	return len(t.Questions) == 0
}

// looksTimed reports whether a column's name speaks of hours. A tool has many other figures.
func (l *Layout) looksTimed(column int) bool {
	return l.statedUnit(column) != sheet.NoUnit && !slices.Contains(l.Format.Rollups, l.labels[column])
}

func (l *Layout) someHeaders() string { return l.quoteHeaders(l.all(func(int) bool { return true })) }

func (l *Layout) quoteHeaders(columns []int) string {
	const most = 12
	names := make([]string, min(most, len(columns)))
	for i := range names {
		names[i] = strconv.Quote(shorten(l.Header[columns[i]]))
	}
	if len(columns) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

// guessShape tells a timesheet from a list of jobs. It goes by the header wherever it can, so that
// this year's file is read like last year's.
func (t *table) guessShape() Shape {
	if t.offers || !t.has(Date) || !t.has(Actual) || t.has(Finished) || t.holdsYears(t.first(Date)) {
		return JobRows
	}
	saysActual := t.Format.Patterns[Actual].MatchString(t.labels[t.first(Actual)])
	if !t.has(Estimated) && (t.has(Person) || !saysActual && !t.has(Status)) ||
		t.has(Estimated) && (t.has(Person) || !saysActual) && t.repeatsEstimates() {
		return TimeEntries
	}
	return JobRows
}

// repeatsEstimates reports whether jobs recur on several days, always with the same estimate.
func (t *table) repeatsEstimates() bool {
	firsts, recurs := map[[3]string]sheet.Row{}, false
	for _, row := range t.rows {
		name := [3]string{t.raw(row, Customer), t.raw(row, Project), t.raw(row, Job)}
		first, seen := firsts[name]
		switch {
		case name[2] == "" || t.has(Project) && name[1] == "":
		case !seen:
			firsts[name] = row
		case t.raw(row, Estimated) != t.raw(first, Estimated):
			return false
		default:
			recurs = recurs || t.raw(row, Estimated) != "" && t.raw(row, Date) != t.raw(first, Date)
		}
	}
	return recurs
}

// read returns the sheet's rows. What it cannot read goes into the report.
func (t *table) read(ctx context.Context, progress func(done, total int)) (Part, error) {
	part := Part{Shape: t.Shape, Grouping: t.options.Grouping, Rows: make([]Row, 0, len(t.rows))}
	if part.Source = SourceOf(t.Format.Name, t.Shape, t.has(Estimated), t.has(Actual)); !t.has(Code) {
		part.Source = WithoutKeys(part.Source)
	}
	reader := newRowReader(t, &part)
	tally, err := t.tally(ctx)
	if err != nil {
		return part, err
	}
	if !t.offers {
		tally.askAboutSums()
	}
	for i := range t.rows {
		if i%4096 == 0 {
			progress(i, len(t.rows))
		}
		if err := ctx.Err(); err != nil {
			return part, err
		}
		reader.readRow(i, tally)
		for len(reader.origins) < len(part.Rows) {
			reader.origins = append(reader.origins, int32(i))
		}
	}
	for _, role := range t.totalled {
		for i, own := range t.ownHours(part.Rows, role) {
			if hours := part.Rows[i].hours(role); own.Known || role == Estimated {
				*hours = own
			} else {
				hours.Value = 0
			}
		}
	}
	sameTasks := reader.findRepeats()
	reader.clearRepeated(sameTasks)
	reader.account()
	reader.joinRepeats(sameTasks)
	if t.Format.Name == otherFormat && t.Shape == JobRows && (t.has(Project) || t.projectStated) {
		part.separateYears()
	}
	t.dateUndated(&part)
	t.conclude(&part)
	return part, nil
}

// noWork says why a row is no job or entry, whatever its hours, or returns "".
func (t *table) noWork(i int) string {
	first := t.rows[i].Cell(firstFilled(t.rows[i]))
	switch {
	case t.factsAt[i] != nil:
		return "describes the rows below it"
	case t.repeatsHeader(t.rows[i]):
		return "repeats the header"
	case i == 0 && cmp.Or(t.unitBelowHeader(t.first(Estimated)), t.unitBelowHeader(t.first(Actual))) != sheet.NoUnit:
		return "names the units"
	case i > 0 && t.Format.Name == otherFormat && t.namesOnly(t.rows[i], first) &&
		slices.Contains(vocabulary().Statistic, label(first)):
		return "is worked out from other rows"
	}
	return ""
}

func (t *table) repeatsHeader(row sheet.Row) bool {
	header := t.sheet.Rows[t.headerRow]
	return strings.EqualFold(strings.TrimPrefix(row.Cell(0), "\ufeff"), header.Cell(0)) && row.Len() > 1 &&
		slices.EqualFunc(row.Cells()[1:], header.Cells()[1:], strings.EqualFold)
}

// checkWidth refuses a row whose cells have slipped, as an unquoted 2,5 makes them, and a last row that is cut off.
func (t *table) checkWidth(i int) {
	row, width := t.rows[i], t.sheet.Rows[t.headerRow].Width
	if t.sheet.Separator == 0 || row.Width == width {
		return
	}
	neighbour := t.rows[max(0, i-1)]
	if i == 0 {
		neighbour = t.rows[min(1, len(t.rows)-1)]
	}
	switch {
	case row.Len() > width, row.Width > width && neighbour.Width == width && t.sheet.Separator == ',':
		t.refuse(row, -1,
			fmt.Sprintf("has %d cells and the header %d; a %q within a value needs quotation marks around it",
				row.Width, width, t.sheet.Separator))
	case row.Width < width && i == len(t.rows)-1 && i > 0 && row.Filled() > 2 && t.sheet.Unended &&
		!slices.ContainsFunc(t.rows[:i], func(above sheet.Row) bool { return above.Width < width }):
		t.refuse(row, -1, fmt.Sprintf("ends after %d of %d cells; the file may be cut short", row.Width, width))
	}
}

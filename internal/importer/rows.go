package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/source"
)

// noProject is the project of hours that a tool has under none.
const noProject = "No project"

// rowReader turns a sheet's rows into a part's, one after the other.
type rowReader struct {
	*table
	part           *Part
	headings       map[[3]string]int32 // by code, name and customer
	stateOnce      bool                // only the rows that name a project say whether it is finished
	above          Row
	aboveNamed     bool
	fold, starts   func(string) string
	tickets        ticketReader
	preamble       preamble
	projectByTitle map[string]int32 // nil unless a sub-task lacks its project
	namesakes      map[list]bool
	started        func(start string) *Booking // entries that have only a start share it
	dayHeader      sheet.Row                   // of a grid with a column for each day

	// For the account: what each of the sheet's rows states, why it does not count, and the row of each of the part's.
	stated  []Figures
	fates   []Fate
	origins []int32
}

func newRowReader(t *table, part *Part) *rowReader {
	r := &rowReader{table: t, part: part, headings: map[[3]string]int32{}, fold: history.Memo(history.Fold)}
	r.stated, r.fates, r.namesakes = make([]Figures, len(t.rows)), make([]Fate, len(t.rows)), t.findNamesakes()
	r.tickets, r.starts = newTicketReader(t), history.Memo(startTime)
	r.started = history.Memo(func(start string) *Booking { return &Booking{Start: start} })
	r.dayHeader = sheet.Row{}.With(t.Header...)
	r.preamble.facts = map[Role]Fact{}
	r.noteFacts(t.Facts)
	if name := cmp.Or(t.options.Own.Project, t.summaryName()); name != "" {
		t.unnamed, t.projectStated = name, true
	}
	if t.has(Parent) && t.has(Project) &&
		slices.ContainsFunc(t.rows, func(row sheet.Row) bool { return !r.namesProject(row) }) {
		r.projectByTitle = map[string]int32{}
	}
	r.stateOnce = r.byHand() && !slices.ContainsFunc(t.rows, func(row sheet.Row) bool {
		return !r.namesProject(row) && (t.raw(row, Finished) != "" || t.raw(row, Status) != "")
	})
	return r
}

func (r *rowReader) namesProject(cells sheet.Row) bool { return r.projectOf(cells) != "" }

// readRow skips a row that is no work of its own, and adds any other.
func (r *rowReader) readRow(i int, tally *tally) {
	cells := r.rows[i]
	r.bad = false
	estimated, statedEstimate, estimatedErr := tally.hours(i, 0, r.estimated)
	actual, statedActual, actualErr := tally.hours(i, 1, r.actual)
	if r.has(EstimatedIn) && !strings.Contains(history.Fold(r.raw(cells, EstimatedIn)), "hour") {
		estimated, statedEstimate, estimatedErr = history.Hours{}, 0, nil
	}
	if r.stated[i] = (Figures{statedEstimate, statedActual}); r.stated[i] != (Figures{estimated.Value, actual.Value}) {
		r.fates[i] = Total
	}
	if passed, found := tally.passed[i]; found {
		r.skip(cells, passed.reason)
		if facts := r.factsAt[i]; facts != nil {
			r.noteFacts(facts)
		}
		if r.fates[i] = passed.fate; passed.heads {
			r.head(cells)
		}
		return
	}
	r.checkWidth(i)
	if estimatedErr != nil {
		r.refuseHours(cells, r.estimated, estimatedErr)
	}
	if actualErr != nil {
		r.refuseHours(cells, r.actual, actualErr)
	}
	if r.add(i, estimated, actual); r.bad {
		r.fates[i] = LeftOut
	}
}

func (r *rowReader) add(i int, estimated, actual history.Hours) {
	cells := r.rows[i]
	row := Row{Work: source.Work{Title: r.text(cells, Job), Type: r.text(cells, Type), Person: r.person(cells)}}
	row.Actual = actual
	if estimated.Value < 0 {
		r.refuse(cells, r.estimated.column, "is a negative estimate")
	} else if estimated.Positive() { // tools write 0 for an estimate that was never made
		row.Estimated = estimated
	}
	if row.Estimated.Known && r.has(EstimatedPer) && r.raw(cells, EstimatedPer) != "" {
		row.Estimated = history.Hours{}
		r.quotas++
		r.fates[i] = LeftOut
	}
	if !r.has(Actual) {
		row.Actual = r.worklogs(cells)
	}
	hasHours := estimated.Positive() || row.Actual.Known || r.bad
	if !hasHours && cells.Filled() == 1 && !r.namesProject(cells) && !r.offers { // a section's title, or a footnote
		r.skip(cells, "has no hours")
		return
	}
	r.readDates(cells, &row)
	r.place(cells, &row)
	switch {
	case r.bad:
	case !hasHours && row.Title == "" && row.Type == "" && r.raw(cells, ID) == "", !hasHours && r.Format.NeedsHours,
		r.Shape == TimeEntries && !row.Actual.Known && !row.Estimated.Known && !r.Format.DayColumns:
		r.skip(cells, "has no hours")
	case r.Shape == TimeEntries:
		r.addEntry(cells, row)
	case r.Format.Tracker != "":
		if row.Ticket = r.tickets.ofJob(cells, &row, &r.part.Headings[row.Heading]); row.Ticket != nil {
			r.keep(cells, row)
		}
	default:
		r.addJob(i, row)
	}
}

// head takes the project and date from a row whose hours stand in the rows below it.
func (r *rowReader) head(cells sheet.Row) {
	var row Row
	r.readDates(cells, &row)
	r.place(cells, &row)
}

func (r *rowReader) keep(cells sheet.Row, row Row) {
	row.line = int32(cells.Line)
	r.part.Rows = append(r.part.Rows, row)
	r.observe(cells, &row, &r.part.Headings[row.Heading])
}

func (r *rowReader) person(cells sheet.Row) string {
	name := firstListed(r.text(cells, Person))
	if r.Format.ListsPeople {
		name, _, _ = strings.Cut(name, ",")
	}
	if surname := r.raw(cells, Surname); surname != "" {
		return r.clean(name + " " + surname)
	}
	return name
}

func (r *rowReader) worklogs(cells sheet.Row) (sum history.Hours) {
	for _, column := range r.Columns[Worklogs] {
		if cell := cells.Cell(column); cell != "" {
			seconds, err := strconv.ParseUint(cell[strings.LastIndexByte(cell, ';')+1:], 10, 31)
			if err != nil {
				r.refuse(cells, column, "does not end in a number of seconds")
			}
			sum = sum.Plus(history.HoursOf(float64(seconds)))
		}
	}
	sum.Value = r.week.Hours(sum.Value, sheet.Seconds)
	return sum
}

func (t *table) readDate(cells sheet.Row, c *dateColumn) history.Date {
	day, err := c.read(cells)
	if err != nil {
		t.refuseDate(cells, c.column, err)
	}
	return day
}

// readDates also reads the state. A status that says "open" outweighs a closing date, which a reopened ticket keeps.
func (r *rowReader) readDates(cells sheet.Row, row *Row) {
	row.Date = r.localDate(cells, r.readDate(cells, r.date))
	if said := r.raw(cells, Finished); r.byHand() && said != "" && said[0] > '9' && r.state(said) != source.Unstated {
		row.State = r.state(said) // "running", written where the date will be
		return
	}
	row.Finished = r.readDate(cells, r.finished)
	status := ""
	for _, column := range r.Columns[Status] {
		status = cmp.Or(status, cells.Cell(column))
		if state := r.state(cells.Cell(column)); row.State == source.Unstated || state == source.Done {
			row.State = state // a task may be closed in any stage
		}
	}
	switch {
	case row.State != source.Unstated:
	case !row.Finished.IsZero():
		row.State = source.Done
	case r.Shape == TimeEntries:
	case r.has(Finished) || r.has(Status) && r.Samples[r.first(Status)] != "":
		row.State = source.Open
		r.noteStatus(r.clean(status))
	}
}

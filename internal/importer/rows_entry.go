package importer

import (
	"cmp"
	"strconv"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

func (r *rowReader) addEntry(cells sheet.Row, row Row) {
	if r.namesOnly(cells, "") && (r.has(Job) || !r.byHand) {
		r.refuse(cells, -1, "has hours but no date, project or job, and is not the sum of the rows above it")
		return
	}
	row.Title, row.Finished = cmp.Or(row.Title, row.Type), 0
	subject := r.fold(row.Title)
	if r.Format.Tracker != "" {
		if row.Ticket = r.tickets.ofEntry(cells, &row, &r.part.Headings[row.Heading]); row.Ticket != nil {
			subject = r.Format.Tracker + " " + row.Ticket.ID
		}
	}
	start := startTime(r.raw(cells, Start))
	if row.Ticket == nil && row.Person != "" && strings.Contains(start, ":") && start != "0:00" {
		subject = "" // a person starts one thing at a time, so a reworded entry is still the same
	}
	for _, row := range r.days(cells, row) {
		// Hours and comments do not identify an entry, so correcting them updates it.
		row.ID = history.NewJobID(strconv.Itoa(int(row.Date)), r.fold(row.Person), subject, start)
		if id := r.raw(cells, EntryID); id != "" && !strings.Contains(id, "E+") { // Excel rounds long IDs until they are all alike
			row.ID = history.NewJobID(r.Format.Name, id)
		}
		r.keep(cells, row)
	}
}

// days returns the entries of a row: itself, or one for each day of a grid.
func (r *rowReader) days(cells sheet.Row, row Row) []Row {
	if !r.Format.DayColumns {
		return []Row{row}
	}
	var rows []Row
	for column := r.first(Actual) + 1; column < len(cells.Cells); column++ {
		hours := *r.actual
		hours.column = column
		entry := row
		entry.Date = r.readDate(sheet.Row{Line: cells.Line, Cells: r.Header}, &dateColumn{column: column, parse: r.date.parse})
		var err error
		if entry.Actual, err = hours.read(cells); err != nil {
			r.refuseHours(cells, &hours, err)
		} else if entry.Actual.Value != 0 {
			rows = append(rows, entry)
		}
	}
	switch {
	case r.bad:
		return nil
	case len(r.Header) == r.first(Actual)+1:
		return []Row{row}
	}
	return rows
}

// startTime returns the hour and minute of a time or timestamp, however the user's settings wrote them.
func startTime(cell string) string {
	before, after, found := strings.Cut(cell, ":")
	if !found || len(after) < 2 {
		return cell
	}
	hour, _ := strconv.Atoi(before[strings.LastIndexAny(before, " T")+1:]) // anything else is as good as 0
	if half := strings.ToUpper(after); strings.HasSuffix(half, "M") {
		if hour %= 12; strings.HasSuffix(half, "PM") {
			hour += 12
		}
	}
	return strconv.Itoa(hour) + ":" + after[:2]
}

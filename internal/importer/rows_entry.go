package importer

import (
	"cmp"
	"strconv"
	"strings"

	"precedent/internal/sheet"
)

func (r *rowReader) addEntry(cells sheet.Row, row Row) {
	if r.namesOnly(cells, "") && (r.has(Job) || !r.byHand()) {
		r.refuse(cells, -1, "has hours but no date, project or job, and is not the sum of the rows above it")
		return
	}
	row.Title, row.Finished = cmp.Or(row.Title, row.Type), 0
	booking := Booking{Start: r.starts(r.raw(cells, Start))}
	if id := r.raw(cells, EntryID); !strings.Contains(id, "E+") { // Excel rounds long IDs until they are all alike
		booking.ID = strings.Clone(id)
	}
	if r.Format.Tracker != "" {
		if row.Ticket = r.tickets.ofEntry(cells, &row, &r.part.Headings[row.Heading]); row.Ticket != nil {
			booking.Activity = r.text(cells, Activity)
		}
	}
	if booking != (Booking{Start: booking.Start}) {
		row.Booking = new(booking)
	} else if booking.Start != "" {
		row.Booking = r.started(booking.Start)
	}
	for _, row := range r.days(cells, row) {
		r.keep(cells, row)
	}
}

// days returns the entries of a row: itself, or one for each day of a grid.
func (r *rowReader) days(cells sheet.Row, row Row) []Row {
	if !r.Format.DayColumns {
		return []Row{row}
	}
	var rows []Row
	header := r.dayHeader
	header.Line = cells.Line
	for column := r.first(Actual) + 1; column < cells.Len(); column++ {
		hours := *r.actual
		hours.column = column
		entry := row
		entry.Date = r.readDate(header, &dateColumn{column: column, parse: r.date.parse})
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
// It returns "" for a day alone, and for midnight, which tools write when the start is unknown.
func startTime(cell string) string {
	const epochDigits = 10
	before, after, found := strings.Cut(cell, ":")
	if !found || len(after) < 2 {
		if _, err := strconv.ParseUint(cell, 10, 64); err == nil && len(cell) >= epochDigits {
			return strings.Clone(cell)
		}
		return ""
	}
	hour, _ := strconv.Atoi(before[strings.LastIndexAny(before, " T")+1:]) // anything else is as good as 0
	if half := strings.ToUpper(after); strings.HasSuffix(half, "M") {
		if hour %= 12; strings.HasSuffix(half, "PM") {
			hour += 12
		}
	}
	if hour == 0 && after[:2] == "00" {
		return ""
	}
	return strconv.Itoa(hour) + ":" + after[:2]
}

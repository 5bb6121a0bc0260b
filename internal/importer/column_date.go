package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// dateColumn reads one column of dates.
type dateColumn struct {
	column int
	parse  func(string) parsedDate
}

type parsedDate struct {
	day history.Date
	err error
}

func (c *dateColumn) read(row sheet.Row) (history.Date, error) {
	cell := row.Cell(c.column)
	if sheet.Missing(cell) {
		return 0, nil
	}
	parsed := c.parse(cell)
	return parsed.day, parsed.err
}

func isYear(cell string) bool { return len(cell) == len("2024") && sheet.IsDate(cell+"-01-01") }

// dateColumns decides the order of day and month for each column of dates: by its own values or, failing that, by the others'.
func (t *table) dateColumns(roles ...Role) []*dateColumn {
	ordersOf := history.Memo(sheet.OrdersOf)
	own, shared := make([]sheet.Order, len(roles)), sheet.AnyOrder
	for i, role := range roles {
		own[i] = sheet.AnyOrder
		for j, column := 0, t.first(role); column >= 0 && j < len(t.rows); j++ {
			// A date that contradicts those above it is reported when it is read.
			own[i] = cmp.Or(own[i]&ordersOf(t.rows[j].Cell(column)), own[i])
		}
		shared &= own[i]
	}
	for _, facts := range append(slices.Collect(maps.Values(t.factsAt)), t.Facts) {
		for _, fact := range facts {
			if fact.role.isDate() || fact.role == otherDate {
				shared &= ordersOf(fact.Value)
			}
		}
	}
	columns := make([]*dateColumn, len(roles))
	for i, role := range roles {
		orders := cmp.Or(t.options.Dates, shared, own[i])
		columns[i] = &dateColumn{column: t.first(role), parse: history.Memo(func(cell string) parsedDate {
			if isYear(cell) && t.Format.Name == otherFormat {
				cell += "-01-01"
			}
			day, err := t.sheet.ParseDate(cell, orders)
			return parsedDate{day, err}
		})}
	}
	return columns
}

// refuseDate records why a date was not read.
func (t *table) refuseDate(row sheet.Row, column int, err error) {
	switch value := row.Cell(column); {
	case errors.Is(err, sheet.ErrAmbiguous):
		t.ask(DatesOption, fmt.Sprintf("line %d, column %q: the date %q can have the day or the month first, and no date in the file settles which", row.Line, t.Header[column], value))
	case sheet.IsDate(value):
		t.refuse(row, column, "has day and month in another order than the other dates")
	default:
		t.refuse(row, column, "cannot be read as a date")
	}
}

// localDate returns the day that the user saw, which is within one of the day in UTC whatever order it is written in.
func (t *table) localDate(row sheet.Row, utc history.Date) history.Date {
	if cell := t.raw(row, LocalDate); cell != "" {
		for _, order := range []sheet.Order{sheet.MonthFirst, sheet.DayFirst} {
			if day, err := sheet.ParseDate(cell, order); err == nil && max(day, utc)-min(day, utc) <= 1 {
				return day
			}
		}
	}
	return utc
}

// dateUndated notes a part that has no dates at all, and gives its rows the day that the user has named, if any.
func (t *table) dateUndated(part *Part) {
	t.Undated = len(part.Rows) > 0 &&
		!slices.ContainsFunc(part.Rows, func(row Row) bool { return !row.Date.IsZero() || !row.Finished.IsZero() })
	t.Dated = t.options.Dated
	for i := 0; t.Undated && i < len(part.Rows); i++ {
		part.Rows[i].Date = t.options.Dated
	}
}

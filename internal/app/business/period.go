package business

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"precedent/internal/history"
)

// Period is the days that an overview looks back on.
type Period string

// The periods.
const (
	TwelveMonths Period = "" // this month and the eleven before it
	ThisYear     Period = "this-year"
	LastYear     Period = "last-year"
	AllTime      Period = "all"
)

// Periods are all of them.
var Periods = []Period{TwelveMonths, ThisYear, LastYear, AllTime}

// Label names the period.
func (p Period) Label() string {
	return map[Period]string{
		TwelveMonths: "Last 12 months", ThisYear: "This year", LastYear: "Last year", AllTime: "All time",
	}[p]
}

// Span is the days of a period, with both ends. From is zero for all time.
type Span struct {
	Period
	From, To history.Date
}

func (p Period) on(today history.Date) Span {
	year, month, _ := today.Time().Date()
	switch p {
	case ThisYear:
		return Span{p, history.NewDate(year, 1, 1), today}
	case LastYear:
		return Span{p, history.NewDate(year-1, 1, 1), history.NewDate(year-1, 12, 31)}
	case AllTime:
		return Span{p, 0, today}
	}
	return Span{TwelveMonths, history.NewDate(year, month-11, 1), today}
}

func (s Span) has(day history.Date) bool { return s.From <= day && day <= s.To }

// step returns the first day of the month that a day is in or, for all time, of its year.
func (s Span) step(day history.Date, later int) history.Date {
	year, month, _ := day.Time().Date()
	if s.Period == AllTime {
		return history.NewDate(year+later, 1, 1)
	}
	return history.NewDate(year, month+time.Month(later), 1)
}

// mostYears is how many years a chart of all time has. The first also takes what is older.
const mostYears = 12

// overTime splits a figure by month or, for all time, by year from the day first on.
func (all figures) overTime(whole *Figure, span Span, first history.Date) (steps []*Figure) {
	var starts []history.Date
	first = cmp.Or(span.From, max(first, span.step(span.To, 1-mostYears)))
	for start := span.step(first, 0); start <= span.To; start = span.step(start, 1) {
		name, title := start.Time().Format("Jan"), start.Time().Format("January 2006")
		if span.Period == AllTime {
			name, title = strconv.Itoa(start.Year()), strconv.Itoa(start.Year())
		}
		step := all.of(whole.Kind, whole.Key+Key("/"+start.String()), name, whole.Title+" in "+title)
		step.Step = Span{span.Period, start, min(span.step(start, 1)-1, span.To)}
		starts, steps = append(starts, start), append(steps, step)
	}
	for _, row := range whole.Rows {
		after, _ := slices.BinarySearch(starts, row.Day+1)
		if after == 0 {
			steps[0].Title, steps[0].Step.From = whole.Title+" up to "+steps[0].Name, 0
		}
		steps[max(after-1, 0)].add(row)
	}
	return steps
}

// firstDay returns the earliest day in a figure, or else today.
func firstDay(today history.Date, figure *Figure) history.Date {
	for _, row := range figure.Rows {
		today = min(today, row.Day)
	}
	return today
}

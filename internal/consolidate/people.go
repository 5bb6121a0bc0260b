package consolidate

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/history"
	"precedent/internal/source"
)

// Two trackers may hold the same work under other spellings of a person, rounded, or as weekly sums. And they may
// hold different work of people whose names are alike. So the entries decide, and names only say how much it takes.

const (
	longestDay = 16   // hours
	quarter    = 0.25 // hours by which one tool may round an entry
)

// complement reports whether each of two timesheets has work that the other lacks, and returns the entries
// that would then count twice.
func complement(a, b *timesheet) (twice []*source.Entry, adds bool) {
	if a.days.IsZero() || b.days.IsZero() {
		return nil, false
	}
	if b.hours > a.hours {
		a, b = b, a
	}
	others, matched := a.byPerson(), map[*timesheet]bool{}
	if a.people[""] || b.people[""] { // entries without a name may be anyone's, or everyone's
		others = append(others, a)
	}
	for _, own := range b.byPerson() {
		other := counterpart(own, others, matched)
		if other == nil {
			continue
		}
		matched[other] = other != a && !other.people[""]
		inOwn, inOther := own.during(other), other.during(own)
		switch {
		case inOther.hours < agreeing*inOwn.hours:
			inOwn = inOther
		case inOwn.hours >= agreeing*own.hours && math.Abs(own.hours-other.hours) < quarter:
			inOwn = own // the same hours, booked a day later
		}
		twice = append(twice, inOwn.entries...)
	}
	repeated := map[*source.Entry]bool{}
	for _, e := range twice {
		repeated[e] = true
	}
	hasMore := func(t *timesheet) bool {
		return slices.ContainsFunc(t.entries, func(e *source.Entry) bool { return !repeated[e] })
	}
	return twice, hasMore(a) && hasMore(b)
}

// agreeing is the share of their hours that two accounts of the same work have in common.
const agreeing = 0.85

// counterpart returns the other tracker's account of a person's work, or nil if it has none.
func counterpart(own *timesheet, others []*timesheet, matched map[*timesheet]bool) *timesheet {
	var best *timesheet
	most := 0.0
	for _, other := range others {
		if likeness := likenessOf(own, other); likeness > most && !matched[other] {
			best, most = other, likeness
		}
	}
	return best
}

// likenessOf is 0 if two people's entries are different work. Otherwise it is higher the surer they are the same.
func likenessOf(own, other *timesheet) float64 {
	const fewTwins, manyTwins, manyPeriods = 0.4, 0.9, 4
	named := !own.people[""] && !other.people[""]
	sameName := named && mayBeOnePerson(own.entries[0].Person, other.entries[0].Person)
	a, b := own.during(other), other.during(own)
	if a.hours <= 0 || b.hours <= 0 {
		return 0
	}
	agreement, periods := a.agreement(b)
	if b.hours < a.hours {
		a, b = b, a
	}
	twins, lengths := a.shareRepeatedIn(b)
	sums := a.hasSums() || b.hasSums()
	switch {
	case sameName && (twins > fewTwins || agreement >= agreeing || sums):
		return 2 + agreement
	case twins >= manyTwins && (lengths > 1 && (agreement >= agreeing || lengths > 2) || !named):
		return 1 + agreement
	case agreement >= agreeing &&
		((periods >= manyPeriods || sums) && a.lengths() > 2 && b.lengths() > 2 || !named), sums && !named:
		return agreement
	}
	return 0
}

func (t *timesheet) byPerson() (sheets []*timesheet) {
	byName := map[string]*timesheet{}
	for _, e := range t.entries {
		if byName[e.Person] == nil {
			byName[e.Person] = newTimesheet(t.source)
		}
		byName[e.Person].add(e)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		sheets = append(sheets, byName[name])
	}
	return sheets
}

// periodsWith returns the number of a day's period, for comparing two timesheets: its month if either has at most
// one day in each, and else its week.
func (t *timesheet) periodsWith(other *timesheet) func(history.Date) int {
	monthOf := func(day history.Date) int { return 12*day.Year() + int(day.Time().Month()) }
	for _, sheet := range []*timesheet{t, other} {
		days := map[int]history.Date{}
		sharesMonth := func(e *source.Entry) bool {
			known, seen := days[monthOf(e.Day)]
			days[monthOf(e.Day)] = e.Day
			return seen && known != e.Day
		}
		if sheet.hasSums() && !slices.ContainsFunc(sheet.entries, sharesMonth) {
			return monthOf
		}
	}
	return func(day history.Date) int { return int(day / 7) } // day 0 is a Monday
}

// during returns the entries in the time that another timesheet spans: its days or, if either has sums, its periods.
func (t *timesheet) during(other *timesheet) *timesheet {
	periodOf := func(day history.Date) int { return int(day) }
	if t.hasSums() || other.hasSums() {
		periodOf = t.periodsWith(other)
	}
	first, last := periodOf(other.days.First), periodOf(other.days.Last)
	part := newTimesheet(t.source)
	for _, e := range t.entries {
		if period := periodOf(e.Day); first <= period && period <= last {
			part.add(e)
		}
	}
	return part
}

// hasSums reports whether the entries sum up weeks or months: someone has more on a day than a day holds,
// or many are all on one weekday.
func (t *timesheet) hasSums() bool {
	const month = 28
	type shift struct {
		person string
		day    history.Date
	}
	hours, oneWeekday := map[shift]float64{}, t.days.Last-t.days.First >= month
	for _, e := range t.entries {
		worked := shift{e.Person, e.Day}
		if hours[worked] += e.Hours.Value; hours[worked] > longestDay {
			return true
		}
		oneWeekday = oneWeekday && e.Day%7 == t.days.First%7
	}
	return oneWeekday
}

// agreement is Σ lesser / Σ greater of the two timesheets' hours in each period.
func (t *timesheet) agreement(other *timesheet) (share float64, periods int) {
	hours, periodOf := map[int][2]float64{}, t.periodsWith(other)
	for side, sheet := range []*timesheet{t, other} {
		for _, e := range sheet.entries {
			both := hours[periodOf(e.Day)]
			both[side] += e.Hours.Value
			hours[periodOf(e.Day)] = both
		}
	}
	var lesser, greater float64
	for _, period := range slices.Sorted(maps.Keys(hours)) {
		lesser += min(hours[period][0], hours[period][1])
		greater += max(hours[period][0], hours[period][1])
	}
	return lesser / greater, len(hours)
}

// shareRepeatedIn is the share of the hours that another timesheet has on the same day, entry by entry or as
// the day's sum. It also counts the different lengths among those entries.
func (t *timesheet) shareRepeatedIn(other *timesheet) (share float64, lengths int) {
	own, others := map[history.Date]float64{}, map[history.Date][]float64{}
	for _, e := range t.entries {
		own[e.Day] += e.Hours.Value
	}
	for _, e := range other.entries {
		others[e.Day] = append(others[e.Day], e.Hours.Value)
	}
	repeated := newTimesheet(t.source)
	for _, e := range t.entries {
		near := func(hours float64) bool { return math.Abs(hours-e.Hours.Value) < quarter }
		if slices.ContainsFunc(others[e.Day], near) || math.Abs(own[e.Day]-floats.Sum(others[e.Day])) < quarter {
			repeated.add(e)
		}
	}
	return repeated.hours / t.hours, repeated.lengths()
}

func (t *timesheet) lengths() int {
	lengths := map[float64]bool{}
	for _, e := range t.entries {
		lengths[e.Hours.Value] = true
	}
	return len(lengths)
}

func mayBeOnePerson(a, b string) bool {
	forms := formsOf(b)
	return slices.ContainsFunc(formsOf(a), func(form string) bool { return slices.Contains(forms, form) })
}

// formsOf returns the ways in which tools write a person: "Ida Sample" as "ida.sample", "isample" or "IS".
func formsOf(person string) []string {
	words := history.Words(person)
	if len(words) < 2 {
		return words
	}
	first, last := []rune(words[0]), []rune(words[len(words)-1])
	return []string{
		string(first), string(first) + string(last), string(last) + string(first),
		string(first[0]) + string(last), string(first[0]) + string(last[0]),
	}
}

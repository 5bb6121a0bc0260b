package consolidate

import (
	"maps"
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// handoverShare is the most of a source's hours on a project that may fall into another's days, if the
// one took over from the other. With more, they ran side by side.
const handoverShare = 0.25

// sourceIn is one source's part in a project, which is named by its root.
type sourceIn struct {
	project history.ProjectID
	source  source.ID
}

// timesheet is a source's time entries on a project.
type timesheet struct {
	source  source.ID
	entries []*source.Entry
	days    source.Period
	hours   float64
	people  map[string]bool
}

// compareTrackers finds the sources whose time entries on a project add up: those of different people or days,
// and those of a tracker and its successor. All others report the same work.
func (c *counter) compareTrackers(repeated map[source.RowID]bool) {
	c.addsTo = map[sourceIn]source.ID{}
	for root, sheets := range c.rivalTimesheets() {
		if _, chosen := c.decisions.hoursFrom[root]; chosen {
			continue
		}
		sum := sheets[0]
		for _, next := range sheets[1:] {
			if twice, adds := complement(sum, next); adds {
				for _, e := range twice {
					repeated[e.ID] = true
				}
				c.addsTo[sourceIn{root, next.source}] = sum.source
				for _, e := range next.entries {
					sum.add(e)
				}
			}
		}
	}
}

// rivalTimesheets returns the timesheets of the projects that have several, by source.
func (c *counter) rivalTimesheets() map[history.ProjectID][]*timesheet {
	rivals := map[history.ProjectID][]*timesheet{}
	isMerged := map[history.ProjectID]bool{}
	for _, p := range c.order {
		if root := c.root(p); root != p.id {
			isMerged[p.id], isMerged[root] = true, true
		}
	}
	for i := 0; i < len(c.Entries) && len(isMerged) > 0; i++ {
		e := &c.Entries[i]
		if !isMerged[e.Project] {
			continue
		}
		p := c.projects[e.Project]
		root := c.root(p)
		place := slices.IndexFunc(rivals[root], func(t *timesheet) bool { return t.source == p.source.ID })
		if place < 0 {
			place = len(rivals[root])
			rivals[root] = append(rivals[root], newTimesheet(p.source.ID))
		}
		rivals[root][place].add(e)
	}
	maps.DeleteFunc(rivals, func(_ history.ProjectID, sheets []*timesheet) bool { return len(sheets) < 2 })
	return rivals
}

func (t *timesheet) add(e *source.Entry) {
	t.entries, t.days, t.hours = append(t.entries, e), t.days.With(e.Day), t.hours+e.Hours.Value
	t.people[e.Person] = true
}

func newTimesheet(of source.ID) *timesheet { return &timesheet{source: of, people: map[string]bool{}} }

// only returns the entries that meet a condition.
func (t *timesheet) only(wanted func(*source.Entry) bool) *timesheet {
	part := newTimesheet(t.source)
	for _, e := range t.entries {
		if wanted(e) {
			part.add(e)
		}
	}
	return part
}

// complement reports whether each of two timesheets has work that the other lacks, and returns the entries
// that would then count twice. It compares them person by person, if both name their people.
func complement(a, b *timesheet) (twice []*source.Entry, adds bool) {
	sameTotal := math.Abs(a.hours-b.hours) <= rounding
	if a.people[""] || b.people[""] {
		twice, adds = takesTurns(a, b)
		return twice, adds && !sameTotal
	}
	shared, forms := false, history.Memo(formsOf)
	for _, person := range slices.Sorted(maps.Keys(b.people)) {
		mayBe := func(e *source.Entry) bool {
			return slices.ContainsFunc(forms(e.Person), func(form string) bool {
				return slices.Contains(forms(person), form)
			})
		}
		inA, inB := a.only(mayBe), b.only(func(e *source.Entry) bool { return e.Person == person })
		if len(inA.entries) == 0 {
			continue
		}
		repeated, inTurns := takesTurns(inA, inB)
		if !inTurns {
			return nil, false
		}
		twice, shared = append(twice, repeated...), true
	}
	repeated := map[*source.Entry]bool{}
	for _, e := range twice {
		repeated[e] = true
	}
	covers := func(t *timesheet) bool {
		return !slices.ContainsFunc(t.entries, func(e *source.Entry) bool { return !repeated[e] })
	}
	mirrored := sameTotal && (shared || a.days == b.days && len(a.entries) > 1)
	return twice, !mirrored && !covers(a) && !covers(b)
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

// takesTurns reports whether the same people booked in two trackers one after the other, or on different days.
// Of the time that both cover, it returns the lesser account. Otherwise the two ran side by side, and
// may hold the same hours under other days.
func takesTurns(a, b *timesheet) (twice []*source.Entry, inTurns bool) {
	const agreeing, differing, longestDay = 0.9, 0.75, 12
	if a.days.IsZero() || b.days.IsZero() {
		return nil, false
	}
	inA := a.only(func(e *source.Entry) bool { return b.days.Admits(e.Day) })
	inB := b.only(func(e *source.Entry) bool { return a.days.Admits(e.Day) })
	ratio := func(a, b *timesheet) float64 { return min(a.hours, b.hours) / max(a.hours, b.hours) }
	days := map[history.Date]bool{}
	for _, e := range inA.entries {
		days[e.Day] = true
	}
	mayRepeat := func(e *source.Entry) bool { return days[e.Day] || e.Hours.Value > longestDay } // or be a week's sum
	isSum := func(e *source.Entry) bool { return e.Hours.Value > longestDay }
	if !slices.ContainsFunc(inB.entries, mayRepeat) && !slices.ContainsFunc(inA.entries, isSum) &&
		ratio(a, b) < differing {
		return nil, true
	}
	handedOver := inA.hours <= handoverShare*a.hours && inB.hours <= handoverShare*b.hours
	if inA.hours < inB.hours {
		return inA.entries, handedOver || ratio(inA, inB) >= agreeing
	}
	return inB.entries, handedOver || ratio(inA, inB) >= agreeing
}

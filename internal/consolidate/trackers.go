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

// compareTrackers finds the sources whose time entries on a project add up: those of different people,
// and those of a tracker and its successor. All others report the same work.
func (c *counter) compareTrackers(repeated map[source.RowID]bool) {
	c.addsTo = map[sourceIn]source.ID{}
	for root, sheets := range c.rivalTimesheets() {
		if _, chosen := c.decisions.hoursFrom[root]; chosen {
			continue
		}
		sum := sheets[0]
		for _, next := range sheets[1:] {
			if differentPeople(sum, next) || tookOver(sum, next, repeated) {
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
			rivals[root] = append(rivals[root], &timesheet{source: p.source.ID, people: map[string]bool{}})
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

// differentPeople reports whether both name their people, and no name in one could be a name in the other.
// Tools write one person as "Ida Sample", "ida.sample", "isample" or "IS".
func differentPeople(a, b *timesheet) bool {
	if a.people[""] || b.people[""] || math.Abs(a.hours-b.hours) <= rounding && a.days == b.days && len(a.entries) > 1 {
		return false
	}
	forms := map[string]bool{}
	for person := range a.people {
		for _, form := range formsOf(person) {
			forms[form] = true
		}
	}
	for person := range b.people {
		if slices.ContainsFunc(formsOf(person), func(form string) bool { return forms[form] }) {
			return false
		}
	}
	return true
}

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

// tookOver reports whether one tracker followed the other. Of the days that both have, the fuller account counts.
func tookOver(a, b *timesheet, repeated map[source.RowID]bool) bool {
	if a.days.IsZero() || b.days.IsZero() || math.Abs(a.hours-b.hours) <= rounding {
		return false
	}
	within := func(t *timesheet, days source.Period) (ids []source.RowID, hours float64) {
		for _, e := range t.entries {
			if days.Admits(e.Day) {
				ids, hours = append(ids, e.ID), hours+e.Hours.Value
			}
		}
		return ids, hours
	}
	lesser, ofA := within(a, b.days)
	inB, ofB := within(b, a.days)
	if ofA > handoverShare*a.hours || ofB > handoverShare*b.hours {
		return false
	}
	if ofB < ofA {
		lesser = inB
	}
	for _, id := range lesser {
		repeated[id] = true
	}
	return true
}

package consolidate

import (
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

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

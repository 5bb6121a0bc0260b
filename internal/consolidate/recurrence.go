package consolidate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/history"
	"precedent/internal/source"
)

// A source may keep one project for work that recurs, such as an annual report, where another has one year's.
// Only the hours of one year can be the same work, so each year becomes a project of its own.

const (
	longPause = 240 // days without hours, after which a project has begun anew
	lateQuote = 60  // days by which an estimate may be dated after its work
)

// recurrence is the periods in which a project of several sources was worked on, oldest first.
type recurrence struct {
	periods []source.Period
	main    int // the period that stays the project itself
	shares  []*project
}

// worked is a source's hours on a day. Those of a quote are an estimate.
type worked struct {
	by      *project
	day     history.Date
	hours   float64
	isQuote bool
}

// splitRecurring finds the recurring projects, and moves the workbooks' jobs into their periods.
func (c *counter) splitRecurring() {
	for root, work := range c.workOfRivals() {
		r := newRecurrence(work)
		if len(r.periods) < 2 || r.spansPeriods(work) {
			continue
		}
		r.main = r.periodOf(work[max(0, slices.IndexFunc(work, func(w worked) bool { return w.by.id == root }))].day)
		r.shares = make([]*project, len(r.periods))
		put(&c.recurring, root, r)
	}
	for _, p := range slices.Clone(c.order) {
		p.jobs = slices.DeleteFunc(p.jobs, func(j *job) bool {
			home := c.homeOn(p, j.begun)
			if home != p {
				home.jobs = append(home.jobs, j)
			}
			return home != p
		})
	}
}

// workOfRivals lists the hours of the projects that several sources report, if all of them are dated.
// Tickets have their own ways of being cut, and a closed offer says itself which hours are its.
func (c *counter) workOfRivals() map[history.ProjectID][]worked {
	work := map[history.ProjectID][]worked{}
	if len(c.Decisions.Merges) == 0 {
		return work
	}
	for _, members := range c.merged(c.order) {
		isOther := func(p *project) bool { return p.source.ID != members[0].source.ID }
		isSettled := func(p *project) bool {
			return p.source.Kind == source.Offers || p.grouping.Projects != source.Automatic
		}
		if !slices.ContainsFunc(members, isOther) || slices.ContainsFunc(members, isSettled) {
			continue
		}
		var listed []worked
		for _, p := range members {
			for _, j := range p.jobs {
				listed = append(listed, worked{p, j.begun, j.stated.Or(j.estimated).Value, !j.stated.Known})
			}
		}
		work[c.root(members[0])] = listed
	}
	for _, t := range c.ticketOrder {
		delete(work, c.root(t.project))
	}
	for i := 0; i < len(c.Entries) && len(work) > 0; i++ {
		e := &c.Entries[i]
		p := c.projects[e.Project]
		if known, rivalled := work[c.root(p)]; rivalled {
			work[c.root(p)] = append(known, worked{by: p, day: e.Day, hours: e.Hours.Value})
		}
	}
	for root, all := range work {
		if slices.ContainsFunc(all, func(w worked) bool { return w.day.IsZero() }) {
			delete(work, root)
		}
	}
	return work
}

func newRecurrence(work []worked) *recurrence {
	var days []history.Date
	for _, w := range work {
		if !w.isQuote {
			days = append(days, w.day)
		}
	}
	slices.Sort(days)
	r := &recurrence{}
	for i, day := range days {
		if i == 0 || day-days[i-1] > longPause {
			r.periods = append(r.periods, source.Period{First: day})
		}
		r.periods[len(r.periods)-1].Last = day
	}
	return r
}

// periodOf returns the period that a day lies in or before.
func (r *recurrence) periodOf(day history.Date) int {
	last := len(r.periods) - 1
	if i := slices.IndexFunc(r.periods, func(p source.Period) bool { return day <= p.Last+lateQuote }); i >= 0 {
		return i
	}
	return last
}

// spansPeriods reports whether the project only paused: a source has all of it under one period, and its
// hours are nearer to another's for all periods than to that one's for the same period.
func (r *recurrence) spansPeriods(work []worked) bool {
	hours := map[source.ID][]float64{}
	for _, w := range work {
		id := w.by.source.ID
		if hours[id] == nil {
			hours[id] = make([]float64, len(r.periods))
		}
		hours[id][r.periodOf(w.day)] += w.hours
	}
	for _, own := range hours {
		total := floats.Sum(own)
		period := slices.Index(own, total)
		for _, other := range hours {
			if period >= 0 && math.Abs(math.Log(floats.Sum(other)/total)) < math.Abs(math.Log(other[period]/total)) {
				return true
			}
		}
	}
	return false
}

// homeOn returns the project that a source's work of a day counts under.
func (c *counter) homeOn(p *project, day history.Date) *project {
	r := c.recurring[c.root(p)]
	if r == nil || r.periodOf(day) == r.main {
		return p
	}
	period := r.periodOf(day)
	if r.shares[period] == nil {
		label := periodOf(r.periods[period].First, source.ByMonth)
		r.shares[period] = c.share(p, label, p.Label()+", "+label)
		p.isCut = false // its rivals are cut with it, so each period chooses its own source
	}
	return r.shares[period]
}

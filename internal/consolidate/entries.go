package consolidate

import (
	"cmp"
	"slices"
	"strconv"

	"precedent/internal/history"
	"precedent/internal/source"
)

// bookedJob is a title that time entries are booked on.
type bookedJob struct {
	*source.Job
	cites string
	job   *job // that takes its hours, if that is the same for all of its entries
}

// book sums the time entries into their tickets and jobs.
func (c *counter) book() {
	repeated := c.repeatedEntries()
	for i := range c.Entries {
		e := &c.Entries[i]
		if repeated[e.ID] {
			continue
		}
		home, job := c.jobOfEntry(e)
		job.booked = job.booked.Plus(e.Hours)
		if c.Detailed && !e.Day.IsZero() {
			job.days = append(job.days, history.DayHours{Day: e.Day, Hours: e.Hours.Value})
		}
		job.begun = history.Earliest(job.begun, e.Day)
		job.lastActive, job.lastBooked = max(job.lastActive, e.Day), max(job.lastBooked, e.Day)
		home.credit(e.Person, e.Hours.Value)
	}
	for i := 0; i < len(c.order) && len(c.Entries) > 0; i++ { // a corrected entry must not move its job
		slices.SortStableFunc(c.order[i].jobs, func(a, b *job) int { return cmp.Compare(a.first, b.first) })
	}
}

func (c *counter) jobOfEntry(e *source.Entry) (home *project, _ *job) {
	t, p := c.ticketByJob[e.Job], c.projects[e.Project]
	if t != nil {
		return t.home, c.jobOfTicket(t, e)
	}
	row := c.booked[e.Job]
	if home = c.homeOn(p, e.Day); home != p {
		return home, c.derivedJob(home, p, home.label+" title "+c.fold(row.Title), func() job {
			made := newJob(row.Job, p)
			made.id, made.title = 0, cmp.Or(row.Title, history.OtherWork)
			return made
		})
	}
	if row.job != nil {
		return p, row.job
	}
	if len(c.tickets) > 0 {
		t = cmp.Or(c.tickets[c.titleIn(p, row.Title)], c.tickets[ticketName{source: anyKeySource, name: row.cites}])
	}
	like := func() job {
		made := newJob(row.Job, p)
		made.title, made.ticket = cmp.Or(row.Title, history.OtherWork), t
		return made
	}
	switch {
	case t != nil && t.project.source.ID == p.source.ID:
		t.mentioned = false
		return t.home, &t.job
	case t != nil: // it stays its own source's account, to be set against the tracker's
		return t.home, c.derivedJob(t.home, p, strconv.FormatInt(int64(e.Job), 10), like)
	}
	home = c.namedShare(p, periodOf(e.Day, p.grouping.Projects))
	switch {
	case p.grouping.Jobs == source.ByActivity:
		return home, c.activityJob(home, e.Activity, new(like()))
	case home != p:
		return home, c.derivedJob(home, home, "title "+c.fold(row.Title), func() job {
			made := like()
			made.id = 0
			return made
		})
	case p.grouping.Projects == source.ByMonth || p.grouping.Projects == source.ByQuarter: // an undated entry
		return p, c.derivedJob(p, p, strconv.FormatInt(int64(e.Job), 10), like)
	}
	row.job = new(like())
	p.jobs = append(p.jobs, row.job)
	return p, row.job
}

func (c *counter) jobOfTicket(t *ticket, e *source.Entry) *job {
	if t.project.grouping.Jobs != source.ByActivity || e.Activity == "" {
		return &t.job
	}
	if t.stated.Known { // these hours move from the ticket to the activity
		t.stated.Value = max(0, t.stated.Value-e.Hours.Value)
	}
	return c.activityJob(t.home, e.Activity, &t.job)
}

// repeatedEntries finds the entries whose hours other entries report too.
func (c *counter) repeatedEntries() map[source.RowID]bool {
	repeated := map[source.RowID]bool{}
	c.findDailySums(repeated)
	c.compareTrackers(repeated)
	return repeated
}

// findDailySums looks at the days of a ticket that one report gives by person and another as a sum. The fuller counts.
func (c *counter) findDailySums(repeated map[source.RowID]bool) {
	type ticketDay struct {
		job history.JobID
		day history.Date
	}
	surplus := map[ticketDay]float64{} // of the sum over the people
	for i := range c.Entries {
		if e := &c.Entries[i]; e.Person == "" && c.ticketByJob[e.Job] != nil {
			surplus[ticketDay{e.Job, e.Day}] += e.Hours.Value
		}
	}
	both := map[ticketDay]bool{}
	for i := 0; i < len(c.Entries) && len(surplus) > 0; i++ {
		e := &c.Entries[i]
		if _, summed := surplus[ticketDay{e.Job, e.Day}]; summed && e.Person != "" {
			surplus[ticketDay{e.Job, e.Day}] -= e.Hours.Value
			both[ticketDay{e.Job, e.Day}] = true
		}
	}
	for i := 0; i < len(c.Entries) && len(both) > 0; i++ {
		e := &c.Entries[i]
		if day := (ticketDay{e.Job, e.Day}); both[day] && (surplus[day] > rounding) != (e.Person == "") {
			repeated[e.ID] = true
		}
	}
}

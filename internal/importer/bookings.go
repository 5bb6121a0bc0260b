package importer

import (
	"cmp"
	"regexp"

	"precedent/internal/history"
)

// otherWork is the title of hours that name no job.
const otherWork = "Other work"

// issueKey finds the Jira key with which time trackers' browser buttons begin a description.
var issueKey = regexp.MustCompile(`^\[?([A-Z][A-Z0-9_]+-\d+)\b`)

// bookings are the time entries of all files, each once.
type bookings struct {
	entries []entry
	places  map[entryName]int
	twins   map[entryName]int32  // how many the current file has had
	file    int32                // the order of that file
	reports map[ticketDay]string // the format that last reported a ticket's day
	newest  history.Date
}

type entry struct {
	row     *Row
	project *project
	ticket  *ticket
	format  string
	from    origin
}

// entryName knows an entry by its identifying values and its place among its twins.
type entryName struct {
	project *project // nil for an entry on a ticket, which may move
	values  history.JobID
	twin    int32
}

type ticketDay struct {
	ticket *ticket
	day    history.Date
}

func newBookings() *bookings {
	return &bookings{places: map[entryName]int{}, twins: map[entryName]int32{}, reports: map[ticketDay]string{}}
}

func (b *builder) addEntries(part *Part, homes []*project, from origin) {
	all := b.bookings
	if all.file != from.order {
		all.file, all.twins = from.order, map[entryName]int32{}
	}
	for i := range part.Rows {
		row := &part.Rows[i]
		next := entry{row: row, project: homes[row.Heading], format: part.Format, from: from}
		name := entryName{project: next.project, values: row.ID}
		if row.Ticket != nil {
			next.ticket, name.project = b.ticketOfEntry(part.Tracker, row, next.project, from), nil
			all.reports[ticketDay{next.ticket, row.Date}] = part.Format
		}
		all.twins[name]++
		name.twin = all.twins[name]
		if place, known := all.places[name]; known {
			next.from.day = all.entries[place].from.day
			all.entries[place] = next
		} else {
			all.places[name] = len(all.entries)
			all.entries = append(all.entries, next)
		}
		if row.Date <= from.day || from.day.IsZero() { // a slip of the year must not end every project
			all.newest = max(all.newest, row.Date)
		}
	}
}

// ticketOfEntry returns the ticket that an entry is booked on. The entry describes it, unless a row of its own does.
func (b *builder) ticketOfEntry(tracker string, row *Row, home *project, from origin) *ticket {
	t := b.ticketFor(tracker, row.Ticket, home, from)
	if t.listed {
		t.estimated = t.estimated.Or(row.Estimated)
		return t
	}
	t.update(&Row{Title: row.Title, Type: row.Type, State: row.State, Estimated: row.Estimated, Date: earliest(t.begun, row.Date)}, from)
	t.describe(row.Ticket)
	return t
}

// book sums the entries into their tickets and jobs.
func (b *builder) book() {
	keyIn := history.Memo(func(title string) string {
		if found := issueKey.FindStringSubmatch(title); found != nil {
			return found[1]
		}
		return ""
	})
	for _, e := range b.bookings.entries {
		if e.ticket != nil && b.bookings.reports[ticketDay{e.ticket, e.row.Date}] != e.format {
			continue // another of the tracker's reports has this day
		}
		if e.ticket == nil && len(b.tickets) > 0 {
			e.ticket = cmp.Or(b.tickets[ticketName{project: e.project, name: b.fold(e.row.Title)}], b.tickets[ticketName{tracker: "jira", name: keyIn(e.row.Title)}])
		}
		home, job := b.jobOfEntry(e)
		job.booked = job.booked.Plus(e.row.Actual)
		job.span(&work{begun: e.row.Date, lastActive: e.row.Date, lastBooked: e.row.Date, recent: e.from.recent})
		home.credit(e.row.Person, e.row.Actual.Value)
	}
}

func (b *builder) jobOfEntry(e entry) (*project, *work) {
	row, t := e.row, e.ticket
	if t == nil {
		home := b.namedShare(e.project, periodOf(row.Date, e.project.grouping.Projects))
		title := row.Title
		if e.project.grouping.Jobs == ByActivity {
			title = row.Type
		}
		job := b.trackedJob(home, cmp.Or(title, otherWork), row.Type, e.from)
		job.estimated, job.state = row.Estimated.Or(job.estimated), cmp.Or(row.State, job.state) // an estimate recurs on each entry
		return home, job
	}
	if t.project.grouping.Jobs != ByActivity || row.Ticket == nil || row.Ticket.Activity == "" {
		t.mentioned = false
		return t.home, &t.work
	}
	if t.stated.Known { // these hours move from the ticket to the activity
		t.stated.Value = max(0, t.stated.Value-row.Actual.Value)
	}
	return t.home, b.trackedJob(t.home, row.Ticket.Activity, row.Ticket.Activity, e.from)
}

// trackedJob returns the job of a project that collects the hours with a title.
func (b *builder) trackedJob(p *project, title, kind string, from origin) *work {
	job := p.byTitle[b.fold(title)]
	if job == nil {
		job = new(newWork(from))
		job.title, job.kind = title, kind
		if p.byTitle == nil {
			p.byTitle = map[string]*work{}
		}
		p.byTitle[b.fold(title)] = job
		p.tracked = append(p.tracked, job)
	}
	return job
}

// credit counts hours towards a person's claim to be the project's lead.
func (p *project) credit(person string, hours float64) {
	if person == "" {
		return
	}
	if p.hoursBy == nil {
		p.hoursBy = map[string]float64{}
	}
	p.hoursBy[person] += hours
}

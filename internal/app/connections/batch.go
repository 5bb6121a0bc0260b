package connections

import (
	"cmp"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
	"precedent/internal/source"
	"precedent/internal/tracker"
)

var clean = importer.CleanText

// batcher turns a tracker's records into the rows that its exports would give, so that the two meet.
type batcher struct {
	records
	connection *Connection
	clean      func(string) string
	// booked holds the projects with time entries, and allSeen those in which nobody's are hidden.
	booked, allSeen map[string]bool
	tickets         map[string]source.Work
}

// sheet is a part of a batch while it is filled.
type sheet struct {
	importer.Part
	fed      []reconcile.FedProject
	headings map[string]int32
}

// batch returns all records as one file would have them, and the tracker's own project for each heading.
func (r records) batch(c *Connection) (importer.Batch, [][]reconcile.FedProject) {
	b := &batcher{
		records: r, connection: c, clean: history.Memo(clean),
		booked: map[string]bool{}, allSeen: map[string]bool{}, tickets: map[string]source.Work{},
	}
	owner := c.Pass.Owner
	for _, entry := range r.entries {
		b.booked[entry.Project] = true
		b.allSeen[entry.Project] = b.allSeen[entry.Project] || owner.Admin || entry.Person != owner.ID
	}
	// The sheet that can show that a project has been renamed since an export goes first.
	first, second := b.jobs(), b.timeEntries()
	if !c.Tool.Tickets {
		first, second = second, first
	}
	return importer.Batch{Name: c.Name, Parts: []importer.Part{first.Part, second.Part}},
		[][]reconcile.FedProject{first.fed, second.fed}
}

func (b *batcher) newSheet(shape importer.Shape) *sheet {
	from := source.Source{Kind: source.Tracker, Tool: b.connection.Tool.Name, Name: b.connection.Name}
	return &sheet{Part: importer.Part{Source: from, Shape: shape}, headings: map[string]int32{}}
}

func (b *batcher) add(s *sheet, project string, work source.Work, booking *importer.Booking) {
	heading, known := s.headings[project]
	if !known {
		heading = int32(len(s.Headings))
		s.headings[project], s.Headings = heading, append(s.Headings, b.heading(project))
		s.fed = append(s.fed, reconcile.FedProject{ID: project, AllEntries: b.allSeen[project]})
	}
	s.Rows = append(s.Rows, importer.Row{Heading: heading, Work: work, Booking: booking})
}

func (b *batcher) heading(id string) source.Heading {
	project := b.projects[id]
	if b.connection.Grouped {
		project.Customer = project.Group
	}
	return source.Heading{
		Code: b.clean(project.Code), Name: b.clean(b.projectName(id)), Customer: b.clean(project.Customer),
		Lead: b.clean(project.Lead), Size: project.Size,
	}
}

// jobs lists the tickets, or else the activities that have an estimate.
func (b *batcher) jobs() *sheet {
	s := b.newSheet(importer.JobRows)
	for _, task := range inOrder(b.tasks) {
		switch project := b.projects[task.Project]; {
		case b.connection.Tool.Tickets:
			b.tickets[task.ID] = b.ticket(task)
			b.add(s, task.Project, b.tickets[task.ID], nil)
		case task.Estimated.Known && !project.OtherBudgets:
			work := b.activity(task.Project, task)
			if work.Estimated = task.Estimated; !b.booked[task.Project] {
				work.State = cmp.Or(work.State, source.Open)
			}
			b.add(s, task.Project, work, nil)
		}
	}
	return s
}

func (b *batcher) ticket(task tracker.Task) source.Work {
	ticket := &source.Ticket{
		ID: task.ID, Parent: task.Parent, Version: b.clean(task.Version), Component: b.clean(task.Component),
		Updated: task.Updated,
	}
	if task.Key != "" {
		ticket.ID, ticket.Number = b.clean(task.Key), task.ID
	}
	work := source.Work{
		Title: cmp.Or(clean(task.Title), "#"+ticket.ID), Type: b.clean(task.Type), Person: b.clean(task.Assignee),
		Date: task.Created, Finished: task.Finished, State: source.Open,
		Estimated: task.Estimated, Actual: task.Spent, Ticket: ticket,
	}
	if task.Done || b.projects[task.Project].Closed {
		work.State = source.Done
	}
	return work
}

// activity is done once it or its project is closed. Few firms close either, so until then the bookings tell.
func (b *batcher) activity(project string, task tracker.Task) source.Work {
	title := b.clean(task.Title)
	work := source.Work{Title: cmp.Or(title, history.OtherWork), Type: title}
	if task.Done || b.projects[project].Closed {
		work.State = source.Done
	}
	return work
}

func (b *batcher) timeEntries() *sheet {
	s := b.newSheet(importer.TimeEntries)
	for _, entry := range inOrder(b.entries) {
		task, booking := b.tasks[entry.Task], &importer.Booking{ID: entry.ID, Start: entry.Start}
		var work source.Work
		if b.connection.Tool.Tickets && entry.Task != "" {
			hidden := source.Work{Title: "#" + entry.Task, Ticket: &source.Ticket{ID: entry.Task}}
			work = cmp.Or(b.tickets[entry.Task], hidden)
			entry.Project, booking.Activity = cmp.Or(task.Project, entry.Project), b.clean(entry.Activity)
		} else {
			task.Title = cmp.Or(task.Title, entry.Activity)
			work = b.activity(entry.Project, task)
		}
		work.Date, work.Finished, work.Actual = entry.Day, 0, history.HoursOf(entry.Hours)
		work.Person = b.clean(b.personName(entry.Person))
		b.add(s, entry.Project, work, booking)
	}
	return s
}

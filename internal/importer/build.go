package importer

import (
	"cmp"
	"slices"

	"precedent/internal/history"
)

// Build returns the history that the batches add up to. Where they overlap, the later one holds.
func Build(batches []Batch) []history.Project {
	projects, _ := build(batches, 0)
	return projects
}

// build also says which projects the batches from the given index on have a part in.
func build(batches []Batch, newFrom int) (projects []history.Project, touched []bool) {
	b := builder{tickets: map[ticketName]*ticket{}, bookings: newBookings(), finishedOn: map[string]history.Date{}}
	b.directory = newDirectory(history.Memo(history.Fold))
	for order, index := range latestReadings(batches) {
		batch := &batches[index]
		for i := range batch.Parts {
			b.add(&batch.Parts[i], origin{order: int32(order), day: batch.Day, recent: index >= newFrom})
		}
	}
	for _, batch := range batches {
		for _, key := range batch.Finish {
			b.finishedOn[key] = batch.Day
		}
	}
	b.linkTickets()
	b.placeTickets()
	b.book()
	b.ticketsToJobs()
	for _, p := range b.projects {
		if project := b.assemble(p); len(project.Jobs) > 0 {
			projects = append(projects, project)
			touched = append(touched, p.recent)
		}
	}
	return projects, touched
}

// latestReadings returns the indexes of the batches that count. A file that was read again keeps
// its first place, so that it does not undo what newer files have said since.
func latestReadings(batches []Batch) []int {
	var indexes []int
	places := map[string]int{}
	for i, batch := range batches {
		if place, again := places[batch.Digest]; again && batch.Digest != "" {
			indexes[place] = i
			continue
		}
		places[batch.Digest] = len(indexes)
		indexes = append(indexes, i)
	}
	return indexes
}

type builder struct {
	*directory
	tickets     map[ticketName]*ticket
	ticketOrder []*ticket
	bookings    *bookings
	finishedOn  map[string]history.Date // by project key
}

// origin is the batch that something came from.
type origin struct {
	order  int32
	day    history.Date
	recent bool
}

func (b *builder) add(part *Part, from origin) {
	homes := make([]*project, len(part.Headings))
	for i := range part.Headings {
		homes[i] = b.resolve(&part.Headings[i], part.Keyed)
		homes[i].grouping = part.Grouping.or(homes[i].grouping)
	}
	switch {
	case part.Shape == TimeEntries:
		b.addEntries(part, homes, from)
	case part.Tracker != "":
		for i := range part.Rows {
			b.addTicket(part, &part.Rows[i], homes[part.Rows[i].Heading], from)
		}
	default:
		b.addJobRows(part, homes, from)
	}
}

// work is a job while it is put together from rows.
type work struct {
	id                         history.JobID
	title, kind, person        string
	estimated, stated, booked  history.Hours // stated in a job's row; booked in time entries
	begun, lastActive, ended   history.Date
	lastBooked, firstImportDay history.Date
	first, last                int32 // the order of the batches that named it
	state                      State
	recent                     bool
}

func newWork(from origin) work {
	return work{first: from.order, last: from.order, firstImportDay: from.day, recent: from.recent}
}

// update takes what a newer row knows. An empty cell is unknown, so it erases nothing.
func (w *work) update(row *Row, from origin) {
	w.title, w.kind, w.person = cmp.Or(row.Title, w.title), cmp.Or(row.Type, w.kind), cmp.Or(row.Person, w.person)
	w.estimated, w.stated = row.Estimated.Or(w.estimated), row.Actual.Or(w.stated)
	w.begun = cmp.Or(row.Date, w.begun)
	if row.State != Unstated {
		w.state, w.ended = row.State, cmp.Or(row.Finished, w.ended)
	}
	w.last, w.recent = from.order, w.recent || from.recent
}

// actual counts work once that a job's row and time entries both report. Either may cover only a part of the time.
func (w *work) actual() history.Hours {
	if w.stated.Known && w.booked.Known {
		return history.HoursOf(max(w.stated.Value, w.booked.Value))
	}
	return w.stated.Or(w.booked)
}

// absorb adds other work to this job.
func (w *work) absorb(other *work) {
	w.estimated = w.estimated.Plus(other.estimated)
	w.stated, w.booked = w.actual().Plus(other.actual()), history.Hours{}
	if w.state != Open && other.state != Unstated {
		w.state = other.state
	}
	w.ended = max(w.ended, other.ended)
	w.span(other)
}

// join takes in another source's account of the same job.
func (w *work) join(other *work) {
	newer, older := *other, *w
	if w.last > other.last {
		newer, older = older, newer
	}
	if other.first < w.first {
		w.id = other.id
	}
	w.kind, w.estimated = cmp.Or(newer.kind, older.kind), newer.estimated.Or(older.estimated)
	w.state, w.ended = cmp.Or(newer.state, older.state), cmp.Or(newer.ended, older.ended)
	w.booked = other.actual()
	w.span(other)
}

func (w *work) span(other *work) {
	w.begun = earliest(w.begun, other.begun)
	w.lastActive, w.lastBooked = max(w.lastActive, other.lastActive), max(w.lastBooked, other.lastBooked)
	w.last, w.recent = max(w.last, other.last), w.recent || other.recent
}

// earliest returns the earlier of two days, of those that are known.
func earliest(a, b history.Date) history.Date {
	return min(cmp.Or(a, b), cmp.Or(b, a))
}

func withAttributes(old, newer []history.Attribute) []history.Attribute {
	if len(old) == 0 {
		return newer
	}
	kept := slices.DeleteFunc(slices.Clone(old), func(a history.Attribute) bool { return history.AttributeValue(newer, a.Name) != "" })
	return append(kept, newer...)
}

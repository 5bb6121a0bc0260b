package reconcile

import (
	"cmp"
	"strconv"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/source"
)

// line is a sheet's row or a stored one, in the form in which they are compared.
type line struct {
	project           history.ProjectID
	job               string // the folded title or, for an entry on a ticket, its identity
	kind, person      string // folded
	start             string
	id                string // what the tool knows it by: an entry's ID, or a ticket's identity
	day, finished     history.Date
	estimated, actual history.Hours
	personal          bool

	series source.SeriesID
	entry  *source.Entry
	listed *source.Job

	match *line
	how   likeness
}

// likeness is how sure it is that two lines are the same row.
type likeness uint8

const (
	unlike     likeness = iota
	doubtful            // only their hours are the same
	altered             // the same job or the same hours on one day
	identified          // by an ID or a start time
	repeated            // all that the sheet says is the same
)

// jobIndex holds a source's jobs in some books.
type jobIndex struct {
	all     []source.Job
	byID    map[history.JobID]*source.Job
	rows    map[history.JobID][]*source.JobRow
	tickets map[string]*source.Job
	booked  map[bookedTitle]*source.Job
}

type bookedTitle struct {
	project history.ProjectID
	title   string
}

func (s *sheet) indexJobs(books []*book) *jobIndex {
	rows := gather(books, func(b *book) []source.JobRow { return b.Jobs }, jobRowID)
	index := &jobIndex{
		all: source.JobsOf(rows), byID: map[history.JobID]*source.Job{}, rows: map[history.JobID][]*source.JobRow{},
		tickets: map[string]*source.Job{}, booked: map[bookedTitle]*source.Job{},
	}
	for i := range rows {
		index.rows[rows[i].Job] = append(index.rows[rows[i].Job], &rows[i])
	}
	for i := range index.all {
		job := &index.all[i]
		switch index.byID[job.Job] = job; {
		case job.Ticket != nil && !job.Ticket.Unnumbered:
			for _, row := range index.rows[job.Job] { // a ticket that moves to another project may get another key
				if row.Ticket != nil {
					index.tickets[row.Ticket.ID], index.tickets[cmp.Or(row.Ticket.Number, row.Ticket.ID)] = job, job
				}
			}
		case job.Booked:
			index.booked[bookedTitle{job.Project, s.fold(job.Title)}] = job
		}
	}
	return index
}

// ticket returns the job that has a ticket's ID or number, or nil.
func (x *jobIndex) ticket(t *source.Ticket) *source.Job {
	if t == nil || t.Unnumbered {
		return nil
	}
	return cmp.Or(x.tickets[t.ID], x.tickets[t.Number])
}

// identity is the same for all rows of one numbered ticket, and "" for any other row.
func (x *jobIndex) identity(t *source.Ticket) string {
	if known := x.ticket(t); known != nil {
		return "\x00" + strconv.FormatInt(int64(known.Job), 36)
	}
	if t == nil || t.Unnumbered {
		return ""
	}
	return "\x01" + t.ID
}

// jobName tells apart what the entries of one project are booked on.
func (s *sheet) jobName(work *source.Work) string {
	return cmp.Or(s.jobs.identity(work.Ticket), s.fold(work.Title))
}

// readLines lists the stored rows that the sheet may bear on and, if there are any, its own.
func (s *sheet) readLines() {
	if s.ofEntries {
		s.readStoredEntries()
	}
	for i := 0; i < len(s.jobs.all) && !s.ofEntries; i++ {
		if job := &s.jobs.all[i]; !job.Booked || job.Ticket != nil {
			stored := s.lineOfJob(job.Project, &job.Work)
			stored.series, stored.listed = job.Series, job
			s.stored = append(s.stored, &stored)
		}
	}
	if len(s.stored) == 0 {
		return
	}
	lines := make([]line, len(s.part.Rows))
	s.rows = make([]*line, len(lines))
	for i := range lines {
		row := &s.part.Rows[i]
		if s.rows[i] = &lines[i]; s.ofEntries {
			lines[i] = s.lineOfEntry(new(s.entryOf(row)), s.jobName(&row.Work))
		} else {
			lines[i] = s.lineOfJob(s.homes[row.Heading], &row.Work)
		}
	}
}

func (s *sheet) readStoredEntries() {
	ids, names := map[string]bool{}, map[history.JobID]string{}
	for _, id := range s.toolIDs() {
		ids[id] = true
	}
	for i := range s.jobs.all {
		names[s.jobs.all[i].Job] = s.jobName(&s.jobs.all[i].Work)
	}
	for _, b := range s.related {
		// A mistyped day may lie outside the sheet's.
		anyDay := s.covered[b.id]
		for i := range b.Entries {
			if e := &b.Entries[i]; anyDay || s.file.Days.Admits(e.Day) || ids[e.ToolID] {
				stored := s.lineOfEntry(e, names[e.Job])
				stored.series, stored.entry = e.Series, e
				if s.feed != nil && !s.feed.numbered(e) {
					stored.id = ""
				}
				s.stored = append(s.stored, &stored)
			}
		}
	}
}

func (s *sheet) lineOfJob(project history.ProjectID, work *source.Work) line {
	return line{
		project: project, job: s.fold(work.Title), kind: s.fold(work.Type), person: s.fold(work.Person),
		id: s.jobs.identity(work.Ticket), day: work.Date, finished: work.Finished,
		estimated: work.Estimated, actual: work.Actual, personal: s.isPersonal(work),
	}
}

func (s *sheet) lineOfEntry(e *source.Entry, job string) line {
	return line{
		project: e.Project, job: job, person: s.fold(e.Person), start: e.Start, id: e.ToolID, day: e.Day,
		actual: e.Hours, personal: true,
	}
}

// entryOf returns a row as a time entry, as yet without its job.
func (s *sheet) entryOf(row *importer.Row) source.Entry {
	e := source.Entry{Project: s.homes[row.Heading], Day: row.Date, Person: row.Person, Hours: row.Actual}
	if booking := row.Booking; booking != nil {
		e.ToolID, e.Start, e.Activity = booking.ID, booking.Start, booking.Activity
	}
	if row.Ticket == nil {
		e.Activity = row.Type
	}
	return e
}

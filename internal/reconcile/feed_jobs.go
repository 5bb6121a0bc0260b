package reconcile

import (
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// listsAlready reports whether the feed has given a job a row of its own, and not only named it in time entries.
func (s *sheet) listsAlready(job *source.Job) bool {
	return slices.ContainsFunc(s.jobs.rows[job.Job], func(row *source.JobRow) bool {
		return !row.Booked && s.feed.held.Has(row.ID)
	})
}

// updateFedJob is updateJob for a feed, where a value that is missing has been erased.
func (s *sheet) updateFedJob(known *source.Job, home history.ProjectID, work source.Work, booked bool) source.Job {
	switch {
	case booked && s.listsAlready(known):
		return *known
	case booked && work.Ticket != nil: // the token does not see the ticket, so an export knows more of it
		if known.Booked {
			work = known.Work
		}
		return s.updateJob(known, home, work, booked)
	}
	complete := work
	if !booked && !s.fed[s.headingOf[home]].AllEntries {
		complete.Actual = work.Actual.Or(known.Actual)
	}
	after := *known
	after.Update(&source.JobRow{Project: home, Booked: booked, Work: work})
	if booked {
		complete.Title, complete.Type = after.Title, after.Type // they may differ in case only
	}
	switch {
	case !after.Equal(complete):
		return s.replaceJob(known, home, complete, booked)
	case after.Equal(known.Work) && home == known.Project && s.listsAlready(known):
		return after
	}
	return s.updateJob(known, home, work, booked)
}

// findGoneJobs finds the feed's own jobs that it no longer has. Those that only an export had may be hidden from it.
func (s *sheet) findGoneJobs() {
	for _, l := range unmatched(s.stored) {
		switch {
		case !s.listsAlready(l.listed):
		case l.listed.Ticket == nil:
			s.missing = append(s.missing, l)
		default:
			put(&s.feed.gone, l.listed.Job, l.listed)
		}
	}
}

// removeGoneTickets ends the deleted tickets, once it is known that no time entry is left on them.
func (im *importing) removeGoneTickets() {
	gone := im.feed.gone
	if len(gone) == 0 {
		return
	}
	books := im.load(slices.Sorted(maps.Keys(im.books)))
	for _, b := range books {
		for i := range b.Entries {
			delete(gone, b.Entries[i].Job)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(gone)) {
		job := gone[id]
		im.Removed.add(job.Estimated.Value, job.Actual.Value, func() Example {
			return Example{Before: Place{im.labelOf(job.Project), job.Title, job.Estimated, job.Actual}}
		})
	}
	var ended source.RowSet
	for _, b := range books {
		for i := range b.Jobs {
			if gone[b.Jobs[i].Job] != nil {
				im.replace(b.Jobs[i].ID, 0, &ended)
			}
		}
	}
	im.end(books, &ended)
}

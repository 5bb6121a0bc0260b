package reconcile

import (
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// restateJob takes what the sheet says about a known job, and returns the job as it then is.
func (s *sheet) restateJob(known *source.Job, home history.ProjectID, work source.Work, booked bool) source.Job {
	if s.feed != nil {
		return s.updateFedJob(known, home, work, booked)
	}
	return s.updateJob(known, home, work, booked)
}

// updateJob adds a row for a known job, unless a stored one says the same and still holds.
// It returns the job as it then is.
func (s *sheet) updateJob(known *source.Job, home history.ProjectID, work source.Work, booked bool) source.Job {
	after := *known
	after.Update(&source.JobRow{Project: home, Booked: booked, Work: work})
	if after.Project != known.Project && after.Ticket == nil { // its old project would count the rows that stay behind
		return s.replaceJob(known, home, after.Work, booked)
	}
	if after.Equal(known.Work) && after.Project == known.Project && after.Booked == known.Booked {
		for _, row := range slices.Backward(s.jobs.rows[known.Job]) {
			if row.Equal(work) && row.Project == home && row.Booked == booked {
				s.file.Rows.Add(row.ID)
				return after
			}
		}
	}
	s.edit(known.Project)
	s.addJobRow(known.Job, home, known.Series, work, booked)
	return after
}

// replaceJob ends a job's rows and gives it a new one, since a later row cannot erase what an earlier one says.
func (s *sheet) replaceJob(known *source.Job, home history.ProjectID, work source.Work, booked bool) source.Job {
	for _, row := range s.jobs.rows[known.Job] {
		s.replace(row.ID, 0, &s.superseded)
	}
	s.addJobRow(known.Job, home, known.Series, work, booked)
	rows := s.books[home].Jobs
	added := &rows[len(rows)-1]
	added.File = known.File // a project is grouped by the tickets of its first file
	return source.Job{JobRow: *added, Last: added.ID}
}

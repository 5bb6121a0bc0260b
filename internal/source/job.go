package source

import (
	"cmp"

	"precedent/internal/history"
)

// Job is a source's job as all of its rows describe it. ID, Series and File are those of its first row.
// So is Imported, unless a later row has brought its end.
type Job struct {
	JobRow
	Last RowID
}

// JobsOf puts rows together into their jobs, in the order in which these first appear.
func JobsOf(rows []JobRow) []Job {
	jobs := make([]Job, 0, len(rows))
	places := make(map[history.JobID]int32, len(rows))
	for i := range rows {
		if place, known := places[rows[i].Job]; known {
			jobs[place].Update(&rows[i])
			continue
		}
		places[rows[i].Job] = int32(len(jobs))
		jobs = append(jobs, Job{JobRow: rows[i], Last: rows[i].ID})
	}
	return jobs
}

// Update takes what a newer row knows. An empty cell is unknown, so it erases nothing.
func (j *Job) Update(row *JobRow) {
	switch {
	case row.Booked && !j.Booked: // time entries do not overrule the ticket's own row
		j.Work = j.Over(row.Work)
		return
	case row.Predates(j):
		return
	}
	if !row.Finished.IsZero() && row.Finished != j.Finished { // an end is a plan only if it lay ahead of its own import
		j.Imported = max(j.Imported, row.Imported)
	}
	newer := row.Work
	if row.Booked && row.Ticket == nil && history.Fold(row.Title) == history.Fold(j.Title) {
		newer.Title, newer.Type = j.Title, cmp.Or(j.Type, row.Type) // whichever entry came first in each file
	}
	j.Work, j.Project, j.Booked, j.Last = newer.Over(j.Work), row.Project, row.Booked, row.ID
}

// Predates reports whether a ticket's row is from an older export than what is known of it.
func (r *JobRow) Predates(known *Job) bool {
	return r.Ticket != nil && known.Ticket != nil && !r.Ticket.Updated.IsZero() &&
		r.Ticket.Updated < known.Ticket.Updated
}

package reconcile

import (
	"precedent/internal/history"
	"precedent/internal/source"
)

// statedTickets returns the tickets with hours of their own that the sheet's entries may be booked on:
// the source's, and those of other sources that report the same projects.
func (s *sheet) statedTickets() (tickets []*source.Job) {
	if len(s.missing)+s.Changed.Rows+s.Moved.Rows == 0 {
		return nil
	}
	roots := map[history.ProjectID]bool{}
	var ids []history.ProjectID
	for _, b := range s.related {
		roots[s.decisions.Merges.Root(b.id)], ids = true, append(ids, b.id)
	}
	for id := range s.decisions.Merges {
		if root := s.decisions.Merges.Root(id); roots[root] {
			ids = append(ids, id, root)
		}
	}
	jobs := s.indexJobs(s.load(distinct(ids))).all
	for i := range jobs {
		if jobs[i].Ticket != nil && jobs[i].Actual.Positive() {
			tickets = append(tickets, &jobs[i])
		}
	}
	return tickets
}

// hoursOn sums the source's time entries on some tickets. Entries may name theirs by its title.
func (s *sheet) hoursOn(tickets []*source.Job) map[history.JobID]float64 {
	titleOf := func(job *source.Job) bookedTitle {
		return bookedTitle{s.decisions.Merges.Root(job.Project), s.fold(job.Title)}
	}
	byTitle, booked := map[bookedTitle]history.JobID{}, map[history.JobID]float64{}
	for _, ticket := range tickets {
		byTitle[titleOf(ticket)] = ticket.Job
	}
	for i := 0; i < len(s.related) && len(tickets) > 0; i++ {
		for _, e := range s.related[i].Entries {
			id := e.Job
			if job := s.jobs.byID[id]; job != nil && job.Ticket == nil {
				id = byTitle[titleOf(job)]
			}
			booked[id] += e.Hours.Value
		}
	}
	return booked
}

// lowerTickets follows time entries that were corrected or rebooked. A ticket whose stated hours were those
// entries would otherwise keep them until it is exported again, which a deleted one never is.
func (s *sheet) lowerTickets(tickets []*source.Job, before map[history.JobID]float64) {
	const rounding = 0.05
	after := s.hoursOn(tickets)
	for _, ticket := range tickets {
		if stated := ticket.Actual.Value - rounding; before[ticket.Job] > stated && after[ticket.Job] < stated {
			lowered := source.Work{Actual: history.HoursOf(after[ticket.Job]), Ticket: ticket.Ticket}
			s.addJobRow(ticket.Job, ticket.Project, ticket.Series, lowered, false)
		}
	}
}

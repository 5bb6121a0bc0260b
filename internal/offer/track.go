package offer

import (
	"cmp"
	"slices"

	"precedent/internal/history"
)

// Track gives the offer's jobs the hours that their tracked jobs have now. A job that the project has lost keeps
// its match, in case it comes back.
func (o *Offer) Track(project *history.Project, aliases history.Aliases) {
	link := &o.Outcome.Link
	tracked := make(map[history.JobID]history.Job, len(project.Jobs))
	for _, job := range project.Jobs {
		tracked[job.ID] = job
	}
	worked := map[JobID]bool{}
	for _, job := range o.WorkedJobs() {
		worked[job.ID] = true
	}
	link.Bookings = slices.DeleteFunc(link.Bookings, func(b Booking) bool { return !worked[b.Job] })
	for i, id := range link.LeftOut {
		link.LeftOut[i] = aliases.Job(id)
	}
	hours := map[JobID]history.Hours{}
	for i := range link.Bookings {
		b := &link.Bookings[i]
		b.Tracked = aliases.Job(b.Tracked)
		job, found := tracked[b.Tracked]
		b.Hours, b.Open, b.Done = job.Actual.Value, found && job.Finished.IsZero(), job.Finished
		if b.Most.Known {
			b.Hours = min(b.Hours, b.Most.Value)
		}
		if job.Actual.Known && b.Hours != 0 {
			hours[b.Job] = hours[b.Job].Plus(history.HoursOf(b.Hours))
		}
		// Two matched jobs may since have become one, whose hours must count once.
		if job.Actual.Value -= b.Hours; found {
			b.Title, tracked[b.Tracked] = job.Title, job
		}
	}
	_, all := project.Totals()
	link.Rest = RoundHours(all.Value - BookedHours(link.Bookings))
	o.setBooked(hours)
}

// setBooked puts booked hours in the place of typed ones, which come back on the jobs that have none.
// An unplanned job that came from the tracker goes with its last match.
func (o *Offer) setBooked(hours map[JobID]history.Hours) {
	matched := map[JobID]bool{}
	for _, booking := range o.Outcome.Link.Bookings {
		matched[booking.Job] = true
	}
	o.Outcome.Unplanned = slices.DeleteFunc(o.Outcome.Unplanned, func(job Job) bool {
		return job.Booked && job.Typed == nil && !matched[job.ID]
	})
	for _, job := range o.allJobs() {
		switch booked := hours[job.ID]; {
		case booked.Known && !job.Booked:
			job.Actual, job.Booked, job.Typed = booked, true, &TypedActual{job.Actual}
		case booked.Known, job.Booked && job.Typed == nil && matched[job.ID]:
			job.Actual = booked
		case job.Booked:
			job.Actual, job.Booked, job.Typed = cmp.Or(job.Typed, &TypedActual{}).Hours, false, nil
		}
	}
}

// Undecided returns the linked project's jobs that have no match and were not left out.
func (l *Link) Undecided(project *history.Project) []history.Job {
	decided := make(map[history.JobID]bool, len(l.Bookings))
	for _, booking := range l.Bookings {
		decided[booking.Tracked] = true
	}
	for _, id := range l.LeftOut {
		decided[id] = true
	}
	return slices.DeleteFunc(slices.Clone(project.Jobs), func(job history.Job) bool { return decided[job.ID] })
}

// Unmatched returns the linked project's jobs whose hours are the offer's, but on none of its jobs yet.
func (o *Offer) Unmatched(project *history.Project) []history.Job {
	link := &o.Outcome.Link
	if !link.Follows || !link.Whole {
		return nil
	}
	return slices.DeleteFunc(link.Undecided(project), func(job history.Job) bool { return !job.Actual.Positive() })
}

// Book adds a match that the lead was not asked about.
func (l *Link) Book(tracked history.Job, job JobID, by MatchedBy) {
	l.Bookings = append(l.Bookings, Booking{Tracked: tracked.ID, Title: tracked.Title, Job: job, By: by})
}

// A group of tracked jobs is settled once the lead has given so many of them, and this share, to one job.
// The share leaves room for the odd ticket that was a change request.
const settlingMatches, settlingShare = 3, 0.75

// SettledGroups returns the job that the further work of a group goes to. A tracked job without a group has "".
func (l *Link) SettledGroups(groupOf func(history.JobID) string) map[string]JobID {
	type vote struct {
		group string
		job   JobID
	}
	votes, answers := map[vote]int{}, map[string]int{}
	for _, id := range l.LeftOut {
		answers[groupOf(id)]++
	}
	for _, booking := range l.Bookings {
		if group := groupOf(booking.Tracked); group != "" && booking.By == ByLead {
			answers[group]++
			if !booking.Most.Known {
				votes[vote{group, booking.Job}]++
			}
		}
	}
	settled := map[string]JobID{}
	for v, count := range votes {
		if count >= settlingMatches && float64(count) >= settlingShare*float64(answers[v.group]) {
			settled[v.group] = v.job
		}
	}
	return settled
}

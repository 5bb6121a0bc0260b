package offer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Outcome is how a won offer turned out. The actual hours of its planned jobs are in the jobs.
type Outcome struct {
	Unplanned []Job        `json:"unplanned,omitempty"` // work that was booked but not offered
	Lesson    string       `json:"lesson,omitempty"`
	Finished  history.Date `json:"finished,omitempty"`
	Link      Link         `json:"link,omitzero"`
	// Amendments follow the won addenda until the offer is closed. Added has the jobs that only they quote.
	Amendments []Amendment `json:"amendments,omitempty"`
	Added      []Job       `json:"added,omitempty"`
	// Project and ProjectKey are the offer's ID and key in the history. It has them from its first closing on.
	Project    history.ProjectID `json:"project,omitempty"`
	ProjectKey string            `json:"project_key,omitempty"`
}

// Actuals is what became of one job. It is no part of what is offered.
type Actuals struct {
	Actual history.Hours `json:"actual,omitzero"`
	Booked bool          `json:"booked,omitempty"` // Actual came from time entries, not from typing
	Typed  *TypedActual  `json:"typed,omitempty"`  // nil unless it is Booked, and was there before the time entries
	Past   history.JobID `json:"past,omitempty"`   // its ID in the history, from the first closing on
	Marked *Mark         `json:"marked,omitempty"` // nil unless the lead has said whether it is done
}

// Mark is the lead's word on whether a job is done. It holds against the tracker's.
type Mark struct {
	Done history.Date `json:"done,omitempty"` // zero for an open job
}

// Worked reports whether hours of ours can be booked on the line.
func (j *Job) Worked() bool { return j.Counted() && j.Kind != ThirdParty }

// WorkedJobs returns the lines that hours can be booked on, then those of addenda, and then the unplanned jobs.
func (o *Offer) WorkedJobs() []*Job {
	return slices.DeleteFunc(o.allJobs(), func(job *Job) bool { return !job.Worked() })
}

func (o *Offer) allJobs() []*Job {
	var jobs []*Job
	for _, list := range [][]Job{o.Jobs, o.Outcome.Added, o.Outcome.Unplanned} {
		for i := range list {
			jobs = append(jobs, &list[i])
		}
	}
	return jobs
}

// Work is one of an offer's WorkedJobs, with what was offered of it and how far it is.
type Work struct {
	*Job
	Own, Planned history.Hours // with what addenda have added
	// Proposed says that the planned hours are not simply the lead's own, but were chosen with a proposal in sight.
	Proposed bool
	// Extras are the planned hours that addenda have added, on the days when those were won.
	Extras    []history.DayHours
	Unplanned bool
	Bookings  []Booking
}

// Work returns the offer's WorkedJobs, in their order.
func (o *Offer) Work() []Work {
	var work []Work
	own, planned := o.OwnHours(), o.PlannedHours()
	for i := range o.Jobs {
		if o.Jobs[i].Worked() {
			work = append(work, Work{Job: &o.Jobs[i], Own: own[i], Planned: planned[i], Proposed: own[i] != planned[i]})
		}
	}
	for i := range o.Outcome.Added {
		work = append(work, Work{Job: &o.Outcome.Added[i]})
	}
	for _, amendment := range o.Outcome.Amendments {
		for _, extra := range amendment.Extras {
			if i := slices.IndexFunc(work, func(w Work) bool { return w.ID == extra.Job }); i >= 0 {
				work[i].add(extra, amendment.Day)
			}
		}
	}
	for i := range o.Outcome.Unplanned {
		work = append(work, Work{Job: &o.Outcome.Unplanned[i], Unplanned: true})
	}
	bookings := map[JobID][]Booking{}
	for _, booking := range o.Outcome.Link.Bookings {
		bookings[booking.Job] = append(bookings[booking.Job], booking)
	}
	for i := range work {
		work[i].Bookings = bookings[work[i].ID]
	}
	return work
}

// add raises the job's plan. Where the lead gave no own hours for an addendum, the quoted ones stand in for them,
// since history would otherwise take paid work for an overrun. A job that was planned without any still has none.
func (w *Work) add(extra Extra, day history.Date) {
	if w.Own.Known || !w.Planned.Known {
		w.Own = w.Own.Plus(extra.Own.Or(extra.Planned))
	}
	w.Planned = w.Planned.Plus(extra.Planned)
	w.Proposed = w.Proposed || extra.Own != extra.Planned
	w.Extras = append(w.Extras, history.DayHours{Day: day, Hours: extra.Planned.Value})
}

// Done returns the day on which the job was done, or zero while it is open.
func (w *Work) Done() history.Date {
	if w.Marked != nil {
		return w.Marked.Done
	}
	return w.DoneInTracker()
}

// DoneInTracker returns the day on which the last of the job's tracked jobs was done. Tickets are often written as
// the work goes on, so closed ones end a job only if one has its title, or if they took half of its plan.
func (w *Work) DoneInTracker() (day history.Date) {
	enough := 2*w.Actual.Value >= w.Planned.Value
	for _, booking := range w.Bookings {
		if booking.Open {
			return 0
		}
		day = max(day, booking.Done)
		enough = enough || strings.EqualFold(booking.Title, w.Title)
	}
	if !enough {
		return 0
	}
	return day
}

// Budget returns the hours that were ordered: the planned ones and the reserve, with those of the addenda.
func (o *Offer) Budget() float64 {
	hours := o.PlannedTotal() + o.Reserve.Sent
	for _, amendment := range o.Outcome.Amendments {
		hours += amendment.Hours()
	}
	return RoundHours(hours)
}

// WorkedJob returns the one of WorkedJobs that has an ID, or nil.
func (o *Offer) WorkedJob(id JobID) *Job {
	for _, job := range o.WorkedJobs() {
		if job.ID == id {
			return job
		}
	}
	return nil
}

// AddUnplanned records work that was not offered.
func (o *Offer) AddUnplanned(job Job) {
	o.LastJob++
	job.ID = o.LastJob
	o.Outcome.Unplanned = append(o.Outcome.Unplanned, job)
}

// ActualTotal sums the hours worked. It is unknown until a job has some.
func (o *Offer) ActualTotal() (total history.Hours) {
	for _, job := range o.WorkedJobs() {
		total = total.Plus(job.Actual)
	}
	return total
}

// UnknownHours returns the plan of the jobs for which nobody typed hours. A linked offer has none, since a tracker has
// all of a project's hours, even if they stand on other jobs.
func (o *Offer) UnknownHours() (planned float64) {
	if o.Outcome.Link.Project != 0 {
		return 0
	}
	for _, job := range o.Work() {
		if !job.Actual.Known {
			planned += job.Planned.Value
		}
	}
	return RoundHours(planned)
}

// Close ends a won offer on a day, unless the lead has given another.
func (o *Offer) Close(day history.Date) error {
	if err := o.CheckRunning(); err != nil {
		return err
	}
	if !o.ActualTotal().Positive() {
		return fault.New(fault.Invalid, "Enter the hours worked first. They are what history learns from.")
	}
	o.Outcome.Unplanned = slices.DeleteFunc(o.Outcome.Unplanned, func(j Job) bool { return j.Booked && !j.Actual.Known })
	o.Outcome.Finished = cmp.Or(o.Outcome.Finished, day)
	o.Outcome.ProjectKey = cmp.Or(o.Outcome.ProjectKey, fmt.Sprintf("offer-%s-%d", o.Date, o.ID))
	o.Status = Closed
	return nil
}

// Project returns a closed offer as history. A job's estimate is the lead's own hours: planned
// hours may come from a proposal, and history would then learn from its own advice.
func (o *Offer) Project() history.Project {
	project := history.Project{
		ID: o.Outcome.Project, Key: o.Outcome.ProjectKey, Title: o.Title, Customer: o.Customer, Contact: o.Contact,
		Lead: o.Lead, Date: o.Date, Attributes: o.Attributes, Lesson: o.Outcome.Lesson,
	}
	for _, job := range o.Work() {
		project.Jobs = append(project.Jobs, history.Job{
			ID: job.Past, Title: job.Title, Type: job.Type, Finished: o.Outcome.Finished,
			Estimated: job.Own, Actual: job.Actual,
		})
	}
	return project
}

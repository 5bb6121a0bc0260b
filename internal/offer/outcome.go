package offer

import (
	"cmp"
	"fmt"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Outcome is how a won offer turned out. The actual hours of its planned jobs are in the jobs.
type Outcome struct {
	Unplanned []Job        `json:"unplanned,omitempty"` // work that was booked but not offered
	Lesson    string       `json:"lesson,omitempty"`
	Finished  history.Date `json:"finished,omitempty"`
	Link      Link         `json:"link,omitzero"`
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
}

// Worked reports whether hours of ours can be booked on the line.
func (j *Job) Worked() bool { return j.Counted() && j.Kind != ThirdParty }

// WorkedJobs returns the lines that hours can be booked on, and then the unplanned jobs.
func (o *Offer) WorkedJobs() []*Job {
	var jobs []*Job
	for _, list := range [][]Job{o.Jobs, o.Outcome.Unplanned} {
		for i := range list {
			if list[i].Worked() {
				jobs = append(jobs, &list[i])
			}
		}
	}
	return jobs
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

// Close ends a won offer on a day, unless the lead has given another.
func (o *Offer) Close(today history.Date) error {
	if err := o.CheckRunning(); err != nil {
		return err
	}
	if !o.ActualTotal().Positive() {
		return fault.New(fault.Invalid, "Enter the hours worked first. They are what history learns from.")
	}
	o.Outcome.Finished = cmp.Or(o.Outcome.Finished, today)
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
	own := o.OwnHours()
	for _, job := range o.WorkedJobs() {
		past := history.Job{
			ID: job.Past, Title: job.Title, Type: job.Type, Finished: o.Outcome.Finished, Actual: job.Actual,
		}
		if i, err := o.Position(job.ID); err == nil {
			past.Estimated = own[i]
		}
		project.Jobs = append(project.Jobs, past)
	}
	return project
}

package offer

import (
	"slices"
	"strconv"

	"precedent/internal/history"
)

// Outcome is how a won offer turned out. The actual hours of its planned jobs are in the jobs.
type Outcome struct {
	Unplanned []Job        `json:"unplanned,omitempty"` // work that was booked but not offered
	Lesson    string       `json:"lesson,omitempty"`
	Finished  history.Date `json:"finished,omitempty"`
	// ProjectKey is the project's key in history: that of the firm's time tracker, if its hours came from there.
	ProjectKey string `json:"project_key,omitempty"`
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

// ProjectID returns the ID that the offer has in history once it is closed.
func (o *Offer) ProjectID() history.ProjectID { return history.NewProjectID(o.Outcome.ProjectKey) }

// Project returns a closed offer as history. A job's estimate is the lead's own hours: planned
// hours may come from a proposal, and history would then learn from its own advice.
func (o *Offer) Project() history.Project {
	project := history.Project{
		ID: o.ProjectID(), Key: o.Outcome.ProjectKey, Title: o.Title, Customer: o.Customer, Contact: o.Contact,
		Lead: o.Lead, Date: o.Date, Attributes: o.Attributes, Lesson: o.Outcome.Lesson,
	}
	own := o.OwnHours()
	for _, job := range o.WorkedJobs() {
		past := history.Job{
			ID:    history.NewJobID("offer", strconv.FormatInt(int64(o.ID), 10), strconv.Itoa(int(job.ID))),
			Title: job.Title, Type: job.Type, Finished: o.Outcome.Finished, Actual: job.Actual,
		}
		if i, err := o.Position(job.ID); err == nil {
			past.Estimated = own[i]
		}
		project.Jobs = append(project.Jobs, past)
	}
	return project
}

// IsSameWork reports whether an imported project is this offer's work: it has the key, or else the
// title and customer and began in the offer's time. Dates keep this year's "Annual report" from last year's.
func (o *Offer) IsSameWork(project *history.Project) bool {
	const leadTime = 60 // days of work that may be booked before the offer is written
	if project.Key == o.Outcome.ProjectKey {
		return true
	}
	inTime := project.Date >= o.Date-leadTime && (o.Outcome.Finished.IsZero() || project.Date <= o.Outcome.Finished)
	return inTime && history.Fold(project.Name()) == history.Fold(o.Title) &&
		(project.Customer == "" || history.Fold(project.Customer) == history.Fold(o.Customer))
}

// WithClosed returns imported history with the closed offers, each in place of its imported twin.
func WithClosed(imported []history.Project, closed []*Offer) []history.Project {
	if len(closed) == 0 {
		return imported
	}
	byName := map[string][]*Offer{}
	for _, o := range closed {
		for _, name := range []string{o.Outcome.ProjectKey, history.Fold(o.Title)} {
			byName[name] = append(byName[name], o)
		}
	}
	projects := slices.DeleteFunc(imported, func(project history.Project) bool {
		same := func(o *Offer) bool { return o.IsSameWork(&project) }
		return slices.ContainsFunc(byName[project.Key], same) || slices.ContainsFunc(byName[history.Fold(project.Name())], same)
	})
	for _, o := range closed {
		projects = append(projects, o.Project())
	}
	return projects
}

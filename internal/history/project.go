// Package history describes a firm's past work: projects and their jobs.
package history

import (
	"hash/fnv"
)

// ProjectID identifies a project. It is assigned once and never given to another, so links to a project
// survive a new name, a merge and an undone import.
type ProjectID int64

// JobID is the same for a job.
type JobID int64

// Project is one piece of past work, finished or still running.
type Project struct {
	ID         ProjectID
	Key        string // the `project` column; unique in a firm
	Title      string
	Customer   string
	Contact    string
	Lead       string
	Date       Date  // when it was offered or begun
	Size       Hours // as stated in the source; usually unknown
	Attributes []Attribute
	Lesson     string // one line, written when the project was closed
	Jobs       []Job
}

// Job is one part of a project.
type Job struct {
	ID        JobID
	Title     string
	Type      string
	Finished  Date // zero while the job is running
	Caveat    Caveat
	Estimated Hours
	Actual    Hours
}

// OtherWork is the title of hours that name no job.
const OtherWork = "Other work"

// Caveat is a reason why a job's actual hours, though they count, say nothing about such jobs.
type Caveat uint8

// The caveats. Their numbers are stored.
const (
	NoCaveat Caveat = 0
	// Unpaired hours come from another source than the project's estimates, under a title that none of them has.
	Unpaired Caveat = 1
	// Remainder hours are what is left of a job after a closed offer took its share.
	Remainder Caveat = 2
)

// Name is what to call the project: its title or, without one, its key.
func (p *Project) Name() string {
	if p.Title != "" {
		return p.Title
	}
	return p.Key
}

// Lot returns a number that is as good as random, but the same for one key in every run and every data folder.
func (p *Project) Lot() uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(p.Key + "\x00")) // a hash never fails to write
	return hash.Sum64() >> 1
}

// Finished returns the day on which the last job ended, or zero while any job is running.
func (p *Project) Finished() Date {
	var last Date
	for i := range p.Jobs {
		if p.Jobs[i].Finished.IsZero() {
			return 0
		}
		last = max(last, p.Jobs[i].Finished)
	}
	return last
}

// Totals sums the hours of the project's jobs. A sum is unknown if no job has that figure.
func (p *Project) Totals() (estimated, actual Hours) {
	for i := range p.Jobs {
		estimated = estimated.Plus(p.Jobs[i].Estimated)
		actual = actual.Plus(p.Jobs[i].Actual)
	}
	return estimated, actual
}

// UnpairedHours sums the actual hours of the project's unpaired jobs.
func (p *Project) UnpairedHours() (hours float64) {
	for i := range p.Jobs {
		if p.Jobs[i].Caveat == Unpaired {
			hours += p.Jobs[i].Actual.Value
		}
	}
	return hours
}

// Totals sums up projects.
type Totals struct {
	Projects  int     `json:"projects"`
	Jobs      int     `json:"jobs"`
	Estimated float64 `json:"estimated_hours"`
	Actual    float64 `json:"actual_hours"`
}

// Add counts a project in or, with a sign of −1, out.
func (t *Totals) Add(project *Project, sign int) {
	estimated, actual := project.Totals()
	t.Projects += sign
	t.Jobs += sign * len(project.Jobs)
	t.Estimated += float64(sign) * estimated.Value
	t.Actual += float64(sign) * actual.Value
}

// TotalsOf returns the totals of projects.
func TotalsOf(projects []Project) (totals Totals) {
	for i := range projects {
		totals.Add(&projects[i], 1)
	}
	return totals
}

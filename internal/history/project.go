// Package history describes a firm's past work: projects and their jobs.
package history

import (
	"hash/fnv"
	"slices"
)

// ProjectID is derived from what identifies the project in its source, so links to it
// survive an update, an undone import and a move to another data folder.
type ProjectID int64

// JobID is the same for a job.
type JobID int64

// NewProjectID returns the ID of the project with this key.
func NewProjectID(key string) ProjectID { return ProjectID(digest(key)) }

// NewJobID returns the ID of a job from the values that tell it from all others.
func NewJobID(identity ...string) JobID { return JobID(digest(identity...)) }

func digest(parts ...string) int64 {
	hash := fnv.New64a()
	for _, part := range parts {
		_, _ = hash.Write([]byte(part)) // a hash never fails to write
		_, _ = hash.Write([]byte{0})
	}
	return int64(hash.Sum64() >> 1)
}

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
	Estimated Hours
	Actual    Hours
}

// Attribute is a further fact about a project or an offer, such as its division.
type Attribute struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// AttributeValue returns the value of the named attribute, or "" if there is none.
func AttributeValue(attributes []Attribute, name string) string {
	if i := slices.IndexFunc(attributes, func(a Attribute) bool { return a.Name == name }); i >= 0 {
		return attributes[i].Value
	}
	return ""
}

// Name is what to call the project: its title or, without one, its key.
func (p *Project) Name() string {
	if p.Title != "" {
		return p.Title
	}
	return p.Key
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

// Package importer turns the cells of a firm's files into projects and jobs.
//
// Read makes a Batch of one file: its rows, with every value parsed and nothing private left.
// Build makes the history of all batches, in the order of their import. It is a pure function,
// so an import is undone by building without its batches.
package importer

import (
	"reflect"
	"slices"

	"precedent/internal/history"
)

// Batch is what is kept of one file. The store encodes it by field name, so renaming a field needs a migration.
type Batch struct {
	Digest string       // of the file; a batch takes the place of an earlier reading of the same file
	Day    history.Date // of the import
	Finish []string     // the keys of projects that the user declared finished on that day
	Parts  []Part
}

// Part is what is kept of one sheet.
type Part struct {
	Format   string
	Tracker  string // among whose tickets a ticket's ID is unique
	Shape    Shape
	Keyed    bool // a heading's code is the project's key, as in the history format
	Grouping Grouping
	Covers   Covers
	Headings []Heading
	Rows     []Row
}

// Shape says what a row is.
type Shape string

// The shapes.
const (
	JobRows     Shape = "jobs"
	TimeEntries Shape = "entries"
)

// Covers says which figures of a parent ticket include those of its children.
type Covers struct {
	Estimated bool `json:"estimated"`
	Actual    bool `json:"actual"`
	IfEqual   bool `json:"if_equal"` // only where the figure is exactly the children's sum
}

// Heading is what rows say about their project.
type Heading struct {
	Code, Name, Customer string
	Contact, Lead        string
	Lesson               string
	Size                 history.Hours
	Attributes           []history.Attribute
}

// State says whether a job is over.
type State uint8

// The states.
const (
	Unstated State = iota
	Open
	Done
)

// Row is a job, a ticket or a time entry.
type Row struct {
	Heading           int32 // index into the part's headings
	Date, Finished    history.Date
	State             State
	Title             string // empty if the row stands for its whole project
	Type, Person      string
	Estimated, Actual history.Hours
	ID                history.JobID // a digest of what identifies a time entry, or a job's ID if it has one already
	Ticket            *Ticket
}

// Ticket is what an issue tracker says beyond the job itself.
type Ticket struct {
	ID, Number          string // a parent may be referred to by either, or by its title
	Parent, ParentTitle string
	Epic                string
	Version, Component  string
	Activity            string // of a time entry
	Updated             history.Date
}

// BatchOf returns a batch that builds to the given projects.
func BatchOf(projects []history.Project, today history.Date) Batch {
	part := Part{Format: historyFormat, Shape: JobRows, Keyed: true}
	for i := range projects {
		p := &projects[i]
		part.Headings = append(part.Headings, Heading{Code: p.Key, Name: p.Title, Customer: p.Customer, Contact: p.Contact,
			Lead: p.Lead, Lesson: p.Lesson, Size: p.Size, Attributes: p.Attributes})
		for _, job := range p.Jobs {
			row := Row{Heading: int32(i), Date: p.Date, Finished: job.Finished, State: Done, Title: job.Title, Type: job.Type,
				Estimated: job.Estimated, Actual: job.Actual, ID: job.ID}
			if job.Finished.IsZero() {
				row.State = Open
			}
			part.Rows = append(part.Rows, row)
		}
	}
	return Batch{Day: today, Parts: []Part{part}}
}

// Repeats reports whether the batch is a file that is among the earlier ones, read the same way.
func (b *Batch) Repeats(earlier []Batch) bool {
	for _, other := range slices.Backward(earlier) {
		if b.Digest != "" && other.Digest == b.Digest {
			return reflect.DeepEqual(b.Parts, other.Parts)
		}
	}
	return false
}

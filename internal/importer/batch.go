// Package importer turns the cells of a firm's files into rows of projects, jobs and time entries.
//
// Read makes a Batch of one file: its rows, with every value parsed and nothing private left.
// Package reconcile then sets them against what is stored.
package importer

import (
	"precedent/internal/history"
	"precedent/internal/source"
)

// Batch is what was read from one file.
type Batch struct {
	Name     string
	Digest   string       // of the file's bytes
	Reading  string       // differs when the same bytes are read in another way
	Mappings SheetOptions // to read the same bytes with again
	Answers  Answers
	Parts    []Part
}

// Part is what was read from one sheet.
type Part struct {
	Name     string        // of the sheet, if the file has several
	Source   source.Source // of what kind it is; it has no ID
	Shape    Shape
	Grouping source.Grouping
	Headings []source.Heading
	Rows     []Row
	StandIn  StandIn
}

// StandIn is the name of a project that nothing in its sheet names. It is zero for any other.
type StandIn struct {
	Name      string // the worksheet's, or else the file's
	AfterFile string // tells it from other files' worksheets of that name
}

// Shape says what a row is.
type Shape string

// The shapes.
const (
	JobRows     Shape = "jobs"
	TimeEntries Shape = "entries"
)

// Row is a job, a ticket or a time entry.
type Row struct {
	Heading int32 // index into the part's headings
	line    int32
	source.Work
	Booking *Booking // nil unless it is a time entry with any of these
}

// Booking is what a time entry has beyond a job's row.
type Booking struct {
	ID       string // the tool's own
	Start    string
	Activity string // on a ticket
}

// BatchOf returns a batch that gives these projects.
func BatchOf(name string, projects []history.Project) Batch {
	part := Part{Source: SourceOf(historyFormat, JobRows, true, true), Shape: JobRows}
	for i := range projects {
		p := &projects[i]
		part.Headings = append(part.Headings, source.Heading{
			Code: p.Key, Name: p.Title, Customer: p.Customer, Contact: p.Contact,
			Lead: p.Lead, Lesson: p.Lesson, Size: p.Size, Attributes: p.Attributes,
		})
		for _, job := range p.Jobs {
			work := source.Work{
				Title: job.Title, Type: job.Type, Date: p.Date, Finished: job.Finished, State: source.Done,
				Estimated: job.Estimated, Actual: job.Actual,
			}
			if job.Finished.IsZero() {
				work.State = source.Open
			}
			part.Rows = append(part.Rows, Row{Heading: int32(i), Work: work})
		}
	}
	return Batch{Name: name, Parts: []Part{part}}
}

// Package source describes where hours come from: a firm's trackers and workbooks, the rows that were read from
// them, and what the firm has decided where they overlap. The history's projects and jobs follow from these.
package source

import (
	"math"
	"time"

	"precedent/internal/history"
)

// ID identifies a source.
type ID int64

// ConnectionID identifies a connection, through which a source is read from its tracker.
type ConnectionID int64

// Kind says how a source comes by its hours.
type Kind string

// The kinds of source.
const (
	Tracker   Kind = "tracker"   // a tool's tickets or time entries
	Timesheet Kind = "timesheet" // hand-kept time entries
	Workbook  Kind = "workbook"  // a hand-kept list of jobs, or the history format
	Offers    Kind = "offers"    // the offers that were closed here
)

// Source is one tracker, or the firm's hand-kept sheets of one shape.
type Source struct {
	ID   ID
	Kind Kind
	Tool string // sources of one tool are separate installations of it
	Name string
	// Keyed says that a project's code alone identifies it, as in the history format.
	Keyed   bool
	Rollup  Rollup
	Overlap Overlap // the firm's answer for files that leave it open
}

// Rollup says which figures of a parent ticket include those of its children.
type Rollup struct {
	Estimated bool `json:"estimated"`
	Actual    bool `json:"actual"`
	IfEqual   bool `json:"if_equal"` // only where the figure is exactly the children's sum
}

// OwnShare returns what is left of a parent's figure without its children's hours.
func (r Rollup) OwnShare(figure history.Hours, children float64) history.Hours {
	const tolerance = 0.005
	rest := figure.Value - children
	switch {
	case children <= 0, r.IfEqual && math.Abs(rest) > tolerance:
		return figure
	case rest <= tolerance:
		return history.Hours{}
	}
	return history.HoursOf(rest)
}

// Overlap says what a file does to the stored rows of its own days, people and projects.
type Overlap string

// The ways to overlap.
const (
	Undecided Overlap = ""
	Replaces  Overlap = "replace"
	Adds      Overlap = "add"
)

// SeriesID identifies a series.
type SeriesID int64

// Series is the files of a source that are versions of each other, such as one person's timesheet.
// A file replaces rows only in the series that it continues.
type Series struct {
	ID     SeriesID
	Source ID
	Name   string // of its first file
}

// ImportID identifies an import.
type ImportID int64

// Import is the files that were imported together, or all that a connection has read.
type Import struct {
	ID     ImportID
	Name   string
	Person string
	Made   time.Time
	history.Totals
}

// FileID identifies a file of an import. A later file has a higher one.
type FileID int64

// File is one sheet of an imported file.
type File struct {
	ID       FileID
	Import   ImportID
	Source   ID
	Digest   string // of the whole file's bytes
	Reading  string // differs when the same bytes were read in another way; empty if that is not known
	Mappings string // the JSON of the options that the whole file was read with
	Rows     RowSet // those that it holds, whichever file brought them first
	Coverage
	// NewestEntry is the day of its last time entry, not counting days after the import.
	NewestEntry history.Date
}

// Coverage is the stored rows that a file speaks for, within its projects: those that it lacks are gone.
type Coverage struct {
	Series   []SeriesID
	Days     Period
	Finished Period   // of jobs
	People   []string // folded and sorted; nil if the rows are not personal
}

// Period is the days from First to Last. The zero Period holds none.
type Period struct{ First, Last history.Date }

// With returns the period extended to a day, if that is known.
func (p Period) With(day history.Date) Period {
	return Period{history.Earliest(p.First, day), max(p.Last, day)}
}

// IsZero reports whether the period holds no day.
func (p Period) IsZero() bool { return p.Last.IsZero() }

// Admits reports whether a day lies in the period, or either is unknown.
func (p Period) Admits(day history.Date) bool {
	return p.IsZero() || day.IsZero() || p.First <= day && day <= p.Last
}

// Gap returns the days between two periods. It is 0 if they overlap or either is unknown.
func (p Period) Gap(other Period) history.Date {
	if p.IsZero() || other.IsZero() {
		return 0
	}
	return max(0, p.First-other.Last, other.First-p.Last)
}

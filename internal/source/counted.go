package source

import (
	"slices"

	"precedent/internal/history"
)

// Counted is a project of the history with the account of where its hours come from.
type Counted struct {
	history.Project
	Reports []Report
	Aliases []Alias
}

// Report is what one project of one source says, before it is set against the others.
type Report struct {
	Project           history.ProjectID
	Source            ID
	Series            SeriesID // of a workbook, whose name says more than its source's
	Name, Customer    string
	Estimated, Actual history.Hours
	// These say whose figures count.
	GivesEstimated, GivesActual bool
}

// Alias says that a source's job counts as part of another job.
type Alias struct{ Job, Into history.JobID }

// Equal reports whether two accounts of a project are the same in every detail.
func (c *Counted) Equal(other *Counted) bool {
	return c.ID == other.ID && c.Key == other.Key && c.Title == other.Title && c.Customer == other.Customer &&
		c.Contact == other.Contact && c.Lead == other.Lead && c.Date == other.Date && c.Size == other.Size &&
		c.Lesson == other.Lesson && slices.Equal(c.Attributes, other.Attributes) && slices.Equal(c.Jobs, other.Jobs) &&
		slices.Equal(c.Reports, other.Reports) && slices.Equal(c.Aliases, other.Aliases)
}

// Package offer describes a project being planned: its jobs, the lead's decisions and its price.
package offer

import (
	"time"

	"precedent/internal/history"
)

// ID identifies an offer.
type ID int64

// Status is where an offer stands.
type Status string

// An offer is drafted, sent, and won or lost. A won offer is closed once its work is done.
const (
	Draft    Status = "draft"
	Sent     Status = "sent"
	Won      Status = "won"
	Lost     Status = "lost"
	Closed   Status = "closed"
	Template Status = "template"
)

// Offer is stored as one JSON document, so its field names are part of the stored format.
type Offer struct {
	ID      ID   `json:"-"`
	Version int  `json:"-"` // rises with every save
	Deleted bool `json:"-"`

	// Edition rises with every change to what is offered. An approval holds for one edition.
	Edition int    `json:"edition"`
	Status  Status `json:"status"`

	Title      string              `json:"title"`
	Customer   string              `json:"customer"`
	Contact    string              `json:"contact"`
	Lead       string              `json:"lead"`
	Briefing   string              `json:"briefing,omitempty"`
	Date       history.Date        `json:"date"`
	Attributes []history.Attribute `json:"attributes,omitempty"`
	Size       history.Hours       `json:"size,omitzero"` // unknown means automatic

	Jobs    []Job   `json:"jobs"`
	LastJob JobID   `json:"last_job"`
	Reserve Reserve `json:"reserve"`
	Pricing Pricing `json:"pricing"`

	StartedFrom     history.ProjectID   `json:"started_from,omitempty"`
	MarkedSimilar   []history.ProjectID `json:"marked_similar,omitempty"`
	IgnoredProjects []history.ProjectID `json:"ignored_projects,omitempty"`
	IgnoredJobs     []PastJob           `json:"ignored_jobs,omitempty"`
	Dismissed       []string            `json:"dismissed,omitempty"` // titles of ignored forgotten jobs

	Outcome Outcome `json:"outcome,omitzero"`
}

// PastJob points to one job in history.
type PastJob struct {
	Project history.ProjectID `json:"project"`
	Job     history.JobID     `json:"job"`
}

// Frozen reports whether the offer has gone to the customer, so that its reserve and price stand as they were sent.
func (o *Offer) Frozen() bool { return o.Status != Draft && o.Status != Template }

// Editable reports whether what is offered may still change.
func (o *Offer) Editable() bool { return !o.Deleted && !o.Frozen() }

// Change is one entry in an offer's log.
type Change struct {
	ID      int64
	Author  string
	At      time.Time
	Summary string // "Set own hours of “Concept” to 12 h"
	// Changes in a row with the same Run and author, such as the steps of a drag, are logged and undone as one.
	Run      string
	Undoable bool
}

// Summary is what a list shows of an offer.
type Summary struct {
	ID       ID
	Status   Status
	Title    string
	Customer string
	Lead     string
	Jobs     int
	Hours    float64 // planned, without the reserve
	Changed  time.Time
}

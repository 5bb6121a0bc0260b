// Package offer describes a project being planned: its jobs, the lead's decisions and its price.
package offer

import (
	"slices"

	"precedent/internal/history"
)

// ID identifies an offer.
type ID int64

// Offer is stored as one JSON document, so its field names are part of the stored format.
type Offer struct {
	ID      ID   `json:"-"`
	Version int  `json:"-"` // rises with every save
	Deleted bool `json:"-"`

	// Edition rises with every edit of a draft.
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
	Scope

	Jobs    []Job   `json:"jobs"`
	LastJob JobID   `json:"last_job"`
	Reserve Reserve `json:"reserve"`
	Pricing Pricing `json:"pricing"`

	Variants Variants `json:"variants,omitzero"`
	Addendum Addendum `json:"addendum,omitzero"`

	StartedFrom     history.ProjectID   `json:"started_from,omitempty"`
	MarkedSimilar   []history.ProjectID `json:"marked_similar,omitempty"`
	IgnoredProjects []history.ProjectID `json:"ignored_projects,omitempty"`
	IgnoredJobs     []history.PastJob   `json:"ignored_jobs,omitempty"`
	Dismissed       []string            `json:"dismissed,omitempty"`        // titles of ignored forgotten jobs
	IgnoredRequests []string            `json:"ignored_requests,omitempty"` // of the briefing: titles or sentences

	Trail   Trail           `json:"trail,omitzero"`
	Former  *FormerCustomer `json:"former,omitempty"`
	Answer  Answer          `json:"answer,omitzero"`
	Outcome Outcome         `json:"outcome,omitzero"`
}

// SetAttribute gives an attribute a value, or removes it if the value is empty.
func (o *Offer) SetAttribute(name, value string) {
	o.Attributes = slices.DeleteFunc(o.Attributes, func(a history.Attribute) bool { return a.Name == name })
	if value = history.Tidy(value); value != "" {
		o.Attributes = append(o.Attributes, history.Attribute{Name: name, Value: value})
	}
}

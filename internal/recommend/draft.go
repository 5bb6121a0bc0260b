// Package recommend says what a firm's finished projects suggest for an offer: hours for
// its jobs, its total, forgotten jobs and reviewers, each with its evidence.
package recommend

import "precedent/internal/history"

// Draft is an offer as far as advice depends on it.
type Draft struct {
	Title      string
	Customer   string
	Contact    string
	Lead       string
	Date       history.Date
	Attributes []history.Attribute
	Size       history.Hours // unknown means automatic
	Jobs       []DraftJob
	Expected   []string // the titles of the jobs that its briefing calls for; they only help to find similar projects

	IgnoredProjects []history.ProjectID
	IgnoredJobs     []history.PastJob
	NotMissing      []string // titles not to propose: dismissed, or in the offer as lines without hours
	NotReviewers    []string // people not to propose, besides the lead
}

// DraftJob is one job of a draft.
type DraftJob struct {
	Title    string
	Type     string
	Quantity history.Quantity // if it is not known, that which the title states
	Own      history.Hours    // the lead's unaided figure
	Planned  history.Hours    // enters the total if there is no proposal; never an input to one
	Optional bool             // gets a proposal, but stays out of the total and the automatic size

	Confirmed bool // the lead stands by the own hours, however odd they look

	Pinned     []history.PastJob // precedents that the lead has chosen
	OnlyPinned bool

	// A job with a Share takes that fraction of the jobs at the indexes in Base, and gets no proposal.
	Share float64
	Base  []int
}

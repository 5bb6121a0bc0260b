package source

import (
	"maps"
	"slices"

	"precedent/internal/history"
)

// Decisions are what has been settled about the sources' projects and jobs, by the firm or by an import.
type Decisions struct {
	Merges Merges
	Pairs  []Pair // oldest first
	// HoursFrom holds the source that the firm chose for a project's actual hours, or AllSources.
	HoursFrom map[history.ProjectID]ID
	Finishes  []Finish
	Claims    []Claim
	Whole     []KeptWhole
}

// AllSources says that a project's sources report different work, so that their hours add up.
const AllSources ID = 0

// Clone returns a copy that can be changed.
func (d *Decisions) Clone() *Decisions {
	return &Decisions{
		Merges: maps.Clone(d.Merges), Pairs: slices.Clone(d.Pairs), HoursFrom: maps.Clone(d.HoursFrom),
		Finishes: slices.Clone(d.Finishes), Claims: slices.Clone(d.Claims), Whole: slices.Clone(d.Whole),
	}
}

// Cause is why two projects count as one.
type Cause string

// The causes.
const (
	SameName     Cause = "name"     // two sources call it the same
	SameCustomer Cause = "customer" // they do so under two names of a customer, which are merged
	Chosen       Cause = "chosen"
	ClosedOffer  Cause = "offer"
)

// Merge says that a project counts as part of another.
type Merge struct {
	Into  history.ProjectID
	Cause Cause
}

// Merges holds merges by the project that was merged. They form chains, so that each can be undone alone.
type Merges map[history.ProjectID]Merge

// Root returns the project that another counts as: itself, unless it was merged.
func (m Merges) Root(id history.ProjectID) history.ProjectID {
	for merge, merged := m[id]; merged; merge, merged = m[id] {
		id = merge.Into
	}
	return id
}

// Pair says that the hours of one source's job were worked on another source's job.
// Its titles pair the same wordings in other projects.
type Pair struct {
	Project          history.ProjectID
	Job, Into        history.JobID // Into is 0 for work that was not offered
	Title, IntoTitle string
}

// Finish says that a project was declared finished with an import.
type Finish struct {
	Import  ImportID
	Project history.ProjectID
	Day     history.Date
}

// Claim says that some hours of a tracker's job count under a closed offer instead.
type Claim struct {
	By      history.ProjectID // the closed offer
	Into    history.JobID     // and its job
	Project history.ProjectID
	Job     history.JobID
	Hours   float64
}

// KeptWhole says that a tracker's project is all one offer's work, and so is not cut into shares.
type KeptWhole struct {
	Project history.ProjectID
	Offer   int64
}

// Whole is a tracker's project that is cut into shares.
type Whole struct {
	ID   history.ProjectID
	Name string
}

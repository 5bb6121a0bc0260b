// Package curation keeps a history sound: it applies the firm's rules, and so decides which
// projects and jobs are evidence for its estimates.
package curation

import "precedent/internal/history"

// Rules are what a firm has decided about its history. The zero Rules are the defaults.
type Rules struct {
	// Excluded projects and jobs have a reason each.
	ExcludedProjects map[history.ProjectID]string `json:"excluded_projects,omitempty"`
	ExcludedJobs     map[history.JobID]string     `json:"excluded_jobs,omitempty"`
	// The hours of trusted projects are real, however cross-booked they look.
	Trusted  map[history.ProjectID]bool `json:"trusted,omitempty"`
	TrustAll bool                       `json:"trust_all,omitempty"`

	Retirements []Retirement `json:"retirements,omitempty"`
	Customers   Merges       `json:"customers,omitempty"`
	Jobs        Merges       `json:"jobs,omitempty"`
	// Distinct holds the pairs of spellings that are not to be suggested for merging again.
	Distinct []Pair `json:"distinct,omitempty"`
	// Synonyms are groups of words or phrases that mean the same.
	Synonyms [][]string `json:"synonyms,omitempty"`
}

// Retirement leaves out the jobs of a type that were finished before its definition changed.
type Retirement struct {
	Type   string       `json:"type"`
	Before history.Date `json:"before"`
	Reason string       `json:"reason"`
}

// Matcher returns a function that tells whether a name is this one, but for case. It is not safe for concurrent use.
func Matcher(name string) func(string) bool {
	return history.Memo(func(other string) bool { return sameName(name, other) })
}

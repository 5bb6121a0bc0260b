// Package curation keeps a history sound: it applies the firm's rules, and so decides which
// projects and jobs are evidence for its estimates.
package curation

import (
	"cmp"
	"maps"
	"slices"

	"precedent/internal/history"
)

// Rules are what a firm has decided about its history. The zero Rules are the defaults.
type Rules struct {
	// Excluded projects and jobs have a reason each.
	ExcludedProjects map[history.ProjectID]string `json:"excluded_projects,omitempty"`
	ExcludedJobs     map[history.JobID]string     `json:"excluded_jobs,omitempty"`
	// The hours of trusted projects are real, however cross-booked they look.
	Trusted  map[history.ProjectID]bool `json:"trusted,omitempty"`
	TrustAll bool                       `json:"trust_all,omitempty"`

	Retirements []Retirement `json:"retirements,omitempty"`
	Customers   Merges       `json:"-"` // stored with the customers
	Services    Services     `json:"services,omitempty"`
	// Distinct holds the pairs of spellings that are not to be suggested for merging again.
	Distinct []Pair `json:"distinct,omitempty"`
}

// Following returns the rules with their projects and jobs named as they count now. What was said of
// a project or job holds for the one that it is merged with.
func (r Rules) Following(aliases history.Aliases) Rules {
	r.ExcludedProjects, r.Trusted = follow(r.ExcludedProjects, aliases.Project), follow(r.Trusted, aliases.Project)
	r.ExcludedJobs = follow(r.ExcludedJobs, aliases.Job)
	return r
}

func follow[K cmp.Ordered, V any](rules map[K]V, alias func(K) K) map[K]V {
	followed := make(map[K]V, len(rules))
	for _, id := range slices.Sorted(maps.Keys(rules)) {
		if _, known := followed[alias(id)]; !known || alias(id) == id {
			followed[alias(id)] = rules[id]
		}
	}
	return followed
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

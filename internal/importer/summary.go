package importer

import "precedent/internal/history"

// Totals sums up projects.
type Totals struct {
	Projects  int     `json:"projects"`
	Jobs      int     `json:"jobs"`
	Estimated float64 `json:"estimated_hours"`
	Actual    float64 `json:"actual_hours"`
}

// TotalsOf returns the totals of projects.
func TotalsOf(projects []history.Project) Totals {
	totals := Totals{Projects: len(projects)}
	for i := range projects {
		estimated, actual := projects[i].Totals()
		totals.Jobs += len(projects[i].Jobs)
		totals.Estimated += estimated.Value
		totals.Actual += actual.Value
	}
	return totals
}

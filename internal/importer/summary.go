package importer

import (
	"slices"

	"precedent/internal/history"
)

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

// mostLargest is how many of the largest jobs a summary lists.
const mostLargest = 5

// Summary says what new batches hold, and what they would do to the history.
type Summary struct {
	Totals                   // of the new batches alone
	Added   int              `json:"added_jobs"`
	Changed int              `json:"changed_jobs"`
	History Totals           `json:"history"` // afterwards
	Before  Totals           `json:"-"`
	Largest []LargeJob       `json:"-"`
	Running []RunningProject `json:"-"` // among the projects that the batches add to
}

// LargeJob is one of the largest values, by which a wrong unit shows.
type LargeJob struct {
	Project string
	history.Job
}

// RunningProject is a project that is not evidence yet.
type RunningProject struct {
	Key, Name, Customer string
	Jobs, Open          int
	Actual              history.Hours
}

// Add returns the history with new batches after the stored ones, and a summary of the step.
// The projects before it are those that the stored batches build to.
func Add(stored, batches []Batch, before []history.Project) ([]history.Project, *Summary) {
	after, touched := build(slices.Concat(stored, batches), len(stored))
	alone := after
	if len(stored) > 0 {
		alone = Build(batches)
	}
	summary := &Summary{Totals: TotalsOf(alone), Before: TotalsOf(before), History: TotalsOf(after), Largest: largest(alone)}
	known := make(map[history.JobID]*history.Job, summary.Before.Jobs)
	for i := range before {
		for j := range before[i].Jobs {
			known[before[i].Jobs[j].ID] = &before[i].Jobs[j]
		}
	}
	for i := range after {
		p, open := &after[i], 0
		for _, job := range p.Jobs {
			if old := known[job.ID]; old == nil {
				summary.Added++
			} else if *old != job {
				summary.Changed++
			}
			if job.Finished.IsZero() {
				open++
			}
		}
		if open > 0 && touched[i] {
			_, actual := p.Totals()
			summary.Running = append(summary.Running, RunningProject{p.Key, p.Name(), p.Customer, len(p.Jobs), open, actual})
		}
	}
	return after, summary
}

func largest(projects []history.Project) []LargeJob {
	size := func(job history.Job) float64 { return max(job.Estimated.Value, job.Actual.Value) }
	var top []LargeJob
	for i := range projects {
		for _, job := range projects[i].Jobs {
			place := len(top)
			for place > 0 && size(job) > size(top[place-1].Job) {
				place--
			}
			if place < mostLargest && size(job) > 0 {
				top = slices.Insert(top, place, LargeJob{projects[i].Name(), job})
				top = top[:min(len(top), mostLargest)]
			}
		}
	}
	return top
}

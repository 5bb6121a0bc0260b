package history

import (
	"context"
	"slices"
	"strings"

	"precedent/internal/app/snapshot"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/reconcile"
	"precedent/internal/service"
	"precedent/internal/source"
)

// MostPaired is how many jobs are paired in one step.
const MostPaired = 200

// Pairing is a project's unpaired hours, and the estimates that they may belong to.
type Pairing struct {
	*PastProject
	Estimated []history.Job
	Unpaired  []Suggestion
	More      int // unpaired jobs that wait for the next step
}

// Suggestion is an unpaired job, with the estimated one that it most likely is.
type Suggestion struct {
	history.Job
	Into   history.JobID // 0 if there is none
	Reason service.Reason
}

// Pairing suggests pairs for a project.
func (s *History) Pairing(ctx context.Context, id history.ProjectID) (*Pairing, error) {
	project, err := s.Project(ctx, id)
	if err != nil {
		return nil, err
	}
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return nil, err
	}
	p := &Pairing{PastProject: project}
	var estimated, worked []service.Job
	for _, job := range project.Jobs {
		switch {
		case job.Estimated.Known:
			p.Estimated = append(p.Estimated, job)
			estimated = append(estimated, service.Job{Title: job.Title, Type: job.Type, Hours: job.Estimated})
		case job.Caveat != history.Unpaired:
		case len(p.Unpaired) == MostPaired:
			p.More++
		default:
			p.Unpaired = append(p.Unpaired, Suggestion{Job: job})
			worked = append(worked, service.Job{Title: job.Title, Type: job.Type, Hours: job.Actual})
		}
	}
	// The estimates that have their hours stand in the second list too, so that no guess goes to them.
	for i, job := range p.Estimated {
		if job.Actual.Known {
			worked = append(worked, estimated[i])
		}
	}
	for i, match := range learned.Model.Services().Pair(estimated, worked)[:len(p.Unpaired)] {
		if match.Reason != service.NoMatch {
			p.Unpaired[i].Into, p.Unpaired[i].Reason = p.Estimated[match.Index].ID, match.Reason
		}
	}
	return p, nil
}

// Pair says for unpaired jobs of a project which estimated job they are, or with 0 that they were not offered.
func (s *History) Pair(ctx context.Context, id history.ProjectID, into map[history.JobID]history.JobID) error {
	project, err := s.Project(ctx, id)
	if err != nil {
		return err
	}
	titles := map[history.JobID]string{}
	for _, job := range project.Jobs {
		if job.Estimated.Known {
			titles[job.ID] = job.Title
		}
	}
	var pairs []source.Pair
	var described []string
	for _, job := range project.Jobs {
		target, chosen := into[job.ID]
		if _, estimated := titles[target]; chosen && job.Caveat == history.Unpaired && (estimated || target == 0) {
			pairs = append(pairs, source.Pair{
				Project: project.ID, Job: job.ID, Into: target, Title: job.Title, IntoTitle: titles[target],
			})
			described = append(described, describePair(pairs[len(pairs)-1]))
		}
	}
	switch {
	case len(into) == 0:
		return fault.New(fault.Invalid, "Choose a job for at least some of the hours.")
	case len(pairs) < len(into):
		return fault.New(fault.Conflict,
			"The project's jobs have changed meanwhile, so nothing was paired. Reload the page.")
	}
	event := history.Event{
		Action: history.JobsPaired, Project: project.ID, Subject: project.Name(), Object: strings.Join(described, "; "),
	}
	return s.change(ctx, event, func(stored reconcile.History) (*reconcile.Outcome, error) {
		return reconcile.Pair(ctx, stored, pairs)
	})
}

func describePair(pair source.Pair) string {
	if pair.Into == 0 {
		return pair.Title + " was not quoted"
	}
	return pair.Title + " is " + pair.IntoTitle
}

// Pairs returns the pairs of different titles that the firm has made, the newest first.
func (s *History) Pairs(ctx context.Context) ([]source.Pair, error) {
	pairs, err := s.store.Pairs(ctx)
	slices.Reverse(pairs)
	return Reworded(pairs), err
}

// Reworded leaves out the pairs whose titles are the same, which would meet without them.
func Reworded(pairs []source.Pair) []source.Pair {
	return slices.DeleteFunc(slices.Clone(pairs), func(p source.Pair) bool {
		return history.Fold(p.Title) == history.Fold(p.IntoTitle)
	})
}

// Unpair forgets one pair.
func (s *History) Unpair(ctx context.Context, job history.JobID) error {
	pairs, err := s.store.Pairs(ctx)
	i := slices.IndexFunc(pairs, func(pair source.Pair) bool { return pair.Job == job })
	if err != nil || i < 0 {
		return err
	}
	event := history.Event{Action: history.JobUnpaired, Project: pairs[i].Project, Subject: describePair(pairs[i])}
	return s.change(ctx, event, func(stored reconcile.History) (*reconcile.Outcome, error) {
		return reconcile.Unpair(ctx, stored, job)
	})
}

// UnpairedProjects lists the projects that have unpaired hours, the newest first.
func UnpairedProjects(r *snapshot.Records) (projects []*history.Project) {
	for i := 0; i < len(r.Projects) && len(r.Filtered.Jobs) > 0; i++ {
		if project := r.Listing.Newest()[i]; project.UnpairedHours() > 0 {
			projects = append(projects, project)
		}
	}
	return projects
}

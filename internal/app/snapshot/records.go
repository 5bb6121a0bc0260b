package snapshot

import (
	"context"
	"fmt"
	"slices"
	"time"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/parallel"
	"precedent/internal/recommend"
	"precedent/internal/search"
)

// Records are the history under the firm's rules at one moment. They never change.
type Records struct {
	Version  int64
	Projects []history.Project // all of them, evidence or not, as stored
	Evidence []history.Project
	Aliases  history.Aliases
	Rules    curation.Rules // about projects and jobs as they count now
	Filtered *curation.Filtered
	Firm     curation.Tally // of the evidence
	Listing  *search.Listing
	Names    *search.Names

	analysis
	projectsVersion int64
	read            time.Time
}

// Project returns the project that has an ID or is merged with the one that has it, or nil.
func (r *Records) Project(id history.ProjectID) *history.Project {
	return r.Listing.Project(r.Aliases.Project(id))
}

// EvidenceProject returns a project as the model knows it, or nil if it is not evidence.
func (r *Records) EvidenceProject(id history.ProjectID) *history.Project {
	id = r.Aliases.Project(id)
	if i := slices.IndexFunc(r.Evidence, func(p history.Project) bool { return p.ID == id }); i >= 0 {
		return &r.Evidence[i]
	}
	return nil
}

// IsEvidence reports whether a past job has hours that are learned from.
func (r *Records) IsEvidence(past history.PastJob) bool {
	project, id := r.Project(past.Project), r.Aliases.Job(past.Job)
	if project == nil {
		return false
	}
	for _, jobs := range r.Filtered.Kept([]*history.Project{project}) {
		if slices.ContainsFunc(jobs, func(job history.Job) bool { return job.ID == id && job.Actual.Positive() }) {
			return true
		}
	}
	return false
}

// PastName names a past project or, if past.Job is set, one of its jobs.
// It is empty if history no longer has it.
func (r *Records) PastName(past history.PastJob) string {
	project := r.Project(past.Project)
	if project == nil {
		return ""
	}
	if past.Job == 0 {
		return project.Name()
	}
	i := slices.IndexFunc(project.Jobs, func(j history.Job) bool { return j.ID == r.Aliases.Job(past.Job) })
	if i >= 0 {
		return project.Jobs[i].Title + " in " + project.Name()
	}
	return ""
}

func (s *Snapshots) readRecords(ctx context.Context) (*Records, int64, error) {
	// The version is read first, so a change made meanwhile is never taken as seen.
	stored, err := s.store.Rules(ctx)
	if err != nil {
		return nil, 0, fmt.Errorf("read the rules for the history: %w", err)
	}
	r := &Records{Version: stored.Version, projectsVersion: stored.ProjectsVersion}
	if old, _ := s.records.newest(); old != nil && old.projectsVersion == r.projectsVersion {
		r.Projects, r.Aliases = old.Projects, old.Aliases
	} else if r.Projects, r.Aliases, err = s.store.History(ctx); err != nil {
		return nil, 0, fmt.Errorf("read the history: %w", err)
	}
	r.Rules = stored.Rules.Following(r.Aliases)
	parallel.Do(func() {
		r.Filtered = curation.Filter(r.Projects, r.Rules)
		r.Evidence, r.Firm = r.Filtered.Evidence, curation.Total(r.Filtered.Evidence)
	}, func() {
		r.Listing = search.NewListing(r.Projects, r.Rules)
		r.Names = search.NewNames(r.Listing)
	})
	r.prepareAnalysis()
	r.read = time.Now()
	return r, r.Version, nil
}

// Merged returns a copy of a draft that names its customer and past work as the evidence does.
func (r *Records) Merged(draft *recommend.Draft) *recommend.Draft {
	merged := *draft
	merged.Customer = r.Rules.Customers.Name(draft.Customer)
	merged.Jobs = slices.Clone(draft.Jobs)
	for i := range merged.Jobs {
		merged.Jobs[i].Pinned = followed(merged.Jobs[i].Pinned, r.Aliases.PastJob)
	}
	merged.IgnoredProjects = followed(draft.IgnoredProjects, r.Aliases.Project)
	merged.IgnoredJobs = followed(draft.IgnoredJobs, r.Aliases.PastJob)
	return &merged
}

// Followed returns the IDs of the projects that these count as.
func (r *Records) Followed(ids []history.ProjectID) []history.ProjectID {
	return followed(ids, r.Aliases.Project)
}

func followed[T any](ids []T, alias func(T) T) []T {
	ids = slices.Clone(ids)
	for i, id := range ids {
		ids[i] = alias(id)
	}
	return ids
}

package snapshot

import (
	"context"
	"fmt"
	"slices"
	"time"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/parallel"
	"precedent/internal/recommend"
	"precedent/internal/search"
)

// Records are the history under the firm's rules at one moment. They never change.
type Records struct {
	Version  int64
	Projects []history.Project // all of them, evidence or not, as stored
	Evidence []history.Project
	Rules    curation.Rules
	Filtered *curation.Filtered
	Firm     curation.Tally // of the evidence
	Listing  *search.Listing
	Names    *search.Names

	projectsVersion int64
	read            time.Time
}

// Project returns a project by its ID, or nil.
func (r *Records) Project(id history.ProjectID) *history.Project { return r.Listing.Project(id) }

// EvidenceProject returns a project as the model knows it, or nil if it is not evidence.
func (r *Records) EvidenceProject(id history.ProjectID) *history.Project {
	if i := slices.IndexFunc(r.Evidence, func(p history.Project) bool { return p.ID == id }); i >= 0 {
		return &r.Evidence[i]
	}
	return nil
}

// PastName names a past project or, if past.Job is set, one of its jobs.
// It is empty if history no longer has it.
func (r *Records) PastName(past offer.PastJob) string {
	project := r.Project(past.Project)
	if project == nil {
		return ""
	}
	if past.Job == 0 {
		return project.Name()
	}
	if i := slices.IndexFunc(project.Jobs, func(j history.Job) bool { return j.ID == past.Job }); i >= 0 {
		return project.Jobs[i].Title + " in " + project.Name()
	}
	return ""
}

// StoredProjects reads every project, imported or closed from an offer, from the database.
func (s *Snapshots) StoredProjects(ctx context.Context) ([]history.Project, error) {
	imported, err := s.store.ImportedProjects(ctx)
	if err != nil {
		return nil, err
	}
	closed, err := s.store.ClosedOffers(ctx)
	return offer.WithClosed(imported, closed), err
}

func (s *Snapshots) readRecords(ctx context.Context) (*Records, int64, error) {
	// The version is read first, so a change made meanwhile is never taken as seen.
	stored, err := s.store.Rules(ctx)
	if err != nil {
		return nil, 0, fmt.Errorf("read the rules for the history: %w", err)
	}
	r := &Records{Version: stored.Version, Rules: stored.Rules, projectsVersion: stored.ProjectsVersion}
	if old, _ := s.records.newest(); old != nil && old.projectsVersion == r.projectsVersion {
		r.Projects = old.Projects
	} else if r.Projects, err = s.StoredProjects(ctx); err != nil {
		return nil, 0, fmt.Errorf("read the history: %w", err)
	}
	parallel.Do(func() {
		r.Filtered = curation.Filter(r.Projects, r.Rules)
		r.Evidence, r.Firm = r.Filtered.Evidence, curation.Total(r.Filtered.Evidence)
	}, func() {
		r.Listing = search.NewListing(r.Projects, r.Rules)
		r.Names = search.NewNames(r.Listing)
	})
	r.read = time.Now()
	return r, r.Version, nil
}

// Merged returns a copy of a draft that spells its customer and jobs as the evidence does.
func (r *Records) Merged(draft *recommend.Draft) *recommend.Draft {
	merged := *draft
	merged.Customer = r.Rules.Customers.Name(draft.Customer)
	merged.Jobs, merged.NotMissing = slices.Clone(draft.Jobs), slices.Clone(draft.NotMissing)
	for i := range merged.Jobs {
		merged.Jobs[i].Title = r.Rules.Jobs.Name(merged.Jobs[i].Title)
	}
	for i, title := range merged.NotMissing {
		merged.NotMissing[i] = r.Rules.Jobs.Name(title)
	}
	return &merged
}

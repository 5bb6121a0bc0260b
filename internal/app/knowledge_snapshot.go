package app

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/recommend"
	"precedent/internal/search"
	"precedent/internal/similar"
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

func (k *Knowledge) readRecords(ctx context.Context) (*Records, int64, error) {
	// The version is read first, so a change made meanwhile is never taken as seen.
	stored, err := k.store.Rules(ctx)
	if err != nil {
		return nil, 0, fmt.Errorf("read the rules for the history: %w", err)
	}
	r := &Records{Version: stored.Version, Rules: stored.Rules, projectsVersion: stored.ProjectsVersion}
	if old, _ := k.records.newest(); old != nil && old.projectsVersion == r.projectsVersion {
		r.Projects = old.Projects
	} else if r.Projects, err = k.wholeHistory(ctx); err != nil {
		return nil, 0, fmt.Errorf("read the history: %w", err)
	}
	var filtering sync.WaitGroup
	filtering.Go(func() {
		r.Filtered = curation.Filter(r.Projects, r.Rules)
		r.Evidence, r.Firm = r.Filtered.Evidence, curation.Total(r.Filtered.Evidence)
	})
	r.Listing = search.NewListing(r.Projects, r.Rules)
	r.Names = search.NewNames(r.Listing)
	filtering.Wait()
	r.read = time.Now()
	return r, r.Version, nil
}

// Snapshot is history and everything learned from it at one moment. It never changes.
type Snapshot struct {
	*Records
	Settings recommend.Settings
	Analyzer similar.Analyzer
	Model    *recommend.Model // knows merged names only: give it drafts through Merged

	// advised spares the work when an offer is shown again unchanged: on another tab, with a row opened, or in its cross-check.
	advised recent[*recommend.Advice]
}

// Advise returns all advice for a draft as it was typed.
func (s *Snapshot) Advise(draft *recommend.Draft) *recommend.Advice {
	return s.Model.Advise(s.Merged(draft))
}

// adviseAgain is Advise for a draft that may just have been asked about. The advice is shared, and must not be changed.
func (s *Snapshot) adviseAgain(ctx context.Context, draft *recommend.Draft) (*recommend.Advice, error) {
	key, err := json.Marshal(draft)
	if err != nil {
		return nil, err
	}
	return s.advised.get(ctx, string(key), func() (*recommend.Advice, error) { return s.Advise(draft), nil })
}

// Similar returns the projects most like a draft as it was typed, best first.
func (s *Snapshot) Similar(draft *recommend.Draft, limit int) []similar.Match {
	return s.Model.Similar(s.Merged(draft), limit)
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

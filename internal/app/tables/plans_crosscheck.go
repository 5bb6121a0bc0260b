package tables

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"precedent/internal/app/advice"
	"precedent/internal/app/snapshot"
	"precedent/internal/cache"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/table/analysis"
	"precedent/internal/table/firm"
)

const (
	// crossCheckRows bounds a fit's time and memory: it learns from so many of the latest projects.
	crossCheckRows = 500
	// crossCheckMinRows is the fewest projects that give a range worth showing.
	crossCheckMinRows = 12
)

// CrossCheck is an offer's hours as estimated from whole past projects, not job by job.
type CrossCheck struct {
	Pending       bool // it is being learned; ask again shortly
	P10, P50, P90 float64
	Projects      int // how many it learned from; 0 if there is nothing to say
	// Outside says that the offer is larger or smaller than every one of them.
	Outside bool
}

// crossCheckFit is learned from the history without some of its projects.
type crossCheckFit struct {
	past      *firm.Table
	estimator *analysis.Estimator // nil if the projects are too few
	used      map[history.ProjectID]bool
	err       error
}

// crossCheckFits keeps the fits of the newest history, by the projects that they leave out.
type crossCheckFits struct {
	mutex    sync.Mutex
	version  int64
	kept     *cache.Cache[*crossCheckFit]
	learning sync.Mutex
}

func (f *crossCheckFits) of(version int64) *cache.Cache[*crossCheckFit] {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.kept == nil || f.version != version {
		f.kept, f.version = cache.New[*crossCheckFit](cachedResults), version
	}
	return f.kept
}

// CrossCheck estimates an offer's total from the history as a table. It never waits for learning.
// All offers share one fit, except one that ignores a project in it: no weight can take a
// project out of a forest, so that offer gets a fit of its own.
func (s *Plans) CrossCheck(ctx context.Context, o *offer.Offer) (CrossCheck, error) {
	learned, err := s.snapshots.Current(ctx)
	if err != nil || len(learned.Evidence) < crossCheckMinRows {
		return CrossCheck{}, err
	}
	draft, _ := advice.DraftFromOffer(o)
	project, _, err := s.projectOfDraft(ctx, learned, draft)
	if err != nil || len(project.Jobs) == 0 {
		return CrossCheck{}, err
	}
	fit := s.crossCheckFit(learned.Records, nil)
	if fit != nil {
		ignored := slices.DeleteFunc(slices.Clone(draft.IgnoredProjects), func(id history.ProjectID) bool {
			return !fit.used[id]
		})
		slices.Sort(ignored)
		fit = s.crossCheckFit(learned.Records, ignored)
	}
	switch {
	case fit == nil:
		return CrossCheck{Pending: true}, nil
	case fit.estimator == nil:
		return CrossCheck{}, fit.err
	}
	return fit.check(project), nil
}

func (f *crossCheckFit) check(project *history.Project) CrossCheck {
	row, sizes := f.past.Row(project), f.past.Known(f.past.Size)
	size := row.Values[f.past.Size]
	if !(size > 0) || len(sizes) == 0 {
		return CrossCheck{}
	}
	hours := f.estimator.Range(row)
	return CrossCheck{
		P10: hours.P10, P50: hours.P50, P90: hours.P90, Projects: len(f.past.Rows),
		Outside: size < slices.Min(sizes) || size > slices.Max(sizes),
	}
}

// crossCheckFit returns the fit without the ignored projects, or nil if it is not ready. It then
// starts to learn it, unless another is being learned: those who still want it will ask again.
func (s *Plans) crossCheckFit(records *snapshot.Records, ignored []history.ProjectID) *crossCheckFit {
	kept, key := s.fits.of(records.Version), fmt.Sprint(ignored)
	fit := kept.Peek(key)
	if fit == nil && s.fits.learning.TryLock() {
		s.background.Go(func(ctx context.Context) {
			defer s.fits.learning.Unlock()
			// A failure is kept in the fit, to be reported once asked for and not tried again.
			_, _ = kept.Get(ctx, key, func() (*crossCheckFit, error) {
				fitted := &crossCheckFit{}
				fitted.err = fitted.learn(ctx, records.Evidence, ignored)
				return fitted, nil
			})
		})
	}
	return fit
}

func (f *crossCheckFit) learn(
	ctx context.Context, evidence []history.Project, ignored []history.ProjectID,
) (err error) {
	projects := slices.DeleteFunc(slices.Clone(firm.Recent(evidence, crossCheckRows)),
		func(project history.Project) bool {
			return slices.Contains(ignored, project.ID)
		})
	f.used = make(map[history.ProjectID]bool, len(projects))
	for i := range projects {
		f.used[projects[i].ID] = true
	}
	if f.past, err = firm.New(projects); err != nil || len(f.past.Rows) < crossCheckMinRows {
		return err
	}
	blend := analysis.Methods(analysis.MethodSettings{})[0]
	f.estimator, err = analysis.Fit(ctx, f.past.Table, blend)
	return err
}

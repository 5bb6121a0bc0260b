package recommend

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"precedent/internal/catalog"
	"precedent/internal/history"
	"precedent/internal/recommend/paper"
	"precedent/internal/similar"
)

// Method is a way of proposing hours.
type Method string

// The methods. The zero Method is Forest.
const (
	Forest Method = "forest"
	SVR    Method = "svr"
)

// Settings are a firm's choices. The zero Weights are the paper's.
type Settings struct {
	Method  Method          `json:"method"`
	Weights similar.Weights `json:"weights"`
}

// Model is what has been learned from a history. It never changes, and is safe for concurrent use.
type Model struct {
	settings  Settings
	catalog   *catalog.Catalog
	index     *similar.Index
	titles    *titles
	namesakes namesakes
	groups    *groups
	usual     *usualHours
	days      []history.Date
	lastDay   history.Date

	estimators  [bases]*estimator // nil where too few projects can be learned from
	paper       *paper.Model      // takes their place if the method is SVR
	usualSpread *outcomes         // actual hours / typical hours over the whole firm; may be nil
	copula      *copula

	tallies sync.Pool
}

// Fit learns from finished projects. The model keeps pointers into the slice.
func Fit(ctx context.Context, projects []history.Project, analyzer similar.Analyzer, settings Settings) (*Model, error) {
	c := catalog.New(projects, analyzer.Terms)
	m := &Model{settings: settings, catalog: c, titles: newTitles(c)}
	m.tallies.New = func() any { return &tally{weights: make([]float32, len(c.Owner))} }
	var group errgroup.Group
	group.Go(func() error {
		m.index, m.namesakes, m.copula = similar.NewFromCatalog(c), newNamesakes(m.titles), newCopula(tCorr)
		if settings.Method == SVR {
			m.paper = paper.Fit(projects, analyzer)
		}
		return nil
	})
	m.groups = newGroups(c, m.titles)
	past := newPast(c, m.groups)
	m.usual, m.days = past.learnUsualHours(), past.timeline.days
	for _, day := range m.days {
		m.lastDay = max(m.lastDay, day)
	}
	for b := range bases {
		group.Go(func() (err error) {
			m.estimators[b], err = fitEstimator(ctx, past, b)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	m.groups.ofJobs = nil
	return m, nil
}

// similarShown is how many similar projects advice names.
const similarShown = 10

// Advise returns all advice for a draft. The same draft always gets the same advice.
func (m *Model) Advise(draft *Draft) *Advice {
	q := m.ask(draft)
	ranked := q.ranking.Best(paper.Neighbours)
	advice := &Advice{
		Size: q.size(), Jobs: make([]*Proposal, len(q.jobs)), Reviewers: m.reviewers(q, ranked),
		Similar: q.ranking.Explain(ranked[:min(len(ranked), similarShown)]), Missing: m.missing(q, ranked),
	}
	forecasts, propose := make([]forecast, len(q.jobs)), m.proposerFor(q, ranked)
	inParallel(len(q.jobs)+len(advice.Missing), func(i int) {
		if i >= len(q.jobs) {
			missing := &advice.Missing[i-len(q.jobs)]
			job := m.askJob(q, DraftJob{Title: missing.Title, Type: missing.Type})
			missing.Proposal = m.proposerFor(q.with(&job), nil)(&job).Proposal
		} else if q.jobs[i].Share <= 0 {
			forecasts[i] = propose(&q.jobs[i])
			advice.Jobs[i] = forecasts[i].Proposal
		}
	})
	advice.Total = m.total(draft.Jobs, forecasts)
	return advice
}

// Similar returns the projects most like a draft, best first.
func (m *Model) Similar(draft *Draft, limit int) []similar.Match {
	return m.ask(draft).ranking.Top(limit)
}

// Compare returns how the given projects resemble a draft, ignored or not, in the same order.
// It skips those that the model has not learned from.
func (m *Model) Compare(draft *Draft, ids ...history.ProjectID) []similar.Match {
	return m.ask(draft).ranking.Compare(ids...)
}

// inParallel calls do for each number below count, on all processors.
func inParallel(count int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
}

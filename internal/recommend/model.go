package recommend

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/recommend/forgotten"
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
	corpus    *corpus.Corpus
	index     *similar.Index
	forgotten *forgotten.Model
	usual     *usualHours
	// usualSpread is actual hours / planned hours over the whole firm, or nil with too few projects.
	usualSpread *outcomes

	namesakes  *namesakes
	estimators [bases]*estimator // nil where too few projects can be learned from
	scratch    *sync.Pool        // apart from the model, which it would otherwise keep alive after its time

	paper *paper.Model // takes the estimators' place if the method is SVR
}

// Fit learns from finished projects, in any order. The model keeps pointers into the slice.
func Fit(ctx context.Context, projects []history.Project, analyzer similar.Analyzer, settings Settings) (*Model, error) {
	c := corpus.New(projects, analyzer.Terms)
	m := &Model{settings: settings, corpus: c, scratch: newScratchPool(len(c.Owner), len(c.Projects))}

	var group errgroup.Group
	group.Go(func() (err error) {
		m.index = similar.NewFromCatalog(c)
		m.forgotten, err = forgotten.Fit(ctx, c, m.index, settings.Weights)
		return err
	})
	m.namesakes = newNamesakes(c)
	past := newPast(c)
	m.usual, m.usualSpread = past.learnUsualHours(), past.usualSpread()
	if settings.Method == SVR && len(projects) >= fewestProjects {
		m.paper = paper.Fit(projects, analyzer)
	} else {
		for b := range bases {
			group.Go(func() (err error) {
				m.estimators[b], err = m.fitEstimator(ctx, past, b)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return m, nil
}

package recommend

import (
	"context"
	"sync"

	"precedent/internal/cache"
	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/parallel"
	"precedent/internal/recommend/forgotten"
	"precedent/internal/recommend/paper"
	"precedent/internal/service"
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

// Model is what has been learned from a history. Its answers never change, and it is safe for concurrent use.
type Model struct {
	settings          Settings
	corpus            *corpus.Corpus
	index             *similar.Index
	forgotten         *forgotten.Model
	usual             *usualHours
	sizes             *sizeModel
	elasticities      elasticities
	facts             facts
	estimatedProjects int
	titleIndex        *titleIndex
	estimators        [bases]*estimator // nil where too few projects can be learned from
	evidence          *cache.Cache[*evidence]
	likeProjects      *cache.Cache[[]corpus.Scored] // by projectKey
	contenders        *cache.Cache[*similar.Ranking]
	scratch           *sync.Pool // apart from the model, which it would otherwise keep alive after its time

	paper *paper.Model // takes the estimators' place if the method is SVR
}

// Fit learns from finished projects, in any order. The model keeps pointers into the slice.
func Fit(
	ctx context.Context, projects []history.Project, analyzer service.Analyzer, settings Settings,
) (*Model, error) {
	return FitCorpus(ctx, corpus.New(projects, analyzer), settings)
}

// FitCorpus is Fit for projects that are numbered already.
func FitCorpus(ctx context.Context, c *corpus.Corpus, settings Settings) (*Model, error) {
	m := &Model{settings: settings, corpus: c, scratch: newScratchPool(c)}
	m.evidence, m.likeProjects = cache.New[*evidence](keptEvidence), cache.New[[]corpus.Scored](keptProjects)
	m.contenders = cache.New[*similar.Ranking](keptContenders)
	if err := parallel.All(ctx, m.fitRetrieval, m.fitHours); err != nil {
		return nil, err
	}
	return m, nil
}

// fitRetrieval learns to find similar projects and forgotten jobs.
func (m *Model) fitRetrieval(ctx context.Context) (err error) {
	m.index = similar.NewFromCorpus(m.corpus)
	m.forgotten, err = forgotten.Fit(ctx, m.corpus, m.index, m.settings.Weights)
	return err
}

// fitHours learns to propose hours by the firm's method.
func (m *Model) fitHours(ctx context.Context) error {
	past := newPast(m.corpus)
	m.usual = past.learnUsualHours()
	m.sizes, m.facts, m.estimatedProjects = past.learnSizes(m.usual), past.facts(), past.estimatedProjects()
	m.elasticities = past.learnElasticities()
	m.titleIndex = newTitleIndex(m.corpus)
	if m.settings.Method == SVR && m.fitPaper() {
		return nil
	}
	return parallel.Each(ctx, int(bases), func(ctx context.Context, b int) (err error) {
		m.estimators[b], err = m.fitEstimator(ctx, past, basis(b))
		return err
	})
}

// fitPaper puts the paper's method in the estimators' place, unless there are too few projects.
func (m *Model) fitPaper() bool {
	if len(m.corpus.Projects) >= fewestProjects {
		m.paper, m.estimators = paper.Fit(m.corpus), [bases]*estimator{}
	}
	return m.paper != nil
}

// BySVR returns the model that Fit would have learned with the method SVR. The two share all else.
func (m *Model) BySVR() *Model {
	other := *m
	other.settings.Method = SVR
	other.fitPaper()
	return &other
}

package snapshot

import (
	"context"
	"encoding/json"

	"precedent/internal/cache"
	"precedent/internal/recommend"
	"precedent/internal/service"
	"precedent/internal/similar"
	"precedent/internal/store"
)

// EstimateSettings is how the firm's estimates are made. Saving them leads to a new snapshot.
var EstimateSettings = store.Setting[recommend.Settings]{Name: "estimates", Learned: true}

// cachedAdvice is for how many drafts a snapshot keeps its advice.
const cachedAdvice = 64

// Snapshot is history and everything learned from it at one moment. It never changes.
type Snapshot struct {
	*Records
	Settings recommend.Settings
	Analyzer service.Analyzer
	Model    *recommend.Model // knows merged names only: give it drafts through Merged

	// advice spares the work when an offer is shown again unchanged: on another tab, or with a row opened.
	advice *cache.Cache[*recommend.Advice]
}

func fit(ctx context.Context, r *Records, settings recommend.Settings) (*Snapshot, error) {
	model, err := recommend.FitCorpus(ctx, r.corpus(), settings)
	if err != nil {
		return nil, err
	}
	advice := cache.New[*recommend.Advice](cachedAdvice)
	return &Snapshot{Records: r, Settings: settings, Analyzer: r.analyzer(), Model: model, advice: advice}, nil
}

// Advise returns all advice for a draft as it was typed.
func (s *Snapshot) Advise(draft *recommend.Draft) *recommend.Advice {
	return s.Model.Advise(s.Merged(draft))
}

// AdviseCached is Advise for a draft that may just have been asked about.
// The advice is shared, and must not be changed.
func (s *Snapshot) AdviseCached(ctx context.Context, draft *recommend.Draft) (*recommend.Advice, error) {
	key, err := json.Marshal(draft)
	if err != nil {
		return nil, err
	}
	return s.advice.Get(ctx, string(key), func() (*recommend.Advice, error) { return s.Advise(draft), nil })
}

// Similar returns the projects most like a draft as it was typed, best first.
func (s *Snapshot) Similar(draft *recommend.Draft, limit int) []similar.Match {
	return s.Model.Similar(s.Merged(draft), limit)
}

package app

import (
	"context"
	"sync"
	"time"

	"precedent/internal/backtest"
	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/search"
	"precedent/internal/similar"
	"precedent/internal/store"
)

// Accuracy measures the advice against the firm's own history, and tunes how it is given.
type Accuracy struct {
	*core

	settings sync.Mutex // held while the estimate settings are read, changed and saved

	conductMutex sync.Mutex
	conduct      conduct
}

// Proof is all that the firm knows of how good the advice is.
type Proof struct {
	Report    *backtest.Report // of the last replay; nil if there has been none
	Ran       time.Time
	Stale     bool // the history or the settings have changed since
	Finished  int  // the projects that are evidence now
	Decisions backtest.Decisions
}

// Proof returns the last replay, and what leads have made of proposals up to now.
func (s *Accuracy) Proof(ctx context.Context) (*Proof, error) {
	records, err := s.app.Knowledge.Records(ctx)
	if err != nil {
		return nil, err
	}
	replay, err := s.store.LastReplay(ctx)
	if err != nil {
		return nil, err
	}
	conduct, err := s.leadsConduct(ctx)
	if err != nil {
		return nil, err
	}
	return &Proof{
		Report: replay.Report, Ran: replay.Ran, Stale: replay.Version < records.Version,
		Finished: len(records.Evidence), Decisions: conduct.decisions,
	}, nil
}

// Replay replays the firm's history, and stores the report in place of the last.
func (s *Accuracy) Replay(ctx context.Context, progress func(done, total int)) (*backtest.Report, error) {
	records, err := s.app.Knowledge.freshRecords(ctx)
	if err != nil {
		return nil, err
	}
	report, err := Backtest(ctx, records.Projects, records.Rules, progress)
	if err != nil {
		return nil, err
	}
	return report, s.store.SaveReplay(ctx, store.Replay{Ran: s.now(), Version: records.Version, Report: report})
}

// Backtest replays any history, and stores nothing.
func Backtest(ctx context.Context, projects []history.Project, rules curation.Rules, progress func(done, total int)) (*backtest.Report, error) {
	return backtest.Run(ctx, projects, backtest.Options{
		Rules: rules, Progress: progress,
		Analyzer: func(past []history.Project) similar.Analyzer { return search.NewAnalyzer(past, rules.Synonyms) },
	})
}

// conduct is what leads have done in their offers. It is kept until an offer is saved,
// because it takes reading them all.
type conduct struct {
	saves     int64
	decisions backtest.Decisions
	judging   []*offer.Offer // those that judge a past project similar or not, oldest first
}

func (s *Accuracy) leadsConduct(ctx context.Context) (conduct, error) {
	s.conductMutex.Lock()
	defer s.conductMutex.Unlock()
	saves, err := s.store.OfferSaves(ctx)
	if err != nil || saves == s.conduct.saves {
		return s.conduct, err
	}
	offers, err := s.store.Offers(ctx)
	if err != nil {
		return conduct{}, err
	}
	s.conduct = conduct{saves: saves, decisions: backtest.CountDecisions(offers)}
	for _, o := range offers {
		if o.StartedFrom != 0 || len(o.MarkedSimilar)+len(o.IgnoredProjects) > 0 {
			s.conduct.judging = append(s.conduct.judging, o)
		}
	}
	return s.conduct, nil
}

// Package accuracy measures the advice against the firm's own history, and tunes how it is given.
package accuracy

import (
	"context"
	"encoding/json"
	"strconv"
	"sync"
	"time"

	"precedent/internal/app/snapshot"
	"precedent/internal/backtest"
	"precedent/internal/cache"
	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/parallel"
	"precedent/internal/search"
	"precedent/internal/service"
	"precedent/internal/store"
)

// Accuracy measures the advice against the firm's own history, and tunes how it is given.
type Accuracy struct {
	store     *store.Store
	snapshots *snapshot.Snapshots
	now       func() time.Time

	settings sync.Mutex // held while the estimate settings are read, changed and saved

	stats *cache.Cache[decisionStats] // by the number of saves of all offers
}

// New returns the accuracy of the advice that the snapshots give.
func New(db *store.Store, snapshots *snapshot.Snapshots, now func() time.Time) *Accuracy {
	return &Accuracy{store: db, snapshots: snapshots, now: now, stats: cache.New[decisionStats](1)}
}

// Report is all that the firm knows of how good the advice is.
type Report struct {
	Replay    *backtest.Report // the last one; nil if there has been none
	Ran       time.Time
	Stale     bool // the history or the settings have changed since
	Finished  int  // the projects that are evidence now
	Decisions backtest.Decisions
}

// Report returns the last replay, and what leads have made of proposals up to now.
func (s *Accuracy) Report(ctx context.Context) (*Report, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	replay, err := s.store.LastReplay(ctx)
	if err != nil {
		return nil, err
	}
	stats, err := s.decisionStats(ctx)
	if err != nil {
		return nil, err
	}
	report := &Report{
		Ran: replay.Ran, Stale: replay.Version < records.Version,
		Finished: len(records.Evidence), Decisions: stats.decisions,
	}
	if replay.Report == nil {
		return report, nil
	}
	return report, json.Unmarshal(replay.Report, &report.Replay)
}

// Replay replays the firm's history, and stores the report in place of the last.
func (s *Accuracy) Replay(ctx context.Context, progress func(done, total int)) (*backtest.Report, error) {
	records, err := s.snapshots.FreshRecords(ctx)
	if err != nil {
		return nil, err
	}
	report, err := parallel.Abandonable(ctx, func() (*backtest.Report, error) {
		return Backtest(ctx, records.Projects, records.Rules, progress)
	})
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(report)
	if err != nil {
		return nil, err
	}
	return report, s.store.SaveReplay(ctx, store.Replay{Ran: s.now(), Version: records.Version, Report: text})
}

// Backtest replays any history, and stores nothing.
func Backtest(
	ctx context.Context, projects []history.Project, rules curation.Rules, progress func(done, total int),
) (*backtest.Report, error) {
	return backtest.Run(ctx, projects, backtest.Options{
		Rules: rules, Progress: progress,
		Analyzer: func(past []history.Project) service.Analyzer {
			return search.NewAnalyzer(past, rules.Services)
		},
	})
}

// decisionStats is what leads have done in their offers. It is kept until an offer is saved,
// because it takes reading them all.
type decisionStats struct {
	decisions backtest.Decisions
	judging   []*offer.Offer // those that judge a past project similar or not, oldest first
}

func (s *Accuracy) decisionStats(ctx context.Context) (decisionStats, error) {
	saves, err := s.store.OfferSaves(ctx)
	if err != nil {
		return decisionStats{}, err
	}
	return s.stats.Get(ctx, strconv.FormatInt(saves, 10), func() (decisionStats, error) {
		offers, err := s.store.Offers(ctx)
		if err != nil {
			return decisionStats{}, err
		}
		stats := decisionStats{decisions: backtest.CountDecisions(offers)}
		for _, o := range offers {
			if o.JudgesSimilarity() {
				stats.judging = append(stats.judging, o)
			}
		}
		return stats, nil
	})
}

package snapshot

import (
	"context"
	"fmt"
	"time"

	"precedent/internal/briefing"
	"precedent/internal/cache"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/search"
)

const (
	// taughtBy is how many of the last revisions' briefings are learned from.
	taughtBy = 300
	// cachedReadings is for how many briefings the reading is kept. An offer's page shows it with every edit.
	cachedReadings = 64
)

// Briefings reads briefings by one snapshot and the offers that had been sent by then. It never changes.
type Briefings struct {
	reader   *briefing.Reader
	readings *cache.Cache[*briefing.Reading]
}

// Read returns what is made of a briefing on a day. It is shared, and must not be changed.
func (b *Briefings) Read(text string, today history.Date) *briefing.Reading {
	return b.readings.Memo(fmt.Sprint(today, " ", text), func(string) *briefing.Reading {
		return b.reader.Read(text, today)
	})
}

// Briefings returns the newest reader of briefings. Only the first call waits for learning.
func (s *Snapshots) Briefings(ctx context.Context) (*Briefings, error) {
	return s.briefings.atLeast(ctx, 0)
}

// FreshBriefings returns a reader that knows the newest snapshot, and every offer sent before the call.
func (s *Snapshots) FreshBriefings(ctx context.Context) (*Briefings, error) {
	_, version, err := s.briefingsVersion(ctx)
	if err != nil {
		return nil, err
	}
	return s.briefings.atLeast(ctx, version)
}

// briefingsVersion is the sum of two counters that only rise.
func (s *Snapshots) briefingsVersion(ctx context.Context) (*Snapshot, int64, error) {
	learned, err := s.Current(ctx)
	if err != nil {
		return nil, 0, err
	}
	sent, err := s.store.LastRevision(ctx)
	return learned, learned.Version + sent, err
}

func (s *Snapshots) learnBriefings(ctx context.Context) (*Briefings, int64, error) {
	learned, version, err := s.briefingsVersion(ctx)
	if err != nil {
		return nil, 0, err
	}
	sent, err := s.store.SentOffers(ctx, taughtBy)
	if err != nil {
		return nil, 0, fmt.Errorf("read the past briefings: %w", err)
	}
	reader := briefing.NewReader(learned.Catalogue(), examplesOf(sent), search.NewAnalyzer(nil, nil))
	return &Briefings{reader, cache.New[*briefing.Reading](cachedReadings)}, version, nil
}

func examplesOf(sent []*offer.Offer) (examples []briefing.Example) {
	for _, o := range sent {
		example := briefing.Example{Briefing: o.Briefing, Date: o.Date}
		for _, job := range o.Jobs {
			if job.Kind != offer.Section {
				example.Jobs = append(example.Jobs, briefing.KeptJob{Title: job.Title, Sentence: job.Drafted.Sentence})
			}
		}
		if o.Briefing != "" {
			examples = append(examples, example)
		}
	}
	return examples
}

// followBriefings keeps the reader of briefings up to date until the context ends. Whoever asks for it is told of a
// failure, so none is logged here.
func (s *Snapshots) followBriefings(ctx context.Context) {
	for pause := pollEvery; ; {
		if _, err := s.FreshBriefings(ctx); err != nil {
			pause = min(2*pause, time.Minute)
		} else {
			pause = pollEvery
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

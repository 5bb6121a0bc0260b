// Package snapshot keeps immutable copies of the history, and of what is learned from it, up to date.
package snapshot

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"reflect"
	"runtime/debug"
	"time"

	"precedent/internal/app/background"
	"precedent/internal/parallel"
	"precedent/internal/recommend"
	"precedent/internal/search"
	"precedent/internal/store"
)

// pollEvery is how soon a server notices what another process has imported.
const pollEvery = 500 * time.Millisecond

// indexGrace is how long after a change a search waits for the index, before it is answered from the old one.
const indexGrace = 500 * time.Millisecond

// Snapshots keeps what has been learned from history up to date. The records come first.
// The snapshot and the search index are built from them, and neither waits for the other.
type Snapshots struct {
	store    *store.Store
	indexDir string
	log      *slog.Logger

	records   stage[Records]
	snapshots stage[Snapshot]
	indexes   stage[search.Index]
	briefings stage[Briefings]
	index     *search.Index // for the build under way; others take it from indexes
}

// New returns snapshots of a database. They are built in the group, and only once something asks for one.
func New(db *store.Store, indexDir string, group *background.Group, log *slog.Logger) *Snapshots {
	s := &Snapshots{store: db, indexDir: indexDir, log: log}
	s.records = stage[Records]{group: group, build: s.readRecords}
	s.snapshots = stage[Snapshot]{group: group, build: s.learn}
	s.indexes = stage[search.Index]{group: group, build: s.updateIndex}
	s.briefings = stage[Briefings]{group: group, build: s.learnBriefings}
	return s
}

// Records returns the newest records, without waiting for a model to be learned from them.
func (s *Snapshots) Records(ctx context.Context) (*Records, error) {
	return s.records.atLeast(ctx, 0)
}

// Current returns the newest snapshot. Only the first call waits for learning.
func (s *Snapshots) Current(ctx context.Context) (*Snapshot, error) {
	return s.snapshots.atLeast(ctx, 0)
}

// Naming returns the records from which an offer takes its services and customers' names. They are the snapshot's,
// unless the firm has edited either since: a model takes a while to follow, and a job added or an offer sent meanwhile
// would keep the old values for good. An import alone never makes an offer wait for a new catalogue.
func (s *Snapshots) Naming(learned *Snapshot) *Records {
	newest, _ := s.records.newest()
	if newest == learned.Records || reflect.DeepEqual(newest.Rules.Services, learned.Rules.Services) &&
		reflect.DeepEqual(newest.Rules.Customers, learned.Rules.Customers) {
		return learned.Records
	}
	return newest
}

// Refresh returns once the snapshot reflects every change stored before the call.
func (s *Snapshots) Refresh(ctx context.Context) error {
	if !s.records.used() && !s.snapshots.used() {
		return nil // whoever asks first will read the changes
	}
	records, err := s.FreshRecords(ctx)
	if err == nil && s.snapshots.used() {
		_, err = s.snapshots.atLeast(ctx, records.Version)
	}
	return err
}

// RefreshRecords returns once the records reflect every change stored before the call. The snapshot follows soon.
func (s *Snapshots) RefreshRecords(ctx context.Context) error {
	records, err := s.FreshRecords(ctx)
	if err == nil {
		s.snapshots.start(records.Version)
	}
	return err
}

// FreshRecords returns records that reflect every change stored before the call.
func (s *Snapshots) FreshRecords(ctx context.Context) (*Records, error) {
	version, err := s.store.HistoryVersion(ctx)
	if err != nil {
		return nil, err
	}
	return s.records.atLeast(ctx, version)
}

// LearnBy learns a snapshot that proposes hours by a method, or by the firm's own if that is "".
// It leaves the current snapshot alone, and does not wait for it.
func (s *Snapshots) LearnBy(ctx context.Context, method recommend.Method) (*Snapshot, error) {
	records, err := s.FreshRecords(ctx)
	if err != nil {
		return nil, err
	}
	began := time.Now()
	settings, err := EstimateSettings.Load(ctx, s.store)
	if err != nil {
		return nil, err
	}
	settings.Method = cmp.Or(method, settings.Method)
	snapshot, err := fit(ctx, records, settings)
	if err != nil {
		return nil, fmt.Errorf("learn from the history: %w", err)
	}
	s.log.Debug("learned from the history", "projects", len(records.Evidence), "took", time.Since(began))
	return snapshot, nil
}

func (s *Snapshots) learn(ctx context.Context) (*Snapshot, int64, error) {
	snapshot, err := s.LearnBy(ctx, "")
	if err != nil {
		return nil, 0, err
	}
	return snapshot, snapshot.Version, nil
}

// Index returns the search index, or nil if there is none yet, and whether it is as new as the records.
// It never waits long, and fails for as long as the index cannot be built.
func (s *Snapshots) Index(ctx context.Context, records *Records) (index *search.Index, current bool, err error) {
	grace, cancel := context.WithDeadline(ctx, records.read.Add(indexGrace))
	defer cancel()
	if _, err := s.indexes.atLeast(grace, records.Version); err != nil && grace.Err() == nil {
		return nil, false, err
	}
	if err := s.indexes.failure(); err != nil {
		return nil, false, err
	}
	index, version := s.indexes.newest()
	return index, index != nil && version >= records.Version, nil
}

// RefreshIndex returns once the search index reflects every change stored before the call.
func (s *Snapshots) RefreshIndex(ctx context.Context) error {
	records, err := s.FreshRecords(ctx)
	if err == nil {
		_, err = s.indexes.atLeast(ctx, records.Version)
	}
	return err
}

func (s *Snapshots) updateIndex(ctx context.Context) (*search.Index, int64, error) {
	records, err := s.Records(ctx)
	if err != nil {
		return nil, 0, err
	}
	if s.index == nil {
		s.index = search.NewIndex(s.indexDir)
	}
	return s.index, records.Version, s.index.Update(ctx, records.Listing, records.Catalogue().List())
}

// Watch follows the database, whichever process changes it.
func (s *Snapshots) Watch(ctx context.Context) {
	parallel.Do(func() { follow(ctx, s, &s.snapshots) }, func() {
		// After a start, recommendations get the processor first. If they fail, the other follower logs it.
		_, _ = s.Current(ctx)
		follow(ctx, s, &s.indexes)
	}, func() { s.followBriefings(ctx) })
}

// follow keeps a stage as new as the records until the context ends.
// After a failure it tries again, ever more slowly.
func follow[T any](ctx context.Context, s *Snapshots, follower *stage[T]) {
	for pause, tidied := pollEvery, int64(-1); ; {
		records, err := s.FreshRecords(ctx)
		if err == nil {
			_, err = follower.atLeast(ctx, records.Version)
		}
		switch {
		case err == nil && records.Version != tidied:
			// A build needs several times the memory of its result, and an idle server would keep that for minutes.
			debug.FreeOSMemory()
			pause, tidied = pollEvery, records.Version
		case err == nil:
			pause = pollEvery
		case ctx.Err() == nil:
			s.log.Error("cannot keep up with the history", "error", err)
			pause = min(2*pause, time.Minute)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// Close closes the search index. Close the group first.
func (s *Snapshots) Close() error {
	if s.index == nil {
		return nil
	}
	if err := s.index.Close(); err != nil {
		return fmt.Errorf("close the search index, which the next start builds again: %w", err)
	}
	return nil
}

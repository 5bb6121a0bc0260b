package app

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	"precedent/internal/recommend"
	"precedent/internal/search"
	"precedent/internal/store"
)

// pollEvery is how soon a server notices what another process has imported.
const pollEvery = 500 * time.Millisecond

// Knowledge keeps what has been learned from history up to date. The records come first.
// The snapshot and the search index are built from them, and neither waits for the other.
type Knowledge struct {
	*core
	records   stage[Records]
	snapshots stage[Snapshot]
	indexes   stage[search.Index]
	index     *search.Index // for the build under way; others take it from indexes
}

// Records returns the newest records, without waiting for a model to be learned from them.
func (k *Knowledge) Records(ctx context.Context) (*Records, error) {
	return k.records.atLeast(ctx, k.core, 0, k.readRecords)
}

// Snapshot returns the newest snapshot. Only the first call waits for learning.
func (k *Knowledge) Snapshot(ctx context.Context) (*Snapshot, error) {
	return k.snapshots.atLeast(ctx, k.core, 0, k.learn)
}

// Refresh returns once the snapshot reflects every change stored before the call.
func (k *Knowledge) Refresh(ctx context.Context) error {
	if !k.records.used() && !k.snapshots.used() {
		return nil // whoever asks first will read the changes
	}
	records, err := k.freshRecords(ctx)
	if err == nil && k.snapshots.used() {
		_, err = k.snapshots.atLeast(ctx, k.core, records.Version, k.learn)
	}
	return err
}

// freshRecords returns records that reflect every change stored before the call.
func (k *Knowledge) freshRecords(ctx context.Context) (*Records, error) {
	version, err := k.store.HistoryVersion(ctx)
	if err != nil {
		return nil, err
	}
	return k.records.atLeast(ctx, k.core, version, k.readRecords)
}

func (k *Knowledge) learn(ctx context.Context) (*Snapshot, int64, error) {
	records, err := k.freshRecords(ctx)
	if err != nil {
		return nil, 0, err
	}
	began := time.Now()
	snapshot := &Snapshot{Records: records, Analyzer: search.NewAnalyzer(records.Evidence, records.Rules.Synonyms)}
	if snapshot.Settings, err = estimateSetting.Load(ctx, k.store); err != nil {
		return nil, 0, err
	}
	if snapshot.Model, err = recommend.Fit(ctx, records.Evidence, snapshot.Analyzer, snapshot.Settings); err != nil {
		return nil, 0, fmt.Errorf("learn from the history: %w", err)
	}
	k.log.Debug("learned from the history", "projects", len(records.Evidence), "took", time.Since(began))
	return snapshot, records.Version, nil
}

func (k *Knowledge) updateIndex(ctx context.Context) (*search.Index, int64, error) {
	records, err := k.Records(ctx)
	if err != nil {
		return nil, 0, err
	}
	if k.index == nil {
		k.index = search.NewIndex(filepath.Join(k.dir, store.IndexFolder), k.log)
	}
	return k.index, records.Version, k.index.Update(ctx, records.Listing)
}

// watch follows the database, whichever process changes it.
func (k *Knowledge) watch(ctx context.Context) {
	var followers sync.WaitGroup
	followers.Go(func() { follow(ctx, k, &k.snapshots, k.learn) })
	// After a start, recommendations get the processor first. If they fail, the line above logs it.
	_, _ = k.Snapshot(ctx)
	follow(ctx, k, &k.indexes, k.updateIndex)
	followers.Wait()
}

// follow keeps a stage as new as the records until the context ends. After a failure it tries again, ever more slowly.
func follow[T any](ctx context.Context, k *Knowledge, s *stage[T], build builder[T]) {
	for pause, tidied := pollEvery, int64(-1); ; {
		records, err := k.freshRecords(ctx)
		if err == nil {
			_, err = s.atLeast(ctx, k.core, records.Version, build)
		}
		switch {
		case err == nil && records.Version != tidied:
			// A build needs several times the memory of its result, and an idle server would keep that for minutes.
			debug.FreeOSMemory()
			pause, tidied = pollEvery, records.Version
		case err == nil:
			pause = pollEvery
		case ctx.Err() == nil:
			k.log.Error("cannot keep up with the history", "error", err)
			pause = min(2*pause, time.Minute)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (k *Knowledge) close() error {
	if k.index == nil {
		return nil
	}
	if err := k.index.Close(); err != nil {
		return fmt.Errorf("close the search index, which the next start builds again: %w", err)
	}
	return nil
}

// Package history searches past work and keeps it sound. Import it as apphistory, beside the domain's history.
package history

import (
	"context"
	"errors"
	"time"
	"unicode/utf8"

	"precedent/internal/app/ledger"
	"precedent/internal/app/snapshot"
	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/search"
	"precedent/internal/store"
)

// History searches past work and keeps it sound.
type History struct {
	store     *store.Store
	ledger    *ledger.Ledger
	snapshots *snapshot.Snapshots
	now       func() time.Time
}

// New returns the history in a database, as its snapshots show it.
func New(db *store.Store, snapshots *snapshot.Snapshots, now func() time.Time) *History {
	return &History{store: db, ledger: ledger.New(db, now), snapshots: snapshots, now: now}
}

// Found is the answer to a search.
type Found struct {
	*search.Results
	Records  *snapshot.Records
	Indexing bool // the newest projects may be missing; asking again soon will find them
}

// Search finds past projects. It never waits long for the index.
func (s *History) Search(ctx context.Context, query search.Query) (*Found, error) {
	if utf8.RuneCountInString(query.Text+query.Customer+query.Lead) > curation.MaxText {
		return nil, fault.New(fault.Invalid, "That is too long to search for. The limit is %d characters.",
			curation.MaxText)
	}
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	if !query.HasWords() {
		return &Found{Results: records.Listing.List(query), Records: records}, nil
	}
	index, current, err := s.snapshots.Index(ctx, records)
	if err != nil {
		return nil, err
	}
	found := &Found{Results: &search.Results{}, Records: records, Indexing: !current}
	if index == nil {
		return found, nil
	}
	results, err := index.Search(ctx, query)
	if errors.Is(err, search.ErrNotReady) {
		return found, nil
	}
	found.Results = results
	return found, err
}

// Events returns up to limit changes to the history after skipping some, newest first, and how many there are.
func (s *History) Events(ctx context.Context, skip, limit int) ([]history.Event, int, error) {
	return s.store.HistoryEvents(ctx, skip, limit)
}

package search

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"precedent/internal/fault"
	"precedent/internal/service"

	"github.com/blevesearch/bleve/v2"
)

// batchSize keeps indexing to a few dozen megabytes.
const batchSize = 2000

// ErrNotReady is returned by a search before the first Update has ended.
var ErrNotReady = errors.New("the search index is being built")

var errUnwritable = fault.New(fault.Unavailable,
	"Search is not available, because its index cannot be written. Make sure that the folder “index” in the "+
		"data folder is writable and that the disk has room. Offers and proposals still work.")

// Index finds projects by their words. It holds nothing that cannot be made again from the
// projects. Search is safe for concurrent use; Update and Close are for one goroutine.
type Index struct {
	folder string
	bleve  bleve.Index

	mu   sync.RWMutex
	view *view
}

// NewIndex returns an index that is kept in a folder of its own. Nothing is read or written before the first Update.
func NewIndex(folder string) *Index { return &Index{folder: folder} }

// Update indexes the projects that are new or changed, and forgets those that are gone. Until it ends,
// searches are answered from the listing before. If it fails, the next Update begins afresh.
// The wordings of each service find each other.
func (x *Index) Update(ctx context.Context, listing *Listing, services []*service.Service) error {
	err := x.update(ctx, listing, services)
	if err == nil || ctx.Err() != nil {
		return err
	}
	// What was written may be incomplete, so it gets no seal.
	return fmt.Errorf("%w Cause: %w", errUnwritable, errors.Join(err, x.release()))
}

func (x *Index) update(ctx context.Context, listing *Listing, services []*service.Service) error {
	if err := x.open(); err != nil {
		return fmt.Errorf("open the search index: %w", err)
	}
	wanted, contentOf := make(map[string]int32, listing.Len()), listing.contents()
	for place, project := range listing.newest {
		wanted[contentOf(project).documentID(project.ID)] = int32(place)
	}
	next, err := newView(x.bleve, listing, wanted)
	if err == nil && (len(next.stale) > 0 || next.indexed < len(wanted)) {
		if err = errors.Join(x.reconcile(ctx, next), next.close()); err == nil {
			next, err = newView(x.bleve, listing, wanted)
		}
	}
	if err != nil {
		return fmt.Errorf("update the search index: %w", err)
	}
	if next.lexicon, err = newLexicon(next.reader, services); err != nil {
		return errors.Join(err, next.close())
	}
	return x.show(next)
}

func (x *Index) open() error {
	if x.bleve != nil {
		return nil
	}
	opened, err := openFolder(x.folder)
	if err == nil { // beside an error, Bleve returns an interface that holds a nil pointer
		x.bleve = opened
	}
	return err
}

// reconcile deletes a view's stale documents, and adds those that it lacks.
func (x *Index) reconcile(ctx context.Context, old *view) error {
	batch, contentOf := x.bleve.NewBatch(), old.listing.contents()
	for _, id := range old.stale {
		batch.Delete(id)
	}
	for _, project := range old.lacking() {
		text := contentOf(project)
		if err := batch.IndexAdvanced(text.document(text.documentID(project.ID))); err != nil {
			return err
		}
		if batch.Size() >= batchSize {
			if err := errors.Join(x.bleve.Batch(batch), ctx.Err()); err != nil {
				return err
			}
			batch = x.bleve.NewBatch()
		}
	}
	return x.bleve.Batch(batch)
}

// show answers searches from another view, or from none.
func (x *Index) show(next *view) error {
	x.mu.Lock()
	old := x.view
	x.view = next
	x.mu.Unlock()
	if old == nil {
		return nil
	}
	return old.close()
}

// Search returns the projects that pass a query's filters and match each of its words: as it is,
// by its stem, as the beginning of a word, as a compound or part of one, by a synonym or, failing those, as a typo.
func (x *Index) Search(ctx context.Context, query Query) (*Results, error) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if x.view == nil {
		return nil, ErrNotReady
	}
	m := &matcher{view: x.view, ctx: ctx, passing: x.view.listing.passing(query), matched: map[string]bool{}}
	results := x.view.listing.page(query, m.match(query.Text))
	results.matched, results.Partial, results.Guessed, results.Widened = m.matched, m.partial, m.guessed, m.widened
	return results, m.err
}

// Close releases the index. One that was not closed is built anew.
func (x *Index) Close() error {
	if x.bleve == nil {
		return nil
	}
	if err := x.release(); err != nil {
		return err
	}
	return seal(x.folder)
}

func (x *Index) release() error {
	if x.bleve == nil {
		return nil
	}
	err := errors.Join(x.show(nil), x.bleve.Close())
	x.bleve = nil
	return err
}

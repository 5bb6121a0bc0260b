package connections

import (
	"context"
	"encoding/json"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/store"
	"precedent/internal/tracker"
	"precedent/internal/words"
)

// A pass ends with a failure after so many records or pages, in case a tracker's lists never do.
const mostRecords, mostPages = 5_000_000, 100_000

// reading is a connection's pass, with what it has read so far and what it is set against.
type reading struct {
	*Connections
	*Connection
	came records
	copy *trackerCopy
	// hidden says that the tracker has admitted to having a record that did not come.
	hidden bool
}

// open returns the reading that is stored for a connection.
func (cs *Connections) open(ctx context.Context, c *Connection) (*reading, error) {
	r := &reading{Connections: cs, Connection: c, came: newRecords()}
	parts, err := cs.store.ConnectionCopy(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	if r.copy, err = decodeCopy(parts); err != nil {
		return nil, err
	}
	if c.NewRights {
		r.copy.kept = newIDs() // what the old token could not see, the new one may show to be deleted
	}
	pages, err := cs.store.ConnectionPages(ctx, c.ID)
	for i := 0; i < len(pages) && err == nil; i++ {
		var page tracker.Records
		err = json.Unmarshal(pages[i], &page)
		r.came.add(&page)
	}
	return r, err
}

// read goes on from the pass's cursor until it is complete.
func (r *reading) read(ctx context.Context, progress func(done, total int)) (err error) {
	client := tracker.NewClient(r.Tool, r.Access, r.limits)
	defer client.Close()
	if r.Pass.Owner, err = client.Identify(ctx); err != nil {
		return err
	}
	for pages := 0; !r.Pass.Cursor.Done || r.readsAgain(); pages++ {
		if pages == mostPages || r.Pass.Records > mostRecords {
			return fault.New(fault.Invalid, "%s has sent more than %s records or %s pages, which is the limit.",
				r.Tool.Title, words.Number(mostRecords), words.Number(mostPages))
		}
		page, next, err := client.Read(ctx, r.Pass.Cursor)
		if err != nil {
			return err
		}
		if err := r.keepPage(ctx, page, next); err != nil {
			return err
		}
		if expected := len(r.copy.entries); progress != nil && next.Since.IsZero() {
			progress(min(len(r.came.entries), expected), expected)
		}
	}
	if missing := r.missing(); len(missing.Tasks)+len(missing.Entries) <= mostDeletedForAdmin { // more wait anyway
		r.hidden, err = client.Hides(ctx, missing.Tasks, missing.Entries)
	}
	return err
}

// keepPage stores a page with the cursor after it, so that a pass loses nothing when it is cut short.
func (r *reading) keepPage(ctx context.Context, page tracker.Records, next tracker.Cursor) error {
	before := *r.Pass
	r.Pass.Cursor, r.Pass.Records = next, r.Pass.Records+page.Len()
	if next.Done && next.Since.IsZero() {
		r.Pass.Rounds++
	}
	if err := r.store.SavePass(ctx, r.row(), store.Pass{Page: encode(page)}); err != nil {
		*r.Pass = before
		return err
	}
	r.came.add(&page)
	return nil
}

// readsAgain sets the cursor to read everything, unless each missing record has been missed twice, and once in a
// reading of everything. An entry may have got an earlier day, or slipped between two pages when another was deleted.
func (r *reading) readsAgain() bool {
	missing := r.missing().len()
	switch pass := r.Pass; {
	case missing == 0, pass.Rounds > 1:
		return false
	case pass.Rounds == 1 && !pass.Since.IsZero() && r.copy.missing(r.came, pass.Since, r.Tool).len() == missing:
		return false
	}
	r.Pass.Cursor = tracker.Cursor{}
	return true
}

// missing returns the records that the pass has looked for and not found.
func (r *reading) missing() ids {
	var since history.Date
	if r.Pass.Rounds == 0 {
		since = r.Pass.Since
	}
	return r.copy.missing(r.came, since, r.Tool)
}

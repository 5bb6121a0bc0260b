// Package ledger stores changes to the history, each signed by whoever made it. The areas that change it share this.
package ledger

import (
	"cmp"
	"context"
	"time"

	"precedent/internal/auth"
	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/reconcile"
	"precedent/internal/source"
	"precedent/internal/store"
)

// Ledger changes the history in a database.
type Ledger struct {
	store *store.Store
	now   func() time.Time
}

// New returns the ledger of a database.
func New(db *store.Store, now func() time.Time) *Ledger { return &Ledger{store: db, now: now} }

// Plan works out a change. With no outcome, nothing is stored.
type Plan func(reconcile.History) (*reconcile.Outcome, error)

// Preview gives work the history as it stands, and stores nothing.
func (l *Ledger) Preview(ctx context.Context, work func(reconcile.History) error) error {
	return l.store.ReadHistory(ctx, func(r source.Reader, rules curation.Rules) error {
		return work(reconcile.History{Reader: r, Rules: rules})
	})
}

// Change stores a plan's outcome, and logs it as an event.
func (l *Ledger) Change(ctx context.Context, event history.Event, plan Plan) error {
	return l.store.ChangeHistory(ctx, l.Logged(ctx, event, plan))
}

// Logged returns a plan for the store, whose change is logged as an event with the hours that it moves.
func (l *Ledger) Logged(ctx context.Context, event history.Event, plan Plan) store.Plan {
	return func(r source.Reader, rules curation.Rules) (*source.Change, error) {
		outcome, err := plan(reconcile.History{Reader: r, Rules: rules})
		if err != nil || outcome == nil {
			return nil, err
		}
		change, before, after := outcome.Change, outcome.Before, outcome.After
		event.Estimated, event.Actual = after.Estimated-before.Estimated, after.Actual-before.Actual
		if change.Import != nil {
			event.Import = int64(change.Import.ID)
		}
		change.Event = l.Signed(ctx, event)
		return change, nil
	}
}

// Signed returns an event as the doing of the context's actor, now.
func (l *Ledger) Signed(ctx context.Context, event history.Event) history.Event {
	event.Person, event.At = cmp.Or(auth.ActorFrom(ctx).Name, "Precedent"), l.now()
	return event
}

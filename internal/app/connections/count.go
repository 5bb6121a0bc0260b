package connections

import (
	"context"
	"errors"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
	"precedent/internal/source"
	"precedent/internal/store"
)

// conclude lets a complete pass count, or else wait for an admin.
func (r *reading) conclude(ctx context.Context) (*reconcile.Imported, error) {
	missing, owner := r.missing(), r.Pass.Owner
	switch {
	case !r.Counts():
		return nil, r.wait(ctx, FirstLoad)
	case r.NewAddress:
		return nil, r.wait(ctx, NewAddress)
	case r.hidden, r.copy.mayBeHidden(missing, r.came, owner, r.NewRights || r.Came.Owner.Admin && !owner.Admin):
		return nil, r.wait(ctx, Losses)
	}
	r.copy.merge(r.came, missing, true)
	imported, err := r.count(ctx, nil)
	if _, asks := errors.AsType[*reconcile.Unanswered](err); asks {
		return nil, r.wait(ctx, Questions)
	}
	return imported, err
}

// wait holds the pass back. The server reads again after a day, in case what was missing has come back.
func (r *reading) wait(ctx context.Context, reason Reason) error {
	r.Pass.Waits, r.Due = reason, r.now().Add(readAll)
	return r.store.SavePass(ctx, r.row(), store.Pass{})
}

// count stores the merged copy and what it does to the history. It returns nil if that is nothing.
func (r *reading) count(ctx context.Context, finish []string) (imported *reconcile.Imported, _ error) {
	counted, changed := *r.Connection, r.copy.changedParts()
	counted.Status = r.countedStatus()
	plan := func(stored reconcile.History) (*reconcile.Outcome, error) {
		if len(changed) == 0 && r.Pass.Rounds == 0 { // a reading of everything also mends what a file has changed
			return nil, nil
		}
		planned, err := r.plan(ctx, stored, finish)
		if err != nil || planned.Repeated {
			return nil, err
		}
		imported, counted.source, counted.imported = planned, planned.Fed.Source, planned.Change.Import.ID
		if len(planned.Fed.Homes) > len(r.copy.homes) {
			r.copy.homes = planned.Fed.Homes
			changed = r.copy.changedParts()
		}
		return planned.Outcome, planned.Err([]importer.Batch{{Name: r.Name}})
	}
	event := history.Event{Action: history.Synced, Subject: r.Name}
	err := r.store.CountPass(ctx, r.ledger.Logged(ctx, event, plan), func() (*store.Connection, store.Pass) {
		return counted.row(), store.Pass{Ends: true, Copy: changed}
	})
	if err != nil {
		return nil, err
	}
	*r.Connection = counted
	return imported, nil
}

// countedStatus returns the status after the pass has counted.
func (r *reading) countedStatus() Status {
	status := Status{
		Tried: r.Tried, Worked: r.Pass.Begun, ReadAll: r.Pass.Begun, Due: r.Tried.Add(readEvery),
		Came: r.copy.describe(r.came, r.Pass.Owner),
	}
	if r.Pass.Rounds == 0 {
		status.ReadAll, status.Came.Withheld = r.ReadAll, r.Came.Withheld
	}
	return status
}

// plan sets the merged copy against the history, as an import that continues the connection's earlier ones.
func (r *reading) plan(ctx context.Context, stored reconcile.History, finish []string) (*reconcile.Imported, error) {
	all, err := r.List(ctx)
	if err != nil {
		return nil, err
	}
	batch, projects := r.copy.batch(r.Connection)
	feed := &reconcile.Feed{Source: r.source, Projects: projects, Homes: r.copy.homes}
	for _, other := range all {
		if other.ID != r.ID {
			feed.Taken = append(feed.Taken, other.source)
		} else if other.imported != r.imported {
			return nil, fault.New(fault.Conflict, "The import from %s was undone while it was being read.", r.Name)
		}
	}
	if batch.Answers, err = answersOf(r.Answers); err != nil {
		return nil, err
	}
	signed := r.ledger.Signed(ctx, history.Event{})
	return reconcile.Import(ctx, stored, reconcile.Request{
		Batches: []importer.Batch{batch}, Finish: finish, Feed: feed,
		Record: source.Import{ID: r.imported, Name: r.Name + " (connection)", Person: signed.Person, Made: signed.At},
	})
}

func answersOf(given []Answer) (importer.Answers, error) {
	var options importer.Options
	for _, answer := range given {
		if err := options.Set(answer.Option, answer.Value); err != nil {
			return importer.Answers{}, err
		}
	}
	return options.Answers, nil
}

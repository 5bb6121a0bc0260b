package history

import (
	"context"
	"errors"
	"slices"

	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/reconcile"
	"precedent/internal/store"
	"precedent/internal/words"
)

// changeCustomers edits the merges of the event's subject, and joins or parts the projects that have these customers.
func (s *History) changeCustomers(ctx context.Context, event history.Event, edit func(*curation.Merges) error) error {
	var affected []string
	editRules := func(rules *curation.Rules) error {
		before := rules.Customers.Spellings(event.Subject)
		err := edit(&rules.Customers)
		affected = slices.Concat(before, rules.Customers.Spellings(event.Subject))
		return err
	}
	err := s.store.ChangeNames(ctx, editRules,
		s.ledger.Logged(ctx, event, func(stored reconcile.History) (*reconcile.Outcome, error) {
			return reconcile.FollowCustomers(ctx, stored, affected)
		}))
	if err != nil {
		return err
	}
	return s.snapshots.RefreshRecords(ctx)
}

// MergeCustomers lets one name stand for another spelling of a customer. Their projects of one name become one.
func (s *History) MergeCustomers(ctx context.Context, merge curation.Merge) error {
	// A mistyped name would seem to work and do nothing.
	_, err := s.store.Customer(ctx, merge.Spelling)
	if errors.Is(err, store.ErrNoCustomer) && history.Tidy(merge.Spelling) != "" {
		return fault.New(fault.Invalid, "There is no customer %s.", words.Quoted(merge.Spelling))
	}
	event := history.Event{
		Action: history.CustomersMerged, Subject: history.Tidy(merge.Spelling), Object: history.Tidy(merge.Name),
	}
	return s.changeCustomers(ctx, event, func(merges *curation.Merges) error { return merges.Add(merge) })
}

// SeparateCustomer undoes one merge of customers.
func (s *History) SeparateCustomer(ctx context.Context, spelling string) error {
	event := history.Event{Action: history.CustomerSeparated, Subject: history.Tidy(spelling)}
	return s.changeCustomers(ctx, event, func(merges *curation.Merges) error {
		if merges.Name(spelling) == spelling {
			return fault.New(fault.Conflict, "That name is no longer merged with another.")
		}
		merges.Remove(spelling)
		return nil
	})
}

// KeepApart stops a merge from being suggested.
func (s *History) KeepApart(ctx context.Context, merge curation.Merge) error {
	event := history.Event{
		Action: history.KeptApart, Subject: history.Tidy(merge.Spelling), Object: history.Tidy(merge.Name),
	}
	return s.changeRules(ctx, event, func(rules *curation.Rules) error { return rules.KeepApart(merge) })
}

package offers

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/app/snapshot"
	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/reconcile"
	"precedent/internal/source"
	"precedent/internal/words"
)

// Actuals is a won or closed offer, with what its link and its closing mean for the history.
type Actuals struct {
	*offer.Offer
	// Linked is the linked project as the history has it now. It is nil if there is none.
	Linked *history.Project
	// Unmatched is its jobs with hours that nobody has placed yet.
	Unmatched []history.Job
	// OtherCustomer says that its customer does not look like the offer's.
	OtherCustomer bool
	// Counted is a closed offer as the history has it now, which follows its tracker.
	Counted *history.Project
	// Addenda are all of its change requests, in any status.
	Addenda []offer.Summary
	// Closing is what closing the offer now would do. It is nil unless it can be closed.
	Closing *Closing
}

// Closing is what closing an offer does to the history's actual hours.
type Closing struct {
	Counted       float64         // under the offer
	SameWork      []source.Report // other sources' projects that become one with it
	Rest          *history.Project
	Likely        []*history.Project // that may be its work too, but count beside it
	InDoubt       bool               // the lead must say whether one of those is, before it can be closed
	Before, After float64            // of the whole history
	LastDay       history.Date       // unless the lead gives another
	// TakenBy is a closed offer that has all of the linked project, so that this one cannot be closed.
	TakenBy *history.Project
}

// Actuals works out what an offer's page of actual hours says about the history.
func (s *Offers) Actuals(ctx context.Context, o *offer.Offer) (*Actuals, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	actuals := &Actuals{Offer: o, Linked: records.Project(o.Outcome.Link.Project)}
	if actuals.Addenda, err = s.store.Addenda(ctx, o.ID); err != nil {
		return nil, err
	}
	if o.Status == offer.Closed {
		actuals.Counted = records.Project(o.Outcome.Project)
	}
	if o.Status == offer.Won && actuals.Linked != nil {
		name := records.Rules.Customers.Name
		actuals.Unmatched = o.Unmatched(actuals.Linked)
		actuals.OtherCustomer = !history.MayBeSameCustomer(name(o.Customer), name(actuals.Linked.Customer))
	}
	if len(actuals.Unmatched) == 0 {
		actuals.Closing, err = s.Closing(ctx, o, records)
	}
	return actuals, err
}

// Closing works out what closing an offer now would do, and stores nothing. It is nil if the offer cannot be closed.
func (s *Offers) Closing(ctx context.Context, o *offer.Offer, records *snapshot.Records) (*Closing, error) {
	lastDay, err := s.lastDay(ctx, o, records)
	if err != nil {
		return nil, err
	}
	trial := *o
	trial.Jobs, trial.Outcome.Unplanned = slices.Clone(o.Jobs), slices.Clone(o.Outcome.Unplanned)
	trial.Outcome.Added = slices.Clone(o.Outcome.Added)
	if refusal := trial.Close(lastDay); refusal != nil {
		return nil, nil //nolint:nilerr // an offer that cannot be closed has no closing to describe
	}
	var closed *reconcile.Closed
	err = s.ledger.Preview(ctx, func(stored reconcile.History) (err error) {
		closed, err = reconcile.Close(ctx, stored, &trial)
		return err
	})
	if err != nil {
		return nil, err
	}
	_, counted := closed.Project.Totals()
	closing := &Closing{
		Counted: counted.Value, SameWork: closed.SameWork, Rest: closed.Rest, InDoubt: closed.InDoubt(),
		Before: closed.Before.Actual, After: closed.After.Actual, LastDay: lastDay,
	}
	for _, id := range closed.Likely {
		if project := records.Project(id); project != nil {
			closing.Likely = append(closing.Likely, project)
		}
	}
	closing.TakenBy = records.Project(closed.TakenBy)
	return closing, nil
}

// Close makes a won offer history. It returns once recommendations use it.
func (s *Offers) Close(ctx context.Context, id offer.ID, seen string) (*offer.Offer, error) {
	return s.moveInHistory(ctx, id, history.OfferClosed, s.running(ctx, func(o *offer.Offer) (offer.Change, error) {
		records, err := s.snapshots.FreshRecords(ctx)
		if err != nil {
			return offer.Change{}, err
		}
		lastDay, err := s.lastDay(ctx, o, records)
		if err := cmp.Or(err, checkMatched(o, records)); err != nil {
			return offer.Change{}, err
		}
		if worked := o.ActualTotal(); seen != "" && seen != words.Typed(worked) {
			return offer.Change{}, fault.New(fault.Conflict,
				"The project was not closed, because its hours are %s now, and not %s.", words.Recorded(worked), seen)
		}
		summary := "Closed the project at " + words.Recorded(o.ActualTotal())
		return offer.Change{Action: offer.ActionClose, Summary: summary}, o.Close(lastDay)
	}), func(stored reconcile.History, o *offer.Offer) (*reconcile.Outcome, error) {
		closed, err := reconcile.Close(ctx, stored, o)
		if err != nil {
			return nil, err
		}
		if closed.TakenBy != 0 {
			return nil, fault.New(fault.Conflict,
				"Another closed offer has all hours of %s. Remove this offer's link, or reopen that one.",
				words.Quoted(o.Outcome.Link.Name))
		}
		if closed.InDoubt() {
			return nil, fault.New(fault.Conflict, "The project was not closed, because the history may have this work "+
				"already. Link the offer to that project, or say that it is other work.")
		}
		return closed.Outcome, nil
	})
}

// Reopen takes a closed offer out of history, so that its hours can be corrected.
func (s *Offers) Reopen(ctx context.Context, id offer.ID) (*offer.Offer, error) {
	return s.moveInHistory(ctx, id, history.OfferReopened, func(o *offer.Offer) (offer.Change, error) {
		if o.Status != offer.Closed {
			return offer.Change{}, nil
		}
		o.Status = offer.Won
		return offer.Change{Action: offer.ActionReopen, Summary: "Reopened the project"}, nil
	}, func(stored reconcile.History, o *offer.Offer) (*reconcile.Outcome, error) {
		return reconcile.Reopen(ctx, stored, o.Outcome.Project)
	})
}

// moveInHistory changes an offer and the history together.
func (s *Offers) moveInHistory(
	ctx context.Context, id offer.ID, action history.Action, mutate Mutation,
	plan func(reconcile.History, *offer.Offer) (*reconcile.Outcome, error),
) (*offer.Offer, error) {
	o, err := s.Update(ctx, id, mutate, func(ctx context.Context, o *offer.Offer, change offer.Change) error {
		logged := s.ledger.Logged(ctx, history.Event{Action: action, Subject: o.Title, Object: o.Outcome.Link.Name},
			func(stored reconcile.History) (*reconcile.Outcome, error) { return plan(stored, o) })
		return s.store.SaveOfferInHistory(ctx, o, change,
			func(r source.Reader, rules curation.Rules) (*source.Change, error) {
				planned, err := logged(r, rules)
				if err == nil {
					planned.Event.Project = cmp.Or(o.Outcome.Project, o.Outcome.Link.Project) // closing has only now given it
				}
				return planned, err
			})
	})
	if err != nil {
		return nil, err
	}
	if err := s.snapshots.Refresh(ctx); err != nil {
		return nil, err
	}
	return o, s.track(ctx, o)
}

package sales

import (
	"context"
	"errors"
	"fmt"

	"precedent/internal/app/offers"
	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/store"
	"precedent/internal/words"
)

// changeStatus runs a change of an offer's status, and logs it. Here and below, seen is as for Send.
func (s *Sales) changeStatus(ctx context.Context, id offer.ID, seen string, mutate offers.Mutation) error {
	_, err := s.offers.Update(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if _, err := s.sendingAsSeen(ctx, o, seen, "Nothing was changed"); err != nil {
			return offer.Change{}, err
		}
		return mutate(o)
	}, s.store.SaveOffer)
	return err
}

// Revise makes a sent offer a draft again. Its revisions stay as they are.
func (s *Sales) Revise(ctx context.Context, id offer.ID, seen string) error {
	return s.changeStatus(ctx, id, seen, func(o *offer.Offer) (offer.Change, error) {
		return offer.Change{Action: offer.ActionRevise, Summary: "Began a new revision"}, o.Revise()
	})
}

// Order is what a customer has ordered.
type Order struct {
	Revision int // 0 for the last one
	Options  []offer.JobID
}

// Win records an order.
func (s *Sales) Win(ctx context.Context, id offer.ID, seen string, order Order) error {
	return s.changeStatus(ctx, id, seen, func(o *offer.Offer) (offer.Change, error) {
		revision, err := s.sentRevision(ctx, id, order.Revision)
		if err != nil {
			return offer.Change{}, err
		}
		summary := fmt.Sprintf("Marked revision %d as won", revision.Number)
		if len(order.Options) > 0 {
			summary += ", with " + words.Count(len(order.Options), "option")
		}
		return offer.Change{Action: offer.ActionWin, Summary: summary}, o.Win(revision, order.Options)
	})
}

// Lose records that the customer declined.
func (s *Sales) Lose(ctx context.Context, id offer.ID, seen string) error {
	return s.changeStatus(ctx, id, seen, func(o *offer.Offer) (offer.Change, error) {
		last, err := s.sentRevision(ctx, id, 0)
		if err != nil {
			return offer.Change{}, err
		}
		return offer.Change{Action: offer.ActionLose, Summary: "Marked the offer as lost"}, o.Lose(last)
	})
}

// Revert takes back a mistaken Win, Lose or Revise.
func (s *Sales) Revert(ctx context.Context, id offer.ID, seen string) error {
	return s.changeStatus(ctx, id, seen, func(o *offer.Offer) (offer.Change, error) {
		if o.Status != offer.Draft {
			summary := "Took back that the offer was " + string(o.Status)
			return offer.Change{Action: offer.ActionRevert, Summary: summary}, o.TakeBackAnswer()
		}
		last, err := s.sentRevision(ctx, id, 0)
		if err != nil {
			return offer.Change{}, err
		}
		change := offer.Change{Action: offer.ActionRevert, Summary: "Went back to the revision that was sent"}
		return change, o.StayWith(last)
	})
}

func (s *Sales) sentRevision(ctx context.Context, id offer.ID, number int) (offer.SentRevision, error) {
	revision, err := s.store.SentRevision(ctx, id, number)
	if errors.Is(err, store.ErrNoRevision) {
		err = fault.New(fault.Conflict, "Nothing was changed, because no such revision has been sent.")
	}
	return revision, err
}

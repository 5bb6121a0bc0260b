package sales

import (
	"context"

	"precedent/internal/app/offers"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// changeStatus runs a change of an offer's status, and logs it.
func (s *Sales) changeStatus(ctx context.Context, id offer.ID, mutate offers.Mutation) error {
	_, err := s.offers.Update(ctx, id, mutate, s.store.SaveOffer)
	return err
}

// Revise makes a sent offer a draft again. Its revisions stay as they are.
func (s *Sales) Revise(ctx context.Context, id offer.ID) error {
	return s.changeStatus(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		return offer.Change{Action: offer.ActionRevise, Summary: "Began a new revision"}, o.Revise()
	})
}

// Win records that the customer ordered the last revision, with these of its options.
func (s *Sales) Win(ctx context.Context, id offer.ID, options []offer.JobID) error {
	summary := "Marked the offer as won"
	if len(options) > 0 {
		summary += ", with " + words.Count(len(options), "option")
	}
	return s.changeStatus(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		return offer.Change{Action: offer.ActionWin, Summary: summary}, o.Win(options)
	})
}

// Lose records that the customer declined.
func (s *Sales) Lose(ctx context.Context, id offer.ID) error {
	return s.changeStatus(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		return offer.Change{Action: offer.ActionLose, Summary: "Marked the offer as lost"}, o.Lose()
	})
}

// RevertToSent takes back a mistaken Win, Lose or Revise, so that the offer is sent again as its last revision.
func (s *Sales) RevertToSent(ctx context.Context, id offer.ID) error {
	return s.changeStatus(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if err := o.CheckRevertible(); err != nil {
			return offer.Change{}, err
		}
		last, err := s.lastRevision(ctx, id)
		if err != nil {
			return offer.Change{}, err
		}
		summary := "Took back that the offer was " + string(o.Status)
		if o.Status == offer.Draft {
			summary = "Went back to the revision that was sent"
		}
		return offer.Change{Action: offer.ActionRevert, Summary: summary}, o.RevertToSent(last.Edition)
	})
}

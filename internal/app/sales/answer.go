package sales

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"precedent/internal/app/offers"
	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/price"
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
	Revision int             // 0 for the last one
	Variant  offer.VariantID // 0 if the revision has none
	Options  []offer.JobID
}

// Win records an order.
func (s *Sales) Win(ctx context.Context, id offer.ID, seen string, order Order) error {
	return s.changeStatus(ctx, id, seen, func(o *offer.Offer) (offer.Change, error) { return s.win(ctx, o, order) })
}

func (s *Sales) win(ctx context.Context, o *offer.Offer, order Order) (offer.Change, error) {
	revision, err := s.sentRevision(ctx, o.ID, order.Revision)
	if err != nil {
		return offer.Change{}, err
	}
	summary := fmt.Sprintf("Marked revision %d as won", revision.Number)
	options := order.Options
	if order.Variant != 0 {
		variant, err := s.sentVariant(ctx, o.ID, revision.Number, order.Variant)
		if err != nil {
			return offer.Change{}, err
		}
		if revision, err = revision.Choose(variant.ID, variant.Quote.Reserve.Quoted()); err != nil {
			return offer.Change{}, err
		}
		offers.Retitle(revision.Content.Jobs, revision.Content.Pricing.Letter.Language)
		summary += ", in the variant " + words.Quoted(variant.Name)
		// What is an option in one variant may be part of another.
		options = slices.DeleteFunc(slices.Clone(options), func(job offer.JobID) bool {
			line := variant.Quote.Line(job)
			return line != nil && line.Included()
		})
	}
	if len(options) > 0 {
		summary += ", with " + words.Count(len(options), "option")
	}
	return offer.Change{Action: offer.ActionWin, Summary: summary}, o.Win(revision, options)
}

// sentVariant returns a variant as a revision quoted it.
func (s *Sales) sentVariant(ctx context.Context, id offer.ID, number int, of offer.VariantID) (*price.Variant, error) {
	stored, err := s.store.Revision(ctx, id, number)
	if err != nil {
		return nil, err
	}
	revision, err := readRevision(stored.Document)
	if err != nil {
		return nil, err
	}
	if variant := revision.Quote.Variant(of); variant != nil {
		return variant, nil
	}
	return nil, offer.ErrNoVariant
}

// Lose records that the customer declined, and why.
func (s *Sales) Lose(ctx context.Context, id offer.ID, seen string, why offer.Loss) error {
	return s.changeStatus(ctx, id, seen, func(o *offer.Offer) (offer.Change, error) { return s.lose(ctx, o, why) })
}

func (s *Sales) lose(ctx context.Context, o *offer.Offer, why offer.Loss) (offer.Change, error) {
	last, err := s.sentRevision(ctx, o.ID, 0)
	if err != nil {
		return offer.Change{}, err
	}
	summary := "Marked the offer as lost" + words.If(why.Reason != offer.NoReason, ": "+why.Reason.Label(), "")
	return offer.Change{Action: offer.ActionLose, Summary: summary}, o.Lose(last, why)
}

// ExplainLoss changes why an offer was lost.
func (s *Sales) ExplainLoss(ctx context.Context, id offer.ID, seen string, why offer.Loss) error {
	return s.changeStatus(ctx, id, seen, func(o *offer.Offer) (offer.Change, error) {
		before := o.Answer.Loss
		if err := o.ExplainLoss(why); err != nil || o.Answer.Loss == before {
			return offer.Change{}, err
		}
		return offer.Change{
			Action: offer.ActionExplainLoss, Summary: "Noted why the offer was lost: " + why.Reason.Label(),
			Before: string(before.Reason), After: string(why.Reason),
		}, nil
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

package app

import (
	"context"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/words"
)

func checkStatus(o *offer.Offer, allowed ...offer.Status) error {
	switch {
	case o.Deleted:
		return checkEditable(o)
	case o.Status == offer.Template:
		return errTemplateNotSent
	case slices.Contains(allowed, o.Status):
		return nil
	}
	return fault.New(fault.Conflict, "Nothing was changed, because this offer is %s now.", words.If(o.Status == offer.Draft, "a draft", string(o.Status)))
}

// move takes an offer from one of some statuses to another. Step may change it further, and words the log.
func (s *Sales) move(ctx context.Context, id offer.ID, from []offer.Status, to offer.Status, step func(*offer.Offer) (string, error)) error {
	_, err := s.app.Offers.update(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if err := checkStatus(o, from...); err != nil {
			return offer.Change{}, err
		}
		summary, err := step(o)
		o.Status = to
		return offer.Change{Summary: summary}, err
	}, s.store.SaveOffer)
	return err
}

// Revise makes a sent offer a draft again. Its revisions stay as they are.
func (s *Sales) Revise(ctx context.Context, id offer.ID) error {
	return s.move(ctx, id, []offer.Status{offer.Sent}, offer.Draft, func(*offer.Offer) (string, error) {
		return "Began a new revision", nil
	})
}

// Win records that the customer ordered the last revision, with these of its options.
func (s *Sales) Win(ctx context.Context, id offer.ID, options []offer.JobID) error {
	return s.move(ctx, id, []offer.Status{offer.Sent}, offer.Won, func(o *offer.Offer) (string, error) {
		for _, option := range options {
			job, err := o.Job(option)
			if err != nil || !job.Optional {
				return "", fault.New(fault.Conflict, "Nothing was changed, because the offer's options are different now.")
			}
			job.Ordered = true
		}
		return "Marked the offer as won" + words.If(len(options) > 0, ", with "+words.Count(len(options), "option"), ""), nil
	})
}

// Lose records that the customer declined.
func (s *Sales) Lose(ctx context.Context, id offer.ID) error {
	return s.move(ctx, id, []offer.Status{offer.Sent}, offer.Lost, func(*offer.Offer) (string, error) {
		return "Marked the offer as lost", nil
	})
}

// Reopen takes back a mistaken won, lost or revise, so that the offer is sent again as its last revision.
// Actual hours that were typed meanwhile are kept for when it is won.
func (s *Sales) Reopen(ctx context.Context, id offer.ID) error {
	return s.move(ctx, id, []offer.Status{offer.Won, offer.Lost, offer.Draft}, offer.Sent, func(o *offer.Offer) (string, error) {
		if o.Status == offer.Draft {
			last, err := s.store.LastRevision(ctx, id)
			if err == nil && last.Edition != o.Edition {
				err = fault.New(fault.Conflict, "The offer has been edited since it was sent. Send it as a new revision.")
			}
			return "Went back to the revision that was sent", err
		}
		for i := range o.Jobs {
			o.Jobs[i].Ordered = false
		}
		return "Took back that the offer was " + string(o.Status), nil
	})
}

package offers

import (
	"context"
	"math"

	"precedent/internal/offer"
)

// ChangesPerPage is how much of an offer's log is shown at once.
const ChangesPerPage = 200

// Changes returns a page of an offer's log, newest first: from the start if before is 0, and else before that entry.
func (s *Offers) Changes(ctx context.Context, id offer.ID, before int64) ([]offer.Change, error) {
	if before == 0 {
		before = math.MaxInt64
	}
	return s.store.OfferChanges(ctx, id, before, ChangesPerPage)
}

// SetDeleted moves an offer to the deleted ones, or restores it.
func (s *Offers) SetDeleted(ctx context.Context, id offer.ID, deleted bool) error {
	_, err := s.Update(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if changed, err := o.SetDeleted(deleted); !changed {
			return offer.Change{}, err
		}
		if deleted {
			return offer.Change{Action: offer.ActionDelete, Summary: "Deleted the offer"}, nil
		}
		return offer.Change{Action: offer.ActionRestore, Summary: "Restored the offer"}, nil
	}, s.store.SaveOffer)
	return err
}

package offers

import (
	"context"
	"math"

	"precedent/internal/fault"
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

// NextUndo returns the change that Undo would take back. Its ID is 0 if there is none.
func (s *Offers) NextUndo(ctx context.Context, id offer.ID) (offer.Change, error) {
	return s.store.NextUndo(ctx, id)
}

// Undo takes back the last change, unless the offer has moved on from the version that the lead saw.
func (s *Offers) Undo(ctx context.Context, id offer.ID, seenVersion int) (*offer.Offer, error) {
	o, err := s.store.Offer(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := o.CheckEditable(); err != nil {
		return nil, err
	}
	if o.Version != seenVersion {
		return nil, fault.New(fault.Conflict, "The offer was changed elsewhere in the meantime, so nothing was undone.")
	}
	restored, undone, err := s.store.UndoneOffer(ctx, o)
	if err != nil {
		return nil, err
	}
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return nil, err
	}
	before, err := s.figuresOf(ctx, learned, o)
	if err != nil {
		return nil, err
	}
	change := s.signed(ctx, undone.Reversed())
	if err := s.follow(ctx, learned, restored, change, before); err != nil {
		return nil, err
	}
	return restored, s.store.SaveUndoneOffer(ctx, restored, undone.ID, change)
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

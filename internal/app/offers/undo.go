package offers

import (
	"cmp"
	"context"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/offer"
)

// Undoable returns what the person asking can undo and redo next. Those are their own changes alone.
func (s *Offers) Undoable(ctx context.Context, id offer.ID) (offer.Undoable, error) {
	return s.store.Undoable(ctx, id, auth.ActorFrom(ctx).Name)
}

// Undo takes back the person's last change, if that is the one whose ID their page showed.
func (s *Offers) Undo(ctx context.Context, id offer.ID, seen int64) (*offer.Offer, error) {
	return s.revert(ctx, id, seen, func(next offer.Undoable) offer.Change { return next.Undo })
}

// Redo takes back the person's last undo, in the same way.
func (s *Offers) Redo(ctx context.Context, id offer.ID, seen int64) (*offer.Offer, error) {
	return s.revert(ctx, id, seen, func(next offer.Undoable) offer.Change { return next.Redo })
}

func (s *Offers) revert(
	ctx context.Context, id offer.ID, seen int64, choose func(offer.Undoable) offer.Change,
) (*offer.Offer, error) {
	var change offer.Change
	return s.edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		next, err := s.Undoable(ctx, id)
		change = choose(next)
		switch {
		case err != nil || seen == 0: // one key press too many is no error
			return offer.Change{}, err
		case change.ID != seen:
			return offer.Change{}, fault.New(fault.Conflict,
				"Nothing was taken back, because your last change is not the one that this page showed.")
		}
		step, err := s.store.Step(ctx, id, change)
		if err != nil {
			return offer.Change{}, err
		}
		if !o.Revert(step) {
			return offer.Change{}, cmp.Or(s.store.PassOver(ctx, change), fault.New(fault.Conflict,
				"This cannot be taken back, because someone has changed the same since: %s.", change.Subject()))
		}
		return change.Reversed(), nil
	}, func(ctx context.Context, o *offer.Offer, reversed offer.Change) error {
		return s.store.SaveRevertedOffer(ctx, o, reversed, change)
	})
}

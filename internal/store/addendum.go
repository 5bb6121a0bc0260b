package store

import (
	"context"
	"database/sql"
	"time"

	"precedent/internal/offer"
)

// Addenda lists those of an offer that are not deleted: the answered ones in the order of their answers, then the others.
func (s *Store) Addenda(ctx context.Context, of offer.ID) ([]offer.Summary, error) {
	return collect(ctx, s.readers, scanSummary,
		selectSummaries+`WHERE amends = ? AND deleted = 0 ORDER BY decided NULLS LAST, id`, of)
}

// settleAddenda closes and reopens an offer's won addenda with it.
func settleAddenda(ctx context.Context, tx *sql.Tx, o *offer.Offer, at time.Time) error {
	addenda, err := collect(ctx, tx, scanOffer,
		`SELECT `+offerColumns+` FROM offers WHERE amends = ? AND deleted = 0 AND status IN (?, ?) AND status != ?`,
		o.ID, offer.Won, offer.Closed, o.Status)
	for i := 0; i < len(addenda) && err == nil; i++ {
		addenda[i].Status = o.Status
		err = replaceOffer(ctx, tx, addenda[i], at)
	}
	return err
}

package store

import (
	"context"

	"precedent/internal/offer"
)

// SentOffers returns the offers that were last sent, the newest first, but for those that are deleted or being revised.
func (s *Store) SentOffers(ctx context.Context, limit int) ([]*offer.Offer, error) {
	return collect(ctx, s.readers, scanOffer, `
		SELECT `+offerColumns+` FROM offers
		WHERE deleted = 0 AND status != ? AND id IN (SELECT offer_id FROM revisions ORDER BY id DESC LIMIT ?)
		ORDER BY id DESC`, offer.Draft, limit)
}

// LastRevision returns a number that rises whenever an offer is sent.
func (s *Store) LastRevision(ctx context.Context) (number int64, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) FROM revisions`).Scan(&number)
	return number, err
}

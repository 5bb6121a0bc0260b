package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"precedent/internal/offer"
	"precedent/internal/price"
)

// sale is what an offer's last revision says of it.
type sale struct {
	Quote price.Quote `json:"quote"`
	Sent  time.Time   `json:"sent"`
}

// lastSale returns nil for an offer that was never sent.
func lastSale(ctx context.Context, from querier, id offer.ID) (*sale, error) {
	document, err := lastRevision(ctx, from, id)
	if errors.Is(err, ErrNoRevision) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var last sale
	return &last, json.Unmarshal(document, &last)
}

// amount returns the net price with the options that are ordered in o, to the currency's smallest unit.
func (s *sale) amount(o *offer.Offer) string {
	return s.Quote.WithOrders(o).Net.StringFixed(s.Quote.Terms.Currency.Places())
}

// recordSale brings an offer's amount, and when it was sent and decided, up to date after a change made at a time.
func recordSale(ctx context.Context, tx *sql.Tx, o *offer.Offer, at time.Time) error {
	if !o.Frozen() {
		return nil // a draft that is being revised keeps what was last sent
	}
	last, err := lastSale(ctx, tx, o.ID)
	if last == nil || err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `
		UPDATE offers SET amount = ?, currency = ?, sent = ?, decided = CASE WHEN ? THEN coalesce(decided, ?) END
		WHERE id = ?`,
		last.amount(o), last.Quote.Terms.Currency, last.Sent.Unix(), o.Decided(), at.Unix(), o.ID)
	return err
}

package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
)

// sale is what an offer's standing revision says of it.
type sale struct {
	Quote      price.Quote  `json:"quote"`
	Sent       time.Time    `json:"sent"`
	Reference  string       `json:"reference"`
	ValidUntil history.Date `json:"valid_until"`
}

// saleOf returns nil for an offer that was never sent.
func saleOf(ctx context.Context, from querier, o *offer.Offer) (*sale, error) {
	document, err := standingRevision(ctx, from, o)
	if errors.Is(err, ErrNoRevision) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var sold sale
	return &sold, json.Unmarshal(document, &sold)
}

// amount returns the net price with the options that are ordered in o, to the currency's smallest unit.
func (s *sale) amount(o *offer.Offer) string {
	return s.Quote.WithOrders(o).Net.StringFixed(s.Quote.Terms.Currency.Places())
}

// recordSale brings an offer's amount, number and validity, and when it was sent and decided, up to date after a
// change made at a time.
func recordSale(ctx context.Context, tx *sql.Tx, o *offer.Offer, at time.Time) error {
	if !o.Frozen() {
		// A draft keeps what was last sent, unless it is one again because an answer was taken back.
		var answered bool
		err := tx.QueryRowContext(ctx, `SELECT decided IS NOT NULL FROM offers WHERE id = ?`, o.ID).Scan(&answered)
		if !answered || err != nil {
			return err
		}
	}
	sold, err := saleOf(ctx, tx, o)
	if sold == nil || err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `
		UPDATE offers SET amount = ?, currency = ?, reference = ?, valid_until = ?, sent = ?,
			decided = CASE WHEN ? THEN coalesce(decided, ?) END
		WHERE id = ?`,
		sold.amount(o), sold.Quote.Terms.Currency, sold.Reference, sold.ValidUntil.String(),
		sold.Sent.Unix(), o.Decided(), at.Unix(), o.ID)
	return err
}

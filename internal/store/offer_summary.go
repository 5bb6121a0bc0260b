package store

import (
	"context"
	"database/sql"
	"time"

	"precedent/internal/offer"
)

// A draft's own amounts follow a change of currency at once, so the rate for what was sent is in its last revision.
const selectSummaries = `
	SELECT id, serial, status, deleted, title, customer, lead, jobs, hours, changed, coalesce(amends, 0),
		amount, coalesce(currency, ''), coalesce(reference, ''), sent, coalesce(valid_until, ''), decided,
		coalesce(CASE
			WHEN sent IS NULL THEN NULL
			WHEN status != 'draft' THEN document ->> '$.pricing.exchange.rate'
			ELSE (SELECT content ->> '$.pricing.exchange.rate' FROM revisions
				WHERE offer_id = offers.id ORDER BY number DESC LIMIT 1)
		END, '0'),
		coalesce(CASE status WHEN 'lost' THEN document ->> '$.answer.loss.reason' END, ''),
		coalesce(CASE status
			WHEN 'won' THEN document ->> '$.outcome.link.project'
			WHEN 'closed' THEN document ->> '$.outcome.project'
		END, 0)
	FROM offers `

func scanSummary(row scanner) (offer.Summary, error) {
	var s offer.Summary
	var changed int64
	var sent, decided sql.NullInt64
	var validUntil []byte
	err := row.Scan(&s.ID, &s.Serial, &s.Status, &s.Deleted, &s.Title, &s.Customer, &s.Lead, &s.Jobs, &s.Hours,
		&changed, &s.Amends, &s.Amount, &s.Currency, &s.Reference, &sent, &validUntil, &decided,
		&s.Exchange, &s.Reason, &s.Project)
	if err != nil {
		return s, err
	}
	s.Changed = time.Unix(changed, 0)
	if sent.Valid {
		s.Sent = time.Unix(sent.Int64, 0)
	}
	if decided.Valid {
		s.Decided = time.Unix(decided.Int64, 0)
	}
	err = s.ValidUntil.UnmarshalText(validUntil)
	return s, err
}

// OffersSavedSince lists the offers, with templates and deleted ones, whose serial is above one. −1 gives them all.
func (s *Store) OffersSavedSince(ctx context.Context, serial int64) ([]offer.Summary, error) {
	return collect(ctx, s.readers, scanSummary, selectSummaries+`WHERE serial > ?`, serial)
}

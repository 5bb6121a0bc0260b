package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
)

// This migration is Go because it works an offer's jobs out from the lines of a quote.

const revisionContentColumn = `
	ALTER TABLE revisions ADD COLUMN content TEXT NOT NULL DEFAULT '';
	-- A draft that was given another customer after it was sent had kept the first one's address and language.
	UPDATE offers SET document = json_remove(document, '$.pricing.letter.address', '$.pricing.letter.language')
	WHERE status = 'draft' AND (
		SELECT r.document ->> 'customer' != offers.customer COLLATE NOCASE
			AND r.document ->> 'address' = offers.document ->> '$.pricing.letter.address'
		FROM revisions r WHERE r.offer_id = offers.id ORDER BY number DESC LIMIT 1);`

// printedRevision is what a revision held before its content was kept.
type printedRevision struct {
	id       int64
	offer    offer.Offer
	Edition  int         `json:"edition"`
	Title    string      `json:"title"`
	Customer string      `json:"customer"`
	Contact  string      `json:"contact"`
	Lead     string      `json:"lead"`
	Address  string      `json:"address"`
	Language string      `json:"language"`
	Quote    price.Quote `json:"quote"`
}

// migrateRevisionContents gives each revision the content of the offer that it was made from.
func migrateRevisionContents(ctx context.Context, tx *sql.Tx) error {
	if _, err := tx.ExecContext(ctx, revisionContentColumn); err != nil {
		return err
	}
	revisions, err := collect(ctx, tx, func(row scanner) (*printedRevision, error) {
		var r printedRevision
		var printed, present []byte
		if err := row.Scan(&r.id, &printed, &present); err != nil {
			return nil, err
		}
		return &r, cmp.Or(json.Unmarshal(printed, &r), json.Unmarshal(present, &r.offer))
	}, `SELECT r.id, r.document, o.document FROM revisions r JOIN offers o ON o.id = r.offer_id`)
	if err != nil {
		return err
	}
	for _, revision := range revisions {
		if err := saveRevisionContent(ctx, tx, revision.id, revision.content()); err != nil {
			return err
		}
	}
	return nil
}

// content returns the offer as it is now, set back to what the revision shows if it has been edited since.
func (r *printedRevision) content() offer.Content {
	o := r.offer
	if o.Edition == r.Edition {
		return o.Content()
	}
	o.Title, o.Customer, o.Contact, o.Lead = r.Title, r.Customer, r.Contact, r.Lead
	o.Pricing.Letter.Address, o.Pricing.Letter.Language = &r.Address, r.Language
	o.Pricing.Discount, o.Pricing.SpreadReserve = r.Quote.Granted, r.Quote.Reserve.Spread
	o.Reserve.Sent = r.Quote.Reserve.Hours.Add(r.Quote.Reserve.Absorbed).InexactFloat64()
	o.Jobs = make([]offer.Job, len(r.Quote.Lines))
	for i, line := range r.Quote.Lines {
		o.Jobs[i] = r.jobOf(line)
	}
	// A quote does not hold a percentage, so a job whose present one gives other hours goes by the hour.
	for i, hours := range o.PlannedHours() {
		sent := r.Quote.Lines[i].Planned.InexactFloat64()
		if job := &o.Jobs[i]; job.Kind == offer.Percentage && offer.RoundHours(hours.Value) != sent {
			job.Kind, job.Settled = offer.Hourly, history.HoursOf(sent)
		}
	}
	return o.Content()
}

// jobOf keeps the present job's own hours only if it is still planned as it was sent: they may be for other work.
func (r *printedRevision) jobOf(line price.Line) offer.Job {
	job, planned := offer.Job{ID: line.Job}, line.Planned.InexactFloat64()
	if present, err := r.offer.Job(line.Job); err == nil {
		job = *present
	}
	job.Kind, job.Title, job.Type, job.Text, job.Optional = line.Kind, line.Title, line.Type, line.Text, line.Optional
	if job.Kind == offer.FixedPrice || job.Kind == offer.ThirdParty {
		job.Amount = line.Amount
	}
	if hours := job.Planned(); job.Estimable() && offer.RoundHours(hours.Value) != planned {
		job.Own, job.Settled = history.Hours{}, history.HoursOf(planned)
		job.Decision, job.Proposed = offer.Undecided, history.Hours{}
	}
	return job
}

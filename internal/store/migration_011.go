package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"precedent/internal/offer"
)

// This migration is Go because an amount takes exact decimals, and each currency's own rounding.
const offerEventColumns = `
	-- These are NULL for an offer that was never sent. The amount is a decimal: the net price of the last revision,
	-- with the options that were ordered.
	ALTER TABLE offers ADD COLUMN amount TEXT;
	ALTER TABLE offers ADD COLUMN currency TEXT;
	ALTER TABLE offers ADD COLUMN sent INTEGER;
	-- When it was won or lost.
	ALTER TABLE offers ADD COLUMN decided INTEGER;

	ALTER TABLE offer_changes ADD COLUMN action TEXT NOT NULL DEFAULT '';
	-- These are NULL where they do not apply, or where the sentence of an older change does not tell.
	ALTER TABLE offer_changes ADD COLUMN job_id INTEGER;
	ALTER TABLE offer_changes ADD COLUMN field TEXT;
	ALTER TABLE offer_changes ADD COLUMN value_before TEXT;
	ALTER TABLE offer_changes ADD COLUMN value_after TEXT;`

// migrateOfferEvents adds the columns, and fills them from the revisions and from the sentences of the log.
func migrateOfferEvents(ctx context.Context, tx *sql.Tx) error {
	if _, err := tx.ExecContext(ctx, offerEventColumns); err != nil {
		return err
	}
	offers, err := collect(ctx, tx, scanFormat1Offer, `
		SELECT id, status, document -> 'jobs', coalesce(document -> '$.outcome.unplanned', 'null') FROM offers`)
	if err != nil {
		return err
	}
	for _, o := range offers {
		if err := fillEvents(ctx, tx, o); err != nil {
			return err
		}
		if err := fillSale(ctx, tx, o); err != nil {
			return err
		}
	}
	return nil
}

// scanFormat1Offer reads only what this migration needs, so that it outlives changes to the rest of the document.
func scanFormat1Offer(row scanner) (*offer.Offer, error) {
	var o offer.Offer
	var offered, unplanned []byte
	if err := row.Scan(&o.ID, &o.Status, &offered, &unplanned); err != nil {
		return nil, err
	}
	for _, list := range [][]byte{offered, unplanned} {
		var jobs []struct {
			ID      offer.JobID `json:"id"`
			Title   string      `json:"title"`
			Ordered bool        `json:"ordered"`
		}
		if err := json.Unmarshal(list, &jobs); err != nil {
			return nil, err
		}
		for _, job := range jobs {
			o.Jobs = append(o.Jobs, offer.Job{ID: job.ID, Title: job.Title, Ordered: job.Ordered})
		}
	}
	return &o, nil
}

func fillEvents(ctx context.Context, tx *sql.Tx, o *offer.Offer) error {
	changes, err := collect(ctx, tx, func(row scanner) (change offer.Change, err error) {
		err = row.Scan(&change.ID, &change.Summary)
		return change, err
	}, `SELECT id, summary FROM offer_changes WHERE offer_id = ? ORDER BY id DESC`, o.ID)
	if err != nil {
		return err
	}
	update, err := tx.PrepareContext(ctx, `
		UPDATE offer_changes SET action = ?, job_id = nullif(?, 0), field = nullif(?, ''),
			value_before = ?, value_after = ?
		WHERE id = ?`)
	if err != nil {
		return err
	}
	defer update.Close()
	jobs := jobsByTitle(o)
	for _, change := range changes {
		event := readFormat1Sentence(change.Summary)
		// Before this change, a title may have been another job's.
		if event.freesTitle() {
			jobs = nil
		}
		_, err := update.ExecContext(ctx, event.action, jobs[event.job], event.field,
			event.before, event.after, change.ID)
		if err != nil {
			return err
		}
	}
	return nil
}

// jobsByTitle has 0 for a title that several jobs share.
func jobsByTitle(o *offer.Offer) map[string]offer.JobID {
	jobs := map[string]offer.JobID{"": 0}
	for _, job := range o.Jobs {
		if _, taken := jobs[job.Title]; taken {
			job.ID = 0
		}
		jobs[job.Title] = job.ID
	}
	return jobs
}

func fillSale(ctx context.Context, tx *sql.Tx, o *offer.Offer) error {
	last, err := saleOf(ctx, tx, o)
	if last == nil || err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `
		UPDATE offers SET amount = ?, currency = ?, sent = ?, decided = (
			SELECT at FROM offer_changes WHERE ? AND offer_id = offers.id AND action IN (?, ?) ORDER BY id DESC LIMIT 1)
		WHERE id = ?`,
		last.amount(o), last.Quote.Terms.Currency, last.Sent.Unix(),
		o.Decided(), offer.ActionWin, offer.ActionLose, o.ID)
	return err
}

package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"precedent/internal/fault"
	"precedent/internal/offer"
)

// ErrStale says that an offer was saved by someone else since it was read.
var ErrStale = fault.New(fault.Conflict, "Someone else changed this offer at the same moment. Please try again.")

const offerColumns = `id, version, deleted, document`

func scanOffer(row scanner) (*offer.Offer, error) {
	var o offer.Offer
	var document []byte
	if err := row.Scan(&o.ID, &o.Version, &o.Deleted, &document); err != nil {
		return nil, err
	}
	return &o, json.Unmarshal(document, &o)
}

// Offer returns one offer, even a deleted one.
func (s *Store) Offer(ctx context.Context, id offer.ID) (*offer.Offer, error) {
	o, err := scanOffer(s.readers.QueryRowContext(ctx, `SELECT `+offerColumns+` FROM offers WHERE id = ?`, id))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.New(fault.NotFound, "There is no such offer.")
	}
	return o, err
}

// Offers returns every offer that is neither deleted nor a template, oldest first.
func (s *Store) Offers(ctx context.Context) ([]*offer.Offer, error) {
	return collect(ctx, s.readers, scanOffer,
		`SELECT `+offerColumns+` FROM offers WHERE deleted = 0 AND status != ? ORDER BY id`, offer.Template)
}

// CreateOffer stores a new offer and sets its ID.
func (s *Store) CreateOffer(ctx context.Context, o *offer.Offer, change offer.Change) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `
			INSERT INTO offers (version, status, title, customer, lead, jobs, hours, changed, document, amends)
			VALUES (0, '', '', '', '', 0, 0, 0, '', ?) RETURNING id, version`,
			nullable(o.Addendum.Of)).Scan(&o.ID, &o.Version)
		if err != nil {
			return err
		}
		return saveOffer(ctx, tx, o, change)
	})
}

// SaveOffer stores a changed offer and logs the change, or returns ErrStale.
func (s *Store) SaveOffer(ctx context.Context, o *offer.Offer, change offer.Change) error {
	return s.write(ctx, func(tx *sql.Tx) error { return saveOffer(ctx, tx, o, change) })
}

func saveOffer(ctx context.Context, tx *sql.Tx, o *offer.Offer, change offer.Change) error {
	// The log comes first, because it copies the document that is about to be replaced.
	if err := logChange(ctx, tx, o.ID, change); err != nil {
		return err
	}
	return replaceOffer(ctx, tx, o, change.At)
}

func replaceOffer(ctx context.Context, tx *sql.Tx, o *offer.Offer, at time.Time) error {
	document, err := json.Marshal(o)
	if err != nil {
		return err
	}
	customer, err := customerID(ctx, tx, o.Customer)
	if err != nil {
		return err
	}
	jobs := 0
	for i := range o.Jobs {
		if o.Jobs[i].Kind != offer.Section {
			jobs++
		}
	}
	err = tx.QueryRowContext(ctx, `
		UPDATE offers SET version = version + 1, status = ?, deleted = ?, title = ?, customer = ?, lead = ?,
			jobs = ?, hours = ?, changed = ?, document = ?, customer_id = ?,
			serial = (SELECT max(serial) + 1 FROM offers)
		WHERE id = ? AND version = ? RETURNING version`,
		o.Status, o.Deleted, o.Title, o.Customer, o.Lead, jobs, o.PlannedTotal(), at.Unix(), string(document),
		nullable(customer), o.ID, o.Version).Scan(&o.Version)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrStale
	}
	if err != nil {
		return err
	}
	return recordSale(ctx, tx, o, at)
}

// SaveOfferInHistory is SaveOffer for a change that puts an offer into the history or takes it out, as plan says.
func (s *Store) SaveOfferInHistory(ctx context.Context, o *offer.Offer, change offer.Change, plan Plan) error {
	return s.changeHistory(ctx, plan, func(tx *sql.Tx) error {
		if err := saveOffer(ctx, tx, o, change); err != nil {
			return err
		}
		return settleAddenda(ctx, tx, o, change.At)
	})
}

package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// ErrNoRevision says that no such revision was sent.
var ErrNoRevision = fault.New(fault.NotFound, "There is no such revision.")

// Revision is an offer as it was sent.
type Revision struct {
	Number    int
	Document  json.RawMessage // what the files were made from
	PDF, XLSX []byte
}

// SendOffer stores an offer together with its new revision and the customer as it addresses them,
// or returns ErrStale and stores nothing.
func (s *Store) SendOffer(
	ctx context.Context, o *offer.Offer, change offer.Change, revision Revision, to history.Customer,
) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := saveOffer(ctx, tx, o, change); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx,
			`INSERT INTO revisions (offer_id, number, document, pdf, xlsx) VALUES (?, ?, ?, ?, ?)`,
			o.ID, revision.Number, string(revision.Document), revision.PDF, revision.XLSX)
		if err = cmp.Or(err, addressCustomer(ctx, tx, to)); err != nil {
			return err
		}
		return recordSale(ctx, tx, o, change.At)
	})
}

func scanRevision(row scanner) (json.RawMessage, error) {
	var document []byte
	err := row.Scan(&document)
	return document, orNoRevision(err)
}

func orNoRevision(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNoRevision
	}
	return err
}

// Revisions returns the documents of an offer's revisions, newest first.
func (s *Store) Revisions(ctx context.Context, id offer.ID) ([]json.RawMessage, error) {
	return collect(ctx, s.readers, scanRevision,
		`SELECT document FROM revisions WHERE offer_id = ? ORDER BY number DESC`, id)
}

// LastRevision returns the document of an offer's newest revision, or ErrNoRevision.
func (s *Store) LastRevision(ctx context.Context, id offer.ID) (json.RawMessage, error) {
	return lastRevision(ctx, s.readers, id)
}

func lastRevision(ctx context.Context, from querier, id offer.ID) (json.RawMessage, error) {
	return scanRevision(from.QueryRowContext(ctx,
		`SELECT document FROM revisions WHERE offer_id = ? ORDER BY number DESC LIMIT 1`, id))
}

// Revision returns one revision with its files, or ErrNoRevision.
func (s *Store) Revision(ctx context.Context, id offer.ID, number int) (Revision, error) {
	r := Revision{Number: number}
	err := s.readers.QueryRowContext(ctx,
		`SELECT document, pdf, xlsx FROM revisions WHERE offer_id = ? AND number = ?`, id, number,
	).Scan((*[]byte)(&r.Document), &r.PDF, &r.XLSX)
	return r, orNoRevision(err)
}

package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"precedent/internal/document"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// ErrNoRevision says that no such revision was sent.
var ErrNoRevision = fault.New(fault.NotFound, "There is no such revision.")

// SendOffer stores an offer together with its new revision, or returns ErrStale and stores neither.
func (s *Store) SendOffer(ctx context.Context, o *offer.Offer, change offer.Change, revision *document.Revision, files document.Files) error {
	text, err := json.Marshal(revision)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := saveOffer(ctx, tx, o, change); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO revisions (offer_id, number, customer, document, pdf, xlsx) VALUES (?, ?, ?, ?, ?, ?)`,
			o.ID, revision.Revision, history.Fold(revision.Customer), string(text), files.PDF, files.XLSX)
		return err
	})
}

func scanRevision(row scanner) (*document.Revision, error) {
	var text []byte
	if err := row.Scan(&text); err != nil {
		return nil, orNoRevision(err)
	}
	var revision document.Revision
	return &revision, json.Unmarshal(text, &revision)
}

func orNoRevision(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNoRevision
	}
	return err
}

// Revisions returns an offer's revisions, newest first.
func (s *Store) Revisions(ctx context.Context, id offer.ID) ([]*document.Revision, error) {
	return collect(ctx, s.readers, scanRevision, `SELECT document FROM revisions WHERE offer_id = ? ORDER BY number DESC`, id)
}

// LastRevision returns an offer's newest revision, or ErrNoRevision.
func (s *Store) LastRevision(ctx context.Context, id offer.ID) (*document.Revision, error) {
	return scanRevision(s.readers.QueryRowContext(ctx, `SELECT document FROM revisions WHERE offer_id = ? ORDER BY number DESC LIMIT 1`, id))
}

// LastSentTo returns the newest revision of any offer to a customer, or ErrNoRevision.
func (s *Store) LastSentTo(ctx context.Context, customer string) (*document.Revision, error) {
	return scanRevision(s.readers.QueryRowContext(ctx,
		`SELECT document FROM revisions WHERE customer = ? ORDER BY id DESC LIMIT 1`, history.Fold(customer)))
}

// RevisionFile returns a revision and one of its files, or ErrNoRevision.
func (s *Store) RevisionFile(ctx context.Context, id offer.ID, number int, format document.Format) (*document.Revision, []byte, error) {
	var text, file []byte
	err := s.readers.QueryRowContext(ctx,
		`SELECT document, CASE WHEN ? THEN pdf ELSE xlsx END FROM revisions WHERE offer_id = ? AND number = ?`,
		format == document.PDF, id, number).Scan(&text, &file)
	if err != nil {
		return nil, nil, orNoRevision(err)
	}
	var revision document.Revision
	return &revision, file, json.Unmarshal(text, &revision)
}

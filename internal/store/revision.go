package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/mail"
	"precedent/internal/offer"
)

// ErrNoRevision says that no such revision was sent.
var ErrNoRevision = fault.New(fault.NotFound, "There is no such revision.")

// Revision is an offer as it was sent.
type Revision struct {
	Number    int
	Document  json.RawMessage // what the files were made from
	PDF, XLSX []byte
	Covering  []mail.Mail // what it is sent with; only for storing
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
		content, err := json.Marshal(o.Content())
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx,
			`INSERT INTO revisions (offer_id, number, document, content, pdf, xlsx) VALUES (?, ?, ?, ?, ?, ?)`,
			o.ID, revision.Number, string(revision.Document), string(content), revision.PDF, revision.XLSX)
		if err = cmp.Or(err, addressCustomer(ctx, tx, to), queueMails(ctx, tx, revision.Covering)); err != nil {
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

// StandingRevision returns the document of the revision that the customer answered, or else of the newest one,
// or ErrNoRevision.
func (s *Store) StandingRevision(ctx context.Context, o *offer.Offer) (json.RawMessage, error) {
	return standingRevision(ctx, s.readers, o)
}

func standingRevision(ctx context.Context, from querier, o *offer.Offer) (json.RawMessage, error) {
	return scanRevision(from.QueryRowContext(ctx,
		`SELECT document FROM revisions WHERE offer_id = ? AND ? IN (0, number) ORDER BY number DESC LIMIT 1`,
		o.ID, o.Answer.Revision))
}

// SentRevision returns the offer as it was sent in a revision or, for 0, in the newest one; or ErrNoRevision.
func (s *Store) SentRevision(ctx context.Context, id offer.ID, number int) (offer.SentRevision, error) {
	var sent offer.SentRevision
	var content []byte
	err := s.readers.QueryRowContext(ctx, `
		SELECT number, number = (SELECT max(number) FROM revisions WHERE offer_id = ?1), document ->> 'edition', content
		FROM revisions WHERE offer_id = ?1 AND ?2 IN (0, number) ORDER BY number DESC LIMIT 1`,
		id, number).Scan(&sent.Number, &sent.Last, &sent.Edition, &content)
	if err != nil {
		return sent, orNoRevision(err)
	}
	err = json.Unmarshal(content, &sent.Content)
	return sent, err
}

func saveRevisionContent(ctx context.Context, tx *sql.Tx, row int64, content offer.Content) error {
	text, err := json.Marshal(content)
	if err == nil {
		_, err = tx.ExecContext(ctx, `UPDATE revisions SET content = ? WHERE id = ?`, string(text), row)
	}
	return err
}

// Revision returns one revision with its files, or ErrNoRevision.
func (s *Store) Revision(ctx context.Context, id offer.ID, number int) (Revision, error) {
	r := Revision{Number: number}
	err := s.readers.QueryRowContext(ctx,
		`SELECT document, pdf, xlsx FROM revisions WHERE offer_id = ? AND number = ?`, id, number,
	).Scan((*[]byte)(&r.Document), &r.PDF, &r.XLSX)
	return r, orNoRevision(err)
}

package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/offer"
)

// ErrNoLink says that a customer's link is unknown or revoked.
var ErrNoLink = fault.New(fault.NotFound, "This link is not valid.")

const selectLinks = `SELECT id, offer_id, revision, recipient, origin, author, created FROM customer_links `

func scanLink(row scanner) (l offer.CustomerLink, err error) {
	var created int64
	err = row.Scan(&l.ID, &l.Offer, &l.Revision, &l.Recipient, &l.Origin, &l.Author, &created)
	l.Created = time.Unix(created, 0)
	return l, err
}

// CustomerLink finds a link that is not revoked by its secret, or returns ErrNoLink.
func (s *Store) CustomerLink(ctx context.Context, secret string) (offer.CustomerLink, error) {
	link, err := scanLink(s.readers.QueryRowContext(ctx,
		selectLinks+`WHERE digest = ? AND NOT revoked`, auth.Digest(secret)))
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNoLink
	}
	return link, err
}

// CustomerLinks lists the links to a revision that are not revoked, oldest first.
func (s *Store) CustomerLinks(ctx context.Context, id offer.ID, revision int) ([]offer.CustomerLink, error) {
	return collect(ctx, s.readers, scanLink,
		selectLinks+`WHERE offer_id = ? AND revision = ? AND NOT revoked ORDER BY id`, id, revision)
}

// AddCustomerLink stores a link with the digest of its secret, and gives it its ID. A change without a summary
// is not logged.
func (s *Store) AddCustomerLink(ctx context.Context, l *offer.CustomerLink, secret string, change offer.Change) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `
			INSERT INTO customer_links (offer_id, revision, digest, recipient, origin, author, created)
			VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id`,
			l.Offer, l.Revision, auth.Digest(secret), l.Recipient, l.Origin, l.Author, l.Created.Unix()).Scan(&l.ID)
		if err != nil || change.Summary == "" {
			return err
		}
		return logChange(ctx, tx, l.Offer, change)
	})
}

// RevokeCustomerLink ends one of an offer's links. The change is logged as for AddCustomerLink, unless the link had
// ended already.
func (s *Store) RevokeCustomerLink(ctx context.Context, id offer.ID, link int64, change offer.Change) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		revoked, err := changesRow(ctx, tx,
			`UPDATE customer_links SET revoked = 1 WHERE id = ? AND offer_id = ? AND NOT revoked`, link, id)
		if !revoked || change.Summary == "" {
			return err
		}
		return logChange(ctx, tx, id, change)
	})
}

// changesRow runs a statement, and reports whether it found a row to change.
func changesRow(ctx context.Context, tx *sql.Tx, query string, args ...any) (bool, error) {
	result, err := tx.ExecContext(ctx, query, args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

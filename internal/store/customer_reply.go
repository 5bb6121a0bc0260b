package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"precedent/internal/mail"
	"precedent/internal/offer"
)

// SaveReply stores an offer together with the customer's reply and the mails that tell of it. It stores nothing if
// the offer is stale, or if the link has been revoked meanwhile.
func (s *Store) SaveReply(
	ctx context.Context, o *offer.Offer, change offer.Change, r offer.Reply, mails []mail.Mail,
) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := saveOffer(ctx, tx, o, change); err != nil {
			return err
		}
		added, err := changesRow(ctx, tx, `
			INSERT INTO customer_replies
				(offer_id, revision, link_id, accepted, name, remark, variant, options, currency, net, total, at)
			SELECT offer_id, revision, id, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM customer_links WHERE id = ? AND NOT revoked`,
			r.Accepted, r.Name, r.Remark, r.Variant, strings.Join(r.Options, "\n"), r.Currency, r.Net.String(),
			r.Total.String(), r.At.Unix(), r.Link)
		if err != nil {
			return err
		}
		if !added {
			return ErrNoLink
		}
		return queueMails(ctx, tx, mails)
	})
}

const selectReplies = `
	SELECT r.id, r.offer_id, r.revision, link_id, accepted, name, remark, variant, options, r.currency, net, total, at,
		title, customer, lead, l.author
	FROM customer_replies r JOIN offers ON offers.id = r.offer_id JOIN customer_links l ON l.id = link_id `

func scanReply(row scanner) (r offer.Reply, err error) {
	var options string
	var at int64
	err = row.Scan(&r.ID, &r.Offer, &r.Revision, &r.Link, &r.Accepted, &r.Name, &r.Remark, &r.Variant, &options,
		&r.Currency, &r.Net, &r.Total, &at, &r.Title, &r.Customer, &r.Lead, &r.LinkAuthor)
	r.At, r.Options = time.Unix(at, 0), linesOf(options)
	return r, err
}

func linesOf(text string) []string {
	return strings.FieldsFunc(text, func(char rune) bool { return char == '\n' })
}

// Replies lists all that customers have answered to an offer, newest first.
func (s *Store) Replies(ctx context.Context, id offer.ID) ([]offer.Reply, error) {
	return collect(ctx, s.readers, scanReply, selectReplies+`WHERE r.offer_id = ? ORDER BY r.id DESC`, id)
}

// UnseenReplies lists the replies since a time that a person has not taken note of, newest first. It leaves out those
// that were taken back, and those to offers that are closed or deleted.
func (s *Store) UnseenReplies(ctx context.Context, person int64, since time.Time) ([]offer.Reply, error) {
	return collect(ctx, s.readers, scanReply, selectReplies+`
		WHERE r.id IN (SELECT max(id) FROM customer_replies INDEXED BY customer_replies_by_time
				WHERE at >= ? GROUP BY offer_id)
			AND NOT EXISTS (SELECT 1 FROM seen_replies WHERE reply_id = r.id AND person_id = ?)
			AND status != ? AND NOT deleted AND document ->> '$.answer.replied'
		ORDER BY r.id DESC`, since.Unix(), person, offer.Closed)
}

// MarkReplySeen records that a person has taken note of a reply, if there is such a reply.
func (s *Store) MarkReplySeen(ctx context.Context, reply, person int64) error {
	return s.exec(ctx, `INSERT OR IGNORE INTO seen_replies SELECT id, ? FROM customer_replies WHERE id = ?`,
		person, reply)
}

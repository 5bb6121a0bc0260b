package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"precedent/internal/fault"
	"precedent/internal/mail"
	"precedent/internal/offer"
)

const mailColumns = `id, kind, coalesce(offer_id, 0), revision, person_id, recipients, reply_to, subject, body, origin,
	author, created, state, attempts, problem, changed`

func scanMail(row scanner) (m mail.Mail, err error) {
	var to string
	var created, changed int64
	err = row.Scan(&m.ID, &m.Kind, &m.Offer, &m.Revision, &m.Person, &to, &m.ReplyTo, &m.Subject, &m.Body, &m.Origin,
		&m.Author, &created, &m.State, &m.Attempts, &m.Problem, &changed)
	m.To, m.Created, m.Changed = linesOf(to), time.Unix(created, 0), time.Unix(changed, 0)
	return m, err
}

// QueueMails puts mails into the outbox.
func (s *Store) QueueMails(ctx context.Context, mails ...mail.Mail) error {
	return s.write(ctx, func(tx *sql.Tx) error { return queueMails(ctx, tx, mails) })
}

func queueMails(ctx context.Context, tx *sql.Tx, mails []mail.Mail) error {
	for _, m := range mails {
		_, err := tx.ExecContext(ctx, `
			INSERT INTO mails (kind, offer_id, revision, person_id, recipients, reply_to, subject, body, origin,
				author, created, changed)
			VALUES (?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?11, ?11)`,
			m.Kind, m.Offer, m.Revision, m.Person, strings.Join(m.To, "\n"), m.ReplyTo, m.Subject, m.Body, m.Origin,
			m.Author, m.Created.Unix())
		if err != nil {
			return err
		}
	}
	return nil
}

// ClaimMail marks the oldest waiting mail as being sent, and returns it. It returns false if none waits.
func (s *Store) ClaimMail(ctx context.Context, now time.Time) (m mail.Mail, found bool, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		m, err = scanMail(tx.QueryRowContext(ctx, `
			UPDATE mails SET state = ?, attempts = attempts + 1, problem = '', changed = ?
			WHERE id = (SELECT min(id) FROM mails WHERE state = ?) RETURNING `+mailColumns,
			mail.Sending, now.Unix(), mail.Waiting))
		return err
	})
	if errors.Is(err, sql.ErrNoRows) {
		return m, false, nil
	}
	return m, err == nil, err
}

// FinishMail records how an attempt has ended.
func (s *Store) FinishMail(ctx context.Context, id mail.ID, state mail.State, problem string, now time.Time) error {
	return s.exec(ctx, `UPDATE mails SET state = ?, problem = ?, changed = ? WHERE id = ?`,
		state, problem, now.Unix(), id)
}

// DoubtMails marks the mails in a state as Unsure, for a reason.
func (s *Store) DoubtMails(ctx context.Context, state mail.State, problem string) error {
	return s.exec(ctx, `UPDATE mails SET state = ?, problem = ? WHERE state = ?`, mail.Unsure, problem, state)
}

// SettleMail makes a troubled mail wait again, or drops it. It must still have had as many attempts as were seen,
// and belong to the offer unless that is 0.
func (s *Store) SettleMail(ctx context.Context, seen mail.Mail, state mail.State, now time.Time) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		settled, err := changesRow(ctx, tx, `
			UPDATE mails SET state = ?, changed = ?
			WHERE id = ? AND attempts = ? AND ? IN (0, offer_id) AND state IN (?, ?)`,
			state, now.Unix(), seen.ID, seen.Attempts, seen.Offer, mail.Failed, mail.Unsure)
		if err == nil && !settled {
			return fault.New(fault.Conflict, "Nothing was sent, because that mail has been dealt with in the meantime.")
		}
		return err
	})
}

// MailsOf lists the mails about an offer, newest first.
func (s *Store) MailsOf(ctx context.Context, id offer.ID) ([]mail.Mail, error) {
	return collect(ctx, s.readers, scanMail, `SELECT `+mailColumns+` FROM mails WHERE offer_id = ? ORDER BY id DESC`, id)
}

// Mails lists every troubled mail and some of the latest others, newest first.
func (s *Store) Mails(ctx context.Context, latest int) ([]mail.Mail, error) {
	return collect(ctx, s.readers, scanMail, `
		SELECT `+mailColumns+` FROM mails
		WHERE state IN (?, ?) OR id IN (SELECT id FROM mails ORDER BY id DESC LIMIT ?) ORDER BY id DESC`,
		mail.Failed, mail.Unsure, latest)
}

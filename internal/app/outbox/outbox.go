// Package outbox sends mail through the firm's SMTP server. A mail is stored first, and leaves in the background.
package outbox

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"precedent/internal/auth"
	"precedent/internal/mail"
	"precedent/internal/offer"
	"precedent/internal/store"
)

// Outbox holds the mails of one database.
type Outbox struct {
	store *store.Store
	log   *slog.Logger
	now   func() time.Time
	wake  chan struct{}
}

// New returns the outbox of a database. Nothing leaves it until Watch runs.
func New(db *store.Store, log *slog.Logger, now func() time.Time) *Outbox {
	return &Outbox{store: db, log: log, now: now, wake: make(chan struct{}, 1)}
}

// Wake says that a mail has been stored, for those who store one with a change of their own.
func (b *Outbox) Wake() {
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

// Signed returns a mail as the actor's, so that replies to it go to them.
func (b *Outbox) Signed(ctx context.Context, m mail.Mail) (mail.Mail, error) {
	actor := auth.ActorFrom(ctx)
	people, err := b.store.People(ctx)
	for _, person := range people {
		if person.ID == actor.ID {
			m.ReplyTo = person.Email
		}
	}
	m.Author, m.Created = actor.Name, b.now()
	return m, err
}

// Queue stores a mail of the actor's, and reports whether it did. Without a mail server it does not.
func (b *Outbox) Queue(ctx context.Context, m mail.Mail) (bool, error) {
	if on, err := b.On(ctx); !on {
		return false, err
	}
	m, err := b.Signed(ctx, m)
	if err != nil {
		return false, err
	}
	defer b.Wake()
	err = b.store.QueueMails(ctx, m)
	return err == nil, err
}

// Settle sends a troubled mail again, or drops it. seen has its ID and attempts as the page showed them, so that two
// people who press the button send it once, and the offer that it must be about, if any.
func (b *Outbox) Settle(ctx context.Context, seen mail.Mail, again bool) error {
	if !again {
		return b.store.SettleMail(ctx, seen, mail.Dropped, b.now())
	}
	defer b.Wake()
	return b.store.SettleMail(ctx, seen, mail.Waiting, b.now())
}

// Latest returns the latest mails, and all that are troubled.
func (b *Outbox) Latest(ctx context.Context) ([]mail.Mail, error) {
	const latest = 30
	return b.store.Mails(ctx, latest)
}

// Troubled returns the mails that failed or may have, and wait for someone to send them again or drop them.
// An admin gets all of them, and a lead those that they sent about offers.
func (b *Outbox) Troubled(ctx context.Context) ([]mail.Mail, error) {
	actor := auth.ActorFrom(ctx)
	mails, err := b.store.Mails(ctx, 0)
	return slices.DeleteFunc(mails, func(m mail.Mail) bool {
		return actor.Role < auth.Admin && (m.Offer == 0 || m.Author != actor.Name)
	}), err
}

// Of returns the mails about an offer, newest first.
func (b *Outbox) Of(ctx context.Context, id offer.ID) ([]mail.Mail, error) {
	return b.store.MailsOf(ctx, id)
}

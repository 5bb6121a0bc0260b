package outbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"precedent/internal/auth"
	"precedent/internal/document"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/mail"
	"precedent/internal/offer"
)

// Watch sends the waiting mails one by one, until ctx ends. Only the data folder's one server runs it.
func (b *Outbox) Watch(ctx context.Context) {
	const afterTrouble = time.Minute
	for ctx.Err() == nil {
		var again <-chan time.Time
		if err := b.sendWaiting(ctx); err != nil && ctx.Err() == nil {
			b.log.Error("cannot work through the outbox", "error", err)
			again = time.After(afterTrouble)
		}
		select {
		case <-ctx.Done():
		case <-b.wake:
		case <-again:
		}
	}
}

func (b *Outbox) sendWaiting(ctx context.Context) error {
	// Nothing is on its way now, so a mail that says it is was cut short.
	err := b.store.DoubtMails(ctx, mail.Sending, "Precedent was interrupted while it was sending this.")
	for err == nil && ctx.Err() == nil {
		m, found, unclaimed := b.store.ClaimMail(ctx, b.now())
		if !found {
			return unclaimed
		}
		state, trouble := b.deliver(ctx, m)
		problem := ""
		if trouble != nil {
			problem = fault.Message(trouble)
			b.logTrouble(m, state, trouble)
		}
		err = b.store.FinishMail(context.WithoutCancel(ctx), m.ID, state, problem, b.now())
	}
	return err
}

// logTrouble leaves out what the page can show, since the server's answer may quote an address.
func (b *Outbox) logTrouble(m mail.Mail, state mail.State, trouble error) {
	if fault.KindOf(trouble) == fault.Unexpected {
		b.log.Error("mail not sent", "mail", m.ID, "error", trouble)
		return
	}
	b.log.Warn("mail not sent", "mail", m.ID, "state", state)
}

func (b *Outbox) deliver(ctx context.Context, m mail.Mail) (mail.State, error) {
	account, err := accountSetting.Load(ctx, b.store)
	switch {
	case err != nil:
		return mail.Failed, err
	case account.Host == "":
		return mail.Failed, fault.New(fault.Conflict, "No mail server is set.")
	case m.Kind == mail.Covering:
		return b.deliverOffer(ctx, account, m)
	case m.Kind == mail.Invitation:
		return b.deliverInvitation(ctx, account, m)
	}
	return account.send(ctx, m, attachment{})
}

// deliverOffer attaches the revision's PDF, and makes its link only now, so that no secret is ever stored.
func (b *Outbox) deliverOffer(ctx context.Context, account Account, m mail.Mail) (mail.State, error) {
	pdf, err := b.currentPDF(ctx, m)
	if err != nil {
		return mail.Failed, err
	}
	if !strings.Contains(m.Body, mail.LinkMark) {
		return account.send(ctx, m, pdf)
	}
	secret, link := rand.Text(), offer.CustomerLink{
		Offer: m.Offer, Revision: m.Revision, Recipient: strings.Join(m.To, ", "), Origin: m.Origin,
		Author: m.Author, Created: b.now(),
	}
	if err := b.store.AddCustomerLink(ctx, &link, secret, offer.Change{}); err != nil {
		return mail.Failed, err
	}
	m.Body = strings.ReplaceAll(m.Body, mail.LinkMark, link.URL(secret))
	state, err := account.send(ctx, m, pdf)
	if state == mail.Failed {
		err = errors.Join(err, b.store.RevokeCustomerLink(context.WithoutCancel(ctx), m.Offer, link.ID, offer.Change{}))
	}
	return state, err
}

// currentPDF refuses a mail that has waited until its revision was revised, answered, deleted or out of date.
func (b *Outbox) currentPDF(ctx context.Context, m mail.Mail) (attachment, error) {
	o, errOffer := b.store.Offer(ctx, m.Offer)
	sent, errSent := b.store.SentRevision(ctx, m.Offer, m.Revision)
	stored, err := b.store.Revision(ctx, m.Offer, m.Revision)
	var revision document.Revision
	if err := cmp.Or(errOffer, errSent, err, json.Unmarshal(stored.Document, &revision)); err != nil {
		return attachment{}, err
	}
	if o.Deleted || o.Status != offer.Sent || !sent.Last || revision.ValidUntil < history.DateOf(b.now()) {
		return attachment{}, fault.New(fault.Conflict, "Its revision no longer awaits an answer.")
	}
	return attachment{revision.FileName(document.PDF), stored.PDF}, nil
}

func (b *Outbox) deliverInvitation(ctx context.Context, account Account, m mail.Mail) (mail.State, error) {
	person, err := b.store.Person(ctx, m.Person)
	if err != nil {
		return mail.Failed, err
	}
	link, secret := auth.NewCredential(auth.Link, "", auth.Anyone, b.now(), auth.LinkDays)
	link.Person = person.ID
	if slices.Equal(m.To, []string{person.Email}) {
		err = b.store.AddInvitation(ctx, link)
	} else {
		err = fault.New(fault.Conflict, "Their address has changed since.")
	}
	if err != nil {
		return mail.Failed, err
	}
	m.Body = strings.ReplaceAll(m.Body, mail.LinkMark, auth.JoinLink(m.Origin, secret))
	return account.send(ctx, m, attachment{})
}

package sales

import (
	"context"
	"crypto/rand"
	"fmt"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/mail"
	"precedent/internal/offer"
)

// Correspondence is what has passed between the firm and the customer of an offer.
type Correspondence struct {
	Links   []offer.CustomerLink // to the last revision, unless that has expired
	Replies []offer.Reply        // newest first
	Mails   []mail.Mail          // the same
	// Covering is proposed if there is a mail server, and a draft or a revision to send.
	Covering *Covering
}

// Correspondence returns that of an offer. withLink says whether the proposed mail has a link.
func (s *Sales) Correspondence(ctx context.Context, sending *Sending, withLink bool) (c Correspondence, err error) {
	id := sending.Offer.ID
	if c.Mails, err = s.outbox.Of(ctx, id); err != nil {
		return c, err
	}
	if c.Replies, err = s.store.Replies(ctx, id); err != nil {
		return c, err
	}
	if len(sending.Revisions) > 0 && sending.Revisions[0].ValidUntil >= s.today() {
		if c.Links, err = s.store.CustomerLinks(ctx, id, sending.Revisions[0].Revision); err != nil {
			return c, err
		}
	}
	on, err := s.outbox.On(ctx)
	if on && (sending.Next != nil || sending.Awaiting()) {
		c.Covering, err = s.proposeCovering(ctx, sending, withLink)
	}
	return c, err
}

// Awaiting reports whether the customer can still answer the revision that was sent.
func (s *Sending) Awaiting() bool {
	return s.Offer.Status == offer.Sent && !s.Offer.Deleted && s.Standing != nil && !s.Expired
}

func (s *Sales) awaitingAnswer(ctx context.Context, o *offer.Offer, seen, outcome string) (*Sending, error) {
	sending, err := s.sendingAsSeen(ctx, o, seen, outcome)
	if err == nil && !sending.Awaiting() {
		err = fault.New(fault.Conflict, "%s, because no valid revision awaits an answer.", outcome)
	}
	return sending, err
}

// MakeLink returns the address of a new link to the revision that awaits an answer. It cannot be shown again.
func (s *Sales) MakeLink(ctx context.Context, o *offer.Offer, seen, origin string) (string, error) {
	sending, err := s.awaitingAnswer(ctx, o, seen, "No link was made")
	if err != nil {
		return "", err
	}
	secret, link := rand.Text(), offer.CustomerLink{
		Offer: o.ID, Revision: sending.Standing.Revision, Origin: origin,
		Author: auth.ActorFrom(ctx).Name, Created: s.now(),
	}
	return link.URL(secret), s.store.AddCustomerLink(ctx, &link, secret, offer.Change{
		Action: offer.ActionMakeLink, Summary: fmt.Sprintf("Made a link to revision %d", link.Revision),
		Author: link.Author, At: link.Created,
	})
}

// RevokeLink ends one of an offer's links at once.
func (s *Sales) RevokeLink(ctx context.Context, id offer.ID, link int64) error {
	return s.store.RevokeCustomerLink(ctx, id, link, offer.Change{
		Action: offer.ActionRevokeLink, Summary: "Revoked a customer's link",
		Author: auth.ActorFrom(ctx).Name, At: s.now(),
	})
}

package sales

import (
	"context"
	"net/netip"

	"precedent/internal/document"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/store"
)

// Stage is what a customer can do on their link.
type Stage int

// The stages.
const (
	Open     Stage = iota // they can answer
	Replied               // they have, on this link or another
	Revising              // the firm is working on a new revision
	Settled               // there is an answer, but no receipt for it
	Replaced              // there is a newer revision
	Expired
)

// Visit is all that a customer's page is given. It has nothing but what their PDF says, and what they answered.
type Visit struct {
	Stage      Stage
	Language   document.Language
	Sender     document.Sender
	Addendum   bool
	Revision   int
	ValidUntil history.Date
	Content    *document.Content // nil once the revision is replaced or has expired
	HasLogo    bool
	Reply      *offer.Reply // if it is Replied
	Ordered    Order        // with that reply

	link offer.CustomerLink
}

// Visit opens a link, which changes nothing. One that is unknown or revoked gives store.ErrNoLink.
func (s *Sales) Visit(ctx context.Context, secret string, client netip.Addr) (*Visit, error) {
	if err := s.throttle.Visit(client, secret, s.now()); err != nil {
		return nil, err
	}
	link, err := s.store.CustomerLink(ctx, secret)
	if err != nil {
		return nil, err
	}
	o, err := s.store.Offer(ctx, link.Offer)
	if err != nil {
		return nil, err
	}
	return s.visitOf(ctx, link, o)
}

func (s *Sales) visitOf(ctx context.Context, link offer.CustomerLink, o *offer.Offer) (*Visit, error) {
	revisions, err := s.revisions(ctx, o.ID)
	if err != nil {
		return nil, err
	}
	sent, err := (&Sending{Revisions: revisions}).Version(link.Revision)
	if err != nil || o.Deleted {
		return nil, store.ErrNoLink
	}
	visit := &Visit{
		Language: sent.Language, Sender: sent.Sender, Revision: sent.Revision, ValidUntil: sent.ValidUntil,
		Addendum: sent.IsAddendum(), link: link,
	}
	replaced, expired := sent.Revision != revisions[0].Revision, sent.ValidUntil < s.today()
	switch {
	case (replaced || expired) && o.Decided():
		visit.Stage = Settled // this may be the very revision that they ordered
		return visit, nil
	case replaced:
		visit.Stage = Replaced
		return visit, nil
	case expired:
		visit.Stage = Expired
		return visit, nil
	case o.Answer.Replied:
		replies, err := s.store.Replies(ctx, o.ID)
		if err != nil {
			return nil, err
		}
		visit.Stage, visit.Reply = Replied, &replies[0]
		visit.Ordered.Variant = o.Answer.Chosen.Variant
		for i := range o.Jobs {
			if o.Jobs[i].Ordered {
				visit.Ordered.Options = append(visit.Ordered.Options, o.Jobs[i].ID)
			}
		}
	case o.Decided():
		visit.Stage = Settled
	case o.Status == offer.Draft:
		visit.Stage = Revising
	}
	logo, err := s.Logo(ctx)
	visit.Content, visit.HasLogo = sent.Content(), len(logo) > 0
	return visit, err
}

// VisitPDF returns the file that a visit's page stands for.
func (s *Sales) VisitPDF(ctx context.Context, visit *Visit) (Download, error) {
	if visit.Content == nil {
		return Download{}, store.ErrNoLink
	}
	return s.RevisionFile(ctx, visit.link.Offer, visit.Revision, document.PDF)
}

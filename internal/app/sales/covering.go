package sales

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"precedent/internal/document"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/mail"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// Covering is the mail that a revision goes with, as the lead has typed it.
type Covering struct {
	To, Body string
	Origin   string // where the customer's link leads
}

// coveringMail checks what was typed, and returns the mail to store.
func (s *Sales) coveringMail(ctx context.Context, id offer.ID, of *document.Offer, typed Covering) (mail.Mail, error) {
	m := mail.Mail{
		Kind: mail.Covering, Offer: id, Revision: of.Revision,
		Subject: of.Subject(), Body: offer.TidyText(typed.Body), Origin: typed.Origin,
	}
	on, err := s.outbox.On(ctx)
	if err != nil {
		return m, err
	}
	m.To, err = mail.ParseAddresses(typed.To)
	err = cmp.Or(err, checkLength("The mail", mail.MaxBody, m.Body))
	switch {
	case !on:
		return m, fault.New(fault.Conflict, "Nothing was sent, because no mail server is set.")
	case err != nil:
		return m, fault.New(fault.KindOf(err), "Nothing was sent. %s", fault.Message(err))
	case m.Body == "":
		return m, fault.New(fault.Invalid, "Nothing was sent. The mail needs a text.")
	}
	return s.outbox.Signed(ctx, m)
}

// Mail sends the revision that awaits an answer, for the first time or to someone else. seen is as for Send.
func (s *Sales) Mail(ctx context.Context, o *offer.Offer, seen string, typed Covering) error {
	sending, err := s.awaitingAnswer(ctx, o, seen, "Nothing was sent")
	if err != nil {
		return err
	}
	m, err := s.coveringMail(ctx, o.ID, &sending.Standing.Offer, typed)
	if err != nil {
		return err
	}
	_, err = s.outbox.Queue(ctx, m)
	return err
}

// proposeCovering fills the form for the draft, or else for the standing revision.
func (s *Sales) proposeCovering(ctx context.Context, sending *Sending, withLink bool) (*Covering, error) {
	of := sending.Next
	if of == nil {
		of = &sending.Standing.Offer
	}
	to, err := s.lastMailedTo(ctx, sending.Offer.ID, of)
	if to == "" && err == nil && sending.Offer.IsAddendum() {
		to, err = s.lastMailedTo(ctx, sending.Offer.Addendum.Of, of)
	}
	return &Covering{
		To:   cmp.Or(to, contactAddress(of.Contact, sending.Offer.Briefing)),
		Body: of.Covering(words.If(withLink, mail.LinkMark, "")),
	}, err
}

// lastMailedTo returns the addresses of an offer's last covering mail to a document's customer and contact, or "".
func (s *Sales) lastMailedTo(ctx context.Context, id offer.ID, of *document.Offer) (string, error) {
	mails, err := s.outbox.Of(ctx, id)
	if err != nil {
		return "", err
	}
	for _, m := range mails {
		if m.Kind != mail.Covering {
			continue
		}
		stored, err := s.store.Revision(ctx, id, m.Revision)
		if err != nil {
			return "", err
		}
		sent, err := readRevision(stored.Document)
		if err != nil {
			return "", err
		}
		if sent.Customer == of.Customer && sent.Contact == of.Contact {
			return strings.Join(m.To, ", "), nil
		}
	}
	return "", nil
}

var (
	typedAddress = regexp.MustCompile(`[\pL\d._%+-]+@[\pL\d-]+(?:\.[\pL\d-]+)+`)
	nameParts    = regexp.MustCompile(`\pL{2,}`)
)

// contactAddress returns the address that the contact includes, or the one in the briefing that has their surname.
// Where that is in doubt it returns none, since an offer must not reach the wrong person.
func contactAddress(contact, briefing string) string {
	if address := typedAddress.FindString(contact); address != "" {
		return address
	}
	name, _, _ := strings.Cut(history.Fold(contact), ",")
	parts := nameParts.FindAllString(name, -1)
	if len(parts) == 0 {
		return ""
	}
	found := slices.DeleteFunc(typedAddress.FindAllString(history.Fold(briefing), -1), func(address string) bool {
		local, _, _ := strings.Cut(address, "@")
		return !slices.Contains(nameParts.FindAllString(local, -1), parts[len(parts)-1])
	})
	slices.Sort(found)
	if len(slices.Compact(found)) != 1 {
		return ""
	}
	return found[0]
}

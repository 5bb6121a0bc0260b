package outbox

import (
	"context"
	"fmt"
	"strings"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/mail"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
)

// paragraphs joins those that are not empty.
func paragraphs(texts ...string) string {
	var body []string
	for _, text := range texts {
		if text != "" {
			body = append(body, text)
		}
	}
	return strings.Join(body, "\n\n")
}

func offerURL(origin string, id offer.ID, tab string) string {
	return fmt.Sprintf("%s/offers/%d/%s", origin, id, tab)
}

// SendTest queues a mail that shows whether the settings work.
func (b *Outbox) SendTest(ctx context.Context, typed string) error {
	to, err := mail.ParseAddresses(typed)
	if err != nil {
		return err
	}
	queued, err := b.Queue(ctx, mail.Mail{
		Kind: mail.Test, To: to, Subject: "A test mail from Precedent", Body: "If you read this, the mail settings work.",
	})
	if err == nil && !queued {
		return fault.New(fault.Conflict, "Save a mail server first.")
	}
	return err
}

// Invite mails a person without a password a link for choosing one, and reports whether there is a server to do so.
func (b *Outbox) Invite(ctx context.Context, person auth.Person, origin string) (bool, error) {
	return b.Queue(ctx, mail.Mail{
		Kind: mail.Invitation, Person: person.ID, To: []string{person.Email}, Origin: origin,
		Subject: "Choose your password for Precedent",
		Body: paragraphs("Hello "+person.Name+",",
			auth.ActorFrom(ctx).Name+" has made you a link to Precedent, where your firm writes its offers. "+
				"Choose your password here:", mail.LinkMark,
			fmt.Sprintf("The link works once, for %d days. You sign in as %s.", auth.LinkDays, person.Email)),
	})
}

// AskReview tells a reviewer of the actor's request, if there is a mail server.
func (b *Outbox) AskReview(ctx context.Context, o *offer.Offer, reviewerID int64, request, origin string) error {
	reviewer, err := b.store.Person(ctx, reviewerID)
	if err != nil || reviewer.Email == "" {
		return err
	}
	asks := auth.ActorFrom(ctx).Name + " asks you to review " + words.Quoted(o.Title)
	_, err = b.Queue(ctx, mail.Mail{
		Kind: mail.Review, Offer: o.ID, To: []string{reviewer.Email}, Subject: asks,
		Body: paragraphs("Hello "+reviewer.Name+",", asks+words.If(o.Customer != "", " for "+o.Customer, "")+".",
			offer.TidyText(request), offerURL(origin, o.ID, "review")),
	})
	return err
}

// ReplyNotice returns the mail that tells of a customer's reply: to the offer's lead, and to whoever made the link.
// There is none without a mail server, or if neither has an account. The caller stores it with the reply.
func (b *Outbox) ReplyNotice(ctx context.Context, r offer.Reply, origin string) ([]mail.Mail, error) {
	if on, err := b.On(ctx); !on {
		return nil, err
	}
	people, err := b.store.People(ctx)
	notice := mail.Mail{Kind: mail.Reply, Offer: r.Offer, Author: r.Author(), Created: r.At}
	for _, person := range people {
		if person.Active && person.Email != "" && r.Concerns(person.Name) {
			notice.To = append(notice.To, person.Email)
		}
	}
	if len(notice.To) == 0 {
		return nil, err
	}
	verb, currency := words.If(r.Accepted, "accepted", "declined"), price.Currency(r.Currency)
	notice.Subject = fmt.Sprintf("%s has %s %s", r.Customer, verb, words.Quoted(r.Title))
	total := "Total: " + currency.Format(r.Total)
	if !r.Net.Equal(r.Total) {
		total += ", which is " + currency.Format(r.Net) + " before VAT"
	}
	order := paragraphs(words.If(r.Variant != "", "Variant: "+r.Variant, ""),
		words.If(len(r.Options) > 0, "Options: "+strings.Join(r.Options, ", "), ""), total)
	notice.Body = paragraphs(
		fmt.Sprintf("%s %s revision %d on %s.", r.Name, verb, r.Revision, words.DayAndTime(r.At)),
		words.If(r.Accepted, order, ""), offerURL(origin, r.Offer, "send"),
		words.If(r.Remark != "", "They wrote:\n"+r.Remark, ""))
	return []mail.Mail{notice}, nil
}

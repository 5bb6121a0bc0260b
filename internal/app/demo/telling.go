package demo

import (
	"context"
	"math"
	"net/netip"
	"strings"
	"time"

	"precedent/internal/app/offers"
	"precedent/internal/app/sales"
	"precedent/internal/auth"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/service"
	"precedent/internal/words"
)

// telling takes one offer through its story, by the steps that a lead would take and on their days.
type telling struct {
	plot
	lead   auth.Actor
	now    time.Time
	offers *offers.Offers
	sales  *sales.Sales
	offer  *offer.Offer
}

func (t *telling) wait(days int) { t.now = t.now.AddDate(0, 0, days) }

// begin takes the steps that leave the history alone.
func (t *telling) begin(ctx context.Context) error {
	ctx = auth.WithActor(ctx, t.lead)
	t.offer = t.draft()
	if err := t.offers.Create(ctx, t.offer, "Created the offer"); err != nil {
		return err
	}
	if err := t.plan(ctx); err != nil || t.fate == drafted {
		return err
	}
	if t.fate == inReview {
		return t.askReview(ctx)
	}
	id := t.offer.ID
	if err := t.sales.Send(ctx, id, ""); err != nil || t.fate == sent {
		return err
	}
	t.wait(answerDays)
	switch t.fate {
	case revised:
		return t.sales.Revise(ctx, id, "")
	case lost:
		return t.sales.Lose(ctx, id, "", offer.Loss{Reason: t.reason})
	case acceptedOnLink:
		return t.acceptOnLink(ctx)
	}
	if err := t.sales.Win(ctx, id, "", sales.Order{}); err != nil || t.fate != amended {
		return err
	}
	return t.amend(ctx)
}

// planned reports whether the lead took proposals. Those for an older offer would know what has happened since.
func (t *telling) planned() bool { return t.age < 30 }

func (t *telling) draft() *offer.Offer {
	project := &t.project
	o := &offer.Offer{
		Title: project.Title, Customer: project.Customer, Contact: project.Contact, Lead: t.lead.Name,
		Attributes: project.Attributes,
	}
	for i, job := range project.Jobs {
		quantity, title := service.SplitQuantity(job.Title)
		switch {
		case quantity.Known() && t.planned(): // without own hours, its proposal follows the quantity
			o.Add(offer.Job{Title: title, Type: job.Type, Quantity: quantity})
		case t.fate == drafted && i == len(project.Jobs)-1: // the draft lacks a job, as a hurried one would
		case job.Estimated.Positive():
			o.Add(offer.Job{Title: job.Title, Type: job.Type, Own: job.Estimated})
		}
	}
	if !t.planned() {
		o.Reserve = offer.Reserve{Mode: offer.ReserveFixed, Hours: math.Round(o.PlannedTotal() / 10)}
	}
	return o
}

// plan accepts the proposals. The draft gets only those that it needs for a price, and leaves the rest to the guest.
func (t *telling) plan(ctx context.Context) error {
	if t.fate != drafted && t.planned() {
		_, err := t.offers.AcceptAll(ctx, t.offer.ID, "")
		return err
	}
	for _, job := range t.offer.Jobs {
		if !job.Quantity.Known() {
			continue
		}
		if _, err := t.offers.Decide(ctx, t.offer.ID, job.ID, offer.Accepted, "", ""); err != nil {
			return err
		}
	}
	return nil
}

func (t *telling) askReview(ctx context.Context) error {
	o, err := t.offers.Get(ctx, t.offer.ID)
	if err != nil {
		return err
	}
	reviewers, err := t.offers.Reviewers(ctx, o)
	if err != nil {
		return err
	}
	return t.sales.AskReview(ctx, o, reviewers[0].ID, "Have I forgotten anything? They want it this week.")
}

func (t *telling) acceptOnLink(ctx context.Context) error {
	o, err := t.offers.Get(ctx, t.offer.ID)
	if err != nil {
		return err
	}
	link, err := t.sales.MakeLink(ctx, o, "", "")
	if err != nil {
		return err
	}
	visit, err := t.sales.Visit(ctx, strings.TrimPrefix(link, offer.CustomerLink{}.URL("")), netip.IPv6Loopback())
	if err != nil {
		return err
	}
	order, err := visit.Content.Order(0, nil)
	if err != nil {
		return err
	}
	return t.sales.Reply(ctx, visit, sales.TypedReply{
		Accept: true, Name: o.Contact, Remark: "Can you start next week?", Seal: order.Seal(),
	})
}

// end takes the steps that change the history. tracked has the IDs of its projects by their keys.
func (t *telling) end(ctx context.Context, tracked map[string]history.ProjectID) error {
	ctx = auth.WithActor(ctx, t.lead)
	if t.fate == closed {
		return t.close(ctx)
	}
	if !t.tracked() {
		return nil
	}
	_, err := t.offers.Link(ctx, t.offer.ID, tracked[t.project.Key], false)
	return err
}

func (t *telling) close(ctx context.Context) error {
	t.wait(int(t.project.Finished() - t.project.Date))
	id, quoted := t.offer.ID, t.offer.Jobs
	for _, job := range t.project.Jobs {
		var err error
		if hours := words.Typed(job.Actual); job.Estimated.Positive() {
			_, err = t.offers.SetOutcomeField(ctx, id, quoted[0].ID, offer.FieldActual, offers.Typed{Value: hours})
			quoted = quoted[1:]
		} else {
			_, err = t.offers.AddUnplanned(ctx, id, offers.NewLine{Title: job.Title, Type: job.Type, Hours: hours})
		}
		if err != nil {
			return err
		}
	}
	// The invented history has other projects of this customer, which may look like this one.
	if _, err := t.offers.RefuseLikes(ctx, id, true); err != nil {
		return err
	}
	_, err := t.offers.Close(ctx, id, "")
	return err
}

// amend sends two addenda, of which the customer has ordered the first.
func (t *telling) amend(ctx context.Context) error {
	const daysAgo = 20
	t.wait(t.age - answerDays - daysAgo)
	id, err := t.sendAddendum(ctx, "A French version", offers.NewLine{Title: "Translation", Type: "Text", Hours: "12"})
	if err != nil {
		return err
	}
	t.wait(answerDays)
	if err := t.sales.Win(ctx, id, "", sales.Order{}); err != nil {
		return err
	}
	t.wait(answerDays)
	_, err = t.sendAddendum(ctx, "A workshop for the team", offers.NewLine{Title: "Workshop", Type: "Consulting", Hours: "8"})
	return err
}

func (t *telling) sendAddendum(ctx context.Context, title string, line offers.NewLine) (offer.ID, error) {
	o, err := t.offers.Get(ctx, t.offer.ID)
	if err != nil {
		return 0, err
	}
	addendum, err := t.sales.StartAddendum(ctx, o, title, nil)
	if err != nil {
		return 0, err
	}
	if _, err := t.offers.AddLines(ctx, addendum.ID, []offers.NewLine{line}); err != nil {
		return 0, err
	}
	return addendum.ID, t.sales.Send(ctx, addendum.ID, "")
}

package sales

import (
	"context"
	"fmt"
	"slices"

	"precedent/internal/auth"
	"precedent/internal/document"
	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// Why a reply is refused. The customer's page says each in their language.
var (
	ErrNotOpen    = fault.New(fault.Conflict, "This offer can no longer be answered.")
	ErrNoName     = fault.New(fault.Invalid, "Enter your name.")
	ErrLongRemark = fault.New(fault.TooLarge, "The remark is too long.")
	ErrOtherSum   = fault.New(fault.Conflict, "The sum on the page was not that of this choice.")
)

// TypedReply is a customer's form.
type TypedReply struct {
	Accept       bool
	Name, Remark string
	Reason       offer.LossReason // counts only if they decline
	Variant      offer.VariantID
	Options      []offer.JobID
	Seal         string // of the document.Order whose sum the page showed
}

// Reply records a customer's answer, marks the offer as won or lost, and tells its lead, all in one transaction.
func (s *Sales) Reply(ctx context.Context, visit *Visit, typed TypedReply) error {
	order, err := typed.check(visit)
	if err != nil {
		return err
	}
	link := visit.link
	options, titles := order.Picked()
	reply := offer.Reply{
		Offer: link.Offer, Revision: link.Revision, Link: link.ID, LinkAuthor: link.Author,
		Accepted: typed.Accept, Name: typed.Name, Remark: typed.Remark, Variant: order.Variant.Name, Options: titles,
		Currency: string(order.Quote.Terms.Currency), Net: order.Quote.Net, Total: order.Quote.Total,
	}
	ctx = auth.WithActor(ctx, auth.Actor{Name: reply.Author()})
	_, err = s.offers.Update(ctx, link.Offer, func(o *offer.Offer) (change offer.Change, err error) {
		now, err := s.visitOf(ctx, link, o)
		switch {
		case err != nil:
			return change, err
		case now.Stage != Open:
			return change, ErrNotOpen
		case typed.Accept:
			change, err = s.win(ctx, o, Order{Revision: link.Revision, Variant: order.Variant.ID, Options: options})
		default:
			change, err = s.lose(ctx, o, offer.Loss{Reason: typed.Reason})
		}
		o.Answer.Replied, change.Summary = true, replySummary(reply, order, typed.Reason)
		return change, err
	}, func(ctx context.Context, o *offer.Offer, change offer.Change) error {
		reply.At, reply.Title, reply.Customer, reply.Lead = change.At, o.Title, o.Customer, o.Lead
		notice, err := s.outbox.ReplyNotice(ctx, reply, link.Origin)
		if err != nil {
			return err
		}
		return s.store.SaveReply(ctx, o, change, reply, notice)
	})
	s.outbox.Wake()
	return err
}

// check tidies the form, and returns what it orders. Declining is about the offer as it was recommended.
func (typed *TypedReply) check(visit *Visit) (*document.Order, error) {
	name, err := auth.TidyName(typed.Name)
	typed.Name, typed.Remark = name, offer.TidyText(typed.Remark)
	if !slices.Contains(offer.CustomerReasons, typed.Reason) {
		typed.Reason = offer.NoReason
	}
	switch {
	case visit.Stage != Open:
		return nil, ErrNotOpen
	case err != nil:
		return nil, ErrNoName
	case checkLength("The remark", offer.MaxRemark, typed.Remark) != nil:
		return nil, ErrLongRemark
	case !typed.Accept:
		return visit.Content.Order(0, nil)
	}
	order, err := visit.Content.Order(typed.Variant, typed.Options)
	if err != nil || order.Seal() != typed.Seal {
		return nil, ErrOtherSum
	}
	return order, nil
}

func replySummary(reply offer.Reply, order *document.Order, why offer.LossReason) string {
	if !reply.Accepted {
		return fmt.Sprintf("Declined revision %d", reply.Revision) +
			words.If(why != offer.NoReason, ": "+why.Label(), "")
	}
	return fmt.Sprintf("Accepted revision %d for %s", reply.Revision, order.Quote.Terms.Currency.Format(reply.Total)) +
		words.If(reply.Variant != "", ", in the variant "+words.Quoted(reply.Variant), "") +
		words.If(len(reply.Options) > 0, ", with "+words.Count(len(reply.Options), "option"), "")
}

// newsDays is for how long a customer's answer is news.
const newsDays = 60

// UnseenReplies returns the customers' answers that concern the actor, and of which they have not taken note yet,
// newest first. The Remark of a declined one is the customer's reason.
func (s *Sales) UnseenReplies(ctx context.Context) ([]offer.Reply, error) {
	actor := auth.ActorFrom(ctx)
	replies, err := s.store.UnseenReplies(ctx, actor.ID, s.now().AddDate(0, 0, -newsDays))
	return slices.DeleteFunc(replies, func(r offer.Reply) bool { return !r.Concerns(actor.Name) }), err
}

// MarkReplySeen takes a reply off the actor's UnseenReplies, and off nobody else's.
func (s *Sales) MarkReplySeen(ctx context.Context, reply int64) error {
	return s.store.MarkReplySeen(ctx, reply, auth.ActorFrom(ctx).ID)
}

package sales

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"precedent/internal/document"
	"precedent/internal/fault"
	"precedent/internal/mail"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/store"
)

// Sending is where an offer stands with its reviewers and its customer.
type Sending struct {
	Offer     *offer.Offer
	Reviews   []offer.Review
	Revisions []*document.Revision // newest first
	Standing  *document.Revision   // the one that was won or lost, or else the newest; nil for a draft
	Quote     *price.Quote         // the draft's, or the standing revision's with the options ordered
	Expired   bool                 // sent, unanswered and past its validity

	// These are set for a draft only.
	Next      *document.Offer
	Obstacles []Obstacle
	Cautions  []string
	Losses    []Loss
	Unchanged bool        // nothing was edited since the last revision
	Blocks    []TextBlock // in its language
	texts     letterTexts
	reserve   float64
}

// Sending returns what has been sent of an offer and, for a draft, what would be.
func (s *Sales) Sending(ctx context.Context, o *offer.Offer) (sending *Sending, err error) {
	if o.Status == offer.Template {
		return nil, offer.ErrTemplateNotSent
	}
	sending = &Sending{Offer: o}
	if sending.Revisions, err = s.revisions(ctx, o.ID); err != nil {
		return nil, err
	}
	if sending.Reviews, err = s.offers.Reviews(ctx, o.ID); err != nil {
		return nil, err
	}
	if o.Status == offer.Draft {
		next, err := s.nextRevision(ctx, o)
		if err != nil {
			return nil, err
		}
		sending.Next, sending.Quote, sending.reserve = next.Offer, next.Quote, next.priced.Reserve
		sending.Losses = next.priced.losses()
		sending.Obstacles, sending.Cautions = sendingObstacles(o, next), cautions(o, next)
		sending.texts = next.texts
		if sending.Blocks, err = s.TextBlocks(ctx, next.Language); err != nil {
			return nil, err
		}
		sending.Unchanged = len(sending.Revisions) > 0 && sending.Revisions[0].Edition == o.Edition
	} else if len(sending.Revisions) > 0 {
		answered := slices.IndexFunc(sending.Revisions, func(r *document.Revision) bool {
			return r.Revision == o.Answer.Revision
		})
		sending.Standing = sending.Revisions[max(answered, 0)]
		sending.Quote = sending.Standing.Quote.WithOrders(o)
		sending.Expired = o.Status == offer.Sent && sending.Standing.ValidUntil < s.today()
	}
	voidApprovals(sending.Reviews, sending.Next, sending.Standing)
	return sending, nil
}

// sendingAsSeen is Sending for a step, which it refuses if the offer no longer stands as it was seen.
func (s *Sales) sendingAsSeen(ctx context.Context, o *offer.Offer, seen, outcome string) (*Sending, error) {
	sending, err := s.Sending(ctx, o)
	if err != nil || seen == "" {
		return sending, err
	}
	return sending, sending.standing().check(seen, outcome)
}

// Version returns a revision by its number or, for 0, the draft as it would be sent.
func (s *Sending) Version(number int) (*document.Offer, error) {
	if number == 0 && s.Next != nil {
		return s.Next, nil
	}
	for _, revision := range s.Revisions {
		if revision.Revision == number {
			return &revision.Offer, nil
		}
	}
	return nil, store.ErrNoRevision
}

// Send freezes a draft as its next revision. seen is Sending.Seen of the page that the lead had before them,
// or empty if there was no page.
func (s *Sales) Send(ctx context.Context, id offer.ID, seen string) error {
	return s.send(ctx, id, seen, nil)
}

// SendByMail is Send with a covering mail, which is stored in the same transaction.
func (s *Sales) SendByMail(ctx context.Context, id offer.ID, seen string, typed Covering) error {
	defer s.outbox.Wake()
	return s.send(ctx, id, seen, &typed)
}

func (s *Sales) send(ctx context.Context, id offer.ID, seen string, typed *Covering) error {
	var covering []mail.Mail
	var revision document.Revision
	var files document.Files
	_, err := s.offers.Update(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		sending, err := s.sendingAsSeen(ctx, o, seen, "Nothing was sent")
		if err = cmp.Or(err, o.CheckSendable()); err != nil {
			return offer.Change{}, err
		}
		if files, err = freeze(sending); err != nil {
			return offer.Change{}, err
		}
		next := sending.Next
		if typed != nil {
			m, err := s.coveringMail(ctx, id, next, *typed)
			if err != nil {
				return offer.Change{}, err
			}
			covering = []mail.Mail{m}
		}
		revision = document.Revision{Offer: *next, Edition: o.Edition}
		total := next.Quote.Terms.Currency.Format(next.Quote.Total)
		summary := fmt.Sprintf("Sent revision %d for %s", next.Revision, total)
		change := offer.Change{Action: offer.ActionSend, Summary: summary}
		return change, o.Send(sending.reserve, next.Address, string(next.Language))
	}, func(ctx context.Context, o *offer.Offer, change offer.Change) error {
		revision.Author, revision.Sent = change.Author, change.At
		return s.saveSent(ctx, o, change, &revision, files, covering)
	})
	return err
}

func freeze(sending *Sending) (files document.Files, err error) {
	if len(sending.Obstacles) > 0 {
		return files, fault.New(fault.Invalid, "Nothing was sent. %s", sending.Obstacles[0].Text)
	}
	if files.PDF, err = document.WritePDF(sending.Next); err != nil {
		return files, err
	}
	files.XLSX, err = document.WriteXLSX(sending.Next)
	return files, err
}

// Download is a file and the name to save it under.
type Download struct {
	Name    string
	Content []byte
}

// Preview returns a draft as it would be sent, marked as a draft.
func (s *Sales) Preview(ctx context.Context, o *offer.Offer, format document.Format) (Download, error) {
	if o.Status != offer.Draft {
		return Download{}, fault.New(fault.NotFound,
			"Only a draft has a preview. What was sent is among the offer's revisions.")
	}
	next, err := s.nextRevision(ctx, o)
	if err != nil {
		return Download{}, err
	}
	next.Draft = true
	content, err := document.Write(next.Offer, format)
	return Download{next.FileName(format), content}, err
}

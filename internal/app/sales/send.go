package sales

import (
	"context"
	"fmt"

	"precedent/internal/document"
	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/store"
)

// Sending is where an offer stands with its customer.
type Sending struct {
	Offer     *offer.Offer
	Revisions []*document.Revision // newest first
	Quote     *price.Quote         // the draft's, or the last revision's with the options ordered
	Expired   bool                 // sent, unanswered and past its validity

	// These are set for a draft only.
	Next        *document.Offer
	Fingerprint string // of Next, for Send
	Obstacles   []Obstacle
	Unprintable []rune
	Unchanged   bool // nothing was edited since the last revision
}

// Sending returns what has been sent of an offer and, for a draft, what would be.
func (s *Sales) Sending(ctx context.Context, o *offer.Offer) (*Sending, error) {
	if o.Status == offer.Template {
		return nil, offer.ErrTemplateNotSent
	}
	revisions, err := s.revisions(ctx, o.ID)
	if err != nil {
		return nil, err
	}
	sending := &Sending{Offer: o, Revisions: revisions}
	if o.Status != offer.Draft {
		if len(revisions) > 0 {
			sending.Quote = revisions[0].Quote.WithOrders(o)
			sending.Expired = o.Status == offer.Sent && revisions[0].ValidUntil < s.today()
		}
		return sending, nil
	}
	next, _, err := s.nextRevision(ctx, o)
	if err != nil {
		return nil, err
	}
	sending.Next, sending.Quote = next, next.Quote
	sending.Obstacles = sendingObstacles(next)
	sending.Unprintable = document.Unprintable(next)
	sending.Unchanged = len(revisions) > 0 && revisions[0].Edition == o.Edition
	sending.Fingerprint, err = next.Fingerprint()
	return sending, err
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

// Send freezes a draft as its next revision. Seen is the fingerprint of what the lead had before them,
// if any: rates and history can change a price without anyone editing the offer.
func (s *Sales) Send(ctx context.Context, id offer.ID, seen string) error {
	var revision document.Revision
	var files document.Files
	_, err := s.offers.Update(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if err := o.CheckSendable(); err != nil {
			return offer.Change{}, err
		}
		next, reserve, err := s.nextRevision(ctx, o)
		if err != nil {
			return offer.Change{}, err
		}
		if files, err = freeze(next, seen); err != nil {
			return offer.Change{}, err
		}
		revision = document.Revision{Offer: *next, Edition: o.Edition}
		total := next.Quote.Terms.Currency.Format(next.Quote.Total)
		summary := fmt.Sprintf("Sent revision %d for %s", next.Revision, total)
		change := offer.Change{Action: offer.ActionSend, Summary: summary}
		return change, o.Send(reserve, next.Address, string(next.Language))
	}, func(ctx context.Context, o *offer.Offer, change offer.Change) error {
		revision.Author, revision.Sent = change.Author, change.At
		return s.saveSent(ctx, o, change, &revision, files)
	})
	return err
}

func freeze(next *document.Offer, seen string) (files document.Files, err error) {
	if obstacles := sendingObstacles(next); len(obstacles) > 0 {
		return files, fault.New(fault.Invalid, "Nothing was sent. %s", obstacles[0].Text)
	}
	fingerprint, err := next.Fingerprint()
	if err != nil {
		return files, err
	}
	if seen != "" && seen != fingerprint {
		return files, fault.New(fault.Conflict,
			"Nothing was sent, because the offer or its price changed after you opened this page. "+
				"Check it and send again.")
	}
	if files.PDF, err = document.WritePDF(next); err != nil {
		return files, err
	}
	files.XLSX, err = document.WriteXLSX(next)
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
	next, _, err := s.nextRevision(ctx, o)
	if err != nil {
		return Download{}, err
	}
	next.Draft = true
	content, err := document.Write(next, format)
	return Download{next.FileName(format), content}, err
}

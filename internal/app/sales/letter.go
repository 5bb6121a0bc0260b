package sales

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"precedent/internal/document"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/store"
)

// letterDefaults are what an offer's letter says where the lead has chosen nothing.
type letterDefaults struct {
	firm     Firm
	address  string            // the customer's
	language document.Language // the same, or else the firm's
}

func (s *Sales) letterDefaults(ctx context.Context, o *offer.Offer) (letterDefaults, error) {
	firm, err := s.Firm(ctx)
	if err != nil {
		return letterDefaults{}, err
	}
	customer, err := s.store.Customer(ctx, o.Customer)
	if err != nil && !errors.Is(err, store.ErrNoCustomer) {
		return letterDefaults{}, err
	}
	language := cmp.Or(document.Language(customer.Language), firm.Language)
	return letterDefaults{firm: firm, address: customer.Address, language: language}, nil
}

// Language returns the language in which an offer is written: its own, or else its customer's, or else the firm's.
func (s *Sales) Language(ctx context.Context, o *offer.Offer) (document.Language, error) {
	defaults, err := s.letterDefaults(ctx, o)
	return defaults.languageOf(&o.Pricing.Letter), err
}

func (d letterDefaults) languageOf(letter *offer.Letter) document.Language {
	return cmp.Or(document.Language(letter.Language), d.language)
}

func (d letterDefaults) validDays(letter *offer.Letter) int {
	return cmp.Or(letter.ValidDays, d.firm.ValidDays)
}

// draft is the document that sending an offer now would freeze, with what it was made from.
type draft struct {
	*document.Offer
	defaults      letterDefaults
	texts         letterTexts
	usualJobTexts map[offer.JobID]string // the catalogue's
	priced        *Priced
	leadLeft      bool // so that the document names no lead
	// lacksTerms says that the firm has terms, but none in the document's language, and that the lead typed none.
	lacksTerms bool
}

func (s *Sales) nextRevision(ctx context.Context, o *offer.Offer) (draft, error) {
	priced, err := s.Priced(ctx, o)
	if err != nil {
		return draft{}, err
	}
	defaults, err := s.letterDefaults(ctx, o)
	if err != nil {
		return draft{}, err
	}
	left, err := s.store.DeactivatedNames(ctx)
	if err != nil {
		return draft{}, err
	}
	next, err := defaults.draft(o, priced.Quote, s.today())
	if err != nil {
		return draft{}, err
	}
	next.priced = priced
	next.describeJobs(o, priced.Naming.Catalogue())
	next.translateVariants()
	next.lacksTerms = next.Terms == "" && o.Pricing.Letter.Terms == nil && defaults.firm.hasTerms()
	if slices.ContainsFunc(left, func(name string) bool { return history.Fold(name) == history.Fold(o.Lead) }) {
		next.Lead, next.leadLeft = "", true
	}
	if last, err := s.standingRevision(ctx, o); err == nil {
		next.Reference, next.Revision = last.Reference, last.Revision+1
	} else if !errors.Is(err, store.ErrNoRevision) {
		return draft{}, err
	}
	next.Logo, err = s.Logo(ctx)
	return next, err
}

// draft returns an offer's first revision, as yet without its logo.
func (d letterDefaults) draft(o *offer.Offer, quote *price.Quote, today history.Date) (next draft, err error) {
	letter := &o.Pricing.Letter
	language := d.languageOf(letter)
	proposed := document.ProposeTimeline(quote, language, today, o.Deadline)
	texts := d.texts(o, proposed)
	next = draft{defaults: d, texts: texts, Offer: &document.Offer{
		Reference: fmt.Sprintf("%d-%04d", today.Year(), o.ID), Revision: 1, Amends: o.Addendum.Reference,
		Date: today, ValidUntil: today + history.Date(d.validDays(letter)), Language: language,
		HideHours: letter.HideHours, Sender: d.firm.Sender, Lead: o.Lead,
		Customer: o.Customer, Contact: o.Contact, Address: texts.value(offer.FieldAddress),
		Title: o.Title, Salutation: texts.value(offer.FieldSalutation), Scope: o.Scope,
		Introduction: texts.value(offer.FieldIntroduction), Assumptions: texts.value(offer.FieldAssumptions),
		Terms: texts.value(offer.FieldTerms), Quote: quote, Timeline: proposed,
	}}
	if letter.Timeline != nil {
		if next.Timeline, err = document.ParseTimeline(*letter.Timeline); err != nil {
			return next, err
		}
	}
	next.Payment, err = document.ParsePayment(texts.value(offer.FieldPayment))
	return next, err
}

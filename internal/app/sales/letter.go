package sales

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/app/offers"
	"precedent/internal/document"
	"precedent/internal/history"
	"precedent/internal/offer"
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

func chosenOr(chosen *string, usual string) string { return *cmp.Or(chosen, &usual) }

// draft is the document that sending an offer now would freeze, with what it was made from.
type draft struct {
	*document.Offer
	reserve  float64
	leadLeft bool // so that the document names no lead
	// lacksTerms says that the firm has terms, but none in the document's language, and that the lead typed none.
	lacksTerms bool
}

func (s *Sales) nextRevision(ctx context.Context, o *offer.Offer) (draft, error) {
	advised, err := s.offers.Advise(ctx, o)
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
	next := draft{Offer: defaults.document(o, s.today()), reserve: advised.Reserve}
	next.lacksTerms = next.Terms == "" && o.Pricing.Letter.Terms == nil && defaults.firm.hasTerms()
	if slices.ContainsFunc(left, func(name string) bool { return history.Fold(name) == history.Fold(o.Lead) }) {
		next.Lead, next.leadLeft = "", true
	}
	if last, err := s.standingRevision(ctx, o); err == nil {
		next.Reference, next.Revision = last.Reference, last.Revision+1
	} else if !errors.Is(err, store.ErrNoRevision) {
		return draft{}, err
	}
	if next.Quote, err = s.Price(ctx, advised); err != nil {
		return draft{}, err
	}
	next.Logo, err = s.Logo(ctx)
	return next, err
}

// document returns an offer's first revision, as yet without price and logo.
func (d letterDefaults) document(o *offer.Offer, today history.Date) *document.Offer {
	letter := &o.Pricing.Letter
	language := d.languageOf(letter)
	texts := d.firm.Texts[language]
	return &document.Offer{
		Reference: fmt.Sprintf("%d-%04d", today.Year(), o.ID), Revision: 1,
		Date: today, ValidUntil: today + history.Date(d.validDays(letter)), Language: language,
		HideHours: letter.HideHours, Sender: d.firm.Sender, Lead: o.Lead,
		Customer: o.Customer, Contact: o.Contact, Address: chosenOr(letter.Address, d.address),
		Title: o.Title, Introduction: chosenOr(letter.Introduction, texts.Introduction),
		Terms: chosenOr(letter.Terms, texts.Terms),
	}
}

// SetLetterField changes one value of a draft's letter.
func (s *Sales) SetLetterField(
	ctx context.Context, id offer.ID, name offer.FieldName, typed offers.Typed,
) (*offer.Offer, error) {
	return s.offers.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		defaults, err := s.letterDefaults(ctx, o)
		if err != nil {
			return offer.Change{}, err
		}
		field, err := defaults.field(&o.Pricing.Letter, name)
		if err != nil {
			return offer.Change{}, err
		}
		return field.Apply(0, name, typed)
	})
}

func (d letterDefaults) field(letter *offer.Letter, name offer.FieldName) (offers.Field, error) {
	texts := d.firm.Texts[d.languageOf(letter)]
	switch name {
	case offer.FieldAddress:
		return defaultedField("the address", &letter.Address, d.address, document.CheckAddress), nil
	case offer.FieldIntroduction:
		return defaultedField("the introduction", &letter.Introduction, texts.Introduction, checkIntroduction), nil
	case offer.FieldTerms:
		return defaultedField("the terms", &letter.Terms, texts.Terms, checkTerms), nil
	case offer.FieldHideHours:
		return offers.SwitchField(&letter.HideHours, "Hid hours and rates from the customer",
			"Showed hours and rates to the customer"), nil
	case offer.FieldLanguage:
		return offers.Field{
			Get: func() string { return string(d.languageOf(letter)) },
			Set: func(typed string) error {
				letter.Language = typed
				return document.Language(typed).Check()
			},
			Summary: func() string { return "Set the language to " + d.languageOf(letter).Name() },
		}, nil
	case offer.FieldValidDays:
		return offers.Field{
			Label: "the days of validity",
			Get:   func() string { return strconv.Itoa(d.validDays(letter)) },
			Set: func(typed string) error {
				if strings.TrimSpace(typed) == "" {
					letter.ValidDays = 0
					return nil
				}
				letter.ValidDays = ParseDays(typed)
				return checkValidity(letter.ValidDays)
			},
		}, nil
	}
	return offers.Field{}, offers.ErrNoSuchField
}

// ParseDays reads a number of days. What is no whole number gives 0, which is never valid.
func ParseDays(typed string) int {
	days, err := strconv.Atoi(strings.TrimSpace(typed))
	if err != nil {
		return 0
	}
	return days
}

// defaultedField edits a text that follows its default for as long as it equals it.
func defaultedField(label string, chosen **string, usual string, check func(string) error) offers.Field {
	return offers.Field{Label: label, Get: func() string { return chosenOr(*chosen, usual) },
		Set: func(typed string) error {
			text := offer.TidyText(typed)
			*chosen = &text
			if text == usual {
				*chosen = nil
			}
			return check(text)
		}}
}

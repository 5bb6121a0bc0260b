package sales

import (
	"context"
	"slices"

	"precedent/internal/app/offers"
	"precedent/internal/document"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// LetterText is a text of the letter that follows the firm's, or a proposal, until the lead types their own.
type LetterText struct {
	Field offer.FieldName
	Value string
	Own   bool // the lead typed it, and there is a usual one to go back to
}

// defaultedText is where such a text is kept, and what it is until then.
type defaultedText struct {
	name   offer.FieldName
	chosen **string
	usual  string
	check  func(string) error
}

func (t defaultedText) value() string { return chosenOr(*t.chosen, t.usual) }

func chosenOr(chosen *string, usual string) string {
	if chosen == nil {
		return usual
	}
	return *chosen
}

// field edits the text, which follows its default for as long as it equals it.
func (t defaultedText) field() offers.Field {
	return offers.Field{Label: "the " + string(t.name), Get: t.value, Set: func(typed string) error {
		text := offer.TidyText(typed)
		*t.chosen = &text
		if text == t.usual {
			*t.chosen = nil
		}
		return t.check(text)
	}}
}

// letterTexts are all such texts of one offer.
type letterTexts []defaultedText

func (d letterDefaults) texts(o *offer.Offer, timeline document.Timeline) letterTexts {
	letter := &o.Pricing.Letter
	language := d.languageOf(letter)
	usual := d.firm.Texts[language]
	salutation := document.Salutation(language, o.Contact, chosenOr(letter.Introduction, usual.Introduction))
	// A salutation that was typed for one person must never reach another.
	addressee := offer.Hash(history.Fold(o.Customer), history.Fold(o.Contact), string(language))
	typed := &letter.Salutation
	if letter.SalutationFor != addressee {
		typed = new(*string)
	}
	keepSalutation := func(text string) error {
		letter.Salutation, letter.SalutationFor = *typed, addressee
		return checkLength("The salutation", offer.MaxName, text)
	}
	return letterTexts{
		{offer.FieldAddress, &letter.Address, d.address, document.CheckAddress},
		{offer.FieldSalutation, typed, salutation, keepSalutation},
		{offer.FieldIntroduction, &letter.Introduction, usual.Introduction, checkIntroduction},
		{offer.FieldTimeline, &letter.Timeline, timeline.String(), checkTimeline},
		{offer.FieldPayment, &letter.Payment, usual.Payment, checkPayment},
		{offer.FieldAssumptions, &letter.Assumptions, usual.Assumptions, checkAssumptions},
		{offer.FieldTerms, &letter.Terms, usual.Terms, checkTerms},
	}
}

func (all letterTexts) find(name offer.FieldName) (_ defaultedText, found bool) {
	if i := slices.IndexFunc(all, func(t defaultedText) bool { return t.name == name }); i >= 0 {
		return all[i], true
	}
	return defaultedText{chosen: new(*string)}, false
}

func (all letterTexts) value(name offer.FieldName) string {
	text, _ := all.find(name)
	return text.value()
}

// Text returns one of a draft's texts as its field shows it.
func (s *Sending) Text(name offer.FieldName) LetterText {
	text, _ := s.texts.find(name)
	return LetterText{Field: name, Value: text.value(), Own: text.usual != "" && text.value() != text.usual}
}

// ResetLetterText lets a text follow its default again. was is what the page showed.
func (s *Sales) ResetLetterText(
	ctx context.Context, id offer.ID, name offer.FieldName, was string,
) (*offer.Offer, error) {
	return s.offers.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		next, err := s.nextRevision(ctx, o)
		if err != nil {
			return offer.Change{}, err
		}
		text, found := next.texts.find(name)
		if !found {
			return offer.Change{}, offers.ErrNoSuchField
		}
		return text.field().Apply(0, name, offers.Typed{Value: text.usual, Was: was})
	})
}

func checkIntroduction(text string) error {
	return checkLength("The introduction", offer.MaxText, text)
}

func checkAssumptions(text string) error { return checkLength("The assumptions", offer.MaxText, text) }

func checkTerms(text string) error { return checkLength("The terms", document.MaxTerms, text) }

func checkTimeline(text string) error {
	_, err := document.ParseTimeline(text)
	return err
}

func checkPayment(text string) error {
	_, err := document.ParsePayment(text)
	return err
}

// scheduleCautions say where a timeline and the calendar disagree.
func scheduleCautions(next *document.Offer) (sentences []string) {
	if first, _ := next.Timeline.Days(); !first.IsZero() && first < next.Date {
		sentences = append(sentences, "The timeline starts on "+words.Day(first)+", which has passed.")
	}
	if end := next.Timeline.End(next.Date); len(next.Timeline) > 0 && !next.Deadline.IsZero() && end > next.Deadline {
		sentences = append(sentences,
			"The customer's deadline is "+words.Day(next.Deadline)+", but the timeline ends on "+
				words.Day(end)+" at the earliest. The PDF does not mention the deadline.")
	}
	return sentences
}

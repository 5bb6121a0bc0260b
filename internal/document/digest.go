package document

import (
	"cmp"
	"fmt"
	"strings"

	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
)

// Digest sums up the offer's amount and text. It leaves out the number, the date and the Envelope, which are no part
// of what is offered. Approvals store it, so a change to a key or to how a value is written voids them.
func (o *Offer) Digest() offer.Digest {
	q := o.Quote
	digest := offer.Digest{
		{Key: offer.TotalKey, Name: "The total", Value: words.If(q.Complete(), q.Terms.Currency.Format(q.Total), "")},
		{Key: "vat", Name: "The VAT", Value: q.Terms.VAT.String() + "%"},
		{Key: "discount", Name: "The discount", Value: cmp.Or(price.TypedDiscount(q.Granted), "none")},
		{
			Key: "reserve", Name: "The reserve",
			Value: q.Reserve.Hours.String() + "\u00a0h" + words.If(q.Reserve.Spread, " within the jobs", ""),
		},
		name("title", "The title", o.Title),
		name("customer", "The customer", o.Customer),
		name("contact", "The customer's contact", o.Contact),
		name("lead", "The lead", o.Lead),
		{Key: "language", Name: "The language", Value: o.Language.Name()},
		{Key: "validity", Name: "The validity", Value: words.Count(int(o.ValidUntil-o.Date), "day")},
		{Key: "hours", Name: "The column of hours", Value: words.If(o.HideHours, "hidden", "shown")},
		{Key: "introduction", Name: "The introduction", Hash: offer.Hash(o.Introduction)},
		{Key: "terms", Name: "The text of the terms", Hash: offer.Hash(o.Terms)},
	}
	for _, sum := range q.Recurring {
		digest = append(digest, offer.Fact{
			Key: string(sum.Period), Name: "The " + string(sum.Period) + " total",
			Value: q.Terms.Currency.Format(sum.Total),
		})
	}
	for _, variant := range q.Variants {
		digest = append(digest, offer.Fact{
			Key: fmt.Sprint("variant ", variant.ID), Name: "The variant " + words.Quoted(variant.Name),
			Value: q.Terms.Currency.Format(variant.Quote.Total), Hash: offer.Hash(describeVariant(variant)),
		})
	}
	// These are facts only where they are printed, so that an offer without them keeps its digest.
	for _, passage := range []struct{ key, name, text string }{
		{"task", "The task", o.Task},
		{"timeline", "The timeline", o.Timeline.String()},
		{"deadline", "The customer's deadline", words.If(len(o.Timeline) > 0, o.Deadline.String(), "")},
		{"payment", "The list of payment steps", TypedPayment(o.Payment)},
		{"assumptions", "The list of assumptions", o.Assumptions},
		{"not included", "The list of what is not included", o.NotIncluded},
	} {
		if passage.text != "" {
			digest = append(digest, offer.Fact{Key: passage.key, Name: passage.name, Hash: offer.Hash(passage.text)})
		}
	}
	order := make([]string, len(q.Lines))
	for i := range q.Lines {
		line := &q.Lines[i]
		order[i] = fmt.Sprint("job ", line.Job)
		digest = append(digest, offer.Fact{
			Key: order[i], Name: words.Quoted(line.Title), Value: charge(line, q.Terms.Currency),
			Hash: offer.Hash(line.Title, join("\n", o.Quantities[line.Job], line.Text), string(line.Kind),
				line.Planned.String()),
		})
	}
	return append(digest, offer.Fact{Key: "order", Name: "The list of jobs", Hash: offer.Hash(order...)})
}

// Envelope sums up what the document holds besides its Digest.
func (o *Offer) Envelope() offer.Digest {
	from := o.Sender
	return offer.Digest{
		{Key: "address", Name: "The address", Hash: offer.Hash(o.Address)},
		{Key: "salutation", Name: "The salutation", Hash: offer.Hash(o.Salutation)},
		{
			Key: "letterhead", Name: "The letterhead",
			Hash: offer.Hash(from.Name, from.Address, from.Details, from.Colour, string(o.Logo)),
		},
	}
}

func name(key, label, text string) offer.Fact {
	quoted := words.If(text != "", words.Quoted(text), "empty")
	return offer.Fact{Key: key, Name: label, Value: quoted, Hash: offer.Hash(text)}
}

func charge(line *price.Line, currency price.Currency) string {
	option := words.If(line.Optional, "an option of ", "")
	period := words.If(line.Period != offer.Once, " "+line.Period.Label(), "")
	switch {
	case line.Kind == offer.Section:
		return ""
	case line.ByTheHour():
		return fmt.Sprintf("%s%s\u00a0h at %s", option, line.Hours, currency.Format(line.Rate)) + period
	}
	return option + currency.Format(line.Amount) + period
}

// describeVariant lists a variant's name, total and lines. Approvals store its hash.
func describeVariant(variant price.Variant) string {
	currency := variant.Quote.Terms.Currency
	parts := []string{
		variant.Name + words.If(variant.Recommended, ", recommended", "") + ": " + currency.Format(variant.Quote.Total),
	}
	for i := range variant.Quote.Lines {
		if line := &variant.Quote.Lines[i]; line.Included() {
			parts = append(parts, line.Title+": "+charge(line, currency))
		}
	}
	return strings.Join(parts, "\n")
}

package sales

import (
	"context"
	"errors"

	"precedent/internal/app/offers"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/store"
)

// pricer prices any number of versions of one offer, from rates and terms that are loaded once.
type pricer struct {
	card  price.Card // for the offer's customer, in the offer's currency
	terms price.Terms
	sent  *price.Quote // what stands, with the options that were ordered; nil for a draft
}

func (s *Sales) pricer(ctx context.Context, advised *offers.Advised) (*pricer, error) {
	o := advised.Offer
	card, err := s.card(ctx, o, advised.Naming.Rules.Customers.Name)
	if err != nil {
		return nil, err
	}
	p := &pricer{card: card}
	if o.Frozen() {
		revision, err := s.standingRevision(ctx, o)
		if err == nil {
			p.sent = revision.Quote.WithOrders(o)
			return p, nil
		}
		if !errors.Is(err, store.ErrNoRevision) {
			return nil, err
		}
	}
	firm, err := s.Firm(ctx)
	p.terms = firm.Terms
	return p, err
}

// card returns the rates for an offer's customer, in the offer's currency. Name gives a customer's usual spelling.
func (s *Sales) card(ctx context.Context, o *offer.Offer, name func(string) string) (price.Card, error) {
	rates, err := s.Rates(ctx)
	if exchange := o.Pricing.Exchange; !exchange.IsZero() {
		rates.Rates = rates.Converted(exchange.Back())
	}
	return rates.For(o.Customer, name), err
}

// price prices and weighs an offer as it stands, without its other variants.
func (p *pricer) price(advised *offers.Advised) *Priced {
	if p.sent != nil {
		return p.weigh(advised, p.sent)
	}
	return p.weigh(advised, price.Calculate(advised.Offer, advised.Reserve, p.card, p.terms))
}

func (p *pricer) weigh(advised *offers.Advised, quote *price.Quote) *Priced {
	priced := &Priced{Advised: advised, Quote: quote, pricer: p}
	if quote.Complete() && quote.Subtotal.IsPositive() {
		work := price.WorkOf(quote, p.card)
		priced.AtPrice = priced.prospect(work, quote.Net)
		if budget := advised.Offer.Pricing.Budget; budget.Valid {
			priced.AtBudget = priced.prospect(work, budget.Decimal)
		}
	}
	return priced
}

// as prices another version of the offer: see offers.Advised.As.
func (p *Priced) as(version *offer.Offer) *Priced { return p.pricer.price(p.As(version)) }

// addVariants prices and weighs each variant, and adds those of a draft to its quote.
func (p *Priced) addVariants() {
	o, sent := p.Offer, p.pricer.sent
	own, ownQuote := *p, *p.Quote
	own.Quote = &ownQuote
	for _, id := range o.Variants.IDs() {
		variant := &own
		if id != o.Variants.Recommended {
			version := o.As(id)
			offers.Retitle(version.Jobs, o.Pricing.Letter.Language)
			if sent == nil {
				variant = p.as(version)
			} else {
				variant = p.pricer.weigh(p.As(version), sent.Variant(id).Quote)
			}
		}
		p.Variants = append(p.Variants, PricedVariant{id, variant})
		if sent == nil {
			p.Quote.AddVariant(o, id, variant.Quote)
		}
	}
}

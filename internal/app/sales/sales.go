// Package sales prices offers, sends them, and records the customer's answer.
package sales

import (
	"context"
	"errors"
	"sync"
	"time"

	"precedent/internal/app/offers"
	"precedent/internal/history"
	"precedent/internal/price"
	"precedent/internal/store"
)

// Sales prices offers and sends them.
type Sales struct {
	store  *store.Store
	offers *offers.Offers
	now    func() time.Time
	demo   bool

	savingSettings sync.Mutex
}

// New returns the sales of the offers in a database. The demo starts with the invented agency's settings and rates.
func New(db *store.Store, drafts *offers.Offers, now func() time.Time, demo bool) *Sales {
	return &Sales{store: db, offers: drafts, now: now, demo: demo}
}

func (s *Sales) today() history.Date { return history.DateOf(s.now()) }

// Price returns an offer's price: a draft's at today's rates, and any other's as it was sent,
// with the options that were ordered. Its total means something only if it is Complete.
func (s *Sales) Price(ctx context.Context, advised *offers.Advised) (*price.Quote, error) {
	o := advised.Offer
	if o.Frozen() {
		revision, err := s.standingRevision(ctx, o)
		if err == nil {
			return revision.Quote.WithOrders(o), nil
		}
		if !errors.Is(err, store.ErrNoRevision) {
			return nil, err
		}
	}
	firm, err := s.Firm(ctx)
	if err != nil {
		return nil, err
	}
	card, err := s.card(ctx, advised)
	if err != nil {
		return nil, err
	}
	quote := price.Calculate(o, advised.Reserve, card, firm.Terms)
	for _, id := range o.Variants.IDs() {
		variant := advised.As(o.As(id))
		quote.AddVariant(o, id, price.Calculate(variant.Offer, variant.Reserve, card, firm.Terms))
	}
	return quote, nil
}

// card returns the rates for an offer's customer, in the offer's currency.
func (s *Sales) card(ctx context.Context, advised *offers.Advised) (price.Card, error) {
	rates, err := s.Rates(ctx)
	if exchange := advised.Offer.Pricing.Exchange; !exchange.IsZero() {
		rates.Rates = rates.Converted(exchange.Back())
	}
	return rates.For(advised.Offer.Customer, advised.Snapshot.Rules.Customers.Name), err
}

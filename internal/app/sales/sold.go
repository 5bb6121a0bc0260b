package sales

import (
	"context"
	"slices"

	"github.com/shopspring/decimal"

	"precedent/internal/offer"
	"precedent/internal/price"
)

// Sold is what a won offer brings in, and what an hour of its work costs at today's rates.
type Sold struct {
	Currency price.Currency
	Net      decimal.Decimal
	Work     price.Work
}

// Sold returns the price that the customer of a won offer has accepted, with its addenda.
// Name gives a customer's usual spelling.
func (s *Sales) Sold(ctx context.Context, o *offer.Offer, name func(string) string) (Sold, error) {
	revision, err := s.standingRevision(ctx, o)
	if err != nil {
		return Sold{}, err
	}
	quote := revision.Quote.WithOrders(o)
	net, lines := quote.Net, slices.Clone(quote.Lines)
	for _, amendment := range o.Outcome.Amendments {
		addendum, err := s.store.Offer(ctx, amendment.Offer)
		if err != nil {
			return Sold{}, err
		}
		if revision, err = s.standingRevision(ctx, addendum); err != nil {
			return Sold{}, err
		}
		added := revision.Quote.WithOrders(addendum)
		net = net.Add(inCurrencyOf(o, addendum, added.Net))
		for _, line := range added.Lines {
			line.Amount, line.Rate = inCurrencyOf(o, addendum, line.Amount), inCurrencyOf(o, addendum, line.Rate)
			lines = append(lines, line)
		}
	}
	card, err := s.card(ctx, o, name)
	return Sold{Currency: quote.Terms.Currency, Net: net, Work: price.WorkOf(&price.Quote{Lines: lines}, card)}, err
}

// inCurrencyOf converts an amount of an addendum, in case the firm changed its currency between the two.
func inCurrencyOf(o, addendum *offer.Offer, amount decimal.Decimal) decimal.Decimal {
	back, forth := o.Pricing.Exchange, addendum.Pricing.Exchange
	if back.Rate.Equal(forth.Rate) || back.IsZero() {
		return amount
	}
	return forth.Then(back.Back()).Convert(amount)
}

// Margin returns what is left of the price if the work takes these hours. It needs Work.HasCost.
func (s *Sold) Margin(hours float64) float64 { return s.Work.Margin(s.Net, hours) }

// HourlyCost returns what an hour costs, averaged over the jobs that were offered.
func (s *Sold) HourlyCost() decimal.Decimal { return decimal.NewFromFloat(s.Work.Cost) }

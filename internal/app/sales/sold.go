package sales

import (
	"context"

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

// Sold returns the price that the customer of a won offer has accepted. Name gives a customer's usual spelling.
func (s *Sales) Sold(ctx context.Context, o *offer.Offer, name func(string) string) (Sold, error) {
	revision, err := s.standingRevision(ctx, o)
	if err != nil {
		return Sold{}, err
	}
	card, err := s.card(ctx, o, name)
	quote := revision.Quote.WithOrders(o)
	return Sold{Currency: quote.Terms.Currency, Net: quote.Net, Work: price.WorkOf(quote, card)}, err
}

// Margin returns what is left of the price if the work takes these hours. It needs Work.HasCost.
func (s *Sold) Margin(hours float64) float64 { return s.Work.Margin(s.Net, hours) }

// HourlyCost returns what an hour costs, averaged over the jobs that were offered.
func (s *Sold) HourlyCost() decimal.Decimal { return decimal.NewFromFloat(s.Work.Cost) }

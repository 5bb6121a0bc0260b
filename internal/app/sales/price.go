package sales

import (
	"context"

	"github.com/shopspring/decimal"

	"precedent/internal/app/offers"
	"precedent/internal/offer"
	"precedent/internal/price"
)

// Priced is an offer with its price, and what history makes of that price.
type Priced struct {
	*offers.Advised
	Quote     *price.Quote
	Obstacles []Obstacle // what keeps a draft from having a price
	// These are nil while the price is incomplete, and AtBudget also without a budget.
	AtPrice, AtBudget *Prospect
	Variants          []PricedVariant // in the order of their IDs

	pricer *pricer
}

// Prospect is how the firm can expect to fare at one net price. Chances need Advice.Total.
type Prospect struct {
	Unpaid *Unpaid // nil unless all work has a rate
	Margin *Margin // nil unless all work has a cost rate
}

// Unpaid is the risk of working more hours than a price pays for at the full rates.
type Unpaid struct{ PaidHours, Chance float64 }

// Margin is what is left after the cost of the hours to be expected: history's mean, or else the planned ones.
type Margin struct {
	Amount, Share float64 // the share is of what the firm's own hours bring in
	ChanceOfLoss  float64
}

// Priced prices an offer and its variants, and weighs the prices against history. A draft is priced at today's rates,
// and any other offer as it was sent, with what was ordered. A total means something only if its quote is Complete.
func (s *Sales) Priced(ctx context.Context, o *offer.Offer) (*Priced, error) {
	p, err := s.pricedAlone(ctx, o)
	if err != nil {
		return nil, err
	}
	p.addVariants()
	if o.Editable() {
		p.Obstacles = priceObstacles(p.Quote)
	}
	return p, nil
}

func (s *Sales) pricedAlone(ctx context.Context, o *offer.Offer) (*Priced, error) {
	advised, err := s.offers.Advise(ctx, o)
	if err != nil {
		return nil, err
	}
	return s.Weigh(ctx, advised)
}

// Weigh prices and weighs an offer that has its advice. It leaves out the variants and the obstacles.
func (s *Sales) Weigh(ctx context.Context, advised *offers.Advised) (*Priced, error) {
	pricer, err := s.pricer(ctx, advised)
	if err != nil {
		return nil, err
	}
	return pricer.price(advised), nil
}

func (p *Priced) prospect(work price.Work, net decimal.Decimal) *Prospect {
	expected, chanceAbove := p.Planned, func(float64) float64 { return 0 }
	if total := p.Advice.Total; total != nil {
		expected, chanceAbove = total.Mean, total.ChanceAbove
	}
	var prospect Prospect
	if work.HasRate {
		paid := work.PaidHours(net)
		prospect.Unpaid = &Unpaid{PaidHours: paid, Chance: chanceAbove(paid)}
	}
	if work.HasCost {
		margin := &Margin{Amount: work.Margin(net, expected), ChanceOfLoss: chanceAbove(work.BreakEven(net))}
		if income := work.Income(net); income > 0 {
			margin.Share = margin.Amount / income
		}
		prospect.Margin = margin
	}
	return &prospect
}

// Loss is what the firm can expect to lose on an offer, or on one of its variants.
type Loss struct {
	Variant string // empty if the offer has none
	Amount  float64
}

func (p *Priced) losses() (losses []Loss) {
	add := func(name string, at *Prospect) {
		if at != nil && at.Margin != nil && at.Margin.Amount < 0 {
			losses = append(losses, Loss{name, -at.Margin.Amount})
		}
	}
	if len(p.Variants) == 0 {
		add("", p.AtPrice)
	}
	for _, variant := range p.Variants {
		add(p.Offer.Variants.Name(variant.ID), variant.AtPrice)
	}
	return losses
}

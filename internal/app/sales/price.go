package sales

import (
	"context"
	"strconv"

	"github.com/shopspring/decimal"

	"precedent/internal/app/offers"
	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
)

// Priced is an offer with its price, and what history makes of that price.
type Priced struct {
	*offers.Advised
	Quote     *price.Quote
	Obstacles []Obstacle // what keeps a draft from having a price
	// These are nil while the price is incomplete, and AtBudget also without a budget.
	AtPrice, AtBudget *Prospect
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

// Priced prices an offer and weighs the price against history.
func (s *Sales) Priced(ctx context.Context, o *offer.Offer) (*Priced, error) {
	advised, err := s.offers.Advise(ctx, o)
	if err != nil {
		return nil, err
	}
	return s.Weigh(ctx, advised)
}

// Weigh is Priced for an offer that has its advice.
func (s *Sales) Weigh(ctx context.Context, advised *offers.Advised) (*Priced, error) {
	o := advised.Offer
	card, err := s.card(ctx, advised)
	if err != nil {
		return nil, err
	}
	p := &Priced{Advised: advised}
	if p.Quote, err = s.Price(ctx, advised); err != nil {
		return nil, err
	}
	if o.Editable() {
		p.Obstacles = priceObstacles(p.Quote)
	}
	if p.Quote.Complete() && p.Quote.Subtotal.IsPositive() {
		work := price.WorkOf(p.Quote, card)
		p.AtPrice = p.prospect(work, p.Quote.Net)
		if budget := o.Pricing.Budget; budget.Valid {
			p.AtBudget = p.prospect(work, budget.Decimal)
		}
	}
	return p, nil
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

// The confidence that the reserve's slider can ask for, in percent.
const (
	LeastConfidence = 30
	MostConfidence  = 99
)

// TypedConfidence returns the slider's saved value: nothing unless a confidence sets the reserve.
func TypedConfidence(reserve offer.Reserve) string {
	return words.If(reserve.Mode == offer.ReserveConfidence, words.Exact(100*reserve.Confidence), "")
}

// SetPriceField changes one of a draft's commercial terms.
func (s *Sales) SetPriceField(
	ctx context.Context, id offer.ID, name offer.FieldName, typed offers.Typed,
) (*offer.Offer, error) {
	return s.offers.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		var field offers.Field
		switch pricing := &o.Pricing; name {
		case offer.FieldDiscount:
			field = discountField(&pricing.Discount)
		case offer.FieldVAT:
			field = optionalNumberField("the VAT rate", &pricing.VAT, price.ParsePercent)
		case offer.FieldBudget:
			field = optionalNumberField("the budget", &pricing.Budget, price.ParseAmount)
		case offer.FieldSpread:
			field = offers.SwitchField(&pricing.SpreadReserve,
				"Spread the reserve over the jobs", "Made the reserve a line of its own")
		case offer.FieldConfidence:
			field = confidenceField(&o.Reserve)
		case offer.FieldReserve:
			field = s.offers.ReserveField(ctx, o)
		case offer.FieldReserveHours:
			field = s.offers.ReserveHoursField(ctx, o)
		default:
			return offer.Change{}, offers.ErrNoSuchField
		}
		return field.Apply(0, name, typed)
	})
}

func discountField(discount *offer.Discount) offers.Field {
	return offers.Field{
		Label: "the discount",
		Get:   func() string { return price.TypedDiscount(*discount) },
		Set: func(typed string) (err error) {
			*discount, err = price.ParseDiscount(typed)
			return err
		},
	}
}

func optionalNumberField(
	label string, number *decimal.NullDecimal, parse func(string) (decimal.NullDecimal, error),
) offers.Field {
	return offers.Field{
		Label: label,
		Get:   func() string { return price.Typed(*number) },
		Set: func(typed string) (err error) {
			*number, err = parse(typed)
			return err
		},
	}
}

func confidenceField(reserve *offer.Reserve) offers.Field {
	return offers.Field{
		Run: "confidence",
		Get: func() string { return TypedConfidence(*reserve) },
		Set: func(typed string) error {
			percent, err := strconv.Atoi(typed)
			if err != nil || percent < LeastConfidence || percent > MostConfidence {
				return fault.New(fault.Invalid,
					"Choose a confidence from %d%% to %d%%.", LeastConfidence, MostConfidence)
			}
			reserve.Mode, reserve.Confidence = offer.ReserveConfidence, float64(percent)/100
			return nil
		},
		Summary: func() string { return "Set the reserve to be " + words.Percent(reserve.Confidence) + " sure" },
	}
}

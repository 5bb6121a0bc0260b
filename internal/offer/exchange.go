package offer

import "github.com/shopspring/decimal"

// Exchange converts amounts to another currency.
type Exchange struct {
	Rate   decimal.Decimal `json:"rate"`   // what one unit of the old currency is in the new one
	Places int32           `json:"places"` // the decimals of the new one
}

// IsZero reports whether there is nothing to convert.
func (e Exchange) IsZero() bool { return e.Rate.IsZero() }

// Convert returns an amount in the new currency, rounded half up to its smallest unit.
func (e Exchange) Convert(amount decimal.Decimal) decimal.Decimal {
	return amount.Mul(e.Rate).Round(e.Places)
}

// Then returns the exchange that does this one and the next in one step.
func (e Exchange) Then(next Exchange) Exchange {
	if !e.IsZero() {
		next.Rate = next.Rate.Mul(e.Rate)
	}
	return next
}

// Back returns the exchange to the old currency, exact enough for estimates.
func (e Exchange) Back() Exchange {
	const places = 4
	return Exchange{Rate: decimal.NewFromInt(1).Div(e.Rate), Places: places}
}

// HasAmounts reports whether any amount of money was typed into the offer.
func (o *Offer) HasAmounts() bool {
	for i := range o.Jobs {
		if !o.Jobs[i].Amount.IsZero() {
			return true
		}
	}
	return o.Pricing.Budget.Valid || !o.Pricing.Discount.Amount.IsZero()
}

// ChangeCurrency follows the firm to another currency: at once, or when the offer can be edited again.
func (o *Offer) ChangeCurrency(exchange Exchange) {
	o.Pricing.Exchange = o.Pricing.Exchange.Then(exchange)
	if aside := o.Answer.SetAside; aside != nil {
		aside.Pricing.Exchange = aside.Pricing.Exchange.Then(exchange)
	}
	if !o.Frozen() {
		o.convertAmounts()
	}
}

// convertAmounts brings the amounts to the firm's currency, if they are in an earlier one.
func (o *Offer) convertAmounts() {
	exchange := o.Pricing.Exchange
	if exchange.IsZero() {
		return
	}
	for i := range o.Jobs {
		o.Jobs[i].Amount = exchange.Convert(o.Jobs[i].Amount)
	}
	o.Pricing.convert(exchange)
	if o.Former != nil {
		o.Former.Pricing.convert(exchange)
	}
}

func (p *Pricing) convert(exchange Exchange) {
	p.Discount.Amount, p.Budget.Decimal = exchange.Convert(p.Discount.Amount), exchange.Convert(p.Budget.Decimal)
	p.Exchange = Exchange{}
}

package price

import (
	"math"

	"github.com/shopspring/decimal"

	"precedent/internal/offer"
)

// Work is the offer's hours seen as money: what one of them sells and costs on average. It is
// what margins and chances are worked out from. Those are estimates, so they are not decimals.
type Work struct {
	Rate, Cost       float64 // weighted by each job's hours, reserve included
	HasRate, HasCost bool    // every job with hours has one
	// Aside is the amounts with no hours of the firm's behind them: third parties, and fixed prices without hours.
	Aside float64
}

// WorkOf averages the card's rates over a quote's jobs. A job charged by the hour counts at its quoted rate.
func WorkOf(q *Quote, card Card) Work {
	work := Work{HasRate: true, HasCost: true}
	total := 0.0
	for i := range q.Lines {
		line := &q.Lines[i]
		if !line.Counted() {
			continue
		}
		if line.Planned.IsZero() {
			work.Aside += line.Amount.InexactFloat64()
			continue
		}
		rate := decimal.NullDecimal{Decimal: line.Rate, Valid: line.Lacks != NoRate}
		if line.Kind == offer.FixedPrice {
			rate, _ = card.Price(line.Type)
		}
		hours, cost := line.Planned.Add(line.Reserve).InexactFloat64(), card.Cost(line.Type)
		total += hours
		work.Rate += hours * rate.Decimal.InexactFloat64()
		work.Cost += hours * cost.Decimal.InexactFloat64()
		work.HasRate, work.HasCost = work.HasRate && rate.Valid, work.HasCost && cost.Valid
	}
	if total == 0 {
		return Work{Aside: work.Aside}
	}
	work.Rate, work.Cost = work.Rate/total, work.Cost/total
	work.HasRate, work.HasCost = work.HasRate && work.Rate > 0, work.HasCost && work.Cost > 0
	return work
}

// Income returns what a net price leaves for the firm's hours.
func (w Work) Income(net decimal.Decimal) float64 { return net.InexactFloat64() - w.Aside }

// PaidHours returns the hours that a net price pays for at the full rates. It needs HasRate.
func (w Work) PaidHours(net decimal.Decimal) float64 {
	return offer.RoundHours(math.Max(w.Income(net), 0) / w.Rate)
}

// BreakEven returns the hours beyond which a net price makes a loss. It needs HasCost.
func (w Work) BreakEven(net decimal.Decimal) float64 { return w.Income(net) / w.Cost }

// Margin returns what is left of a net price if the work takes these hours. It needs HasCost.
func (w Work) Margin(net decimal.Decimal, hours float64) float64 { return w.Income(net) - hours*w.Cost }

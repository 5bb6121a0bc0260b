package price

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/shopspring/decimal"

	"precedent/internal/history"
	"precedent/internal/offer"
)

// Calculate prices an offer with this many hours of reserve. Each line, the discount and the VAT are
// rounded once, half up, to the currency's smallest unit, so the printed figures add up exactly.
func Calculate(o *offer.Offer, reserve float64, card Card, terms Terms) *Quote {
	if o.Pricing.VAT.Valid {
		terms.VAT = o.Pricing.VAT.Decimal
	}
	q := &Quote{
		Terms: terms, Granted: o.Pricing.Discount,
		Lines: make([]Line, len(o.Jobs)), Reserve: Reserve{Spread: o.Pricing.SpreadReserve},
	}
	places := terms.Currency.Places()
	hours := o.PlannedHours()
	weights := make([]uint64, len(o.Jobs))
	for i := range o.Jobs {
		q.Lines[i] = priceLine(&o.Jobs[i], hours[i], card, places)
		if o.Jobs[i].Counted() {
			weights[i] = hundredths(hours[i].Value)
		}
	}
	for i, share := range shareReserve(hundredths(reserve), weights) {
		if share > 0 {
			q.addReserve(&q.Lines[i], fromHundredths(share), places)
		}
	}
	q.addUp()
	return q
}

func hundredths(hours float64) uint64 { return uint64(math.Round(max(hours, 0) * 100)) }

func fromHundredths(hours uint64) decimal.Decimal { return decimal.New(int64(hours), -2) }

func priceLine(job *offer.Job, hours history.Hours, card Card, places int32) Line {
	line := Line{Job: job.ID, Kind: job.Kind, Title: job.Title, Text: job.Text}
	if job.Kind == offer.Section {
		return line
	}
	line.Type, line.Optional, line.Ordered = job.Type, job.Optional, job.Optional && job.Ordered
	line.Period = job.Period
	line.Planned = fromHundredths(hundredths(hours.Value))
	if !line.ByTheHour() {
		if line.Amount = job.Amount.Round(places); line.Amount.IsZero() {
			line.Lacks = NoAmount
		}
		return line
	}
	rate, agreed := card.Price(job.Type)
	line.Hours, line.Rate, line.Agreed = line.Planned, rate.Decimal.Round(places), agreed
	line.Amount = line.Hours.Mul(line.Rate).Round(places)
	switch {
	case !rate.Valid:
		line.Lacks = NoRate
	case !hours.Known, job.Kind == offer.Percentage && job.Percent == 0:
		line.Lacks = NoHours
	}
	return line
}

// addReserve charges a line's share of the reserve at the line's rate.
func (q *Quote) addReserve(line *Line, share decimal.Decimal, places int32) {
	line.Reserve = share
	if !line.ByTheHour() {
		q.Reserve.Absorbed = q.Reserve.Absorbed.Add(share)
		return
	}
	hours := line.Planned.Add(share)
	amount := hours.Mul(line.Rate).Round(places)
	q.Reserve.Hours = q.Reserve.Hours.Add(share)
	q.Reserve.Amount = q.Reserve.Amount.Add(amount.Sub(line.Amount))
	if q.Reserve.Spread {
		line.Hours, line.Amount = hours, amount
	}
}

// shareReserve divides hundredths of an hour in proportion to the weights, by the method of
// largest remainders. The shares are whole tenths of an hour if the reserve is.
func shareReserve(reserve uint64, weights []uint64) []uint64 {
	var sum uint64
	for _, weight := range weights {
		sum += weight
	}
	if sum == 0 {
		return nil
	}
	unit := uint64(1)
	if reserve%10 == 0 {
		unit = 10
	}
	shares, remainders, order := make([]uint64, len(weights)), make([]uint64, len(weights)), make([]int, len(weights))
	left := reserve
	for i, weight := range weights {
		high, low := bits.Mul64(reserve/unit, weight)
		units, remainder := bits.Div64(high, low, sum)
		shares[i], remainders[i], order[i] = units*unit, remainder, i
		left -= shares[i]
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(remainders[b], remainders[a]) })
	for _, i := range order[:left/unit] {
		shares[i] += unit
	}
	return shares
}

// addUp works out the sections' subtotals and the totals from the lines.
func (q *Quote) addUp() {
	q.Hours, q.Subtotal, q.ThirdParty = decimal.Zero, decimal.Zero, decimal.Zero
	if !q.Reserve.Spread {
		q.Hours, q.Subtotal = q.Reserve.Hours, q.Reserve.Amount
	}
	section := &Line{}
	for i := range q.Lines {
		switch line := &q.Lines[i]; {
		case line.Kind == offer.Section:
			section = line
			section.Hours, section.Amount = decimal.Zero, decimal.Zero
		case line.Counted():
			section.Hours, section.Amount = section.Hours.Add(line.Hours), section.Amount.Add(line.Amount)
			q.Hours, q.Subtotal = q.Hours.Add(line.Hours), q.Subtotal.Add(line.Amount)
			if line.Kind == offer.ThirdParty {
				q.ThirdParty = q.ThirdParty.Add(line.Amount)
			}
		}
	}
	places := q.Terms.Currency.Places()
	q.Discount = decimal.Min(percentOf(q.Fees(), q.Granted.Percent).Add(q.Granted.Amount).Round(places), q.Fees())
	q.Net = q.Subtotal.Sub(q.Discount)
	q.VAT, q.Rounding, q.Total = q.Terms.withVAT(q.Net)
	q.addUpRecurring()
}

// withVAT returns the parts of total = net + vat + rounding.
func (t Terms) withVAT(net decimal.Decimal) (vat, rounding, total decimal.Decimal) {
	vat = percentOf(net, t.VAT).Round(t.Currency.Places())
	gross := net.Add(vat)
	total = gross
	if step := t.Rounding; step.IsPositive() {
		total = gross.DivRound(step, 0).Mul(step)
	}
	return vat, total.Sub(gross), total
}

func percentOf(amount, percent decimal.Decimal) decimal.Decimal { return amount.Mul(percent).Shift(-2) }

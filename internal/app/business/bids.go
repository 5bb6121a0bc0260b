package business

import (
	"cmp"
	"slices"

	"github.com/shopspring/decimal"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
)

// An offer without an answer is worth a call from quietDays after it was sent until staleDays after it expired.
const quietDays, staleDays = 14, 60

// Bids are the offers that were sent. Each row has an offer's own amount before VAT, so an addendum is a row of its
// own, and an offer with variants has the recommended one's until it is won. They are shared, and must not be changed.
type Bids struct {
	Currency price.Currency
	Today    history.Date

	// These are as of today, whatever the period.
	Open                     *Figure // could still be won
	Valid, Expiring, Revised *Figure // the three parts of it
	Expired                  *Figure
	Chase                    *Figure // the most urgent first
	Running                  *Figure // ordered, and not closed

	// These go by the day of the answer. An addendum is no bid, so only Addenda has any.
	Answered          *Figure
	Won, Lost         *Figure // the two parts of it
	WonWhen, LostWhen []*Figure
	Reasons           []*Figure // of Lost, the largest amount first
	Lapsed            *Figure   // the bids among Expired that did so in the period
	Addenda           *Figure   // that were ordered

	// Foreign are in an earlier currency whose rate was never given. They count everywhere, but with no amount.
	Foreign *Figure

	figures figures
}

// ToChase returns the offers to chase, with those that a person leads first.
func (b *Bids) ToChase(name string) []*offer.Summary {
	var own, others []*offer.Summary
	name, fold := history.Fold(name), history.Memo(history.Fold)
	for _, row := range b.Chase.Rows {
		if fold(row.Offer.Lead) == name {
			own = append(own, row.Offer)
		} else {
			others = append(others, row.Offer)
		}
	}
	return append(own, others...)
}

// exchangeRate returns what a unit of an offer's currency is in the firm's, or 0 if that is not known.
func exchangeRate(o *offer.Summary, firm price.Currency) decimal.Decimal {
	if o.Currency == string(firm) {
		return one
	}
	return o.Exchange
}

var one = decimal.NewFromInt(1)

func newBids(currency price.Currency, today history.Date) *Bids {
	all := figures{}
	answered := func(key Key, name, title string) *Figure { return all.of(Offered, key, name, title) }
	current := func(key Key, name, title string) *Figure {
		figure := all.of(Offered, key, name, title)
		figure.Current = true
		return figure
	}
	b := &Bids{
		Currency: currency, Today: today, figures: all,
		Open:     current("open", "Open offers", ""),
		Valid:    current("open/valid", "Valid for over a week", "Open offers that are valid for over a week"),
		Expiring: current("open/expiring", "Expiring within a week", "Open offers that expire within a week"),
		Revised:  current("open/revised", "Being revised", "Open offers that are being revised"),
		Expired:  current("expired", "Expired without an answer", ""),
		Chase:    current("chase", "Offers to chase", ""),
		Running:  current("running", "Ordered and running", ""),
		Foreign:  current("foreign", "In an earlier currency, without an exchange rate", ""),
		Answered: answered("answered", "Won or lost", ""),
		Won:      answered("won", "Won", ""),
		Lost:     answered("lost", "Lost", ""),
		Lapsed:   answered("lapsed", "Bids that expired without an answer", ""),
		Addenda:  answered("addenda", "Addenda ordered", ""),
	}
	for _, reason := range offer.LossReasons {
		b.Reasons = append(b.Reasons, answered("lost/why/"+Key(reason), reason.Label(), "Lost: "+reason.Label()))
	}
	return b
}

func bidsOf(offers []*offer.Summary, currency price.Currency, span Span, today history.Date) *Bids {
	b := newBids(currency, today)
	var counts []*Figure
	for _, o := range offers {
		if !o.Amount.Valid {
			continue
		}
		day := history.DateOf(cmp.Or(o.Decided, o.Sent))
		if counts = b.appendFiguresOf(counts[:0], o, day, span); len(counts) == 0 {
			continue
		}
		rate := exchangeRate(o, currency)
		if rate.IsZero() {
			counts = append(counts, b.Foreign)
		}
		row := Row{Subject: &Subject{Offer: o, Title: o.Title, Customer: o.Customer, Day: day}}
		row.Amount = float64(o.Amount.Decimal.Mul(rate).Round(0).IntPart())
		for _, figure := range counts {
			figure.add(row)
		}
	}
	b.arrange(span)
	return b
}

// appendFiguresOf appends the figures that an offer counts in. day is that of its answer, or else of its sending.
func (b *Bids) appendFiguresOf(counts []*Figure, o *offer.Summary, day history.Date, span Span) []*Figure {
	count := func(when bool, in ...*Figure) {
		if when {
			counts = append(counts, in...)
		}
	}
	bid := o.Amends == 0
	switch {
	case o.Status == offer.Draft:
		count(true, b.Open, b.Revised)
	case o.Expired(b.Today):
		count(true, b.Expired)
		count(b.Today-o.ValidUntil <= staleDays, b.Chase)
		count(bid && span.has(o.ValidUntil), b.Lapsed)
	case o.Expiring(b.Today):
		count(true, b.Open, b.Expiring, b.Chase)
	case o.Status == offer.Sent:
		count(true, b.Open, b.Valid)
		count(b.Today-day >= quietDays, b.Chase)
	case o.Status == offer.Lost:
		count(bid && span.has(day), b.Answered, b.Lost, b.Reasons[slices.Index(offer.LossReasons, o.Reason)])
	case o.Status == offer.Won || o.Status == offer.Closed:
		count(o.Status == offer.Won, b.Running)
		count(bid && span.has(day), b.Answered, b.Won)
		count(!bid && span.has(day), b.Addenda)
	}
	return counts
}

func (b *Bids) arrange(span Span) {
	first := firstDay(b.Today, b.Answered)
	b.WonWhen, b.LostWhen = b.figures.overTime(b.Won, span, first), b.figures.overTime(b.Lost, span, first)
	b.Reasons = slices.DeleteFunc(b.Reasons, func(f *Figure) bool { return f.Count() == 0 })
	slices.SortStableFunc(b.Reasons, func(x, y *Figure) int { return cmp.Compare(y.Amount, x.Amount) })
	// The nearer the last day of its validity, before or after, the more a call can still do.
	distance := func(row Row) history.Date { return max(row.Offer.ValidUntil-b.Today, b.Today-row.Offer.ValidUntil) }
	slices.SortStableFunc(b.Chase.Rows, func(x, y Row) int { return cmp.Compare(distance(x), distance(y)) })
}

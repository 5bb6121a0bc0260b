package document

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
)

// rowOf gives a line's amount in the variants in which it is priced here. Those that have it in another way say so.
func (c *Content) rowOf(line price.Row, priced func(*price.Line) bool, otherwise string) Row {
	o, w := c.offer, c.words
	row := Row{Title: line.Title, Text: rich(line.Text)}
	var hours, reduced []string
	var rate decimal.Decimal
	for i, in := range line.In {
		switch {
		case in == nil:
			row.Figures = append(row.Figures, absent)
		case !priced(in):
			row.Figures = append(row.Figures, Figure{Text: otherwise})
		case in.Lacks != "":
			row.Figures = append(row.Figures, Figure{})
		default:
			row.Figures = append(row.Figures, c.amount(in.Amount))
			hours, rate = append(hours, w.notation.Short(in.Hours)), in.Rate
			if in.Reduced {
				reduced = append(reduced, o.Quote.Variants[i].Name+words.If(in.ReducedTo != "",
					" ("+in.ReducedTo+")", ""))
			}
		}
	}
	basis, hourly := "", !o.HideHours && line.ByTheHour() && len(hours) > 0
	switch {
	case line.Kind == offer.ThirdParty:
		basis = w.thirdParty
	case line.Kind == offer.FixedPrice && !o.HideHours:
		basis = w.fixed
	case hourly && c.sideBySide():
		if len(slices.Compact(slices.Clone(hours))) == 1 {
			hours = hours[:1]
		}
		basis = fmt.Sprintf(w.hoursAt, strings.Join(hours, " / "), c.amount(rate).Text)
	case hourly:
		row.Figures = slices.Insert(row.Figures, 0, c.hours(line.Hours), c.amount(rate))
	}
	row.Figures = alignedRight(len(c.priceTable().Heads), row.Figures...)
	row.Remark = join(" · ", o.Quantities[line.Job], basis,
		words.If(len(reduced) > 0, fmt.Sprintf(w.reducedIn, strings.Join(reduced, ", ")), ""))
	return row
}

// sumRows collects the lines below a table.
type sumRows struct {
	*Content
	columns int
	rows    []Row
}

func (s *sumRows) add(title string, amount func(*price.Quote) decimal.Decimal) {
	var figures []Figure
	for _, variant := range s.offer.Variants() {
		figures = append(figures, s.amount(amount(variant.Quote)))
	}
	s.rows = append(s.rows, Row{Title: title, Figures: alignedRight(s.columns, figures...)})
}

func (s *sumRows) inAny(amount func(*price.Quote) decimal.Decimal) bool {
	return slices.ContainsFunc(s.offer.Variants(), func(v price.Variant) bool { return !amount(v.Quote).IsZero() })
}

// addTotal adds the way from a net amount to its total.
func (s *sumRows) addTotal(title string, of func(*price.Quote) price.Recurring) {
	w, vat := s.words, s.offer.Quote.Terms.VAT
	net := func(q *price.Quote) decimal.Decimal { return of(q).Net }
	rounding := func(q *price.Quote) decimal.Decimal { return of(q).Rounding }
	if vat.IsPositive() {
		s.add(w.net, net)
		s.add(w.vat+" "+s.percent(vat), func(q *price.Quote) decimal.Decimal { return of(q).VAT })
	}
	if s.inAny(rounding) {
		if len(s.rows) == 0 {
			s.add(w.subtotal, net)
		}
		s.add(w.rounding, rounding)
	}
	s.add(title, func(q *price.Quote) decimal.Decimal { return of(q).Total })
}

func (c *Content) sums(columns int) []Row {
	q, w, sums := c.offer.Quote, c.words, sumRows{Content: c, columns: columns}
	if discount := func(q *price.Quote) decimal.Decimal { return q.Discount.Neg() }; sums.inAny(discount) {
		label := w.discount
		if q.Granted.Percent.IsPositive() {
			boughtIn := sums.inAny(func(q *price.Quote) decimal.Decimal { return q.ThirdParty })
			label = join(" ", label, c.percent(q.Granted.Percent), words.If(boughtIn, w.onFees, ""))
		}
		sums.add(w.subtotal, func(q *price.Quote) decimal.Decimal { return q.Subtotal })
		sums.add(label, discount)
	}
	sums.addTotal(w.total+" "+c.currency(), func(q *price.Quote) price.Recurring {
		return price.Recurring{Net: q.Net, VAT: q.VAT, Rounding: q.Rounding, Total: q.Total}
	})
	return sums.rows
}

func (c *Content) recurringSums(period offer.Period, columns int) []Row {
	sums := sumRows{Content: c, columns: columns}
	sums.addTotal(c.currency()+" "+c.words.per(period), func(q *price.Quote) price.Recurring {
		return q.RecurringIn(period)
	})
	return sums.rows
}

// per returns what follows a recurring amount, and nothing for one that is paid once.
func (w *wording) per(period offer.Period) string {
	switch period {
	case offer.Monthly:
		return w.perMonth
	case offer.Yearly:
		return w.perYear
	}
	return ""
}

package price

import (
	"github.com/shopspring/decimal"

	"precedent/internal/offer"
)

// Recurring is the sum of the lines that are charged each month, or of those that are charged each year.
// No discount and no reserve applies to it.
//
//	Total = Net + VAT + Rounding
type Recurring struct {
	Period   offer.Period    `json:"period"`
	Net      decimal.Decimal `json:"net"`
	VAT      decimal.Decimal `json:"vat"`
	Rounding decimal.Decimal `json:"rounding"`
	Total    decimal.Decimal `json:"total"`
}

// RecurringIn returns the sum for a period, which is zero if the quote has no such lines.
func (q *Quote) RecurringIn(period offer.Period) Recurring {
	for _, sum := range q.Recurring {
		if sum.Period == period {
			return sum
		}
	}
	return Recurring{Period: period}
}

func (q *Quote) addUpRecurring() {
	q.Recurring = nil
	for _, period := range []offer.Period{offer.Monthly, offer.Yearly} {
		sum, found := Recurring{Period: period}, false
		for i := range q.Lines {
			if line := &q.Lines[i]; line.Period == period && line.Included() {
				sum.Net, found = sum.Net.Add(line.Amount), true
			}
		}
		if found {
			sum.VAT, sum.Rounding, sum.Total = q.Terms.withVAT(sum.Net)
			q.Recurring = append(q.Recurring, sum)
		}
	}
}

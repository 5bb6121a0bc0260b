package price

import (
	"strings"

	"github.com/shopspring/decimal"

	"precedent/internal/offer"
)

// ParseDiscount reads a percentage if the text ends in its sign, and otherwise an amount.
func ParseDiscount(text string) (offer.Discount, error) {
	if strings.HasSuffix(strings.TrimSpace(text), "%") {
		percent, err := ParsePercent(text)
		return offer.Discount{Percent: percent.Decimal}, err
	}
	amount, err := ParseAmount(text)
	return offer.Discount{Amount: amount.Decimal}, err
}

// TypedDiscount writes what ParseDiscount reads: nothing if there is no discount.
func TypedDiscount(discount offer.Discount) string {
	if discount.Percent.IsPositive() {
		return discount.Percent.String() + "%"
	}
	return Typed(decimal.NullDecimal{Decimal: discount.Amount, Valid: discount.Amount.IsPositive()})
}

// DiscountFor returns the discount that brings the net price down to a budget. There is none
// if the price is within it, or if third parties alone would take it all.
func (q *Quote) DiscountFor(budget decimal.Decimal) (discount offer.Discount, possible bool) {
	amount := q.Subtotal.Sub(budget).RoundCeil(q.Terms.Currency.Places())
	return offer.Discount{Amount: amount}, q.Net.GreaterThan(budget) && amount.LessThan(q.Fees())
}

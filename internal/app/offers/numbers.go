package offers

import (
	"context"
	"strings"

	"github.com/shopspring/decimal"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/sheet"
	"precedent/internal/words"
)

// parseHours reads typed hours, in the firm's working days if need be. Nothing typed is unknown.
func (s *Offers) parseHours(ctx context.Context, typed string) (history.Hours, error) {
	if strings.TrimSpace(typed) == "" {
		return history.Hours{}, nil
	}
	week, err := s.sources.Workweek(ctx)
	if err != nil {
		return history.Hours{}, err
	}
	hours, err := sheet.ParseTyped(typed, week)
	if err == nil && hours > offer.MaxHours {
		err = fault.New(fault.Invalid, "That is more than %s.", words.Hours(offer.MaxHours))
	}
	return history.HoursOf(offer.RoundHours(hours)), err
}

func (s *Offers) hoursField(ctx context.Context, label string, hours *history.Hours) Field {
	return Field{Label: label, Get: func() string { return words.Typed(*hours) }, Set: func(typed string) (err error) {
		*hours, err = s.parseHours(ctx, typed)
		return err
	}}
}

func percentField(label string, percent *float64) Field {
	return Field{Label: label, Get: func() string { return words.Exact(*percent) }, Set: func(typed string) error {
		value, err := price.ParsePercent(typed)
		*percent = value.Decimal.Round(2).InexactFloat64()
		return err
	}}
}

func amountField(label string, amount *decimal.Decimal) Field {
	return Field{Label: label, Get: func() string { return amount.StringFixed(2) }, Set: func(typed string) error {
		value, err := price.ParseAmount(typed)
		*amount = value.Decimal.Round(2)
		return err
	}}
}

package price

import (
	"errors"
	"strings"

	"github.com/shopspring/decimal"
	"golang.org/x/text/currency"

	"precedent/internal/fault"
	"precedent/internal/sheet"
	"precedent/internal/words"
)

// MaxAmount is the most that can be typed as a rate, price, discount or budget.
const MaxAmount = 1_000_000_000_000

// Currency is an ISO 4217 code.
type Currency string

// ParseCurrency reads a typed code.
func ParseCurrency(text string) (Currency, error) {
	unit, err := currency.ParseISO(strings.TrimSpace(text))
	if err != nil || unit == currency.XXX {
		return "", fault.New(fault.Invalid, "Give the currency as its code of three letters, such as CHF, EUR or USD.")
	}
	return Currency(unit.String()), nil
}

// Places returns the number of decimals in the currency's amounts.
func (c Currency) Places() int32 {
	unit, err := currency.ParseISO(string(c))
	if err != nil {
		return 2
	}
	places, _ := currency.Standard.Rounding(unit)
	return int32(places)
}

// Figure writes an amount for a page: "1,234.50".
func (c Currency) Figure(amount decimal.Decimal) string {
	return words.English.Fixed(amount, c.Places())
}

// Format writes an amount with its currency for a page: "CHF 1,234.50".
func (c Currency) Format(amount decimal.Decimal) string {
	return string(c) + "\u00a0" + c.Figure(amount)
}

// About writes an estimated amount, in whole units: "CHF 1,235".
func (c Currency) About(amount float64) string {
	return string(c) + "\u00a0" + words.English.Fixed(decimal.NewFromFloat(amount), 0)
}

// ParseAmount reads an amount as it is typed: 1250, 1'250.50, 1.250,50 or 1250.–. An empty text gives no amount.
func ParseAmount(text string) (decimal.NullDecimal, error) {
	text = strings.TrimSpace(text)
	for _, noCents := range []string{".-", ".–", ".—", ",-", ",–"} {
		text = strings.TrimSuffix(text, noCents)
	}
	return parse(text, sheet.NoMark, MaxAmount, typedPlaces, "an amount, such as 1250 or 1250.50")
}

// ParsePercent reads a percentage from 0 to 100, with or without its sign. An empty text gives none.
func ParsePercent(text string) (decimal.NullDecimal, error) {
	text = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), "%"))
	// No percentage has thousands, so either mark is a decimal one.
	return parse(strings.ReplaceAll(text, ",", "."), sheet.Point, 100, typedPlaces, "a percentage, such as 8.1")
}

// ParseExchangeRate reads what a unit of one currency is in another. An empty text gives none.
func ParseExchangeRate(text string) (decimal.NullDecimal, error) {
	const most, places = 1_000_000, 10
	text = strings.ReplaceAll(strings.TrimSpace(text), ",", ".")
	return parse(text, sheet.Point, most, places, "an exchange rate, such as 1.07")
}

// typedPlaces is the most decimals in a typed amount or percentage.
const typedPlaces = 4

func parse(text string, mark sheet.Mark, most int64, mostPlaces int32, what string) (decimal.NullDecimal, error) {
	if text == "" {
		return decimal.NullDecimal{}, nil
	}
	number, err := sheet.ParseNumber(text, mark)
	// This is the shortest decimal that gives the same float: the typed one, for up to 15 digits.
	exact := decimal.NewFromFloat(number)
	switch {
	case errors.Is(err, sheet.ErrAmbiguous):
		err = fault.New(fault.Invalid, "“%s” can be read in two ways. Leave out the mark between the thousands.", text)
	case err != nil || exact.Exponent() < -mostPlaces:
		err = fault.New(fault.Invalid, "Type %s.", what)
	case number < 0 || number > float64(most):
		err = fault.New(fault.Invalid, "Type a figure from 0 to %s.", words.English.Short(decimal.NewFromInt(most)))
	default:
		return decimal.NewNullDecimal(exact), nil
	}
	return decimal.NullDecimal{}, err
}

// Typed writes a number for an input field, so that it is read back as the same: empty if there is none.
func Typed(number decimal.NullDecimal) string {
	if !number.Valid {
		return ""
	}
	text := number.Decimal.String()
	if _, fraction, _ := strings.Cut(text, "."); len(fraction) == 3 {
		return text + "0" // 1.125 could be read as thousands
	}
	return text
}

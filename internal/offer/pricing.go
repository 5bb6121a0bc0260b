package offer

import "github.com/shopspring/decimal"

// Pricing holds an offer's commercial terms. None of them bears on its hours.
type Pricing struct {
	Discount      Discount            `json:"discount,omitzero"`
	VAT           decimal.NullDecimal `json:"vat,omitzero"`    // in percent; the firm's if not valid
	Budget        decimal.NullDecimal `json:"budget,omitzero"` // the customer's, before VAT
	SpreadReserve bool                `json:"spread_reserve,omitempty"`
	Letter        Letter              `json:"letter,omitzero"`
	// Exchange is set if the firm changed its currency after the offer was sent. The amounts stay as they were sent
	// until the offer is revised or copied.
	Exchange Exchange `json:"exchange,omitzero"`
}

// Discount is taken off the firm's own work: a percentage or an amount, never both.
type Discount struct {
	Percent decimal.Decimal `json:"percent,omitzero"`
	Amount  decimal.Decimal `json:"amount,omitzero"`
}

// Letter is what the lead chose for the customer's document. What is nil or zero follows the defaults.
type Letter struct {
	Address      *string `json:"address,omitempty"`
	Language     string  `json:"language,omitempty"`
	HideHours    bool    `json:"hide_hours,omitempty"`
	ValidDays    int     `json:"valid_days,omitempty"`
	Introduction *string `json:"introduction,omitempty"`
	Terms        *string `json:"terms,omitempty"`

	Salutation    *string `json:"salutation,omitempty"`
	SalutationFor string  `json:"salutation_for,omitempty"` // a Hash of whom it was typed for
	Assumptions   *string `json:"assumptions,omitempty"`
	Timeline      *string `json:"timeline,omitempty"`     // one phase a line
	Payment       *string `json:"payment,omitempty"`      // one step a line
	WithoutText   []JobID `json:"without_text,omitempty"` // jobs that do not get the catalogue's text
}

// ForCopy returns the terms that a copy or template keeps: none that were meant for one customer.
func (p Pricing) ForCopy() Pricing {
	return Pricing{SpreadReserve: p.SpreadReserve, Letter: Letter{HideHours: p.Letter.HideHours}, Exchange: p.Exchange}
}

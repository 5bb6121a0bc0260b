package sales

import (
	"context"
	"errors"
	"fmt"

	"github.com/shopspring/decimal"

	"precedent/internal/briefing"
	"precedent/internal/store"
)

// Filled is what a briefing fills into the form for a new offer, beside its names. What is empty stays empty.
type Filled struct {
	Budget     string // before VAT, in the firm's currency
	BudgetNote string // why it is not the sum that the briefing names
	Language   string // unless the customer has one on record
}

// Fill puts a briefing's budget and language into the firm's terms.
func (s *Sales) Fill(ctx context.Context, reading *briefing.Reading) (filled Filled, err error) {
	customer, err := s.store.Customer(ctx, reading.Customer)
	if err != nil && !errors.Is(err, store.ErrNoCustomer) {
		return Filled{}, err
	}
	if customer.Language == "" && reading.Text.IsLetter() {
		filled.Language = reading.Text.Language
	}
	firm, err := s.Firm(ctx)
	if err != nil || reading.Budget == nil {
		return filled, err
	}
	budget, terms := reading.Budget, firm.Terms
	amount := decimal.NewFromFloat(budget.Amount)
	switch {
	case budget.Currency != "" && budget.Currency != string(terms.Currency):
		filled.BudgetNote = fmt.Sprintf("That is in %s, so type what it is in %s.", budget.Currency, terms.Currency)
		return filled, nil
	case budget.Gross && terms.VAT.IsPositive():
		amount = amount.Div(terms.VAT.Shift(-2).Add(decimal.NewFromInt(1))).RoundDown(2)
		filled.BudgetNote = fmt.Sprintf("That includes VAT, so %s%% has been taken off.", terms.VAT)
	}
	filled.Budget = amount.String()
	return filled, nil
}

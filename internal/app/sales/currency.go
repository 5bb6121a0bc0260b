package sales

import (
	"context"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/store"
)

// Conversion is an exchange rate, with the currencies that the admin gave it for.
type Conversion struct {
	From, To price.Currency
	Rate     decimal.Decimal
}

// changeCurrency saves the firm's settings, and converts its rates and the amounts in its offers.
func (s *Sales) changeCurrency(ctx context.Context, from price.Currency, firm Firm) error {
	rates, err := s.Rates(ctx)
	if err != nil {
		return err
	}
	all, err := s.store.AllOffers(ctx)
	if err != nil {
		return err
	}
	if rates.Empty() && !slices.ContainsFunc(all, func(o *offer.Offer) bool { return o.HasAmounts() || o.Frozen() }) {
		return firmSetting.Save(ctx, s.store, &firm)
	}
	to, given := firm.Terms.Currency, firm.Conversion
	if given.From != from || given.To != to || !given.Rate.IsPositive() {
		return fault.New(fault.Invalid, "Nothing was saved yet. Your rates and the amounts in your offers are in %s. "+
			"Give the exchange rate to %s below, and save again.", from, to)
	}
	exchange := offer.Exchange{Rate: given.Rate, Places: to.Places()}
	converted := &RateList{Version: rates.Version + 1, Rates: rates.Converted(exchange)}
	return store.CurrencyChange[*Firm, *RateList]{
		FirmSetting: firmSetting, Firm: &firm, RatesSetting: ratesSetting, Rates: converted,
		Agreed: converted.Customers, Exchange: exchange,
		Logged: offer.Change{
			Action: offer.ActionChangeCurrency, Author: auth.ActorFrom(ctx).Name, At: s.now(),
			Summary: fmt.Sprintf("Changed the firm's currency, at 1 %s to %s %s", from, given.Rate, to),
		},
	}.Save(ctx, s.store)
}

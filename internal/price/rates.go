package price

import (
	"github.com/shopspring/decimal"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// MaxRates is the most job types, and the most customer rates, that a firm can list.
const MaxRates = 1000

// Rates are what a firm charges for an hour, and what an hour costs it.
type Rates struct {
	Standard  Rate           `json:"standard"` // for the job types that have none of their own
	Types     []Rate         `json:"types,omitempty"`
	Customers []CustomerRate `json:"-"` // stored with the customers
}

// Rate is the price and the cost of an hour of one job type. Either may be left to the standard rate.
type Rate struct {
	Type  string              `json:"type,omitempty"`
	Price decimal.NullDecimal `json:"price,omitzero"`
	Cost  decimal.NullDecimal `json:"cost,omitzero"`
}

// CustomerRate is a price agreed with one customer, for one job type or, without a Type, for all.
type CustomerRate struct {
	Customer string          `json:"customer"`
	Type     string          `json:"type,omitempty"`
	Price    decimal.Decimal `json:"price"`
}

// Check refuses rates that contradict each other or are past a limit.
func (r *Rates) Check() error {
	if len(r.Types) > MaxRates || len(r.Customers) > MaxRates {
		return fault.New(fault.TooLarge, "There can be rates for at most %s job types, and %[1]s customer rates.",
			words.Number(MaxRates))
	}
	var lengths offer.LengthCheck
	listed := map[[2]string]bool{}
	again := func(customer, jobType string) bool {
		lengths.Text("A name", offer.MaxName, customer, jobType)
		key := [2]string{history.Fold(customer), history.Fold(jobType)}
		before := listed[key]
		listed[key] = true
		return before
	}
	for _, rate := range r.Types {
		if rate.Type == "" {
			return fault.New(fault.Invalid, "A rate lacks its job type.")
		}
		if again("", rate.Type) {
			return fault.New(fault.Invalid, "“%s” is listed twice.", rate.Type)
		}
	}
	for _, rate := range r.Customers {
		if rate.Customer == "" {
			return fault.New(fault.Invalid, "A customer rate lacks its customer.")
		}
		if again(rate.Customer, rate.Type) {
			return fault.New(fault.Invalid, "“%s” has two rates for the same work.", rate.Customer)
		}
	}
	return lengths.Err
}

// Empty reports whether the firm has no rate at all.
func (r *Rates) Empty() bool {
	return !r.Standard.Price.Valid && !r.Standard.Cost.Valid && len(r.Types)+len(r.Customers) == 0
}

// Converted returns the rates in another currency.
func (r *Rates) Converted(exchange offer.Exchange) Rates {
	convert := func(rate Rate) Rate {
		rate.Price.Decimal = exchange.Convert(rate.Price.Decimal)
		rate.Cost.Decimal = exchange.Convert(rate.Cost.Decimal)
		return rate
	}
	converted := Rates{Standard: convert(r.Standard)}
	for _, rate := range r.Types {
		converted.Types = append(converted.Types, convert(rate))
	}
	for _, rate := range r.Customers {
		rate.Price = exchange.Convert(rate.Price)
		converted.Customers = append(converted.Customers, rate)
	}
	return converted
}

// Card is the rates as they apply to one customer.
type Card struct {
	// Each is by folded job type, with "" for any other.
	agreed, prices, costs map[string]decimal.Decimal
}

// For returns a customer's card. Two names are the same customer if merged gives them the same spelling.
func (r *Rates) For(customer string, merged func(string) string) Card {
	card := Card{map[string]decimal.Decimal{}, map[string]decimal.Decimal{}, map[string]decimal.Decimal{}}
	for _, rate := range append([]Rate{r.Standard}, r.Types...) {
		jobType := history.Fold(rate.Type)
		if rate.Price.Valid {
			card.prices[jobType] = rate.Price.Decimal
		}
		if rate.Cost.Valid {
			card.costs[jobType] = rate.Cost.Decimal
		}
	}
	customer = history.Fold(merged(customer))
	for _, rate := range r.Customers {
		if history.Fold(merged(rate.Customer)) == customer {
			card.agreed[history.Fold(rate.Type)] = rate.Price
		}
	}
	return card
}

// Price returns the rate for a job type: the first there is of the customer's for that type,
// the customer's for all work, the firm's for that type, and the standard rate.
func (c Card) Price(jobType string) (rate decimal.NullDecimal, agreed bool) {
	if rate = lookUp(c.agreed, jobType); rate.Valid {
		return rate, true
	}
	return lookUp(c.prices, jobType), false
}

// Cost returns what an hour of a job type costs the firm.
func (c Card) Cost(jobType string) decimal.NullDecimal { return lookUp(c.costs, jobType) }

func lookUp(rates map[string]decimal.Decimal, jobType string) decimal.NullDecimal {
	if len(rates) == 0 {
		return decimal.NullDecimal{}
	}
	rate, found := rates[history.Fold(jobType)]
	if !found {
		rate, found = rates[""]
	}
	return decimal.NullDecimal{Decimal: rate, Valid: found}
}

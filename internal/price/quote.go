// Package price turns an offer's hours into money, in exact decimals. Pages, documents and
// the API all show the one Quote that Calculate returns.
package price

import (
	"slices"

	"github.com/shopspring/decimal"

	"precedent/internal/offer"
)

// Terms are the firm's rules for totals.
type Terms struct {
	Currency Currency        `json:"currency"`
	VAT      decimal.Decimal `json:"vat"`      // in percent
	Rounding decimal.Decimal `json:"rounding"` // the total is a multiple of it; 0 for no rounding
}

// Quote is a priced offer. Sent ones are stored as JSON, so its field names are part of the stored format.
//
//	Subtotal = the lines that count + Reserve.Amount, unless that is spread over them
//	Net      = Subtotal − Discount
//	Total    = Net + VAT + Rounding
type Quote struct {
	Terms   Terms          `json:"terms"` // with the offer's own VAT, if it has one
	Granted offer.Discount `json:"granted,omitzero"`
	Lines   []Line         `json:"lines"` // one for each line of the offer
	Reserve Reserve        `json:"reserve"`

	Hours      decimal.Decimal `json:"hours"` // those charged by the hour, with their reserve
	ThirdParty decimal.Decimal `json:"third_party"`
	Subtotal   decimal.Decimal `json:"subtotal"`
	Discount   decimal.Decimal `json:"discount"`
	Net        decimal.Decimal `json:"net"`
	VAT        decimal.Decimal `json:"vat"`
	Rounding   decimal.Decimal `json:"rounding"`
	Total      decimal.Decimal `json:"total"`

	Recurring []Recurring `json:"recurring,omitempty"` // for the periods that have lines, the shorter first
	// Variants are none, two or three, the cheapest first. The quote itself is that of the recommended one.
	Variants []Variant `json:"variants,omitempty"`
}

// Line is one line of an offer with its price. It holds nothing of the lead's notes or own hours.
type Line struct {
	Job      offer.JobID `json:"job"`
	Kind     offer.Kind  `json:"kind,omitempty"`
	Title    string      `json:"title"`
	Type     string      `json:"type,omitempty"`
	Text     string      `json:"text,omitempty"`
	Optional bool        `json:"optional,omitempty"`
	Ordered  bool        `json:"ordered,omitempty"`

	Period    offer.Period `json:"period,omitempty"`     // a recurring line's hours and amount are those of one period
	Reduced   bool         `json:"reduced,omitempty"`    // its variant has it with fewer hours than the offer plans
	ReducedTo string       `json:"reduced_to,omitempty"` // the quantity that it then has, in the document's language

	Planned decimal.Decimal `json:"planned,omitzero"`
	Reserve decimal.Decimal `json:"reserve,omitzero"` // its share of the reserve's hours
	Rate    decimal.Decimal `json:"rate,omitzero"`
	Agreed  bool            `json:"agreed,omitempty"` // the rate is this customer's own

	// Hours and Amount are as the customer sees them. A section has the sums of its lines that count.
	Hours  decimal.Decimal `json:"hours,omitzero"`
	Amount decimal.Decimal `json:"amount"`
	Lacks  Lack            `json:"lacks,omitempty"`
}

// Lack is what a line needs before it has a price.
type Lack string

// What a line can lack.
const (
	NoHours  Lack = "hours"
	NoRate   Lack = "rate"
	NoAmount Lack = "amount"
)

// Counted reports whether the line is in the total, which is that of what is charged once.
func (l *Line) Counted() bool { return l.Included() && l.Period == offer.Once }

// Included reports whether the line is in the total or in a recurring sum: not an option, or an ordered one.
func (l *Line) Included() bool { return l.Kind != offer.Section && (!l.Optional || l.Ordered) }

// ByTheHour reports whether the line's amount is its hours times its rate.
func (l *Line) ByTheHour() bool { return l.Kind == offer.Hourly || l.Kind == offer.Percentage }

// Reserve is what the reserve adds to the price. It is the same as a line and spread.
type Reserve struct {
	Spread bool            `json:"spread,omitempty"`
	Hours  decimal.Decimal `json:"hours"`
	Amount decimal.Decimal `json:"amount"`
	// Absorbed is the further hours of reserve that fall on fixed prices, and so add nothing.
	Absorbed decimal.Decimal `json:"absorbed,omitzero"`
}

// Quoted returns all hours of the reserve.
func (r Reserve) Quoted() float64 { return r.Hours.Add(r.Absorbed).InexactFloat64() }

// IsLine reports whether the customer sees the reserve as a line of its own.
func (r Reserve) IsLine() bool { return !r.Spread && r.Hours.IsPositive() }

// LineAmount returns the amount on the reserve's own line: nothing if it is spread.
func (r Reserve) LineAmount() decimal.Decimal {
	if r.Spread {
		return decimal.Zero
	}
	return r.Amount
}

// Fees returns what the firm's own work comes to before the discount.
func (q *Quote) Fees() decimal.Decimal { return q.Subtotal.Sub(q.ThirdParty) }

// Complete reports whether every line that counts has a price, so that the total means something.
func (q *Quote) Complete() bool {
	return !slices.ContainsFunc(q.Lines, func(line Line) bool { return line.Counted() && line.Lacks != "" })
}

// Options returns the optional lines.
func (q *Quote) Options() []Line {
	return slices.DeleteFunc(slices.Clone(q.Lines), func(line Line) bool { return !line.Optional })
}

// WithOrders returns the quote with the options that are ordered in o added at their quoted amounts.
// Once the customer has chosen a variant, it is that variant's.
func (q *Quote) WithOrders(o *offer.Offer) *Quote {
	if chosen := q.Variant(o.Answer.Chosen.Variant); chosen != nil {
		q = chosen.Quote
	}
	ordered := *q
	ordered.Lines = slices.Clone(q.Lines)
	for i := range ordered.Lines {
		if line := &ordered.Lines[i]; line.Optional {
			job, err := o.Job(line.Job)
			line.Ordered = err == nil && job.Ordered
		}
	}
	ordered.addUp()
	return &ordered
}

package sales

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
)

// ListedOffer is an offer in the API's list.
type ListedOffer struct {
	ID       offer.ID     `json:"id"`
	Status   offer.Status `json:"status"`
	Title    string       `json:"title"`
	Customer string       `json:"customer"`
	Lead     string       `json:"lead"`
	Planned  float64      `json:"planned_hours"`
	Changed  time.Time    `json:"changed"`
	Amends   offer.ID     `json:"amends,omitempty"`
}

// PublishedOffer is an offer as the API gives it. It holds no internal note.
type PublishedOffer struct {
	ID         offer.ID           `json:"id"`
	Status     offer.Status       `json:"status"`
	Title      string             `json:"title"`
	Customer   string             `json:"customer"`
	Contact    string             `json:"contact"`
	Lead       string             `json:"lead"`
	Date       history.Date       `json:"date"`
	Attributes map[string]string  `json:"attributes"`
	Jobs       []PublishedJob     `json:"jobs"`
	Planned    float64            `json:"planned_hours"`
	Reserve    float64            `json:"reserve_hours"`
	Price      *PublishedPrice    `json:"price"` // null while a line lacks its price
	Variants   []PublishedVariant `json:"variants"`
	Chosen     string             `json:"chosen_variant"`   // the name of the one that was ordered
	Amends     offer.ID           `json:"amends,omitempty"` // the offer that it is an addendum to
}

// PublishedVariant is one of the variants that the customer can choose from.
type PublishedVariant struct {
	Name        string          `json:"name"`
	Recommended bool            `json:"recommended"`
	Jobs        []offer.JobID   `json:"jobs"` // those in its price
	Price       *PublishedPrice `json:"price"`
}

// PublishedJob is one line of a published offer.
type PublishedJob struct {
	ID       offer.JobID         `json:"id"`
	Kind     offer.Kind          `json:"kind"`
	Job      string              `json:"job"`
	JobType  string              `json:"job_type"`
	Text     string              `json:"text"`
	Optional bool                `json:"optional"`
	Ordered  bool                `json:"ordered"`
	Priority offer.Priority      `json:"priority"`
	Period   offer.Period        `json:"period"`
	Own      history.Hours       `json:"estimated_hours"`
	Planned  history.Hours       `json:"planned_hours"`
	Actual   history.Hours       `json:"actual_hours"`
	Amount   decimal.NullDecimal `json:"amount"`
}

// PublishedPrice holds an offer's totals. They are written as strings, so that no reader rounds them.
type PublishedPrice struct {
	Currency  price.Currency    `json:"currency"`
	Reserve   decimal.Decimal   `json:"reserve"` // as a line of its own; 0 if it is spread over the jobs
	Subtotal  decimal.Decimal   `json:"subtotal"`
	Discount  decimal.Decimal   `json:"discount"`
	Net       decimal.Decimal   `json:"net"`
	VAT       decimal.Decimal   `json:"vat"`
	Rounding  decimal.Decimal   `json:"rounding"`
	Total     decimal.Decimal   `json:"total"`
	Recurring []price.Recurring `json:"recurring"`
}

// Listed returns the offers with a status, last changed first. Without one, it returns all but the templates.
func (s *Sales) Listed(ctx context.Context, status offer.Status) ([]ListedOffer, error) {
	known := []offer.Status{"", offer.Draft, offer.Sent, offer.Won, offer.Lost, offer.Closed, offer.Template}
	if !slices.Contains(known, status) {
		return nil, fault.New(fault.Invalid,
			"The status is draft, sent, won, lost, closed or template, not %.40q.", status)
	}
	register, err := s.offers.Register(ctx)
	listed := []ListedOffer{}
	for _, o := range register.Live() {
		if o.Status == status || status == "" && o.Status != offer.Template {
			listed = append(listed, ListedOffer{
				o.ID, o.Status, o.Title, o.Customer, o.Lead, o.Hours, o.Changed.UTC(), o.Amends,
			})
		}
	}
	return listed, err
}

// Published returns an offer with the hours and the price that its pages show.
func (s *Sales) Published(ctx context.Context, o *offer.Offer) (*PublishedOffer, error) {
	if o.Deleted {
		return nil, fault.New(fault.NotFound, "This offer has been deleted.")
	}
	priced, err := s.Priced(ctx, o)
	if err != nil {
		return nil, err
	}
	quote := priced.Quote
	published := &PublishedOffer{
		ID: o.ID, Status: o.Status, Title: o.Title, Customer: o.Customer,
		Contact: o.Contact, Lead: o.Lead, Date: o.Date,
		Attributes: map[string]string{}, Jobs: make([]PublishedJob, len(o.Jobs)),
		Planned: priced.Planned, Reserve: priced.Reserve, Price: publishedPrice(quote),
		Variants: publishedVariants(quote), Chosen: o.Answer.Chosen.Name, Amends: o.Addendum.Of,
	}
	for _, attribute := range o.Attributes {
		published.Attributes[attribute.Name] = attribute.Value
	}
	for i, job := range o.Jobs {
		published.Jobs[i] = PublishedJob{
			ID: job.ID, Kind: cmp.Or(job.Kind, "hourly"), Job: job.Title, JobType: job.Type, Text: job.Text,
			Optional: job.Optional, Ordered: job.Ordered, Own: job.Own, Planned: priced.Hours[i], Actual: job.Actual,
			Priority: job.Priority, Period: cmp.Or(job.Period, "once"),
			Amount: decimal.NullDecimal{Decimal: quote.Lines[i].Amount, Valid: quote.Lines[i].Lacks == ""},
		}
	}
	return published, nil
}

func publishedVariants(q *price.Quote) []PublishedVariant {
	variants := make([]PublishedVariant, len(q.Variants))
	for i, variant := range q.Variants {
		variants[i] = PublishedVariant{
			variant.Name, variant.Recommended, []offer.JobID{}, publishedPrice(variant.Quote),
		}
		for _, line := range variant.Quote.Lines {
			if line.Included() {
				variants[i].Jobs = append(variants[i].Jobs, line.Job)
			}
		}
	}
	return variants
}

func publishedPrice(q *price.Quote) *PublishedPrice {
	if !q.Complete() {
		return nil
	}
	return &PublishedPrice{
		q.Terms.Currency, q.Reserve.LineAmount(), q.Subtotal, q.Discount, q.Net, q.VAT, q.Rounding, q.Total,
		append([]price.Recurring{}, q.Recurring...),
	}
}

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
}

// PublishedOffer is an offer as the API gives it. It holds no internal note.
type PublishedOffer struct {
	ID         offer.ID          `json:"id"`
	Status     offer.Status      `json:"status"`
	Title      string            `json:"title"`
	Customer   string            `json:"customer"`
	Contact    string            `json:"contact"`
	Lead       string            `json:"lead"`
	Date       history.Date      `json:"date"`
	Attributes map[string]string `json:"attributes"`
	Jobs       []PublishedJob    `json:"jobs"`
	Planned    float64           `json:"planned_hours"`
	Reserve    float64           `json:"reserve_hours"`
	Price      *PublishedPrice   `json:"price"` // null while a line lacks its price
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
	Own      history.Hours       `json:"estimated_hours"`
	Planned  history.Hours       `json:"planned_hours"`
	Actual   history.Hours       `json:"actual_hours"`
	Amount   decimal.NullDecimal `json:"amount"`
}

// PublishedPrice holds an offer's totals. They are written as strings, so that no reader rounds them.
type PublishedPrice struct {
	Currency price.Currency  `json:"currency"`
	Reserve  decimal.Decimal `json:"reserve"` // as a line of its own; 0 if it is spread over the jobs
	Subtotal decimal.Decimal `json:"subtotal"`
	Discount decimal.Decimal `json:"discount"`
	Net      decimal.Decimal `json:"net"`
	VAT      decimal.Decimal `json:"vat"`
	Rounding decimal.Decimal `json:"rounding"`
	Total    decimal.Decimal `json:"total"`
}

// Listed returns the offers with a status, last changed first. Without one, it returns all but the templates.
func (s *Sales) Listed(ctx context.Context, status offer.Status) ([]ListedOffer, error) {
	known := []offer.Status{"", offer.Draft, offer.Sent, offer.Won, offer.Lost, offer.Closed, offer.Template}
	if !slices.Contains(known, status) {
		return nil, fault.New(fault.Invalid,
			"The status is draft, sent, won, lost, closed or template, not %.40q.", status)
	}
	summaries, err := s.store.OfferSummaries(ctx, false)
	listed := []ListedOffer{}
	for _, o := range summaries {
		if o.Status == status || status == "" && o.Status != offer.Template {
			listed = append(listed, ListedOffer{o.ID, o.Status, o.Title, o.Customer, o.Lead, o.Hours, o.Changed.UTC()})
		}
	}
	return listed, err
}

// Published returns an offer with the hours and the price that its pages show.
func (s *Sales) Published(ctx context.Context, o *offer.Offer) (*PublishedOffer, error) {
	if o.Deleted {
		return nil, fault.New(fault.NotFound, "This offer has been deleted.")
	}
	advised, err := s.offers.Advise(ctx, o)
	if err != nil {
		return nil, err
	}
	quote, err := s.Price(ctx, advised)
	if err != nil {
		return nil, err
	}
	published := &PublishedOffer{
		ID: o.ID, Status: o.Status, Title: o.Title, Customer: o.Customer,
		Contact: o.Contact, Lead: o.Lead, Date: o.Date,
		Attributes: map[string]string{}, Jobs: make([]PublishedJob, len(o.Jobs)),
		Planned: advised.Planned, Reserve: advised.Reserve, Price: publishedPrice(quote),
	}
	for _, attribute := range o.Attributes {
		published.Attributes[attribute.Name] = attribute.Value
	}
	for i, job := range o.Jobs {
		published.Jobs[i] = PublishedJob{
			ID: job.ID, Kind: cmp.Or(job.Kind, "hourly"), Job: job.Title, JobType: job.Type, Text: job.Text,
			Optional: job.Optional, Ordered: job.Ordered, Own: job.Own, Planned: advised.Hours[i], Actual: job.Actual,
			Amount: decimal.NullDecimal{Decimal: quote.Lines[i].Amount, Valid: quote.Lines[i].Lacks == ""},
		}
	}
	return published, nil
}

func publishedPrice(q *price.Quote) *PublishedPrice {
	if !q.Complete() {
		return nil
	}
	reserve := q.Reserve.Amount
	if q.Reserve.Spread {
		reserve = decimal.Zero
	}
	return &PublishedPrice{q.Terms.Currency, reserve, q.Subtotal, q.Discount, q.Net, q.VAT, q.Rounding, q.Total}
}

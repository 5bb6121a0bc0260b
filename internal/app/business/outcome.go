package business

import (
	"context"
	"math"
	"slices"

	"precedent/internal/app/snapshot"
	"precedent/internal/auth"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
)

// Outcome is what a closed offer came to, with its addenda. Its Values are those of its row in the Margin.
type Outcome struct {
	Row
	Currency  price.Currency
	HasMargin bool
	Later     float64 // the hours that the history has gained or lost since the closing
	jobs      []history.Job
}

// Outcome returns what the overview counts for one offer. It is nil unless that is closed and not deleted, and for a
// read-only account, since it gives the cost rates away.
func (s *Business) Outcome(ctx context.Context, id offer.ID) (*Outcome, error) {
	if auth.ActorFrom(ctx).Role < auth.Lead {
		return nil, nil
	}
	records, err := s.snapshots.FreshRecords(ctx)
	if err != nil {
		return nil, err
	}
	register, err := s.offers.Register(ctx)
	if err != nil {
		return nil, err
	}
	live := register.Live()
	i := slices.IndexFunc(live, func(o *offer.Summary) bool { return o.ID == id })
	if i < 0 || !hasOutcome(live[i]) {
		return nil, nil
	}
	firm, err := s.sales.Firm(ctx)
	if err != nil {
		return nil, err
	}
	rates, err := s.sales.Rates(ctx)
	if err != nil {
		return nil, err
	}
	closed, err := s.closedOffer(ctx, live[i], &rates, records)
	if err != nil {
		return nil, err
	}
	return new(closed.outcome(live[i], records, countOffers(live, records.Aliases), firm.Terms.Currency)), nil
}

// hasOutcome reports whether an offer is closed, and no addendum, which counts under the offer that it amends.
func hasOutcome(o *offer.Summary) bool { return o.Status == offer.Closed && o.Amends == 0 }

// offerCounts says how many offers are linked to a project of the history, or closed into it.
type offerCounts map[history.ProjectID]int

func countOffers(offers []*offer.Summary, aliases history.Aliases) offerCounts {
	counts := offerCounts{}
	for _, o := range offers {
		if o.Project != 0 {
			counts[aliases.Project(o.Project)]++
		}
	}
	return counts
}

func (c *closedOffer) outcome(
	o *offer.Summary, records *snapshot.Records, offersOf offerCounts, currency price.Currency,
) Outcome {
	jobs := c.jobs
	// Two offers in one project would each get all of its hours.
	if project := records.Project(o.Project); project != nil && offersOf[project.ID] == 1 {
		jobs = c.jobsIn(project, records.Aliases)
	}
	_, recorded := (&history.Project{Jobs: jobs}).Totals()
	// A job whose hours are unknown neither saves nor costs anything, until an import tells more than was typed.
	assumed, later := c.unknown, offer.RoundHours(recorded.Value-c.worked)
	if later > 0 {
		assumed = 0
	}
	worked := recorded.Value + assumed
	out := Outcome{Currency: currency, Later: later, jobs: jobs, Row: Row{Subject: &Subject{
		Offer: o, Title: o.Title, Customer: records.Rules.Customers.Name(o.Customer), Day: c.finished,
		Budget: offer.RoundHours(c.budget), Worked: offer.RoundHours(worked), Assumed: offer.RoundHours(assumed),
	}}}
	if sold, rate := c.sold, exchangeRate(o, currency).InexactFloat64(); sold != nil && sold.Work.HasCost && rate > 0 {
		out.HasMargin, out.HourlyCost = true, rate*sold.Work.Cost
		out.Values = Values{
			Amount: math.Round(rate * sold.Work.Income(sold.Net)),
			Quoted: math.Round(rate * sold.Margin(c.budget)), Realised: math.Round(rate * sold.Margin(worked)),
		}
	}
	return out
}

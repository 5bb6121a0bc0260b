// Package business sums up the firm's offers and finished work for its owner. Every sum is a Figure, which keeps
// the rows that it was added up from.
package business

import (
	"context"
	"fmt"
	"time"

	"precedent/internal/app/offers"
	"precedent/internal/app/running"
	"precedent/internal/app/sales"
	"precedent/internal/app/snapshot"
	"precedent/internal/auth"
	"precedent/internal/cache"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// Business works out each part of the overview once for each state of what it is made from.
type Business struct {
	snapshots *snapshot.Snapshots
	offers    *offers.Offers
	sales     *sales.Sales
	running   *running.Running
	now       func() time.Time

	bids    *cache.Cache[*Bids]
	results *cache.Cache[*results]
	biases  *cache.Cache[*Bias]
	closed  *cache.Cache[*closedOffer]
}

// New returns the business that a firm's offers and history add up to.
func New(
	snapshots *snapshot.Snapshots, all *offers.Offers, sold *sales.Sales, underWay *running.Running,
	now func() time.Time,
) *Business {
	const biases, closedOffers = 32, 1 << 16
	return &Business{
		snapshots: snapshots, offers: all, sales: sold, running: underWay, now: now,
		bids: cache.New[*Bids](len(Periods)), results: cache.New[*results](len(Periods)),
		biases: cache.New[*Bias](biases), closed: cache.New[*closedOffer](closedOffers),
	}
}

// Overview is the business as one person may see it.
type Overview struct {
	Span Span
	*Bids
	AtRisk   *Figure // the running projects that are over or heading over their budget
	Margin   *Margin // nil for a read-only account, since it gives the cost rates away
	Overruns *Overruns
	Bias     *Bias // the person's own. There is no way to ask for another's.

	results figures
}

// Bids returns the offers that were sent, as they stand today and as they were answered in a period.
func (s *Business) Bids(ctx context.Context, period Period) (*Bids, error) {
	firm, err := s.sales.Firm(ctx)
	if err != nil {
		return nil, err
	}
	register, err := s.offers.Register(ctx)
	if err != nil {
		return nil, err
	}
	today, currency := history.DateOf(s.now()), firm.Terms.Currency
	span := period.on(today)
	return s.bids.Get(ctx, fmt.Sprintln(register.SentSerial, currency, today, span.Period), func() (*Bids, error) {
		return bidsOf(register.Live(), currency, span, today), nil
	})
}

// Overview returns the actor's view of a period. An unknown period is taken as the last twelve months.
func (s *Business) Overview(ctx context.Context, period Period) (*Overview, error) {
	bids, err := s.Bids(ctx, period)
	if err != nil {
		return nil, err
	}
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	rates, err := s.sales.Rates(ctx)
	if err != nil {
		return nil, err
	}
	// Closing, reopening and linking an offer all change the history, so its version stands for them too.
	span, actor := period.on(bids.Today), auth.ActorFrom(ctx)
	state := fmt.Sprintln(records.Version, span.From, span.To, span.Period)
	finished, err := s.results.Get(ctx, fmt.Sprintln(state, rates.Version, bids.Currency), func() (*results, error) {
		return s.resultsOf(ctx, records, &rates, bids.Currency, span)
	})
	if err != nil {
		return nil, err
	}
	v := &Overview{Span: span, Bids: bids, Overruns: &finished.overruns, results: finished.figures}
	if actor.Role >= auth.Lead {
		v.Margin = &finished.margin
	}
	lead := history.Fold(actor.Name)
	v.Bias = s.biases.Memo(state+lead, func(string) *Bias { return biasOf(records, lead, span) })
	v.AtRisk, err = s.atRisk(ctx)
	return v, err
}

func (s *Business) atRisk(ctx context.Context) (*Figure, error) {
	projects, err := s.running.List(ctx, running.Query{AtRisk: true})
	figure := &Figure{Key: "at-risk", Kind: Forecasts, Title: "Heading over budget", Current: true}
	for _, p := range projects {
		subject := &Subject{Project: p.ID, Title: p.Title, Customer: p.Customer, Day: p.Began}
		if p.Offer != 0 {
			subject.Offer, subject.Project = &offer.Summary{ID: p.Offer, Status: offer.Won}, 0
		}
		figure.add(Row{subject, hoursOf(p.Budget, p.Forecast.P50)})
	}
	return figure, err
}

// Figure returns one of the overview's figures.
func (v *Overview) Figure(key Key) (*Figure, error) {
	for _, part := range []figures{v.figures, v.results, v.Bias.figures, {v.AtRisk.Key: v.AtRisk}} {
		switch figure := part[key]; {
		case figure == nil:
		case figure.Kind == Margins && v.Margin == nil:
			return nil, fault.New(fault.Forbidden, "Read-only accounts do not see margins.")
		default:
			return figure, nil
		}
	}
	return nil, fault.New(fault.NotFound, "There is no such figure in this period.")
}

package business

import (
	"context"
	"fmt"
	"slices"

	"precedent/internal/app/sales"
	"precedent/internal/app/snapshot"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// closedOffer is what the overview needs of a closed offer's documents, with its addenda.
type closedOffer struct {
	sold     *sales.Sold // nil if it was never sent, as the oldest offers may not have been
	finished history.Date
	budget   float64
	worked   float64       // when it was closed
	unknown  float64       // the plan of the jobs that had no hours then
	jobs     []history.Job // as they were closed, but with the planned hours as their estimates
}

// closedOffer reads one once for each state of it and of the rates.
func (s *Business) closedOffer(
	ctx context.Context, summary *offer.Summary, rates *sales.RateList, records *snapshot.Records,
) (*closedOffer, error) {
	return s.closed.Get(ctx, fmt.Sprint(summary.ID, summary.Serial, rates.Version), func() (*closedOffer, error) {
		o, err := s.offers.Get(ctx, summary.ID)
		if err != nil {
			return nil, err
		}
		closed := &closedOffer{
			finished: o.Outcome.Finished, budget: o.Budget(), worked: o.ActualTotal().Value, unknown: o.UnknownHours(),
		}
		for _, job := range o.Work() {
			closed.jobs = append(closed.jobs, history.Job{
				ID: job.Past, Title: job.Title, Type: job.Type, Estimated: job.Planned, Actual: job.Actual,
			})
		}
		if !summary.Amount.Valid {
			return closed, nil
		}
		sold, err := s.sales.Sold(ctx, o, records.Rules.Customers.Name)
		closed.sold = &sold
		return closed, err
	})
}

// jobsIn returns the jobs as a project of the history has them now, so with hours that were booked after the closing.
func (c *closedOffer) jobsIn(project *history.Project, aliases history.Aliases) []history.Job {
	planned := make(map[history.JobID]history.Hours, len(c.jobs))
	for _, job := range c.jobs {
		id := aliases.Job(job.ID)
		planned[id] = planned[id].Plus(job.Estimated)
	}
	jobs := slices.Clone(project.Jobs)
	for i := range jobs {
		jobs[i].Estimated = planned[jobs[i].ID]
	}
	return jobs
}

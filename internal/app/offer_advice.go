package app

import (
	"context"
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
)

// Advised is an offer together with what history says about it.
type Advised struct {
	Offer     *offer.Offer
	Snapshot  *Snapshot
	Advice    *recommend.Advice
	Proposals []*recommend.Proposal // one for each line of the offer; nil where there is none
	Hours     []history.Hours       // planned, for each line of the offer
	Planned   float64               // their sum over the lines that count
	Reserve   float64
}

// Quoted returns the hours that the customer pays for.
func (a *Advised) Quoted() float64 { return offer.RoundHours(a.Planned + a.Reserve) }

// Advise works out what history says about an offer.
func (s *Offers) Advise(ctx context.Context, o *offer.Offer) (*Advised, error) {
	snapshot, err := s.app.Knowledge.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	draft, lines := draftOf(o)
	advice, err := s.adviseOffer(ctx, snapshot, draft)
	if err != nil {
		return nil, err
	}
	advised := &Advised{
		Offer: o, Snapshot: snapshot, Advice: advice,
		Proposals: make([]*recommend.Proposal, len(o.Jobs)), Hours: o.PlannedHours(), Planned: o.PlannedTotal(),
	}
	for i, line := range lines {
		advised.Proposals[line] = advised.Advice.Jobs[i]
	}
	advised.Reserve = advised.reserve(lines)
	return advised, nil
}

// adviseOffer is the one way in which an offer's pages ask for advice, so that they all share one answer.
func (c *core) adviseOffer(ctx context.Context, snapshot *Snapshot, draft *recommend.Draft) (advice *recommend.Advice, err error) {
	asked := *draft
	if asked.NotReviewers, err = c.app.Accounts.Deactivated(ctx); err != nil {
		return nil, err
	}
	return snapshot.adviseAgain(ctx, &asked)
}

// draftOf returns what advice depends on, and for each of the draft's jobs its index in the offer.
func draftOf(o *offer.Offer) (draft *recommend.Draft, lines []int) {
	draft = &recommend.Draft{
		Title: o.Title, Customer: o.Customer, Contact: o.Contact, Lead: o.Lead, Briefing: o.Briefing,
		Date: o.Date, Attributes: o.Attributes, Size: o.Size,
		IgnoredProjects: o.IgnoredProjects, NotMissing: slices.Clone(o.Dismissed),
	}
	if o.Outcome.ProjectKey != "" {
		// Once closed, the offer is in history itself, and must not vouch for its own hours.
		draft.IgnoredProjects = append(slices.Clone(o.IgnoredProjects), o.ProjectID())
	}
	for _, ignored := range o.IgnoredJobs {
		draft.IgnoredJobs = append(draft.IgnoredJobs, ignored.Job)
	}
	for i := range o.Jobs {
		switch job := &o.Jobs[i]; {
		case job.Kind == offer.Hourly, job.Kind == offer.FixedPrice && job.Planned().Known, job.Kind == offer.Percentage && job.Percent > 0:
			lines = append(lines, i)
		case job.Kind != offer.Section:
			draft.NotMissing = append(draft.NotMissing, job.Title)
		}
	}
	for _, line := range lines {
		job := &o.Jobs[line]
		drafted := recommend.DraftJob{Title: job.Title, Type: job.Type, Optional: !job.Counted()}
		if job.Kind == offer.Percentage {
			drafted.Share = job.Percent / 100
			for _, base := range o.Base(line) {
				if i, found := slices.BinarySearch(lines, base); found {
					drafted.Base = append(drafted.Base, i)
				}
			}
		} else {
			drafted.Own, drafted.Planned = job.Own, job.Planned()
		}
		draft.Jobs = append(draft.Jobs, drafted)
	}
	return draft, lines
}

func (a *Advised) reserve(lines []int) float64 {
	reserve, total := a.Offer.Reserve, a.Advice.Total
	switch {
	case a.Offer.Frozen():
		return reserve.Sent
	case reserve.Mode == offer.ReserveFixed:
		return reserve.Hours
	case reserve.Mode == offer.ReserveNone || total == nil:
		return 0
	case reserve.Mode == offer.ReserveConfidence:
		// Rounded up, so that the chosen confidence is reached.
		return math.Ceil(max(total.Quantile(reserve.Confidence)-a.Planned, 0)*10) / 10
	}
	hours := 0.0
	for i, line := range lines {
		hours += a.Hours[line].Value * total.Excess[i]
	}
	return math.Round(max(hours, 0)*10) / 10
}

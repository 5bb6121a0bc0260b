package offers

import (
	"context"

	"precedent/internal/app/advice"
	"precedent/internal/app/snapshot"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
)

// Advised is an offer together with what history says about it.
type Advised struct {
	Offer     *offer.Offer
	Snapshot  *snapshot.Snapshot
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
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return nil, err
	}
	draft, lines := advice.DraftFromOffer(o)
	answer, err := s.adviser.Advise(ctx, learned, draft)
	if err != nil {
		return nil, err
	}
	advised := &Advised{
		Offer: o, Snapshot: learned, Advice: answer,
		Proposals: make([]*recommend.Proposal, len(o.Jobs)), Hours: o.PlannedHours(), Planned: o.PlannedTotal(),
	}
	for i, line := range lines {
		advised.Proposals[line] = advised.Advice.Jobs[i]
	}
	advised.Reserve = o.ReserveHours(riskOf(o, answer.Total, lines))
	return advised, nil
}

// riskOf lays a draft's total out by the lines of its offer. lines are those of advice.DraftFromOffer.
func riskOf(o *offer.Offer, total *recommend.Total, lines []int) *offer.Risk {
	if total == nil {
		return nil
	}
	risk := &offer.Risk{Quantile: total.Quantile, Excess: make([]float64, len(o.Jobs))}
	for i, line := range lines {
		risk.Excess[line] = total.Excess[i]
	}
	return risk
}

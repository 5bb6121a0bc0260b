package offers

import (
	"precedent/internal/app/advice"
	"precedent/internal/offer"
	"precedent/internal/recommend"
)

// As returns the same advice for another version of the offer: one that lacks some of its lines, or has other
// options, planned hours or quantities. The jobs keep their proposals, and only the total and the reserve are worked
// out anew.
func (a *Advised) As(version *offer.Offer) *Advised {
	asked := make(map[offer.JobID]int, len(a.lines))
	for i, line := range a.lines {
		asked[a.Offer.Jobs[line].ID] = i
	}
	draft, lines := advice.DraftFromOffer(version)
	same := make([]recommend.Same, len(lines))
	for i, line := range lines {
		job := &version.Jobs[line]
		same[i] = recommend.Same{Index: asked[job.ID], Factor: 1}
		if whole := &a.Offer.Jobs[a.lines[same[i].Index]]; job.Quantity != whole.Quantity {
			same[i].Factor = job.Planned().Value / whole.Planned().Value
		}
	}
	other := &Advised{Snapshot: a.Snapshot, Naming: a.Naming, Rounding: a.Rounding}
	other.take(version, a.Advice.For(draft.Jobs, same), lines)
	return other
}

// take lays advice out by the lines of an offer. lines are those of advice.DraftFromOffer.
func (a *Advised) take(o *offer.Offer, answer *recommend.Advice, lines []int) {
	a.Advice, a.lines, a.risk = answer, lines, riskOf(o, answer.Total, lines)
	a.Proposals = make([]*recommend.Proposal, len(o.Jobs))
	for i, line := range lines {
		a.Proposals[line] = answer.Jobs[i]
	}
	a.addUp(o)
}

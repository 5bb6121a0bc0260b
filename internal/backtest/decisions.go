package backtest

import (
	"math"

	"precedent/internal/history"
	"precedent/internal/offer"
)

// Decisions is what leads made of the proposals in their offers, all leads together.
type Decisions struct {
	Accepted, Modified, Ignored Decided
	JobsAdded, JobsDismissed    int // of the forgotten jobs that were proposed
}

// Decided counts one kind of decision and, once the offer is closed, who was nearer the actual hours.
type Decided struct {
	Count                int
	Proposal, Lead, Tied int
}

// Known returns how many of the decisions can be judged.
func (d Decided) Known() int { return d.Proposal + d.Lead + d.Tied }

// Count returns the number of proposals of hours that were decided on.
func (d Decisions) Count() int { return d.Accepted.Count + d.Modified.Count + d.Ignored.Count }

// Any reports whether a lead has decided on anything.
func (d Decisions) Any() bool { return d.Count()+d.JobsAdded+d.JobsDismissed > 0 }

// CountDecisions goes through offers. The lead's figure is the one that the proposal replaced,
// if it was accepted, and otherwise the one that was planned in its place.
func CountDecisions(offers []*offer.Offer) Decisions {
	var decisions Decisions
	for _, o := range offers {
		decisions.JobsDismissed += len(o.Dismissed)
		for i := range o.Jobs {
			job := &o.Jobs[i]
			if job.Suggested {
				decisions.JobsAdded++
			}
			// Until an offer is closed, its actual hours are only those booked so far.
			var actual history.Hours
			if o.Status == offer.Closed {
				actual = job.Actual
			}
			switch job.Decision {
			case offer.Accepted:
				decisions.Accepted.add(job.Proposed, job.Own, actual)
			case offer.Modified:
				decisions.Modified.add(job.Proposed, job.Planned(), actual)
			case offer.Ignored:
				decisions.Ignored.add(job.Proposed, job.Planned(), actual)
			}
		}
	}
	return decisions
}

func (d *Decided) add(proposed, lead, actual history.Hours) {
	if !proposed.Known {
		return
	}
	d.Count++
	if !lead.Known || !actual.Positive() {
		return
	}
	switch gain := math.Abs(lead.Value-actual.Value) - math.Abs(proposed.Value-actual.Value); {
	case gain > epsilon:
		d.Proposal++
	case gain < -epsilon:
		d.Lead++
	default:
		d.Tied++
	}
}

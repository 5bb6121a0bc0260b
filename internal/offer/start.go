package offer

import (
	"slices"

	"precedent/internal/history"
)

// FromProject returns an offer with the chosen jobs of a past project. Their actual hours may become
// planned hours, but never own hours: a proposal scales those by the usual overrun, which would then count twice.
// A job that is still running has not shown yet what it takes.
func FromProject(project *history.Project, chosen []history.JobID, planAsActual bool) *Offer {
	o := &Offer{StartedFrom: project.ID}
	for _, past := range project.Jobs {
		if !slices.Contains(chosen, past.ID) {
			continue
		}
		job := o.Add(Job{Title: past.Title, Type: past.Type})
		if planAsActual && past.Actual.Positive() && !past.Finished.IsZero() {
			job.Settled = history.HoursOf(RoundHours(past.Actual.Value))
		}
	}
	return o
}

// Copy returns a new offer with the same lines and figures. Its customer, the lead's decisions
// on proposals and the outcome belong to the original.
func (o *Offer) Copy() *Offer {
	copied := &Offer{
		Attributes: slices.Clone(o.Attributes), Size: o.Size, Reserve: o.Reserve, Pricing: o.Pricing.ForCopy(),
	}
	copied.Reserve.Sent = 0
	for _, job := range o.Jobs {
		job.Decision, job.Proposed, job.Suggested = Undecided, history.Hours{}, false
		job.Ordered, job.Actual, job.Booked, job.Past = false, history.Hours{}, false, 0
		copied.Add(job)
	}
	return copied
}

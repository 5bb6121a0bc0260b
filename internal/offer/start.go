package offer

import (
	"slices"

	"precedent/internal/history"
)

// FromProject returns an offer with the chosen jobs of a past project, each pinned as a precedent. Their actual hours
// may become planned hours, but never own hours: a proposal scales those by the usual overrun, which would count twice.
// A job that is still running has not shown yet what it takes.
func FromProject(project *history.Project, chosen []history.JobID, planAsActual bool) *Offer {
	o := &Offer{StartedFrom: project.ID}
	for _, past := range project.Jobs {
		if !slices.Contains(chosen, past.ID) {
			continue
		}
		job := o.Add(Job{Title: past.Title, Type: past.Type})
		if !past.Actual.Positive() || past.Finished.IsZero() {
			continue
		}
		job.Pin(history.PastJob{Project: project.ID, Job: past.ID}, true)
		if job.Took = history.HoursOf(RoundHours(past.Actual.Value)); planAsActual {
			job.Settled = job.Took
		}
	}
	return o
}

// Copy returns a new offer with the same lines and figures. Its customer, the lead's decisions
// on proposals and the outcome belong to the original.
func (o *Offer) Copy() *Offer {
	copied := &Offer{
		Attributes: slices.Clone(o.Attributes), Size: o.Size, Reserve: o.Reserve, Pricing: o.Pricing.ForCopy(),
		Variants: o.Variants,
	}
	copied.Reserve.Sent = 0
	for _, job := range o.Jobs {
		job.Decision, job.Proposed, job.MovedBy, job.Suggested = Undecided, history.Hours{}, "", false
		job.Pinned = slices.Clone(job.Pinned)
		job.Ordered, job.Fitted, job.Covers, job.Actuals, job.Drafted = false, Undecided, 0, Actuals{}, Drafted{}
		copied.Add(job)
	}
	copied.convertAmounts()
	return copied
}

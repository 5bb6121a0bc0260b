package offer

import (
	"slices"

	"precedent/internal/history"
)

// Reduction is a smaller size for a job that is charged by the hour. It is zero if there is none.
type Reduction struct {
	Hours history.Hours `json:"hours,omitzero"`  // planned
	Count float64       `json:"count,omitempty"` // the smaller quantity that those hours are for, if it is by that
}

// Reduce plans the job at fewer hours, which modifies a proposal that was accepted. A smaller quantity is less work,
// so the own hours fall with it. Fewer hours alone are not: own hours and proposal stay, and the risk rises.
func (j *Job) Reduce(to Reduction) {
	if planned := j.Planned().Value; to.Count > 0 && to.Count < j.Quantity.Count && planned > 0 {
		j.Quantity.Count = to.Count
		j.Own.Value = RoundHours(j.Own.Value * to.Hours.Value / planned)
		j.Proposed.Value = RoundHours(j.Proposed.Value * to.Hours.Value / planned)
	}
	j.Settled = to.Hours
	j.InferDecision(j.Proposed)
}

// Cut is one step towards a budget: it reduces a job or, without a Reduction, makes it optional.
type Cut struct {
	Job JobID
	Reduction
}

// Reduces reports whether the job stays in the total.
func (c Cut) Reduces() bool { return c.Hours.Known }

// Cut makes cuts in the offer as it stands. Other variants keep the lines that they have.
func (o *Offer) Cut(cuts ...Cut) {
	planned := o.PlannedTotal()
	for _, cut := range cuts {
		switch job, err := o.Job(cut.Job); {
		case err != nil:
		case cut.Reduces():
			job.Reduce(cut.Reduction)
		default:
			o.Include(job, o.Variants.Recommended, false)
		}
	}
	o.Reserve.Follow(planned, o.PlannedTotal())
}

// With returns the offer as it would stand after some cuts.
func (o *Offer) With(cuts ...Cut) *Offer {
	version := *o
	version.Jobs = slices.Clone(o.Jobs)
	version.Cut(cuts...)
	return &version
}

// WithOptions returns the offer as it would stand with all of its options in the price.
func (o *Offer) WithOptions() *Offer {
	version := o.With()
	for i := range version.Jobs {
		version.Jobs[i].Optional = false
	}
	version.Reserve.Follow(o.PlannedTotal(), version.PlannedTotal())
	return version
}

// SetVariant makes a variant include and reduce what a version does that With or WithOptions has returned.
func (o *Offer) SetVariant(id VariantID, version *Offer) {
	for i := range o.Jobs {
		job, in := &o.Jobs[i], &version.Jobs[i]
		job.Variants[id-1] = InVariant{}
		job.include(id, !in.Optional)
		if reduction := &job.Variants[id-1].Reduction; in.Planned().Value < job.Planned().Value {
			reduction.Hours = in.Planned()
			if in.Quantity != job.Quantity {
				reduction.Count = in.Quantity.Count
			}
		}
	}
}

// ReopenCuts lets every job be proposed for a cut again.
func (o *Offer) ReopenCuts() {
	for i := range o.Jobs {
		o.Jobs[i].Fitted = Undecided
	}
}

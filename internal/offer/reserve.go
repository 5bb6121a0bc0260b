package offer

import (
	"slices"

	"precedent/internal/history"
)

// ReserveMode says how the reserve is set.
type ReserveMode string

// The ways of setting a reserve.
const (
	// ReserveExpected adds to each job what such jobs overrun on average.
	ReserveExpected ReserveMode = ""
	// ReserveConfidence adds what it takes for the hours to suffice with a chosen probability.
	ReserveConfidence ReserveMode = "confidence"
	ReserveFixed      ReserveMode = "fixed"
	ReserveNone       ReserveMode = "none"
)

// Reserve is the hours offered on top of the planned ones.
type Reserve struct {
	Mode       ReserveMode `json:"mode,omitempty"`
	Confidence float64     `json:"confidence,omitempty"` // 0 to 1
	Hours      float64     `json:"hours,omitempty"`      // when fixed
	// Sent is what the reserve came to when the offer was last sent. It holds while the offer is not a draft.
	Sent float64 `json:"sent,omitempty"`
}

// Fixed returns the reserve's hours if the lead has set them outright.
func (r Reserve) Fixed() history.Hours {
	if r.Mode != ReserveFixed {
		return history.Hours{}
	}
	return history.HoursOf(r.Hours)
}

// Follow keeps the lead's own figure the same share of the planned hours, when lines are left out or added for a price.
func (r *Reserve) Follow(plannedBefore, planned float64) {
	if r.Mode == ReserveFixed && plannedBefore > 0 && planned != plannedBefore {
		r.Hours = RoundHardly.Nearest(r.Hours * planned / plannedBefore)
	}
}

// Risk is what history says about the hours of an offer as a whole.
type Risk struct {
	// Quantile returns the total hours that suffice with a probability.
	Quantile func(probability float64) float64
	Jobs     []JobRisk // for each line of the offer; zero for a line that is not work in the total
}

// JobRisk is what one job is expected to take.
type JobRisk struct{ Typical, Mean float64 }

// reserve is what planned hours need on top: their usual overrun, but no more than brings them to the mean.
func (r JobRisk) reserve(planned float64) float64 {
	if r.Typical == 0 {
		return 0
	}
	return max(min(planned*(r.Mean/r.Typical-1), r.Mean-planned), 0)
}

// ReserveHours returns the hours offered on top of the planned ones. Risk is nil if no job has hours.
func (o *Offer) ReserveHours(risk *Risk, rounding Rounding) float64 {
	switch reserve := o.Reserve; {
	case o.Frozen():
		return reserve.Sent
	case reserve.Mode == ReserveFixed:
		return reserve.Hours
	case reserve.Mode == ReserveNone || risk == nil:
		return 0
	case reserve.Mode == ReserveConfidence:
		// Rounded up, so that the chosen confidence is reached.
		return rounding.Up(max(risk.Quantile(reserve.Confidence)-o.PlannedTotal(), 0))
	}
	// The reserves add up as planned hours do, so that percentage jobs follow them.
	reserves := Offer{Jobs: slices.Clone(o.Jobs)}
	for i := range reserves.Jobs {
		job, hours := &reserves.Jobs[i], 0.0
		if !job.PlannedAsActual() { // actual hours have their overrun in them already
			hours = risk.Jobs[i].reserve(job.Planned().Value)
		}
		job.Settled = history.HoursOf(hours)
	}
	return rounding.Nearest(reserves.PlannedTotal())
}

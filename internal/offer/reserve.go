package offer

import (
	"math"

	"precedent/internal/history"
)

// ReserveMode says how the reserve is set.
type ReserveMode string

// The ways of setting a reserve.
const (
	// ReserveExpected adds to each job what such jobs overrun on average: planned × (mean / typical − 1).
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

// Risk is what history says about the hours of an offer as a whole.
type Risk struct {
	// Quantile returns the total hours that suffice with a probability.
	Quantile func(probability float64) float64
	// Excess holds mean / typical − 1 for each line of the offer, and 0 for a line that history says nothing about.
	Excess []float64
}

// ReserveHours returns the hours offered on top of the planned ones. Risk is nil if history says too little.
func (o *Offer) ReserveHours(risk *Risk) float64 {
	switch reserve := o.Reserve; {
	case o.Frozen():
		return reserve.Sent
	case reserve.Mode == ReserveFixed:
		return reserve.Hours
	case reserve.Mode == ReserveNone || risk == nil:
		return 0
	case reserve.Mode == ReserveConfidence:
		// Rounded up, so that the chosen confidence is reached.
		return math.Ceil(max(risk.Quantile(reserve.Confidence)-o.PlannedTotal(), 0)*10) / 10
	}
	hours := 0.0
	for i, planned := range o.PlannedHours() {
		hours += planned.Value * risk.Excess[i]
	}
	return math.Round(max(hours, 0)*10) / 10
}

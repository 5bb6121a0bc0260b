package offer

import "math"

// Rounding is how a firm rounds proposed hours before it quotes them. Its values are stored.
type Rounding string

// The ways of rounding.
const (
	RoundByMagnitude Rounding = "" // the larger the figure, the larger the step
	RoundToQuarters  Rounding = "quarter"
	RoundToHalves    Rounding = "half"
	RoundToHours     Rounding = "hour"
	RoundHardly      Rounding = "none"
)

// Roundings lists the ways of rounding, the usual one first.
var Roundings = []Rounding{RoundByMagnitude, RoundToQuarters, RoundToHalves, RoundToHours, RoundHardly}

// Label names the rounding in a lead's words.
func (r Rounding) Label() string {
	switch r {
	case RoundToQuarters:
		return "To quarter hours"
	case RoundToHalves:
		return "To half hours"
	case RoundToHours:
		return "To whole hours"
	case RoundHardly:
		return "Not at all"
	default:
		return "As a person would: 0.75, 6.5, 38 or 145 hours"
	}
}

func (r Rounding) step(hours float64) float64 {
	natural := r == RoundByMagnitude
	switch {
	case r == RoundHardly && hours < 1:
		return 0.01
	case r == RoundHardly:
		return 0.1
	case natural && hours < 0.25:
		return 0.05
	case r == RoundToQuarters, natural && hours < 3:
		return 0.25
	case r == RoundToHalves, natural && hours < 10:
		return 0.5
	case r == RoundToHours, hours < 100:
		return 1
	}
	return 5
}

// Nearest rounds hours to the nearest step, which may be 0.
func (r Rounding) Nearest(hours float64) float64 {
	step := r.step(hours)
	return RoundHours(math.Round(hours/step) * step)
}

// Up rounds hours up to a step.
func (r Rounding) Up(hours float64) float64 {
	const noise = 1e-9
	step := r.step(hours)
	return RoundHours(math.Ceil(hours/step-noise)*step) + 0 // adding 0 turns −0 into 0
}

// Proposal rounds a job's hours. A job takes one step at least.
func (r Rounding) Proposal(hours float64) float64 { return max(r.Nearest(hours), r.step(hours)) }

package recommend

import (
	"math"

	"precedent/internal/history"
)

// basis is what a job's hours are scaled from.
type basis int

const (
	fromOwn   basis = iota // the lead's own hours
	fromSize               // its part of a size that the lead has set
	fromUsual              // what such jobs usually take
	bases
)

// figures sums what is known of the hours of an offer's jobs.
type figures struct {
	jobs     int
	hours    float64 // own hours or, without them, the usual ones: the automatic size
	owned    int     // the jobs with own hours
	surprise float64 // Σ ln(own / usual) over those
}

// surpriseLimit keeps one odd figure from moving the other jobs far.
const surpriseLimit = 2

func (f *figures) add(own, usual float64) {
	f.jobs++
	if own <= 0 {
		f.hours += usual
		return
	}
	f.hours += own
	f.owned++
	f.surprise += min(max(math.Log(own/usual), -surpriseLimit), surpriseLimit)
}

// situation is a job's place in its offer.
type situation struct {
	own, usual float64 // own is 0 if there is none
	size       float64 // as set by the lead, or 0
	day        history.Date
	offer      figures
}

// hint is how much larger than usual the lead's own hours make this offer, as a logarithm.
func (s *situation) hint() float64 { return s.offer.surprise / (float64(s.offer.owned) + 0.5) }

// stretch is how much larger than automatic the size is set, as a logarithm.
func (s *situation) stretch() float64 {
	if s.size <= 0 {
		return 0
	}
	return math.Log(s.size / s.offer.hours)
}

// logBase is the logarithm of the hours that past jobs are scaled to.
func (s *situation) logBase(b basis) float64 {
	switch b {
	case fromOwn:
		return math.Log(s.own)
	case fromSize:
		return math.Log(s.usual) + s.stretch()
	default:
		return math.Log(s.usual) + tHint*s.hint() + s.stretch()
	}
}

func (s *situation) appendFeatures(to []float32, b basis) []float32 {
	base, usual, stretch := s.logBase(b), math.Log(s.usual), s.stretch()
	size := math.Log(s.offer.hours) + stretch
	to = append(to, float32(s.day), float32(math.Log(float64(s.offer.jobs))), float32(base), float32(usual), float32(size), float32(s.hint()))
	if b == fromUsual {
		return append(to, float32(min(s.offer.owned, 3)))
	}
	return append(to, float32(base-usual), float32(base-usual), float32(math.Exp(base-size)))
}

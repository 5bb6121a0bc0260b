package recommend

import "math"

// basis is what a job's hours are scaled from.
type basis int

const (
	fromOwn   basis = iota // the lead's own hours
	fromSize               // its part of a size that the lead has set
	fromUsual              // what such jobs usually take
	bases
)

// offerSums sums what is known of the hours of an offer's jobs.
type offerSums struct {
	jobs, owned int     // all jobs, and those with own hours
	usual       float64 // the usual hours of all jobs
	own         float64 // the own hours
	ownedUsual  float64 // the usual hours of the jobs that have own hours
}

func (f *offerSums) add(own, usual float64) {
	f.jobs++
	f.usual += usual
	f.fill(own, usual)
}

// fill gives own hours to a job that has been added without.
func (f *offerSums) fill(own, usual float64) {
	if own > 0 {
		f.owned++
		f.own += own
		f.ownedUsual += usual
	}
}

// size is the automatic size: own hours or, for a job without, the usual ones.
func (f *offerSums) size() float64 { return f.own + max(f.usual-f.ownedUsual, 0) }

// hint is how much larger than usual the lead's own hours make the offer:
//
//	ln((own hours + c) / (usual hours of the same jobs + c))
//
// where c, half of an average job, keeps a small figure from saying much.
func (f *offerSums) hint() float64 {
	pseudoHours := f.usual / float64(2*f.jobs)
	return math.Log((f.own + pseudoHours) / (f.ownedUsual + pseudoHours))
}

// shrinkPerFigure limits how far each of the lead's figures lowers the jobs that have none yet, in ln
// hours. One small figure may well be a small job, and an offer that is too low costs the firm.
const shrinkPerFigure = 0.1

// situation is a job's place in its offer.
type situation struct {
	own, usual float64 // own is 0 if there is none
	size       float64 // as set by the lead, or 0
	offer      offerSums
}

// logFeatures are a situation in the logarithms that are learned from.
type logFeatures struct {
	base  float64 // the hours that past jobs are scaled to
	usual float64
	size  float64
	jobs  float64
	hint  float64
}

// logFeatures returns the situation in logarithms. By basis, ln base is
//
//	fromOwn:    ln own
//	fromSize:   ln usual + logScale
//	fromUsual:  ln usual + logScale + hintSlope·hint
//
// where logScale is ln(the size that the lead has set / the automatic size), or 0 if none is set.
func (s *situation) logFeatures(b basis, hintSlope float64) logFeatures {
	m := logFeatures{
		usual: math.Log(s.usual),
		size:  math.Log(s.offer.size()),
		jobs:  math.Log(float64(s.offer.jobs)),
		hint:  s.offer.hint(),
	}
	logScale := 0.0
	if s.size > 0 {
		logScale = math.Log(s.size) - m.size
	}
	m.size += logScale
	switch b {
	case fromOwn:
		m.base = math.Log(s.own)
	case fromSize:
		m.base = m.usual + logScale
	default:
		m.hint = max(m.hint, -shrinkPerFigure*float64(s.offer.owned))
		m.base = m.usual + logScale + hintSlope*m.hint
		m.size = math.Log(s.offer.usual) + logScale + m.hint
	}
	return m
}

func (m *logFeatures) covariates() covariates {
	return covariates{float32(m.base - m.usual), float32(m.hint), float32(m.jobs - 1)}
}

func (s *situation) appendFeatures(to []float32, b basis, m *logFeatures) []float32 {
	to = append(to, float32(m.jobs), float32(m.base), float32(m.usual), float32(m.size), float32(m.hint))
	if b == fromUsual {
		owned := float32(s.offer.owned)
		return append(to, min(owned, 1), min(owned, 2), min(owned, 3))
	}
	unusual := m.base - m.usual // the base is listed twice, so that splits try it more often
	to = append(to, float32(unusual), float32(unusual-m.hint), float32(m.base), float32(math.Exp(m.base-m.size)))
	if b == fromOwn {
		to = append(to, roundness(s.own))
	}
	return to
}

// roundness counts of how many of 3, 15, 30 and 60 minutes some hours are a multiple.
// It tells a guess, such as 8 hours, from a figure that was worked out, such as 7.35.
func roundness(hours float64) (steps float32) {
	for _, perHour := range [...]float64{20, 4, 2, 1} {
		if parts := hours * perHour; math.Abs(parts-math.Round(parts)) < 1e-3 {
			steps++
		}
	}
	return steps
}

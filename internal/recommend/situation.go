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

// figures sums what is known of the hours of an offer's jobs.
type figures struct {
	jobs, owned int     // all jobs, and those with own hours
	usual       float64 // the usual hours of all jobs
	own         float64 // the own hours
	ownedUsual  float64 // the usual hours of the jobs that have own hours
}

func (f *figures) add(own, usual float64) {
	f.jobs++
	f.usual += usual
	f.fill(own, usual)
}

// fill gives own hours to a job that has been added without.
func (f *figures) fill(own, usual float64) {
	if own > 0 {
		f.owned++
		f.own += own
		f.ownedUsual += usual
	}
}

// size is the automatic size: own hours or, for a job without, the usual ones.
func (f *figures) size() float64 { return f.own + max(f.usual-f.ownedUsual, 0) }

// hint is how much larger than usual the lead's own hours make the offer, as a logarithm. Half an
// average job is added to both sides, so that a small figure says little.
func (f *figures) hint() float64 {
	cushion := f.usual / float64(2*f.jobs)
	return math.Log((f.own + cushion) / (f.ownedUsual + cushion))
}

// shrinkPerFigure limits how far each of the lead's figures lowers the jobs that have none yet, in ln
// hours. One small figure may well be a small job, and an offer that is too low costs the firm.
const shrinkPerFigure = 0.1

// situation is a job's place in its offer.
type situation struct {
	own, usual float64 // own is 0 if there is none
	size       float64 // as set by the lead, or 0
	offer      figures
}

// measures are a situation in the logarithms that are learned from.
type measures struct {
	base  float64 // the hours that past jobs are scaled to
	usual float64
	size  float64
	jobs  float64
	hint  float64
}

// measure takes heed of the hint as far as the firm's history bears it out.
func (s *situation) measure(b basis, heed float64) measures {
	m := measures{usual: math.Log(s.usual), size: math.Log(s.offer.size()), jobs: math.Log(float64(s.offer.jobs)), hint: s.offer.hint()}
	stretch := 0.0
	if s.size > 0 {
		stretch = math.Log(s.size) - m.size
	}
	m.size += stretch
	switch b {
	case fromOwn:
		m.base = math.Log(s.own)
	case fromSize:
		m.base = m.usual + stretch
	default:
		m.hint = max(m.hint, -shrinkPerFigure*float64(s.offer.owned))
		m.base = m.usual + stretch + heed*m.hint
		m.size = math.Log(s.offer.usual) + stretch + m.hint
	}
	return m
}

func (m *measures) slopes() slopes {
	return slopes{float32(m.base - m.usual), float32(m.hint), float32(m.jobs - 1)}
}

func (s *situation) appendFeatures(to []float32, b basis, m *measures) []float32 {
	to = append(to, float32(m.jobs), float32(m.base), float32(m.usual), float32(m.size), float32(m.hint))
	if b == fromUsual {
		return append(to, float32(min(s.offer.owned, 1)), float32(min(s.offer.owned, 2)), float32(min(s.offer.owned, 3)))
	}
	unusual := m.base - m.usual // the base is listed twice, so that splits try it more often
	to = append(to, float32(unusual), float32(unusual-m.hint), float32(m.base), float32(math.Exp(m.base-m.size)))
	if b == fromOwn {
		to = append(to, roundness(s.own))
	}
	return to
}

// roundness tells a guess, such as 8 hours, from a figure that was worked out, such as 7.35.
func roundness(hours float64) (steps float32) {
	for _, perHour := range [...]float64{20, 4, 2, 1} {
		if parts := hours * perHour; math.Abs(parts-math.Round(parts)) < 1e-3 {
			steps++
		}
	}
	return steps
}

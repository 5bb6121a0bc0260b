package recommend

import "math"

// basis is what a job's hours are scaled from.
type basis int

const (
	fromOwn   basis = iota // the lead's own hours
	fromUsual              // what such jobs usually take, times the project's size
	bases
)

// situation is the hours that are known of a job. It has none of the other jobs', so that no line shakes another.
type situation struct {
	own      float64 // 0 if there are none
	usual    float64
	expected float64 // the size that is expected of its project, as a factor
}

// logBase is ln of the job's base. It leaves out the size that a lead sets, which must have no effect but its factor.
func (s *situation) logBase(b basis) float32 {
	if b == fromOwn {
		return float32(math.Log(s.own))
	}
	return float32(math.Log(s.usual * s.expected))
}

func (s *situation) covariates(b basis) covariates {
	return covariates{s.logBase(b) - s.logBase(fromUsual)}
}

func (s *situation) appendFeatures(to []float32, b basis) []float32 {
	base, usual := s.logBase(b), s.logBase(fromUsual)
	to = append(to, base, float32(math.Log(s.expected)))
	if b == fromUsual {
		return to
	}
	// The base is listed twice, so that splits try it more often.
	return append(to, base, usual, base-usual, roundness(s.own))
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

package recommend

import "math"

// When evidence is thin, and by how much its range is then widened.
const (
	smallHistory        = 50   // projects
	fewProjects         = 6    // in effect, behind one proposal
	unknownStdDev       = 1.0  // the standard deviation of ln hours, knowing nothing
	extrapolationFactor = 2    // how far a base may lie outside all past ones
	extrapolationStdDev = 0.25 // the standard deviation for each further unit of ln hours
)

// extraVariance is the variance of ln hours that thin evidence cannot show, or 0 if the evidence is not thin:
//
//	unknownStdDev² / projects + (extrapolationStdDev · distance of ln base from all past ones)²
//
// Each term counts only beyond its threshold.
func (e *estimator) extraVariance(projects, logBase float64) (variance float64) {
	if e.projects < smallHistory || projects < fewProjects {
		variance = unknownStdDev * unknownStdDev / projects
	}
	if beyond := max(logBase-e.high, e.low-logBase); beyond > math.Log(extrapolationFactor) {
		variance += extrapolationStdDev * extrapolationStdDev * beyond * beyond
	}
	return variance
}

// widen adds variance to a forecast's ln hours. The typical hours stay.
func (f *forecast) widen(variance float64) {
	// In thin evidence one freak job weighs enough to double the mean, so outcomes end where a lognormal's would.
	ceiling := float32(f.P50 * math.Pow(f.P90/f.P50, drawScores[draws-1]/rangeScore))
	for i := range f.outcomes {
		f.outcomes[i] = min(f.outcomes[i], ceiling)
	}
	f.P10 = widened(f.P10, f.P50, -rangeScore, variance)
	f.P90 = widened(f.P90, f.P50, rangeScore, variance)
	f.outcomes.widen(variance)
	f.Thin = true
}

func (o *outcomes) widen(variance float64) {
	typical := o.median()
	for i, hours := range o {
		o[i] = float32(widened(float64(hours), typical, drawScores[i], variance))
	}
}

// widened moves the quantile at a normal score as if noise of this variance were added to ln hours:
// its distance d from ln typical becomes √(d² + score²·variance).
func widened(hours, typical, score, variance float64) float64 {
	off := math.Log(hours / typical)
	return typical * math.Exp(math.Copysign(math.Sqrt(off*off+score*score*variance), score))
}

package star

import (
	"math/rand/v2"

	"precedent/internal/table/cocomo"
)

type interval struct{ low, high float64 }

func (i interval) draw(random *rand.Rand) float64 { return i.low + random.Float64()*(i.high-i.low) }

// The ranges that STAR samples. Its A and B were found for COCOMO 81, and scale factors
// come on top here, so tunings rank options but overstate effort itself.
var (
	rangeOfA     = interval{2.2, 9.18}
	rangeOfB     = interval{0.88, 1.09}
	effortSlopes = map[cocomo.Kind]interval{
		cocomo.Raises: {0.073, 0.21}, cocomo.Lowers: {-0.178, -0.078}, cocomo.Scale: {-1.56, -1.014},
	}
	raisingSlopes  = [cocomo.PhaseCount]interval{{0, 0.112}, {0, 0.14}, {0, 0.14}}
	loweringSlopes = [cocomo.PhaseCount]interval{{-0.183, -0.035}, {-0.208, -0.048}, {-0.19, -0.053}}
	removalSlopes  = [cocomo.PhaseCount]interval{{0.08, 0.14}, {0.1, 0.156}, {0.11, 0.176}}
	minorThreats   = interval{0.5, 1.5}
	majorThreats   = interval{0.5, 1}
)

// line stands in for a driver's tables.
type line struct {
	effort  float64
	defects [cocomo.PhaseCount]float64
}

// drawTuning returns one plausible set of constants. It takes A and B from the calibration, unless that is nil.
func drawTuning(calibration *cocomo.Calibration, random *rand.Rand) *cocomo.Tuning {
	model := cocomo.Model{A: rangeOfA.draw(random), B: rangeOfB.draw(random)}
	if calibration != nil {
		model = calibration.Plausible[random.IntN(len(calibration.Plausible))]
	}
	var lines [cocomo.DriverCount]line
	for d := range lines {
		lines[d].effort = effortSlopes[cocomo.Drivers[d].Kind].draw(random)
		for phase := range lines[d].defects {
			lines[d].defects[phase] = defectSlopes(d, phase).draw(random)
		}
	}
	factors := func(d, rating int) cocomo.Factors { return lines[d].at(cocomo.Drivers[d].Kind, float64(rating)) }
	return cocomo.NewTuning(model, factors, minorThreats.draw(random), majorThreats.draw(random))
}

// defectSlopes follows the direction of the published table, and keeps a flat one flat.
func defectSlopes(d, phase int) interval {
	driver := &cocomo.Drivers[d]
	switch highest := cocomo.PublishedFactors(d, driver.Highest).Defects[phase]; {
	case driver.Kind == cocomo.Removes:
		return removalSlopes[phase]
	case highest > 1:
		return raisingSlopes[phase]
	case highest < 1:
		return loweringSlopes[phase]
	}
	return interval{}
}

// at returns the factors at rating x, for slopes m. A multiplier is 1 + m(x − 3), a scale factor m(x − 6), and the
// share of defects removed m(x − 1).
func (l *line) at(kind cocomo.Kind, x float64) (f cocomo.Factors) {
	f.Effort = 1 + l.effort*(x-cocomo.Nominal)
	if kind == cocomo.Scale {
		f.Effort = l.effort * (x - 6)
	}
	for phase, m := range l.defects {
		f.Defects[phase] = 1 + m*(x-cocomo.Nominal)
		if kind == cocomo.Removes {
			f.Defects[phase] = 1 - m*(x-1)
		}
	}
	return f
}

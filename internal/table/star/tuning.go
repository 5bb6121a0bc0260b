package star

import (
	"math"
	"math/rand/v2"

	"precedent/internal/table/cocomo"
)

// tuning is one plausible set of COCOMO's constants. STAR replaces each driver's table by a line.
type tuning struct {
	cocomo.Model
	slopes [cocomo.DriverCount]float64
}

type interval struct{ low, high float64 }

func (i interval) draw(random *rand.Rand) float64 { return i.low + random.Float64()*(i.high-i.low) }

// The ranges that STAR samples. Its A and B were found for COCOMO 81, and scale factors
// come on top here, so tunings rank options but overstate effort itself.
var (
	rangeOfA     = interval{2.2, 9.18}
	rangeOfB     = interval{0.88, 1.09}
	rangeOfSlope = map[cocomo.Kind]interval{
		cocomo.Raises: {0.073, 0.21}, cocomo.Lowers: {-0.178, -0.078}, cocomo.Scale: {-1.56, -1.014},
	}
)

// drawTuning takes A and B from the calibration, unless that is nil.
func drawTuning(calibration *cocomo.Calibration, random *rand.Rand) (t tuning) {
	if calibration != nil {
		t.Model = calibration.Plausible[random.IntN(len(calibration.Plausible))]
	} else {
		t.Model = cocomo.Model{A: rangeOfA.draw(random), B: rangeOfB.draw(random)}
	}
	for d := range t.slopes {
		t.slopes[d] = rangeOfSlope[cocomo.Drivers[d].Kind].draw(random)
	}
	return t
}

// logEffort is ln(A × size^(B + 0.01 Σ m(x − 6)) × Π (1 + m(x − 3))), for slopes m and ratings x.
func (t *tuning) logEffort(project cocomo.Project) float64 {
	exponent, multiplier := t.B, t.A
	for d, rating := range project.Ratings {
		if cocomo.Drivers[d].Kind == cocomo.Scale {
			exponent += 0.01 * t.slopes[d] * float64(rating-6)
		} else {
			multiplier *= 1 + t.slopes[d]*float64(rating-cocomo.Nominal)
		}
	}
	return math.Log(multiplier) + exponent*math.Log(project.Size)
}

// meanLogEffort is the mean of logEffort over a space. The axes are independent, so it needs no sampling.
func (t *tuning) meanLogEffort(space *cocomo.Space) float64 {
	exponent, logMultiplier := t.B, math.Log(t.A)
	for d := range cocomo.Drivers {
		product, count := 1.0, float64(len(space[d].Values))
		for _, rating := range space[d].Values {
			if cocomo.Drivers[d].Kind == cocomo.Scale {
				exponent += 0.01 * t.slopes[d] * (rating.Low - 6) / count
			} else {
				product *= 1 + t.slopes[d]*(rating.Low-cocomo.Nominal)
			}
		}
		logMultiplier += math.Log(product) / count
	}
	sizes := space[cocomo.SizeAxis].Values
	low, high := sizes[0].Low, sizes[len(sizes)-1].High
	logSize := math.Log(high)
	if low < high {
		logSize += low*math.Log(high/low)/(high-low) - 1 // the mean of ln x between them
	}
	return logMultiplier + exponent*logSize
}

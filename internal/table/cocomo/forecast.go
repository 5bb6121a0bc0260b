package cocomo

import (
	"math/rand/v2"
	"slices"
	"sync"

	"precedent/internal/stats"
)

const forecastDraws = 2000

// draws are the same for every forecast, so that a range moves only when the space does.
var draws = sync.OnceValue(func() []Draw {
	random, all := rand.New(rand.NewPCG(1, 0xc0c0)), make([]Draw, forecastDraws)
	for i := range all {
		for axis := range all[i] {
			all[i][axis] = random.Float64()
		}
	}
	return all
})

// Forecast is the outcome of a space's typical project, and a range for its effort. The range comes from what the
// space leaves open and, if the model is calibrated, from how far it missed the table's projects.
type Forecast struct {
	P10 float64 `json:"p10"`
	P50 float64 `json:"p50"`
	P90 float64 `json:"p90"`
	// Months and Defects are 0 if calibrated: they need person-months and lines, and a table's units are not known.
	Months  float64 `json:"months,omitempty"`
	Defects float64 `json:"defects,omitempty"`
	Threat  float64 `json:"threat"`
}

// ModelOf returns the calibration's A and B, or the published ones if it is nil.
func ModelOf(calibration *Calibration) Model {
	if calibration == nil {
		return Published
	}
	return calibration.Model
}

// Forecast estimates with the published tables and, unless calibration is nil, its A and B.
func (s *Space) Forecast(calibration *Calibration) Forecast {
	model := ModelOf(calibration)
	efforts := make([]float64, forecastDraws)
	for i := range efforts {
		efforts[i] = model.Effort(s.Project(&draws()[i]))
		if calibration != nil {
			efforts[i] *= stats.Quantile(calibration.ratios, (float64(i)+0.5)/forecastDraws)
		}
	}
	slices.Sort(efforts)
	typical := PublishedTuning(model).Outcome(s.Profile())
	forecast := Forecast{
		P10: min(stats.Quantile(efforts, 0.1), typical.Effort), P50: typical.Effort,
		P90: max(stats.Quantile(efforts, 0.9), typical.Effort), Threat: typical.Threat,
	}
	if efforts[0] == efforts[forecastDraws-1] {
		forecast.P10, forecast.P90 = typical.Effort, typical.Effort // rounding must not pass for a range
	}
	if calibration == nil {
		forecast.Months, forecast.Defects = typical.Months, typical.Defects
	}
	return forecast
}

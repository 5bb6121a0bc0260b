package cocomo

import (
	"math/rand/v2"
	"slices"

	"precedent/internal/stats"
)

const forecastDraws = 2000

// Forecast is the effort of the projects in a space. Its range comes from what the space leaves
// open and, if the model is calibrated, from how far it missed the table's projects.
type Forecast struct {
	P10 float64 `json:"p10"`
	P50 float64 `json:"p50"`
	P90 float64 `json:"p90"`
	// Months is the typical calendar time. It is 0 if calibrated, since a table's unit of effort is not known.
	Months float64 `json:"months,omitempty"`
}

// Forecast estimates with the published tables and, unless calibration is nil, its A and B.
func (s *Space) Forecast(calibration *Calibration) Forecast {
	model := Published
	if calibration != nil {
		model = calibration.Model
	}
	var efforts, outcomes, months []float64
	for i, draw := range Draws(forecastDraws, rand.New(rand.NewPCG(1, 0xc0c0))) {
		project := s.Project(&draw)
		effort, ratio := model.Effort(project), 1.0
		if calibration != nil {
			ratio = stats.Quantile(calibration.ratios, (float64(i)+0.5)/forecastDraws)
		} else {
			months = append(months, project.Months(effort))
		}
		efforts = append(efforts, effort)
		outcomes = append(outcomes, effort*ratio)
	}
	slices.Sort(outcomes)
	typical := stats.Median(efforts)
	return Forecast{
		P10: min(stats.Quantile(outcomes, 0.1), typical), P50: typical,
		P90: max(stats.Quantile(outcomes, 0.9), typical), Months: stats.Median(months),
	}
}

package analysis

import (
	"context"

	"precedent/internal/table"
	"precedent/internal/table/cocomo"
	"precedent/internal/table/estimate"
	"precedent/internal/table/star"
)

// Planning by COCOMO II, which needs no past projects.
type (
	// CocomoSettings say how options are searched for, and to which table the model is calibrated.
	CocomoSettings = star.Settings
	// CocomoSearch is a way to search.
	CocomoSearch = star.Engine
	// CocomoResult is an estimate, and the options that lower its effort, months, defects and threat.
	CocomoResult = star.Result
	// CocomoStep is one such option.
	CocomoStep = star.Step
	// CocomoFinding says what the search makes of a step.
	CocomoFinding = star.Finding
	// CocomoEffect is what steps do to the four goals.
	CocomoEffect = cocomo.Effect
	// CocomoReview is a CocomoResult with the lead's decisions on it.
	CocomoReview = star.Review
	// CocomoDecidedStep is a CocomoStep with the lead's verdict.
	CocomoDecidedStep = star.DecidedStep
	// CocomoLapsed is a change that was taken, and that the description has since put out of the plan.
	CocomoLapsed = star.Lapsed
	// Hazard is a pair of ratings that adds to the threat.
	Hazard = cocomo.Hazard
	// Saving is the share of the effort that options save, across tunings of the model.
	Saving = star.Saving
	// Forecast is the effort, duration, defects and threat of a project.
	Forecast = cocomo.Forecast
	// Calibration is the model fitted to a table.
	Calibration = cocomo.Calibration
	// CostDriver is one of the model's ratings.
	CostDriver = cocomo.Driver
)

// The ways to search.
const (
	Seesaw    = star.Seesaw
	Annealing = star.Annealing
)

// The findings on a step.
const (
	CocomoGain        = star.Gain
	CocomoWorthIt     = star.WorthIt
	CocomoMoreDefects = star.MoreDefects
	CocomoBuildsLess  = star.BuildsLess
	CocomoTradeOff    = star.TradeOff
	CocomoSlight      = star.Slight
)

// Whether a change counts in a plan, or why not.
const (
	CocomoStands   = star.Stands
	CocomoAlready  = star.Already
	CocomoFixed    = star.Fixed
	CocomoRuledOut = star.RuledOut
)

const (
	// CocomoTunings is how many plausible tunings a step is tried under.
	CocomoTunings = star.Tunings
	// CocomoSize names the size in a query.
	CocomoSize = cocomo.SizeName
	// CostDriverCount is how many ratings act on effort.
	CostDriverCount = cocomo.CostDriverCount
	// HoursPerMonth is the length of the model's person-month.
	HoursPerMonth = cocomo.HoursPerMonth
	// MinCalibrationRows is the fewest past projects that the model is calibrated to.
	MinCalibrationRows = cocomo.MinRows
)

// Cocomo estimates a project and ranks its options.
func Cocomo(ctx context.Context, project Query, settings CocomoSettings) (*CocomoResult, error) {
	return star.Plan(ctx, project, settings)
}

// CheckCocomo refuses a description that the model cannot read.
func CheckCocomo(project Query) error {
	_, err := cocomo.NewSpace(project, nil)
	return err
}

// ThreatBand says in a word how great a threat is.
func ThreatBand(threat float64) string { return cocomo.ThreatBand(threat) }

// Calibrate fits the model's constants to past projects, and names those that look wrong.
func Calibrate(ctx context.Context, past *table.Table) (*Calibration, error) {
	calibration, err := cocomo.Calibrate(past)
	if err != nil {
		return nil, err
	}
	calibration.Caution, err = estimate.Caution(ctx, past, false)
	return calibration, err
}

// CocomoExample returns a complete query to start from.
func CocomoExample() Query { return cocomo.Example() }

// CostDrivers lists the model's ratings, group by group.
func CostDrivers() []CostDriver { return cocomo.Drivers[:] }

// CostDriverNamed returns the rating that goes by a name.
func CostDriverNamed(name string) (CostDriver, bool) {
	if d := cocomo.DriverNamed(name); d >= 0 {
		return cocomo.Drivers[d], true
	}
	return CostDriver{}, false
}

// CocomoLevels returns the abbreviated levels of a rating, from very low to extra high.
func CocomoLevels() []string { return cocomo.Ratings }

// CocomoAttributes lays a query out as the size and one attribute for each of CostDrivers.
func CocomoAttributes(project Query) (size Attribute, drivers []Attribute) {
	size, _ = newAttribute(table.Column{Name: CocomoSize, Kind: table.Number}, project)
	for _, driver := range cocomo.Drivers {
		attribute, allowed := newAttribute(driver.Column(), project)
		for level := driver.Lowest; level <= driver.Highest; level++ {
			attribute.addCommon(level, allowed)
		}
		drivers = append(drivers, attribute)
	}
	return size, drivers
}

package analysis

import (
	"context"

	"precedent/internal/table"
	"precedent/internal/table/cocomo"
	"precedent/internal/table/star"
)

// Planning by COCOMO II, which needs no past projects.
type (
	// CocomoSettings say how options are searched for, and to which table the model is calibrated.
	CocomoSettings = star.Settings
	// CocomoSearch is a way to search.
	CocomoSearch = star.Engine
	// CocomoResult is an estimate, and the options that cut it.
	CocomoResult = star.Result
	// CocomoStep is one such option.
	CocomoStep = star.Step
	// Saving is the share of the effort that options save, across tunings of the model.
	Saving = star.Saving
	// Forecast is the effort and the duration of a project.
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

const (
	// CocomoSize names the size in a query.
	CocomoSize = cocomo.SizeName
	// CostDriverCount is how many ratings the model has.
	CostDriverCount = cocomo.DriverCount
	// HoursPerMonth is the length of the model's person-month.
	HoursPerMonth = cocomo.HoursPerMonth
	// MinCalibrationRows is the fewest past projects that the model is calibrated to.
	MinCalibrationRows = cocomo.MinRows
)

// Cocomo estimates a project and ranks its options.
func Cocomo(ctx context.Context, project Query, settings CocomoSettings) (*CocomoResult, error) {
	return star.Plan(ctx, project, settings)
}

// Calibrate fits the model's constants to past projects.
func Calibrate(past *table.Table) (*Calibration, error) { return cocomo.Calibrate(past) }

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

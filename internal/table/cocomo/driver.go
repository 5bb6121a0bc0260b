// Package cocomo estimates a software project by the COCOMO family: effort and schedule by COCOMO II.2000, as
// published or calibrated to a table, defects by COQUALMO, and threats by Madachy's Expert COCOMO.
package cocomo

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	constants "precedent/data/cocomo"
	"precedent/internal/history"
	"precedent/internal/table"
)

const (
	// CostDriverCount is the 5 scale factors and the 17 effort multipliers.
	CostDriverCount = 22
	// DriverCount adds the 3 ways to remove defects, which come last.
	DriverCount = CostDriverCount + 3
)

// Nominal is the rating in the middle, on a scale from 1 (very low) to 6 (extra high).
const Nominal = 3

// Ratings names the ratings 1 to 6 as tables and queries do.
var Ratings = []string{"vl", "l", "n", "h", "vh", "xh"}

// Kind says how a driver acts on effort.
type Kind string

// The kinds of driver.
const (
	Scale   Kind = "scale"   // adds to the exponent of size
	Raises  Kind = "raises"  // a multiplier that grows with its rating
	Lowers  Kind = "lowers"  // a multiplier that shrinks with its rating
	Removes Kind = "removes" // finds defects, at no cost in effort or time
)

// Driver is one of the things about a project that the model asks for.
type Driver struct {
	Name    string
	Also    string // its nearest name in COCOMO 81, if that differs
	Kind    Kind
	Group   string
	Label   string
	Meaning string
	// Lowest and Highest bound the ratings that the model defines.
	Lowest, Highest int
	values          [7]float64
}

// Drivers lists the scale factors, the multipliers and the ways to remove defects.
var Drivers = readDrivers()

// records returns the rows of an embedded file. It panics if that is broken, which any test of this package shows.
func records(file string) [][]string {
	rows, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	if err != nil {
		panic("a file in data/cocomo is broken: " + err.Error())
	}
	return rows[1:]
}

func readDrivers() (drivers [DriverCount]Driver) {
	for i, record := range records(constants.Drivers) {
		driver := Driver{
			Name: record[0], Kind: Kind(record[1]), Also: record[8], Group: record[9], Label: record[10],
			Meaning: record[11],
		}
		for rating := len(Ratings); rating >= 1; rating-- {
			if value, err := strconv.ParseFloat(record[rating+1], 64); err == nil {
				driver.values[rating] = value
				driver.Lowest = rating
				driver.Highest = max(driver.Highest, rating)
			}
		}
		drivers[i] = driver
	}
	return drivers
}

// Value returns the driver's figure for effort at a rating, or at the nearest one that it has.
func (d *Driver) Value(rating int) float64 { return d.values[min(max(rating, d.Lowest), d.Highest)] }

// Column describes the driver as a table would.
func (d *Driver) Column() table.Column {
	return table.Column{Name: d.Name, Kind: table.Rating, Levels: Ratings}
}

// DriverNamed returns the index of the driver with this name in either version of COCOMO, or -1.
func DriverNamed(name string) int {
	name = history.Fold(name)
	return slices.IndexFunc(Drivers[:], func(d Driver) bool { return name == d.Name || (name != "" && name == d.Also) })
}

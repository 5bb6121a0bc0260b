package cocomo

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/table"
	"precedent/internal/table/query"
)

const (
	// SizeAxis is the index of size in a Space. The drivers come before it.
	SizeAxis = DriverCount
	// SizeName is what a query calls the size, unless it uses one of sizeNames or a table's name for it.
	SizeName = "size"
	sizeBins = 10
)

var sizeNames = []string{SizeName, "kloc", "ksloc"}

// Axis is the values left open for one driver, or for size.
type Axis struct {
	Values    []query.Span // single ratings, or bins of size; ascending and equally likely
	CanChange bool
}

// Space is all the projects that a query allows.
type Space [DriverCount + 1]Axis

// Draw picks a project from any Space by a number in [0, 1) for each axis. Using the same
// draws on two spaces shows their difference without the noise of sampling.
type Draw [DriverCount + 1]float64

// Draws returns n random draws.
func Draws(n int, random *rand.Rand) []Draw {
	draws := make([]Draw, n)
	for i := range draws {
		for axis := range draws[i] {
			draws[i][axis] = random.Float64()
		}
	}
	return draws
}

// Index returns which of the axis's values a number in [0, 1) picks.
func (a Axis) Index(u float64) int { return int(u * float64(len(a.Values))) }

// Project returns the project that a draw picks.
func (s *Space) Project(draw *Draw) (project Project) {
	for d := range project.Ratings {
		project.Ratings[d] = int(s[d].Values[s[d].Index(draw[d])].Low)
	}
	whole, within := math.Modf(draw[SizeAxis] * float64(len(s[SizeAxis].Values)))
	bin := s[SizeAxis].Values[int(whole)]
	project.Size = bin.Low + within*(bin.High-bin.Low)
	return project
}

// Fix returns the space with one axis settled at the value with this index.
func (s Space) Fix(axis, index int) Space {
	s[axis].Values = s[axis].Values[index : index+1]
	return s
}

// AxisNamed returns the axis that a query means by a name, or -1. Calibration may be nil.
func AxisNamed(name string, calibration *Calibration) int {
	folded := history.Fold(name)
	if slices.Contains(sizeNames, folded) || (calibration != nil && folded == history.Fold(calibration.SizeColumn)) {
		return SizeAxis
	}
	return DriverNamed(name)
}

// NewSpace reads a query. A driver that it does not mention may have any rating.
func NewSpace(q query.Query, calibration *Calibration) (space Space, err error) {
	for _, condition := range q.Conditions {
		axis := AxisNamed(condition.Name, calibration)
		switch {
		case axis < 0:
			return space, condition.Fault("COCOMO II has no driver %.60q. It knows %s.", condition.Name, names())
		case space[axis].Values != nil:
			return space, condition.Fault("%s is another name for something that the query has already described.",
				condition.Name)
		case axis == SizeAxis:
			space[axis].Values, err = sizes(condition)
		default:
			space[axis].Values, err = ratings(condition, &Drivers[axis])
		}
		if err != nil {
			return space, err
		}
		space[axis].CanChange = condition.CanChange
	}
	if space[SizeAxis].Values == nil {
		return space, fault.New(fault.Invalid,
			"COCOMO needs the project's size. Give one figure, or the least and the most that it could be (in a "+
				"query: @attribute size 20..30).")
	}
	for d := range Drivers {
		if space[d].Values == nil {
			space[d].Values, _ = ratings(query.Condition{}, &Drivers[d]) // no terms, so nothing can be wrong
		}
	}
	return space, nil
}

func names() string {
	all := []string{SizeName}
	for _, driver := range Drivers {
		all = append(all, driver.Name)
	}
	return strings.Join(all, ", ")
}

func ratings(condition query.Condition, driver *Driver) (values []query.Span, err error) {
	allowed, _, err := condition.Resolve(driver.Column())
	if err != nil {
		return nil, err
	}
	for rating := float64(driver.Lowest); rating <= float64(driver.Highest); rating++ {
		if allowed.Contains(rating) {
			values = append(values, query.Span{Low: rating, High: rating})
		}
	}
	if values == nil {
		return nil, condition.Fault("COCOMO II rates %s from %s to %s only.",
			driver.Name, Ratings[driver.Lowest-1], Ratings[driver.Highest-1])
	}
	return values, nil
}

// sizes cuts the range from the least to the greatest allowed size into bins of equal width.
func sizes(condition query.Condition) ([]query.Span, error) {
	allowed, _, err := condition.Resolve(table.Column{Name: condition.Name, Kind: table.Number})
	if err != nil {
		return nil, err
	}
	low, high := allowed[0].Low, allowed[len(allowed)-1].High
	if low <= 0 || math.IsInf(high, 1) {
		return nil, condition.Fault("The size needs a least and a greatest figure, both above zero.")
	}
	if low == high {
		return []query.Span{{Low: low, High: high}}, nil
	}
	bins := make([]query.Span, sizeBins)
	for i := range bins {
		bins[i] = query.Span{Low: low + (high-low)*float64(i)/sizeBins, High: low + (high-low)*float64(i+1)/sizeBins}
	}
	return bins, nil
}

// Describe returns the name of an axis, and its value with this index as a term of a query.
func (s *Space) Describe(axis, index int) (name string, value query.Term) {
	span := s[axis].Values[index]
	if axis != SizeAxis {
		return Drivers[axis].Name, span.Term(Drivers[axis].Column())
	}
	short := func(size float64) float64 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(size, 'g', 4, 64), 64)
		return rounded
	}
	return SizeName, query.Span{Low: short(span.Low), High: short(span.High)}.Term(table.Column{Kind: table.Number})
}

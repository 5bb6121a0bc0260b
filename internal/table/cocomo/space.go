package cocomo

import (
	"cmp"
	"math"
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
	// Beyond these a size is a slip, and the models' powers of it overflow.
	leastSize, greatestSize = 1e-3, 1e9
)

var sizeNames = []string{SizeName, "kloc", "ksloc"}

// Axis is the values left open for one driver, or for size.
type Axis struct {
	Values    []query.Span // single ratings, or bins of size; ascending and equally likely, so a likelier rating repeats
	CanChange bool
}

// Space is all the projects that a query allows.
type Space [DriverCount + 1]Axis

// Draw picks a project from any Space by a number in [0, 1) for each axis.
type Draw [DriverCount + 1]float64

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

// Fix returns the space with one axis settled at a rating, or within an interval of size.
func (s Space) Fix(axis int, value query.Span) Space {
	s[axis].Values = []query.Span{value}
	return s
}

// Ends returns the span from the axis's least value to its greatest.
func (a Axis) Ends() query.Span {
	return query.Span{Low: a.Values[0].Low, High: a.Values[len(a.Values)-1].High}
}

// AxisNamed returns the axis that a query means by a name, or -1. Calibration may be nil.
func AxisNamed(name string, calibration *Calibration) int {
	folded := history.Fold(name)
	if slices.Contains(sizeNames, folded) || (calibration != nil && folded == history.Fold(calibration.SizeColumn)) {
		return SizeAxis
	}
	return DriverNamed(name)
}

// NewSpace reads a query. A cost driver that it does not mention may have any rating. A way to remove defects is then
// nominal, so that a query which settles COCOMO II's own drivers describes one project.
//
// Calibration may be nil. With one, a cost driver that is not mentioned is rated as the table's projects are.
// A was fitted to those ratings, and the mean of all ratings is far dearer than they usually are.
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
		switch {
		case space[d].Values != nil:
		case calibration != nil && d < CostDriverCount:
			space[d].Values = calibration.usual[d]
		case Drivers[d].Kind == Removes:
			space[d].Values = []query.Span{{Low: Nominal, High: Nominal}}
		default:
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
	if low < leastSize || high > greatestSize {
		return nil, condition.Fault("The size must lie between 0.001 and a billion.")
	}
	if low == high {
		return []query.Span{{Low: low, High: high}}, nil
	}
	// The inner edges are rounded, so that a bin is what its text says.
	edge := func(i int) float64 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(low+(high-low)*float64(i)/sizeBins, 'g', 4, 64), 64)
		return min(max(rounded, low), high)
	}
	bins := make([]query.Span, sizeBins)
	for i := range bins {
		bins[i] = query.Span{Low: edge(i), High: edge(i + 1)}
	}
	bins[0].Low, bins[sizeBins-1].High = low, high
	return slices.Compact(bins), nil
}

// Describe returns the name of an axis, and a value on it as a query writes that.
func Describe(axis int, value query.Span) (name, text string) {
	if axis != SizeAxis {
		return Drivers[axis].Name, value.Term(Drivers[axis].Column()).String()
	}
	return SizeName, value.Term(table.Column{Kind: table.Number}).String()
}

// Read is the reverse of Describe. It reports false for what Describe cannot have written.
func Read(name, text string) (axis int, value query.Span, ok bool) {
	if name != SizeName {
		axis = slices.IndexFunc(Drivers[:], func(d Driver) bool { return d.Name == name })
		rating := float64(slices.Index(Ratings, text) + 1)
		return axis, query.Span{Low: rating, High: rating}, axis >= 0 && rating > 0
	}
	from, to, _ := strings.Cut(text, "..")
	low, lowErr := strconv.ParseFloat(from, 64)
	high, highErr := strconv.ParseFloat(cmp.Or(to, from), 64)
	return SizeAxis, query.Span{Low: low, High: high}, lowErr == nil && highErr == nil && low <= high
}

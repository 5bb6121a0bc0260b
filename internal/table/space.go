package table

import (
	"math"
	"slices"

	"precedent/internal/stats"
)

// Space measures how far apart projects are: the Euclidean distance over some columns, each
// scaled to 0…1 by the past projects. A category counts 0 if equal and 1 if not. A column
// that a new project leaves unknown does not count. It is immutable.
type Space struct {
	axes []axis
	past []Row
	// points holds the past projects one after another, which is the order they are searched in.
	// It has the usual value in each gap, for the methods that learn from pairs of past projects.
	points []float64
	gapped []bool
}

type axis struct {
	column    int
	category  bool
	low, span float64
	weight    float64
	// usualTerm is what the axis adds between two past projects on average.
	usualTerm float64
}

// Neighbour is a past project's index among the table's rows, and its distance from a project.
type Neighbour struct {
	Index    int
	Distance float64
}

// AllColumns returns the index of every column.
func (t *Table) AllColumns() []int {
	columns := make([]int, len(t.Columns))
	for i := range columns {
		columns[i] = i
	}
	return columns
}

// Names returns the names of the columns at these indexes.
func (t *Table) Names(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = t.Columns[column].Name
	}
	return names
}

// NewSpace returns the space of these columns. Weights has a factor for each one's
// squared difference, or is nil to count them alike.
func NewSpace(past *Table, columns []int, weights []float64) *Space {
	s := &Space{past: past.Rows}
	for i, column := range columns {
		a := axis{column: column, category: past.Columns[column].Kind == Category, weight: 1}
		if known := past.Known(column); len(known) > 0 {
			a.low, a.span = slices.Min(known), slices.Max(known)-slices.Min(known)
			a.usualTerm = a.meanSquaredDifference(known)
		}
		if weights != nil {
			a.weight = weights[i]
		}
		a.usualTerm *= a.weight
		s.axes = append(s.axes, a)
	}
	s.points = make([]float64, 0, len(past.Rows)*len(columns))
	typical := past.Typical()
	for _, row := range past.Rows {
		s.points = append(s.points, s.Place(typical.Fill(row))...)
		s.gapped = append(s.gapped, !row.Complete())
	}
	return s
}

// meanSquaredDifference is over all pairs of the values: twice their variance, or for a category 1 − Σ share².
func (a axis) meanSquaredDifference(values []float64) float64 {
	switch {
	case a.span == 0:
		return 0
	case !a.category:
		return 2 * stats.Variance(values) / (a.span * a.span)
	}
	counts, equal := map[float64]int{}, 0
	for _, level := range values {
		equal += 2*counts[level] + 1
		counts[level]++
	}
	return 1 - float64(equal)/float64(len(values)*len(values))
}

// Place returns a project's point: a coordinate for each of the space's columns, which is Missing if its value is.
func (s *Space) Place(project Row) []float64 {
	point := make([]float64, len(s.axes))
	for i, a := range s.axes {
		switch value := project.Values[a.column]; {
		case a.category || IsMissing(value):
			point[i] = value
		case a.span > 0:
			point[i] = (value - a.low) / a.span
		}
	}
	return point
}

// Knows reports whether a project has a value in any of the space's columns.
func (s *Space) Knows(project Row) bool {
	return slices.ContainsFunc(s.axes, func(a axis) bool { return !IsMissing(project.Values[a.column]) })
}

// Point returns the point of the past project at an index. Callers must not change it.
func (s *Space) Point(index int) []float64 {
	return s.points[index*len(s.axes) : (index+1)*len(s.axes)]
}

// IsCategory reports whether a coordinate is a level, which can only be equal or not.
func (s *Space) IsCategory(coordinate int) bool { return s.axes[coordinate].category }

// Term returns what one coordinate adds to the squared distance between two points.
func (s *Space) Term(coordinate int, a, b []float64) float64 {
	axis, difference := &s.axes[coordinate], a[coordinate]-b[coordinate]
	switch {
	case IsMissing(difference):
		return 0
	case axis.category && difference != 0:
		return axis.weight
	}
	return axis.weight * difference * difference
}

// Squared returns the squared distance between two points.
func (s *Space) Squared(a, b []float64) float64 {
	sum := 0.0
	for i := range s.axes {
		sum += s.Term(i, a, b)
	}
	return sum
}

// SquaredTo returns the squared distance from a point to the past project at an index. Where that has a gap, it
// is as far away as any project is on average, whatever the point: knowing less must not bring it nearer.
func (s *Space) SquaredTo(point []float64, index int) float64 {
	other := s.Point(index)
	if !s.gapped[index] {
		return s.Squared(point, other)
	}
	sum := 0.0
	for i, a := range s.axes {
		if IsMissing(s.past[index].Values[a.column]) && !IsMissing(point[i]) {
			sum += a.usualTerm
		} else {
			sum += s.Term(i, point, other)
		}
	}
	return sum
}

// Nearest returns the k past projects nearest to a project, nearest first. Ties go to the earlier row.
func (s *Space) Nearest(project Row, k int) []Neighbour {
	point, nearest := s.Place(project), make([]Neighbour, 0, k)
	for i := range s.past {
		nearest = KeepNearest(nearest, Neighbour{i, s.SquaredTo(point, i)})
	}
	for i := range nearest {
		nearest[i].Distance = math.Sqrt(nearest[i].Distance)
	}
	return nearest
}

// KeepNearest inserts a candidate into a list sorted by distance, which holds as many as its capacity.
// ANGEL does little else; BenchmarkKeepNearest compares this with a binary search and slices.Insert.
func KeepNearest(nearest []Neighbour, candidate Neighbour) []Neighbour {
	at := len(nearest)
	if at < cap(nearest) {
		nearest = nearest[:at+1]
	} else if at--; at < 0 || candidate.Distance >= nearest[at].Distance {
		return nearest
	}
	for ; at > 0 && nearest[at-1].Distance > candidate.Distance; at-- {
		nearest[at] = nearest[at-1]
	}
	nearest[at] = candidate
	return nearest
}

// AtSizeOf returns a past project's effort in proportion to another's size,
// or as it was unless both sizes are known.
func (t *Table) AtSizeOf(past, project Row) float64 {
	if t.Size == NoSize || IsMissing(past.Values[t.Size]) || IsMissing(project.Values[t.Size]) {
		return past.Effort
	}
	return past.Effort * project.Values[t.Size] / past.Values[t.Size]
}

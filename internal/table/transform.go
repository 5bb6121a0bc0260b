package table

import (
	"math"
	"slices"

	"precedent/internal/stats"
)

// Scale is the scale on which a model reads a numeric column.
type Scale struct {
	Log bool
	// Shift is 1 if the column holds zeros, which have no logarithm.
	Shift float64
	// Floor stands in for a new project's value that has no logarithm.
	Floor float64
}

// LogScale returns the logarithmic scale for these values, or the plain one if some are negative.
func LogScale(values []float64) Scale {
	if len(values) == 0 {
		return Scale{}
	}
	switch lowest := slices.Min(values); {
	case lowest > 0:
		return Scale{Log: true, Floor: lowest}
	case lowest == 0:
		return Scale{Log: true, Shift: 1}
	}
	return Scale{}
}

// Of returns a value on the scale. Missing stays Missing.
func (s Scale) Of(value float64) float64 {
	if !s.Log {
		return value
	}
	if value < 0 || value+s.Shift == 0 {
		value = s.Floor
	}
	return math.Log(value + s.Shift)
}

// All returns every value on the scale.
func (s Scale) All(values []float64) []float64 {
	scaled := make([]float64, len(values))
	for i, value := range values {
		scaled[i] = s.Of(value)
	}
	return scaled
}

// Scales has a scale for each column of a table.
type Scales []Scale

// Scales returns logarithms for the size and for numbers with a long upper tail, so that a few giants do not
// decide everything.
func (t *Table) Scales() Scales {
	scales := make(Scales, len(t.Columns))
	for i, column := range t.Columns {
		if known := t.Known(i); i == t.Size || column.Kind == Number && stats.Skewness(known) > 1 {
			scales[i] = LogScale(known)
		}
	}
	return scales
}

// Row returns a project with each value on its scale.
func (s Scales) Row(row Row) Row {
	row.Values = slices.Clone(row.Values)
	for i, scale := range s {
		row.Values[i] = scale.Of(row.Values[i])
	}
	return row
}

// Map returns a table of what change makes of each row.
func (t *Table) Map(change func(Row) Row) *Table {
	rows := make([]Row, len(t.Rows))
	for i, row := range t.Rows {
		rows[i] = change(row)
	}
	return t.WithRows(rows)
}

// Exp returns the effort whose logarithm a model predicts, kept finite and above zero however far it extrapolates.
func Exp(logEffort float64) float64 { return math.Exp(min(max(logEffort, -60), 60)) }

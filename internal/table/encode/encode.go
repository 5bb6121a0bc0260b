// Package encode turns projects into the inputs of regressions and forests.
package encode

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/stats"
	"precedent/internal/table"
)

// mostLevels bounds the levels of all categories together that get a feature of their own.
const mostLevels = 40

// feature is one input of the learners: a column in standard units, or 1 for one level of a category.
type feature struct {
	column       int
	level        float64 // zero for a number or rating
	mean, stdDev float64
	// low and high bound the feature a little beyond the past projects, so that one wild cell cannot run away
	// with the line.
	low, high float64
}

// Encoder turns projects into features. It is learned from the training rows alone.
type Encoder struct {
	typical  table.Typical
	scales   table.Scales
	features []feature
	size     int // the size column, or table.NoSize if no past project has a size
}

// New returns the encoder of some past projects, which reads their numbers on these scales.
func New(past *table.Table, scales table.Scales) *Encoder {
	filled, typical := past.Filled()
	e := &Encoder{typical: typical, scales: scales, size: past.Size}
	if e.size != table.NoSize && !e.scales[e.size].Log {
		e.size = table.NoSize
	}
	for i, column := range past.Columns {
		values := e.scales[i].All(filled.Values(i))
		if low, high := slices.Min(values), slices.Max(values); column.Kind != table.Category && low < high {
			stdDev := math.Sqrt(stats.Variance(values))
			e.features = append(e.features, feature{i, 0, stats.Mean(values), stdDev, low - 2*stdDev, high + 2*stdDev})
		}
	}
	e.features = append(e.features, commonLevels(past)...)
	return e
}

// commonLevels returns a feature for each level that some rows have and others lack, the commonest first.
func commonLevels(past *table.Table) []feature {
	var levels []feature
	for i, column := range past.Columns {
		if column.Kind != table.Category {
			continue
		}
		known, counts := past.Known(i), make([]int, len(column.Levels)+1)
		for _, level := range known {
			counts[int(level)]++
		}
		for level, count := range counts {
			if level != table.Unseen && count > 0 && count < len(known) {
				levels = append(levels, feature{
					column: i, level: float64(level), mean: float64(count) / float64(len(known)),
				})
			}
		}
	}
	slices.SortStableFunc(levels, func(a, b feature) int { return cmp.Compare(b.mean, a.mean) })
	return levels[:min(len(levels), mostLevels)]
}

// Row returns a project's features. A category that is not known is each level by its share.
func (e *Encoder) Row(project table.Row) []float64 {
	inputs := make([]float64, len(e.features))
	for i, f := range e.features {
		switch value := project.Values[f.column]; {
		case f.level == 0:
			inputs[i] = (min(max(e.scaled(project, f.column), f.low), f.high) - f.mean) / f.stdDev
		case table.IsMissing(value):
			inputs[i] = f.mean
		case value == f.level:
			inputs[i] = 1
		}
	}
	return inputs
}

func (e *Encoder) scaled(project table.Row, column int) float64 {
	if table.IsMissing(project.Values[column]) {
		return e.scales[column].Of(e.typical[column])
	}
	return e.scales[column].Of(project.Values[column])
}

// LogSize returns the logarithm of a project's size, or 0 if the table has none.
func (e *Encoder) LogSize(project table.Row) float64 {
	if e.size == table.NoSize {
		return 0
	}
	return e.scaled(project, e.size)
}

// Rows returns the features of all rows, by row and by feature.
func (e *Encoder) Rows(rows []table.Row) (byRow, byFeature [][]float64) {
	byRow, byFeature = make([][]float64, len(rows)), make([][]float64, len(e.features))
	for f := range byFeature {
		byFeature[f] = make([]float64, len(rows))
	}
	for i, row := range rows {
		byRow[i] = e.Row(row)
		for f, value := range byRow[i] {
			byFeature[f][i] = value
		}
	}
	return byRow, byFeature
}

// GapStdDev returns the standard deviation that a project's missing numbers add to a line with these slopes.
// Features are in standard units, and taken as independent. The size has a slope of 1 beside its own.
func (e *Encoder) GapStdDev(project table.Row, slopes []float64) float64 {
	sum := 0.0
	for i, f := range e.features {
		if f.level != 0 || !table.IsMissing(project.Values[f.column]) {
			continue
		}
		slope := slopes[i]
		if f.column == e.size {
			slope += f.stdDev
		}
		sum += slope * slope
	}
	return math.Sqrt(sum)
}

package estimate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"precedent/internal/stats"
	"precedent/internal/table"
	"precedent/internal/words"
)

// Driver is a column in which a project differs from the usual one, and what that does to its estimate.
type Driver struct {
	Column       string
	Value, Usual string
	Factor       float64
}

// Usual returns the value that stands for the past projects in a column, as users write it.
func (e *Estimator) Usual(column int) string { return e.format(column, e.typical[column]) }

func (e *Estimator) format(column int, value float64) string {
	c := e.Past.Columns[column]
	if c.Kind == table.Rating {
		value = math.Round(value) // A median may lie between two levels.
	}
	return c.Format(math.Round(value*1e6) / 1e6)
}

// drivers changes the usual project into this one a column at a time, size first,
// so that the factors multiply to exactly the ratio of the two estimates.
func (e *Estimator) drivers(project table.Row) (usual float64, drivers []Driver) {
	order, current := e.Past.AllColumns(), e.Past.NewRow()
	if size := e.Past.Size; size != table.NoSize {
		order[0], order[size] = size, 0
	}
	for i, value := range project.Values {
		if !table.IsMissing(value) {
			current.Values[i] = e.typical[i]
		}
	}
	usual = e.Model.Predict(current)
	before := usual
	for _, column := range order {
		value := project.Values[column]
		if table.IsMissing(value) || value == e.typical[column] {
			continue
		}
		current.Values[column] = value
		after := e.Model.Predict(current)
		if after != before {
			drivers = append(drivers, Driver{
				e.Past.Columns[column].Name, cmp.Or(e.format(column, value), "new"), e.Usual(column), after / before,
			})
		}
		before = after
	}
	slices.SortStableFunc(drivers, strongestFirst)
	return usual, drivers
}

// analogies returns the projects that the model itself goes by or, if it
// goes by none, the nearest in the columns that it cares about.
func (e *Estimator) analogies(project table.Row) []table.Analogy {
	if analogist, ok := e.Model.(table.Analogist); ok {
		return analogist.Analogies(project)
	}
	var analogies []table.Analogy
	for _, neighbour := range e.nearest().Nearest(e.scales.Row(project), Shown) {
		row := e.Past.Rows[neighbour.Index]
		analogies = append(analogies, table.Analogy{
			Row: row, Distance: neighbour.Distance, Scaled: e.Past.AtSizeOf(row, project),
		})
	}
	return analogies
}

// Differences says in a sentence where a past project is unlike a new one in a way that moves the estimate by
// a tenth or more, or is "". Size is left out, since the past effort is scaled to it.
func (e *Estimator) Differences(past, project table.Row) string {
	const mostNamed, leastFactor = 2, 1.1
	var found []Driver
	estimate := e.Model.Predict(project)
	for column, value := range past.Values {
		own := project.Values[column]
		if column == e.Past.Size || table.IsMissing(value) || table.IsMissing(own) || value == own {
			continue
		}
		alike := project
		alike.Values = slices.Clone(project.Values)
		alike.Values[column] = value
		if factor := e.Model.Predict(alike) / estimate; max(factor, 1/factor) >= leastFactor {
			found = append(found, Driver{Column: e.Past.Columns[column].Name, Value: e.format(column, value), Factor: factor})
		}
	}
	slices.SortStableFunc(found, strongestFirst)
	var said []string
	for _, d := range found[:min(len(found), mostNamed)] {
		said = append(said, fmt.Sprintf("%s was %s (%s)", d.Column, d.Value, words.Change(d.Factor)))
	}
	return words.If(said == nil, "", "Unlike here, "+words.Series(said)+".")
}

func strongestFirst(a, b Driver) int {
	return cmp.Compare(math.Abs(math.Log(b.Factor)), math.Abs(math.Log(a.Factor)))
}

// weightedSpace weighs each column by how much ln estimate moves when past projects swap their values in it.
// Distances are then roughly log ratios of effort; a floor keeps every column in as a tie-breaker.
func (e *Estimator) weightedSpace() *table.Space {
	const floor = 0.002
	scaled, columns := e.Past.Map(e.scales.Row), e.Past.AllColumns()
	plain, weights := table.NewSpace(scaled, columns, nil), make([]float64, len(columns))
	for _, column := range columns {
		var moves, distances []float64
		for i, row := range e.sample {
			swapped := row
			swapped.Values = slices.Clone(row.Values)
			swapped.Values[column] = e.sample[(i+len(e.sample)/2)%len(e.sample)].Values[column]
			moves = append(moves, math.Pow(math.Log(e.Model.Predict(swapped)/e.Model.Predict(row)), 2))
			distances = append(distances,
				plain.Term(column, plain.Place(e.scales.Row(row)), plain.Place(e.scales.Row(swapped))))
		}
		weights[column] = floor + stats.Mean(moves)/max(stats.Mean(distances), 0.01)
	}
	return table.NewSpace(scaled, columns, weights)
}

func (e *Estimator) notes(project table.Row) []string {
	var notes []string
	for i, column := range e.Past.Columns {
		value, seen := project.Values[i], e.bounds[i]
		switch {
		case i == e.Past.Size && table.IsMissing(value):
			notes = append(notes, fmt.Sprintf("%s is not known, so the range covers projects of every size.",
				column.Name))
		case column.Kind == table.Category && value == table.Unseen:
			notes = append(notes, fmt.Sprintf("No past project has this %s.", column.Name))
		case column.Kind != table.Category && (value < seen.low || value > seen.high):
			notes = append(notes, fmt.Sprintf("%s is %s, outside the past projects' %s to %s.",
				column.Name, column.Format(value), column.Format(seen.low), column.Format(seen.high)))
		}
	}
	return notes
}

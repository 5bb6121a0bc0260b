// Package outlier finds past projects whose figures contradict each other, as a slipped decimal makes them.
//
// Each figure is predicted from the rest of its row by a robust fit on other rows, so that a wrong one
// can neither pull the fit towards itself nor widen the spread by which it is judged.
package outlier

import (
	"cmp"
	"context"
	"math"
	"slices"

	"precedent/internal/table"
)

const (
	// MinRows is the fewest rows among which one can stand out.
	MinRows = 6
	// A figure is far off beyond so many standard deviations, and so many times what was expected.
	farZ, farFactor = 4, 5
	// It deserves a look from the residual that a tenfold error passes by catchZ standard deviations. So that
	// few sound rows are named, the effort's first fit must also put it beyond leastZ, and the others beyond furtherZ.
	catchZ, leastZ, furtherZ = 2, 2, 3
)

// Outlier is a figure that does not fit the rest of its row.
type Outlier struct {
	Row             table.Row
	Column          string
	Value, Expected float64
	// Far is whether the scatter of the other rows cannot explain it. Otherwise it only could be a tenfold error.
	Far bool

	z float64
}

// Result is what a table's outliers are, and how well they can be told.
type Result struct {
	// Outliers has each row once, the farthest first.
	Outliers []Outlier
	// Power is the share of tenfold errors in the effort that the columns in use would be enough to show.
	Power float64
}

// Far returns the outliers that scatter cannot explain.
func (r Result) Far() []Outlier {
	return slices.DeleteFunc(slices.Clone(r.Outliers), func(o Outlier) bool { return !o.Far })
}

// Without returns a table without the rows of some outliers.
func Without(t *table.Table, outliers []Outlier) *table.Table {
	out := map[int]bool{}
	for _, o := range outliers {
		out[o.Row.ID] = true
	}
	return t.Where(func(row table.Row) bool { return !out[row.ID] })
}

// Find looks at each row's effort and size.
func Find(ctx context.Context, t *table.Table) (Result, error) {
	if len(t.Rows) < MinRows {
		return Result{}, nil
	}
	var found []Outlier
	power := 0.0
	for i, target := range targets(t) {
		fit, err := fitRobustly(ctx, target)
		if err != nil {
			return Result{}, err
		}
		for r, row := range target.Rows {
			residual, stdDev := fit.residuals[r], fit.stdDevs[r]
			limit := lookLimit(stdDev, furtherZ)
			if i == 0 {
				limit = lookLimit(stdDev, leastZ)
				power += catches(residual, limit) / float64(len(t.Rows))
			}
			if math.Abs(residual) > limit {
				found = append(found, Outlier{
					Row: row, Column: target.Effort, Value: row.Effort, Expected: row.Effort / table.Exp(residual),
					Far: math.Abs(residual) > farLimit(stdDev), z: math.Abs(residual) / stdDev,
				})
			}
		}
	}
	return Result{farthestOfEach(t, found), power}, nil
}

func farLimit(stdDev float64) float64 { return max(farZ*stdDev, math.Log(farFactor)) }

// lookLimit returns the residual from which a figure is named. Where rows scatter
// little, it is the residual from which a tenfold error is likelier than none: ln 10 / 2.
func lookLimit(stdDev, least float64) float64 {
	return min(max(farZ*stdDev, math.Ln10/2), max(math.Ln10-catchZ*stdDev, least*stdDev))
}

// catches returns the share of the two tenfold errors, up and down, that would take a residual past a limit.
func catches(residual, limit float64) (share float64) {
	for _, slip := range []float64{-math.Ln10, math.Ln10} {
		if math.Abs(residual+slip) > limit {
			share += 0.5
		}
	}
	return share
}

// farthestOfEach keeps for each row the figure that fits worst, since one wrong figure disturbs the others' fits too.
func farthestOfEach(t *table.Table, found []Outlier) []Outlier {
	// Effort and size alone cannot say which of them is wrong, so the size is blamed only if it fits clearly worse.
	weight := func(o Outlier) float64 {
		if o.Column != t.Effort {
			return o.z / 1.5
		}
		return o.z
	}
	slices.SortStableFunc(found, func(a, b Outlier) int { return cmp.Compare(weight(b), weight(a)) })
	rows := map[int]table.Row{}
	for _, row := range t.Rows {
		rows[row.ID] = row
	}
	var outliers []Outlier
	for _, o := range found {
		if row, open := rows[o.Row.ID]; open {
			o.Row = row
			outliers = append(outliers, o)
			delete(rows, row.ID)
		}
	}
	return outliers
}

// targets returns a table for each way to predict a figure, with that figure as its effort. The first predicts the
// effort from the columns in use. What is known only afterwards tells more, but may be worked out from a
// wrong effort and agree with it, so it gets a fit of its own.
func targets(t *table.Table) []*table.Table {
	all, informed := []*table.Table{t}, withUnused(t)
	if len(informed.Columns) > len(t.Columns) {
		all = append(all, informed)
	}
	if t.Size != table.NoSize && len(t.Known(t.Size)) >= MinRows {
		all = append(all, ofSize(informed))
	}
	return all
}

// withUnused returns the table with the unused columns that mostly hold numbers.
func withUnused(t *table.Table) *table.Table {
	unused := slices.DeleteFunc(slices.Clone(t.Unused), func(u table.Unused) bool {
		known := t.Where(func(row table.Row) bool { return !table.IsMissing(u.Number(row)) })
		return 2*len(known.Rows) < len(t.Rows)
	})
	wider := t.Map(func(row table.Row) table.Row {
		row.Values = slices.Clip(row.Values)
		for _, u := range unused {
			row.Values = append(row.Values, u.Number(row))
		}
		return row
	})
	wider.Columns = slices.Clip(t.Columns)
	for _, u := range unused {
		wider.Columns = append(wider.Columns, table.Column{Name: u.Name, Kind: table.Number})
	}
	return wider
}

// ofSize returns the table with its size and its effort swapped.
func ofSize(t *table.Table) *table.Table {
	sized := t.Where(func(row table.Row) bool { return !table.IsMissing(row.Values[t.Size]) })
	swapped := sized.Map(func(row table.Row) table.Row {
		row.Values = slices.Clone(row.Values)
		row.Effort, row.Values[t.Size] = row.Values[t.Size], row.Effort
		return row
	})
	swapped.Columns = slices.Clone(t.Columns)
	swapped.Effort, swapped.Columns[t.Size].Name = t.Columns[t.Size].Name, t.Effort
	return swapped
}

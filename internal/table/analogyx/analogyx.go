// Package analogyx tests the premise of estimating by analogy, that projects which are alike
// took alike effort, as in Analogy-X (Keung, Kitchenham and Jeffery 2008).
package analogyx

import (
	"cmp"
	"context"
	"math"
	"slices"

	"precedent/internal/parallel"
	"precedent/internal/table"
)

const (
	// MostRows is how many rows are compared with each other; a larger table is sampled evenly.
	MostRows = 1000
	// alpha is the level of the one-sided Mantel test.
	alpha = 0.05
	// entryZ is the gain, in standard errors, for which a further column is selected.
	entryZ = 1.645
	// A project is abnormal beyond the first leverage, and deserves a look beyond the second.
	abnormal, notable = 4, 2
)

// Unsuitable is what to tell users when Suits is false.
const Unsuitable = "In this table, projects that look alike did not take alike effort, " +
	"so the nearest projects are a poor guide."

// Feature is Mantel's test of one column alone.
type Feature struct {
	Column int
	R, P   float64
}

// Significant reports whether distance in this column goes with distance in effort.
func (f Feature) Significant() bool { return f.P < alpha }

// Outlier is a project with unusual leverage on the correlation.
type Outlier struct {
	Row table.Row
	// Z is (r without the project − the jackknife mean) / S.
	Z        float64
	RWithout float64
}

// Abnormal reports whether the project is far enough out to be removed.
func (o Outlier) Abnormal() bool { return math.Abs(o.Z) > abnormal }

// Selection is the result of the stepwise search on some rows.
type Selection struct {
	Rows int
	// Features has every column, by falling correlation.
	Features []Feature
	// Columns are those selected, in order. There are none if analogy does not suit the rows.
	Columns []int
	// R is Mantel's r on the selected columns; Jackknife and S are the mean and
	// standard deviation of r with each project left out in turn.
	R, Jackknife, S float64
	// Outliers are the notable and abnormal projects, the farthest first.
	Outliers []Outlier
}

// Analysis is Analogy-X on a table.
type Analysis struct {
	Selection
	// Without is the selection redone without the abnormal projects, or nil if there are none.
	Without *Selection
}

// Suits reports whether some column passes Mantel's test, also without the abnormal projects.
func (a Analysis) Suits() bool {
	return len(a.Columns) > 0 && (a.Without == nil || len(a.Without.Columns) > 0)
}

// Analyse runs the test, the selection of columns and the search for abnormal projects.
func Analyse(ctx context.Context, t *table.Table) (Analysis, error) { return analyse(ctx, t, true) }

// Suits is Analysis.Suits for less work: it stops testing columns at the first that passes.
func Suits(ctx context.Context, t *table.Table) (bool, error) {
	analysis, err := analyse(ctx, t, false)
	return analysis.Suits(), err
}

func analyse(ctx context.Context, t *table.Table, testAll bool) (analysis Analysis, err error) {
	t = t.WithRows(table.Spaced(t.Rows, MostRows))
	if analysis.Selection, err = selectColumns(ctx, t, testAll); err != nil {
		return Analysis{}, err
	}
	normal := t.Where(func(row table.Row) bool {
		return !slices.ContainsFunc(analysis.Outliers, func(o Outlier) bool {
			return o.Row.ID == row.ID && o.Abnormal()
		})
	})
	if len(normal.Rows) < len(t.Rows) {
		without, err := selectColumns(ctx, normal, testAll)
		if err != nil {
			return Analysis{}, err
		}
		analysis.Without = &without
	}
	return analysis, nil
}

func selectColumns(ctx context.Context, t *table.Table, testAll bool) (Selection, error) {
	pairs := newPairs(t)
	selection := Selection{Rows: len(t.Rows), Features: make([]Feature, len(t.Columns))}
	eachColumn(ctx, t, func(column int) {
		selection.Features[column] = Feature{Column: column, R: pairs.correlate(nil, column).r, P: 1}
		if testAll {
			selection.Features[column].P = pairs.mantel(column)
		}
	})
	slices.SortStableFunc(selection.Features, func(a, b Feature) int { return cmp.Compare(b.R, a.R) })
	for _, feature := range selection.Features {
		if !testAll {
			feature.P = pairs.mantel(feature.Column)
		}
		if feature.Significant() {
			selection.grow(ctx, pairs, feature.Column)
			break
		}
	}
	return selection, ctx.Err()
}

// grow starts from one column and adds the best further one for as long as its gain is significant.
func (s *Selection) grow(ctx context.Context, pairs *pairs, first int) {
	s.Columns = []int{first}
	current := pairs.correlate(nil, first)
	for len(s.Columns) < len(s.Features) && ctx.Err() == nil {
		base, trials := pairs.squared(s.Columns), make([]correlation, len(s.Features))
		eachColumn(ctx, pairs.table, func(column int) {
			trials[column].mean = -1
			if !slices.Contains(s.Columns, column) {
				trials[column] = pairs.correlate(base, column)
			}
		})
		best := slices.MaxFunc(trials, func(a, b correlation) int { return cmp.Compare(a.mean, b.mean) })
		if ctx.Err() != nil || best.mean <= current.mean ||
			best.mean-current.mean <= entryZ*best.errorOfGainOver(current) {
			break
		}
		s.Columns = append(s.Columns, best.column)
		current = best
	}
	s.R, s.Jackknife, s.S = current.r, current.mean, current.deviation
	for i, r := range current.without {
		if z := (r - s.Jackknife) / s.S; s.S > 1e-9 && math.Abs(z) > notable {
			s.Outliers = append(s.Outliers, Outlier{pairs.table.Rows[i], z, r})
		}
	}
	slices.SortStableFunc(s.Outliers, func(a, b Outlier) int { return cmp.Compare(math.Abs(b.Z), math.Abs(a.Z)) })
}

// eachColumn does the work for every column on all processors, or for fewer once ctx is done.
func eachColumn(ctx context.Context, t *table.Table, work func(column int)) {
	parallel.For(len(t.Columns), func(column int) {
		if ctx.Err() == nil {
			work(column)
		}
	})
}

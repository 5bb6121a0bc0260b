// Package teak estimates by analogy from a tree of clusters, after pruning the projects whose
// neighbours disagree about effort (Kocaguneli, Menzies, Bener and Keung 2012; once called TEAC).
package teak

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"precedent/internal/stats"
	"precedent/internal/table"
)

const (
	// varianceShare is the share of the largest variance up to which a cluster is kept. The paper draws
	// it at random with this mean; the authors' next paper fixes it.
	varianceShare = 0.1
	// fewestKept is the number of rows below which pruning is undone.
	fewestKept = 4
	// mostRows bounds the tree, whose cost grows with the square of its rows.
	mostRows = 2000
)

// Method is TEAK. It has no settings.
type Method struct{}

type model struct {
	past  *table.Table
	space *table.Space
	root  *node
}

// Fit implements table.Method.
func (Method) Fit(ctx context.Context, past *table.Table) (table.Model, error) {
	if err := table.Enough(past); err != nil {
		return nil, err
	}
	past = past.WithRows(table.Spaced(past.Rows, mostRows))
	m := &model{past: past, space: table.NewSpace(past, past.AllColumns(), nil)}
	all := table.EveryNth(len(past.Rows), 1)[0]
	var err error
	if m.root, err = m.cluster(ctx, all); err != nil {
		return nil, err
	}
	kept := m.root.within(varianceShare * m.root.largestVariance())
	if len(kept) >= fewestKept && len(kept) < len(all) {
		slices.Sort(kept)
		if m.root, err = m.cluster(ctx, kept); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// descend walks towards a point for as long as the variance falls, and stops above the single rows.
func (m *model) descend(point []float64) *node {
	at := m.root
	for len(at.children[0].children) > 0 && at.variance > at.childrensVariance() {
		at = m.nearest(point, at.children)
	}
	return at
}

func (m *model) Predict(project table.Row) float64 {
	return stats.Median(m.efforts(m.descend(m.space.Place(project)).rows))
}

func (m *model) Analogies(project table.Row) []table.Analogy {
	point := m.space.Place(project)
	var analogies []table.Analogy
	for _, i := range m.descend(point).rows {
		row := m.past.Rows[i]
		analogies = append(analogies, table.Analogy{
			Row: row, Distance: math.Sqrt(m.space.SquaredTo(point, i)), Scaled: row.Effort,
		})
	}
	slices.SortFunc(analogies, func(a, b table.Analogy) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Row.ID, b.Row.ID))
	})
	return analogies
}

func (m *model) Describe() string {
	return fmt.Sprintf("The median of the nearest cluster, in a tree of the %d of %d projects that were left after "+
		"pruning erratic clusters.",
		len(m.root.rows), len(m.past.Rows))
}

func (m *model) efforts(rows []int) []float64 {
	efforts := make([]float64, len(rows))
	for i, row := range rows {
		efforts[i] = m.past.Rows[row].Effort
	}
	return efforts
}

// Package angel estimates from the nearest past projects, as in Shepperd and Schofield's ANGEL.
package angel

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"precedent/internal/stats"
	"precedent/internal/table"
)

// Combine is a way to make one figure of the analogies' efforts.
type Combine string

// The ways to combine. The zero value is Mean.
const (
	Mean            Combine = "mean"
	Median          Combine = "median"
	InverseDistance Combine = "inverse-distance"
	InverseRank     Combine = "inverse-rank"
)

// Combines lists the ways to combine.
var Combines = []Combine{Mean, Median, InverseDistance, InverseRank}

// Method is estimation by analogy.
type Method struct {
	// K is the number of analogies. Zero takes the number with the least leave-one-out error.
	K       int
	Combine Combine
	// Select compares projects on the subset of columns with the least leave-one-out error.
	Select bool
	// Adjust scales each analogy's effort by new size / its size (Walkerden and Jeffery 1999).
	Adjust bool
}

type model struct {
	Method
	past    *table.Table
	columns []int
	space   *table.Space
	// whole is the space of all columns, for a project of which none of the chosen ones is known.
	whole func() *table.Space
}

// Fit implements table.Method.
func (m Method) Fit(ctx context.Context, past *table.Table) (table.Model, error) {
	if err := table.Enough(past); err != nil {
		return nil, err
	}
	columns := past.AllColumns()
	if m.Select || m.K <= 0 {
		search := newSearch(m, past)
		if m.Select && len(columns) > 1 {
			columns = search.bestColumns(ctx)
		}
		if m.K <= 0 {
			m.K = search.bestK(columns)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m.K = min(m.K, len(past.Rows))
	whole := sync.OnceValue(func() *table.Space { return table.NewSpace(past, past.AllColumns(), nil) })
	return &model{m, past, columns, table.NewSpace(past, columns, nil), whole}, nil
}

func (m *model) Predict(project table.Row) float64 { return m.Combine.of(m.Analogies(project)) }

func (m *model) Analogies(project table.Row) []table.Analogy {
	space := m.space
	if !space.Knows(project) {
		space = m.whole()
	}
	return m.analogies(nil, m.past, project, space.Nearest(project, m.K))
}

// analogies appends the neighbours' rows to a list, with their efforts adjusted if the method says so.
func (m Method) analogies(
	list []table.Analogy, past *table.Table, project table.Row, nearest []table.Neighbour,
) []table.Analogy {
	for _, neighbour := range nearest {
		row := past.Rows[neighbour.Index]
		analogy := table.Analogy{Row: row, Distance: neighbour.Distance, Scaled: row.Effort}
		if m.Adjust {
			analogy.Scaled = past.AtSizeOf(row, project)
		}
		list = append(list, analogy)
	}
	return list
}

func (m *model) Describe() string {
	how := map[Combine]string{
		Median:          "median",
		InverseDistance: "mean, weighted by inverse distance,",
		InverseRank:     "mean, weighted by inverse rank,",
	}[m.Combine]
	if how == "" {
		how = "mean"
	}
	text := fmt.Sprintf("The %s of the %d nearest projects", how, m.K)
	if m.K == 1 {
		text = "The effort of the nearest project"
	}
	if len(m.columns) < len(m.past.Columns) {
		text += " by " + strings.Join(m.past.Names(m.columns), ", ")
	}
	if m.Adjust && m.past.Size != table.NoSize {
		text += ", scaled to the new project's size"
	}
	return text + "."
}

// of combines analogies that are sorted by distance.
func (c Combine) of(analogies []table.Analogy) float64 {
	if c == Median {
		efforts := make([]float64, len(analogies))
		for i, analogy := range analogies {
			efforts[i] = analogy.Scaled
		}
		return stats.Median(efforts)
	}
	var sum, weights float64
	for i, analogy := range analogies {
		weight := 1.0
		switch {
		case c == InverseRank:
			weight = float64(len(analogies) - i)
		case c == InverseDistance && analogies[0].Distance > 0:
			weight = 1 / analogy.Distance
		case c == InverseDistance && analogy.Distance > 0:
			weight = 0 // Identical projects have infinite weight, so they alone count.
		}
		sum += weight * analogy.Scaled
		weights += weight
	}
	return sum / weights
}

// Package sizeline estimates from size alone: the baseline that any other method should beat.
package sizeline

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"precedent/internal/stats"
	"precedent/internal/table"
)

// Method is the least-squares line of ln effort on ln size. Without sizes that differ it is the geometric mean.
type Method struct{}

type model struct {
	past             *table.Table
	intercept, slope float64
	// usual is the mean ln size, which stands in for one that is not known.
	usual float64
}

// Fit implements table.Method.
func (Method) Fit(ctx context.Context, past *table.Table) (table.Model, error) {
	if err := table.Enough(past); err != nil {
		return nil, err
	}
	m := model{past: past, intercept: stats.Mean(stats.Logs(past.Efforts()))}
	if past.Size != table.NoSize {
		sized := past.Where(func(row table.Row) bool { return !table.IsMissing(row.Values[past.Size]) })
		if sizes := stats.Logs(sized.Values(past.Size)); len(sizes) > 1 && floats.Min(sizes) < floats.Max(sizes) {
			m.intercept, m.slope = stat.LinearRegression(sizes, stats.Logs(sized.Efforts()), nil, false)
			m.usual = stats.Mean(sizes)
		}
	}
	return m, ctx.Err()
}

func (m model) Predict(project table.Row) float64 {
	size := m.usual
	if m.slope != 0 && project.Values[m.past.Size] > 0 {
		size = math.Log(project.Values[m.past.Size])
	}
	return table.Exp(m.intercept + m.slope*size)
}

func (m model) Describe() string {
	text := fmt.Sprintf("%s = %.4g", m.past.Effort, table.Exp(m.intercept))
	if m.slope != 0 {
		text += fmt.Sprintf(" × %s^%.3g", m.past.Columns[m.past.Size].Name, m.slope)
	}
	return text
}

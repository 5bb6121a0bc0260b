package outlier

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/learn"
	"precedent/internal/stats"
	"precedent/internal/table"
	"precedent/internal/table/encode"
)

const (
	// trimZ is the residual, in standard deviations, beyond which a row has no say in the next fit.
	trimZ = 3
	// madToStdDev turns the median of absolute normal residuals into their standard deviation.
	madToStdDev = 1.4826
	// leastStdDev keeps an exact formula from making every rounding look enormous.
	leastStdDev = 0.05
	// mostRows is how many rows a line learns from.
	mostRows = 600
)

var penalties = floats.LogSpan(make([]float64, 12), 0.01, 1000)

// fit has, for each row, ln(effort / what the other rows predict), and the standard deviation of that.
type fit struct {
	residuals, stdDevs []float64
	// stdDev is that of a row without gaps.
	stdDev float64
}

// fitRobustly is trimmed least squares on logarithms. It starts from the median effort per size,
// which no wrong figure can move, and twice fits ridge regressions to the rows that lie near the last fit.
func fitRobustly(ctx context.Context, t *table.Table) (fit, error) {
	encoder := encode.New(t, logScales(t))
	inputs, _ := encoder.Rows(t.Rows)
	target := stats.Logs(t.Efforts())
	for i, row := range t.Rows {
		target[i] -= encoder.LogSize(row)
	}
	f := fit{residuals: append([]float64(nil), target...), stdDevs: make([]float64, len(target))}
	floats.AddConst(-stats.Median(target), f.residuals)
	f.stdDev = stdDevOf(f.residuals)
	for range 2 {
		next := fit{residuals: make([]float64, len(target)), stdDevs: make([]float64, len(target))}
		for _, fold := range foldsOf(len(target)) {
			if err := ctx.Err(); err != nil {
				return f, err
			}
			line, err := fitLine(inputs, target, f.near(fold))
			if err != nil {
				return f, err
			}
			for _, i := range fold {
				next.residuals[i] = target[i] - line.Predict(inputs[i])
				next.stdDevs[i] = encoder.GapStdDev(t.Rows[i], line.Slopes)
			}
		}
		f = next
		f.stdDev = stdDevOf(f.residuals)
	}
	for i, gaps := range f.stdDevs {
		f.stdDevs[i] = math.Hypot(f.stdDev, gaps)
	}
	return f, nil
}

// foldsOf leaves a small table nearly all of its rows to learn from, and spares a large one the work.
func foldsOf(rows int) []table.Fold {
	if rows > mostRows/2 {
		return table.Shuffled(rows, 3, 1)
	}
	return table.Shuffled(rows, 12, 1)
}

// near returns the rows outside a fold that lie near the fit. At least half of all rows lie near it.
func (f fit) near(fold table.Fold) []int {
	held := make([]bool, len(f.residuals))
	for _, i := range fold {
		held[i] = true
	}
	var rows []int
	for i, residual := range f.residuals {
		if !held[i] && math.Abs(residual) <= trimZ*f.stdDev {
			rows = append(rows, i)
		}
	}
	return table.Spaced(rows, mostRows)
}

func fitLine(inputs [][]float64, target []float64, rows []int) (*learn.Ridge, error) {
	columns, chosen := make([][]float64, len(inputs[0])), make([]float64, len(rows))
	for c := range columns {
		columns[c] = make([]float64, len(rows))
	}
	for at, i := range rows {
		chosen[at] = target[i]
		for c, value := range inputs[i] {
			columns[c][at] = value
		}
	}
	return learn.FitRidge(columns, chosen, penalties)
}

func stdDevOf(residuals []float64) float64 {
	return max(madToStdDev*stats.Median(stats.AbsoluteErrors(residuals, make([]float64, len(residuals)))), leastStdDev)
}

// logScales reads every number that has a logarithm as one, because figures are worked out by multiplying.
func logScales(t *table.Table) table.Scales {
	scales := make(table.Scales, len(t.Columns))
	for i, column := range t.Columns {
		if column.Kind == table.Number {
			scales[i] = table.LogScale(t.Known(i))
		}
	}
	return scales
}

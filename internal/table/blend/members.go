package blend

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/learn"
	"precedent/internal/stats"
	"precedent/internal/table"
	"precedent/internal/table/encode"
)

var memberNames = [...]string{
	"a ridge regression of effort per size",
	"that regression corrected by a forest",
	"a forest of effort per size",
	"a line on size corrected by a forest",
}

// perMember has a figure for each member.
type perMember [len(memberNames)]float64

// treeRows bounds the work on a large table, whose rows are shared out among the trees.
const treeRows = 800

// penalties are tried for every ridge regression; its features are in standard units.
var penalties = floats.LogSpan(make([]float64, 20), 0.1, 1000)

// members all learn ln(effort / size), so that with nothing else to go by, effort grows in proportion to size.
type members struct {
	encoder        *encode.Encoder
	line, sizeLine *learn.Ridge
	// forests correct the line, nothing, and the size line.
	forests [3]*learn.Forest
}

func fitMembers(ctx context.Context, past *table.Table, trees int) (*members, error) {
	m := &members{encoder: encode.New(past, past.Scales())}
	rows, features := m.encoder.Rows(past.Rows)
	sizes, target := make([]float64, len(rows)), stats.Logs(past.Efforts())
	for i, row := range past.Rows {
		sizes[i] = m.encoder.LogSize(row)
	}
	floats.Sub(target, sizes)
	var err error
	if m.line, err = fitRobustly(rows, features, target); err != nil {
		return nil, err
	}
	if m.sizeLine, err = learn.FitRidge([][]float64{sizes}, target, penalties); err != nil {
		return nil, err
	}
	var residuals [len(m.forests)][]float64
	for i, row := range rows {
		for f, base := range m.bases(row, sizes[i]) {
			residuals[f] = append(residuals[f], target[i]-base)
		}
	}
	for f := range m.forests {
		options := learn.ForestOptions{
			Trees: trees, MinLeaf: min(2+len(rows)/500, 5), FeatureShare: 0.5, TreeRows: treeRows, Seed: uint64(f),
		}
		if m.forests[f], err = learn.FitForest(ctx, features, residuals[f], options); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// fitRobustly approaches Huber's estimate: rows further from the line than twice
// the median distance are pulled in to that distance, and the line is fitted again.
func fitRobustly(rows, features [][]float64, target []float64) (*learn.Ridge, error) {
	line, err := learn.FitRidge(features, target, penalties)
	fitted, winsorised := make([]float64, len(rows)), make([]float64, len(rows))
	for round := 0; round < 3 && err == nil; round++ {
		for i, row := range rows {
			fitted[i] = line.Predict(row)
		}
		limit := 2 * stats.Median(stats.AbsoluteErrors(fitted, target))
		for i, y := range target {
			winsorised[i] = math.Min(math.Max(y, fitted[i]-limit), fitted[i]+limit)
		}
		line, err = learn.FitRidge(features, winsorised, []float64{line.Penalty})
	}
	return line, err
}

// bases returns what each forest corrects.
func (m *members) bases(inputs []float64, logSize float64) [3]float64 {
	return [...]float64{m.line.Predict(inputs), 0, m.sizeLine.Predict([]float64{logSize})}
}

// predict returns each member's ln effort for a project.
func (m *members) predict(project table.Row) perMember {
	inputs, size := m.encoder.Row(project), m.encoder.LogSize(project)
	bases := m.bases(inputs, size)
	predicted := perMember{size + bases[0]}
	for f, forest := range m.forests {
		predicted[f+1] = size + bases[f] + forest.Predict(inputs)
	}
	return predicted
}

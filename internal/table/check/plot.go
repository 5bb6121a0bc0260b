package check

import (
	"math"
	"slices"

	"precedent/internal/stats"
	"precedent/internal/table"
)

// Plot is a normal probability plot, which is straight for normal values. Both series ascend.
type Plot struct{ Scores, Values []float64 }

func newPlot(values []float64) Plot {
	const points = 150
	return Plot{table.Spaced(stats.NormalScores(len(values)), points), table.Spaced(stats.Sorted(values), points)}
}

// Text draws the plot in characters, from the top line down.
func (p Plot) Text(width, height int) []string {
	place := func(series []float64, i, cells int) int {
		if span := series[len(series)-1] - series[0]; span > 0 {
			return int(math.Round((series[i] - series[0]) / span * float64(cells-1)))
		}
		return 0
	}
	lines := make([]string, height)
	for y := range lines {
		line := slices.Repeat([]byte{' '}, width)
		for i := range p.Values {
			if place(p.Values, i, height) == height-1-y {
				line[place(p.Scores, i, width)] = '*'
			}
		}
		lines[y] = string(line)
	}
	return lines
}

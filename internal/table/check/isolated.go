package check

import (
	"fmt"
	"math"
	"slices"

	"precedent/internal/stats"
	"precedent/internal/table"
	"precedent/internal/words"
)

// gapFactor is by how many times a value must exceed all others to stand apart.
const gapFactor = 10

// isolated returns the rows with a number that lies far outside the rest of its column, as 999 or -1 for "not known"
// does. No fit shows those in a column that effort hardly follows. The size has a fit of its own.
func isolated(t *table.Table) []Suspect {
	reasons := map[int]string{}
	for c, column := range t.Columns {
		sorted := stats.Sorted(t.Known(c))
		if column.Kind != table.Number || c == t.Size || len(sorted) < MinRows {
			continue
		}
		low, high := bulk(sorted)
		for _, row := range t.Rows {
			if value := row.Values[c]; (value < low || value > high) && reasons[row.ID] == "" {
				reasons[row.ID] = fmt.Sprintf("%s is %s, where the others have %s to %s.",
					column.Name, words.Grouped(value), words.Grouped(low), words.Grouped(high))
			}
		}
	}
	var found []Suspect
	for _, row := range t.Rows {
		if reason := reasons[row.ID]; reason != "" {
			found = append(found, Suspect{row, reason})
		}
	}
	return found
}

// bulk returns the ends of some sorted values without the few that stand apart: those beyond a wide gap at the top,
// and a whole number that is the only negative one. A tenth of them may go at each end.
func bulk(sorted []float64) (low, high float64) {
	few, top := max(1, len(sorted)/10), len(sorted)-1
	low, high = sorted[0], sorted[top]
	for i := top; i > top-few; i-- {
		if sorted[i-1] > 0 && sorted[i] >= gapFactor*sorted[i-1] {
			high = sorted[i-1]
		}
	}
	negatives, _ := slices.BinarySearch(sorted, 0)
	if negatives > 0 && negatives <= few && sorted[negatives-1] == low && low == math.Trunc(low) {
		low = sorted[negatives]
	}
	return low, high
}

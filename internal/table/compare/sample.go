package compare

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"precedent/internal/table"
	"precedent/internal/words"
)

// The methods' work grows with a table's cells, and that of analogy with the square of its rows too.
// A table of up to MaxFolds rows is never sampled, so every split that is allowed stays possible.
const mostCells, mostRows = 200_000, 5000

// sample returns as many random rows of a table as can be compared quickly, the split of those,
// and a sentence that says so. For a table that is small enough, the sentence is "".
func sample(t *table.Table, split Split) (*table.Table, Split, string) {
	all := len(t.Rows)
	rows := max(min(mostCells/max(len(t.Columns), 1), mostRows)/100*100, MaxFolds)
	if split.AllRows || all <= rows {
		return t, split, ""
	}
	if split.Test > 0 {
		split.Test = min(max(split.Test*rows/all, 1), rows-table.MinRows)
	}
	drawn := rand.New(rand.NewPCG(split.Seed, 1)).Perm(all)[:rows]
	slices.Sort(drawn)
	return t.Subset(drawn), split, fmt.Sprintf(
		"To be quick, this compares the methods on a random sample of %s of the %s projects. An estimate learns from all.",
		words.Number(rows), words.Number(all))
}

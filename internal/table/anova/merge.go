package anova

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/stats"
	"precedent/internal/table"
)

// group is some levels of a factor, with the count and sum of their rows' responses.
type group struct {
	levels     []int
	count, sum float64
}

func (g group) mean() float64 { return g.sum / g.count }

// mergeCost returns by how much joining two groups raises the sum of squares within groups.
func mergeCost(a, b group) float64 {
	return a.count * b.count / (a.count + b.count) * (a.mean() - b.mean()) * (a.mean() - b.mean())
}

// Merged returns a factor whose levels are joined until all neighbouring groups differ
// significantly in their mean response, by Fisher's least significant difference. A rating's
// neighbours are its next levels, and a category's those with the next mean.
func Merged(t *table.Table, column int, response []float64) Variable {
	groups := make([]group, len(t.Columns[column].Levels)+1)
	for i, row := range t.Rows {
		level := int(row.Values[column])
		groups[level].count++
		groups[level].sum += response[i]
	}
	within := 0.0
	for i, row := range t.Rows {
		within += math.Pow(response[i]-groups[int(row.Values[column])].mean(), 2)
	}
	for level := range groups {
		groups[level].levels = []int{level}
	}
	merged := Variable{Column: column, Groups: make([]int, len(groups))}
	groups = slices.DeleteFunc(groups, func(g group) bool { return g.count == 0 })
	if t.Columns[column].Kind == table.Category {
		slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(a.mean(), b.mean()) })
	}
	for i, g := range joinAlike(groups, within, len(t.Rows)) {
		for _, level := range g.levels {
			merged.Groups[level] = i + 1
		}
	}
	return merged
}

func joinAlike(groups []group, within float64, rows int) []group {
	for len(groups) > 1 {
		at := 0
		for i := range len(groups) - 1 {
			if mergeCost(groups[i], groups[i+1]) < mergeCost(groups[at], groups[at+1]) {
				at = i
			}
		}
		a, b, freedom := groups[at], groups[at+1], float64(rows-len(groups))
		if freedom > 0 && stats.FTail(mergeCost(a, b)/(within/freedom), 1, freedom) < Alpha {
			break
		}
		within += mergeCost(a, b)
		groups = slices.Replace(groups, at, at+2, group{
			append(a.levels, b.levels...), a.count + b.count, a.sum + b.sum,
		})
	}
	return groups
}

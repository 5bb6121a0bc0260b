package service

import (
	"cmp"
	"slices"
)

// assign gives each row a column of its own or −1, seeking the highest sum of scores and using only positive ones.
// It takes the best pairs first, and then lets two rows trade columns for as long as that gains.
func assign(scores [][]float64, columns int) []int {
	columnOf := assignGreedily(scores, columns)
	score := func(row, column int) float64 {
		if column < 0 {
			return 0
		}
		return max(scores[row][column], 0)
	}
	for traded := true; traded; {
		traded = false
		for a := range columnOf {
			for b := range a {
				now := score(a, columnOf[a]) + score(b, columnOf[b])
				if score(a, columnOf[b])+score(b, columnOf[a]) > now+1e-9 {
					columnOf[a], columnOf[b] = columnOf[b], columnOf[a]
					traded = true
				}
			}
		}
	}
	for row, column := range columnOf {
		if !(score(row, column) > 0) {
			columnOf[row] = -1
		}
	}
	return columnOf
}

// assignGreedily uses pairs of any score, so that there is as much as possible to trade.
func assignGreedily(scores [][]float64, columns int) []int {
	type cell struct{ row, column int }
	var cells []cell
	for row := range scores {
		for column := range columns {
			cells = append(cells, cell{row, column})
		}
	}
	slices.SortStableFunc(cells, func(a, b cell) int {
		return cmp.Compare(scores[b.row][b.column], scores[a.row][a.column])
	})
	columnOf, taken := slices.Repeat([]int{-1}, len(scores)), make([]bool, columns)
	for _, c := range cells {
		if columnOf[c.row] < 0 && !taken[c.column] {
			columnOf[c.row], taken[c.column] = c.column, true
		}
	}
	return columnOf
}

package service

import (
	"math"
	"slices"

	"precedent/internal/history"
)

const (
	// negligibleShare is the share of a title's projects in which it may stand beside another wording of itself.
	negligibleShare = 0.03
	// judgedProjects bounds the work of cooccur.
	judgedProjects = 200
)

// oftenTogether reports whether two titles are different jobs, given how many projects have both and the rarer.
func oftenTogether(both, rarer float32) bool { return both > negligibleShare*rarer }

// cooccur is oftenTogether for two ascending lists of projects. It judges by the last projects of the shorter.
func cooccur(a, b []int32) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	a = a[max(len(a)-judgedProjects, 0):]
	var both float32
	for _, project := range a {
		if _, found := slices.BinarySearch(b, project); found {
			both++
		}
	}
	return oftenTogether(both, float32(len(a)))
}

// cooccurrence counts, for two of some titles, the projects that have both. Its diagonal counts those with one.
type cooccurrence [][]float32

// countCooccurrence takes each counted title's row by its number.
func countCooccurrence(titles *Titles, projects []*history.Project, rowOf map[int32]int) cooccurrence {
	counts := make(cooccurrence, len(rowOf))
	for i := range counts {
		counts[i] = make([]float32, len(rowOf))
	}
	var rows []int
	for _, numbers := range byProject(titles, projects) {
		rows = rows[:0]
		for _, number := range numbers {
			if row, counted := rowOf[number]; counted && !slices.Contains(rows, row) {
				rows = append(rows, row)
			}
		}
		for _, i := range rows {
			for _, j := range rows {
				counts[i][j]++
			}
		}
	}
	return counts
}

func (c cooccurrence) together(i, j int) bool { return oftenTogether(c[i][j], min(c[i][i], c[j][j])) }

// contextSimilarity is the cosine of how often two titles occur with each of the others.
// It is near 1 for titles that take each other's place.
func (c cooccurrence) contextSimilarity(i, j int) float32 {
	var dot, squaresI, squaresJ float64
	for other := range c {
		if other == i || other == j {
			continue
		}
		a, b := float64(c[i][other]), float64(c[j][other])
		dot += a * b
		squaresI += a * a
		squaresJ += b * b
	}
	return float32(dot / math.Sqrt(max(squaresI*squaresJ, 1)))
}

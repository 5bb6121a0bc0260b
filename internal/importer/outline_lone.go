package importer

import (
	"cmp"
	"fmt"
	"strings"

	"precedent/internal/sheet"
)

// The answers to whether rows that equal the sum of their neighbours are totals.
const (
	SumsAreTotals = "totals"
	SumsAreJobs   = "jobs"
)

// settleLoneSums asks about rows that nothing marks as totals but their figures, or acts on the answer.
func (t *table) settleLoneSums(found map[int]repeated) {
	const mostRows = 5000 // among more, some sums agree by chance in any file
	if t.Format.Name != otherFormat || t.Shape != JobRows || t.offers || len(t.rows) > mostRows {
		return
	}
	var lone []int
	for _, run := range t.runsOfJobs(found) {
		lone = append(lone, loneSums(run)...)
	}
	t.LoneSums = len(lone) > 0
	switch {
	case t.options.Sums == SumsAreTotals:
		for _, i := range lone {
			found[i] = repeated{reason: "is the sum of the rows next to it", heads: true}
		}
	case t.options.Sums == "" && t.LoneSums:
		const mostNamed = 10
		var names []string
		for _, i := range lone[:min(len(lone), mostNamed)] {
			names = append(names, fmt.Sprintf("line %d (%q)", t.rows[i].Line, shorten(t.raw(t.rows[i], Job))))
		}
		if len(lone) > mostNamed {
			names = append(names, fmt.Sprintf("%d more", len(lone)-mostNamed))
		}
		t.ask(SumsOption, "the hours in "+strings.Join(names, " and ")+
			" are the sum of the neighbouring rows, so they may be a total and no job")
	}
}

// runsOfJobs cuts the rows with hours at each change of project, and at each row that is known to be a sum.
func (t *table) runsOfJobs(found map[int]repeated) [][]figuredRow {
	runs, project := [][]figuredRow{nil}, ""
	for i, row := range t.rows {
		estimated, actual := t.figures(row)
		_, known := found[i]
		title, named := t.raw(row, Job), cmp.Or(t.raw(row, Project), t.raw(row, Code), project)
		isJob := !known && title != "" && !wordingOf(title).any() && !t.soundsLikeTotal(row) &&
			t.dropSums(row, &estimated, &actual) == sheet.NoSum && t.raw(row, ID) == ""
		if !isJob || named != project {
			runs, project = append(runs, nil), named
		}
		if isJob && (estimated.Positive() || actual.Positive()) {
			runs[len(runs)-1] = append(runs[len(runs)-1], figuredRow{i, estimated, actual})
		}
	}
	return runs
}

// loneSums returns the rows that are the sum of those just above or below them. One figure agrees too often by
// chance, so it must be the sum of three rows or more, and of all the others.
func loneSums(run []figuredRow) (indices []int) {
	const mostSummed = 50
	for i, head := range run {
		twoFigures := head.estimated.Positive() && head.actual.Positive() && head.estimated != head.actual
		sums := func(step int) bool {
			var sum runningSum
			for j := i + step; j >= 0 && j < len(run) && sum.rows < mostSummed; j += step {
				sum = runningSum{sum.rows + 1, sum.estimated + run[j].estimated.Value, sum.actual + run[j].actual.Value}
				telling := twoFigures && sum.rows > 1 || sum.rows > 2 && sum.rows == len(run)-1
				if telling && sum.is(head.estimated, head.actual) {
					return true
				}
			}
			return false
		}
		if sums(1) || sums(-1) {
			indices = append(indices, head.index)
		}
	}
	return indices
}

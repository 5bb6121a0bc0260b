package importer

import (
	"slices"

	"precedent/internal/history"
)

// figuredRow is a row that has hours, by its index.
type figuredRow struct {
	index             int
	estimated, actual history.Hours
}

// flatRepeats finds the subtotals of a sheet that marks them only by how they look, such as a bold "Phase 1".
// One row may be the sum of its neighbours by chance, so they count as subtotals only if every
// row with hours belongs to such a group, and enough sums agree for chance to be ruled out.
func (t *table) flatRepeats() map[int]repeated {
	if t.Shape != JobRows || !t.has(Job) {
		return nil
	}
	var rows []figuredRow
	for i, row := range t.rows {
		if estimated, actual := t.figures(row); (estimated.Positive() || actual.Positive()) && t.raw(row, Job) != "" && !wordingOf(t.raw(row, Job)).only && !t.soundsLikeTotal(row) {
			rows = append(rows, figuredRow{i, estimated, actual})
		}
	}
	if found := tile(rows, repeated{reason: "sums up the rows below it", heads: true}); found != nil {
		return found
	}
	slices.Reverse(rows)
	return tile(rows, repeated{reason: "sums up the rows above it"})
}

// tile splits rows into groups whose first row is the sum of the others, and returns those first rows. It returns nil if they do not split so.
func tile(rows []figuredRow, why repeated) map[int]repeated {
	const leastAgreeing = 4 // sums of several rows: two groups with two columns, or four with one
	found, agreeing := map[int]repeated{}, 0
	for len(rows) > 0 {
		head, sum := rows[0], runningSum{}
		for sum.rows == 0 || !sum.is(head.estimated, head.actual) {
			if sum.rows+1 == len(rows) {
				return nil
			}
			part := rows[sum.rows+1]
			sum = runningSum{sum.rows + 1, sum.estimated + part.estimated.Value, sum.actual + part.actual.Value}
		}
		if sum.rows > 1 {
			agreeing++
			if head.estimated.Positive() && head.actual.Positive() && head.estimated != head.actual {
				agreeing++
			}
		}
		found[head.index], rows = why, rows[sum.rows+1:]
	}
	if agreeing < leastAgreeing {
		return nil
	}
	return found
}

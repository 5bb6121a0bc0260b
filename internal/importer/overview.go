package importer

import (
	"fmt"

	"precedent/internal/history"
)

// readSheet is a worksheet that has hours.
type readSheet struct {
	*Report
	part Part
}

func (s readSheet) namesProjects() bool { return s.has(Project) || s.has(Code) }

func (s readSheet) sum() (sum runningSum) {
	for i := range s.part.Rows {
		sum = runningSum{sum.rows + 1, sum.estimated + s.part.Rows[i].Estimated.Value, sum.actual + s.part.Rows[i].Actual.Value}
	}
	return sum
}

// withoutOverviews returns the parts of a workbook, less its pivot tables and overviews. These name no projects,
// so each would become a project that has all the hours again. They are known by their totals: those of a
// sheet that does name projects or, if the name says so too, those of all the other sheets.
func withoutOverviews(sheets []readSheet) []Part {
	sums, named := make([]runningSum, len(sheets)), make([]bool, len(sheets))
	var rest runningSum
	for i, s := range sheets {
		sums[i] = s.sum()
		if named[i] = vocabulary().Overview.MatchString(history.Fold(s.Sheet)); !named[i] {
			rest = runningSum{rest.rows + sums[i].rows, rest.estimated + sums[i].estimated, rest.actual + sums[i].actual}
		}
	}
	var parts []Part
	for i, s := range sheets {
		own := sums[i]
		repeats := func(other runningSum) bool {
			return own.actual != 0 && own.rows <= other.rows && other.is(history.Hours{Value: own.estimated, Known: own.estimated != 0}, history.HoursOf(own.actual))
		}
		if s.Format.Name == otherFormat && !s.namesProjects() {
			source := -1
			for j := range sheets {
				if sheets[j].namesProjects() && repeats(sums[j]) {
					source = j
				}
			}
			switch {
			case source >= 0:
				s.passOver(fmt.Sprintf("its hours are those of sheet %q again", sheets[source].Sheet))
				continue
			case named[i] && repeats(rest):
				s.passOver("its hours are those of the other sheets again")
				continue
			}
		}
		parts = append(parts, s.part)
	}
	return parts
}

func (r *Report) passOver(reason string) {
	r.Fault, r.Used, r.Notes, r.Examples = reason, 0, nil, nil
}

package importer

import (
	"fmt"
	"slices"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// readSheet is a worksheet that has hours.
type readSheet struct {
	*Report
	part Part
}

func (s readSheet) namesProjects() bool { return s.has(Project) || s.has(Code) }

func (s readSheet) counted() Figures { return s.Account.Shares[Counted].Figures }

// repeats reports whether a sheet's hours are those of some rows again.
func (s readSheet) repeats(hours Figures, rows int) bool {
	own := s.counted()
	return own.Actual != 0 && len(s.part.Rows) <= rows && sheet.AddsUp(own.Actual, hours.Actual, rows) &&
		(own.Estimated == 0 || sheet.AddsUp(own.Estimated, hours.Estimated, rows))
}

// withoutOverviews returns the parts of a workbook, less its pivot tables and overviews. These name no projects,
// so each would become a project that has all the hours again. They are known by their totals: those of a
// sheet that does name projects or, if the name says so too, those of all the other sheets.
func withoutOverviews(sheets []readSheet) []Part {
	isNamed := func(s readSheet) bool { return vocabulary().Overview.MatchString(history.Fold(s.Sheet)) }
	rest, rows := Figures{}, 0
	for _, s := range sheets {
		if !isNamed(s) {
			rest, rows = rest.plus(s.counted()), rows+len(s.part.Rows)
		}
	}
	var parts []Part
	for _, s := range sheets {
		source := slices.IndexFunc(sheets, func(other readSheet) bool {
			return other.namesProjects() && s.repeats(other.counted(), len(other.part.Rows))
		})
		switch mayRepeat := s.Format.Name == otherFormat && !s.namesProjects(); {
		case mayRepeat && source >= 0:
			s.passOver(fmt.Sprintf("its hours are those of sheet %q again", sheets[source].Sheet))
		case mayRepeat && isNamed(s) && s.repeats(rest, rows):
			s.passOver("its hours are those of the other sheets again")
		default:
			parts = append(parts, s.part)
		}
	}
	return parts
}

// askAboutBudgets asks what a list of jobs means by plain "Hours", if a timesheet in its workbook has other hours.
func askAboutBudgets(sheets []readSheet) {
	for _, jobs := range sheets {
		times := slices.IndexFunc(sheets, func(s readSheet) bool {
			return jobs.plainHours && jobs.Shape == JobRows && jobs.Fault == "" && s.Shape == TimeEntries &&
				!jobs.repeats(s.counted(), len(s.part.Rows))
		})
		if times >= 0 {
			jobs.askColumn(Estimated,
				"the column %q may be a budget or hours worked, since sheet %q books other hours; "+
					"name it as the estimated or as the actual hours", jobs.Header[jobs.first(Actual)],
				sheets[times].Sheet)
		}
	}
}

func (r *Report) passOver(reason string) {
	r.Fault, r.Used, r.Notes, r.Examples = reason, 0, nil, nil
}

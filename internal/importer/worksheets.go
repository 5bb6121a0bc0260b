package importer

import (
	"cmp"
	"fmt"
	"slices"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// readSheet is a worksheet that has hours.
type readSheet struct {
	*Report
	part   Part
	wanted bool    // by the user, whatever it may repeat
	beside *Report // the first table of its worksheet, if it is a further one
}

func (s *readSheet) counted() Figures { return s.Account.Shares[Counted].Figures }

// mayGo reports whether the sheet is still read, and the user has left that to the importer.
func (s *readSheet) mayGo() bool { return s.Fault == "" && !s.wanted }

// repeats reports whether a sheet's hours are those of some rows again.
func (s *readSheet) repeats(hours Figures, rows int) bool {
	return len(s.part.Rows) <= rows && s.counted().within(hours, rows)
}

// within reports whether there are figures, and each is the same in some others.
func (f Figures) within(others Figures, rows int) bool {
	return !f.isZero() && (f.Actual == 0 || sheet.AddsUp(f.Actual, others.Actual, rows)) &&
		(f.Estimated == 0 || sheet.AddsUp(f.Estimated, others.Estimated, rows))
}

// partsOf returns the parts of a workbook, less those that have other parts' hours again.
func partsOf(sheets []*readSheet) (parts []Part) {
	if len(sheets) > 1 {
		settleVersions(sheets)
		dropProjectTotals(sheets)
		settleSummaries(sheets)
		askAboutBudgets(sheets)
	}
	for _, s := range sheets {
		if s.Fault == "" {
			parts = append(parts, s.part)
		}
	}
	return parts
}

// settleSummaries looks for pivot tables and overviews. These name no projects, so each would become a project that
// has all the hours again. They are known by their totals, which are those of another sheet or of all the others.
// Between two lists of jobs that is no proof, and neither is a name alone or a table of another kind beside the first.
func settleSummaries(sheets []*readSheet) {
	isNamed := func(s *readSheet) bool { return vocabulary().Overview.MatchString(history.Fold(s.Sheet)) }
	rest, rows := Figures{}, 0
	for _, s := range sheets {
		if s.Fault == "" && !isNamed(s) {
			rest, rows = rest.plus(s.counted()), rows+len(s.part.Rows)
		}
	}
	for _, s := range slices.Backward(sheets) {
		if !s.mayGo() {
			continue
		}
		mayRepeat := s.Format.Name == otherFormat && !s.hasProjects()
		source := slices.IndexFunc(sheets, func(other *readSheet) bool {
			return mayRepeat && other.Fault == "" && !other.Asks(ReadOption) && other.Signature != s.Signature &&
				(other.hasProjects() || !s.projectStated) && s.repeats(other.counted(), len(other.part.Rows))
		})
		switch {
		case mayRepeat && isNamed(s) && source < 0 && s.repeats(rest, rows):
			s.passOver("its hours are those of the other sheets again")
		case source >= 0 && (isNamed(s) || sheets[source].hasProjects() || !sheets[source].byHand()):
			s.passOver(fmt.Sprintf("its hours are those of sheet %q again", sheets[source].Sheet))
		case source >= 0:
			s.askToRead("its total of %s is that of sheet %q too, so it may list the same work in another way",
				s.counted().text(), sheets[source].Sheet)
		case mayRepeat && isNamed(s) && rows > 0 && s.Account.Shares[Repeated].isZero():
			s.askToRead("it is named like an overview, but has %s where the other sheets have %s",
				s.counted().text(), rest.text())
		case s.beside != nil && s.beside.Signature != s.Signature:
			s.askToRead("this table stands beside another, and its %s may be further work or a breakdown of the same",
				s.counted().text())
		}
	}
}

// passOverOtherTables leaves out what a tool writes into a workbook beside its list of work, such as a plan's
// people and their assignments: tables that are not the tool's format, but have its columns for hours.
func passOverOtherTables(reports []*Report, mappings []Mapping) {
	main := slices.IndexFunc(reports, func(r *Report) bool { return r.Format.OtherTables && r.Fault == "" })
	for i, r := range reports {
		if main < 0 || r.Format.Name != otherFormat || mappings[i].Own.Read != "" {
			continue
		}
		if tool := reports[main].Format; r.labelled(slices.Concat(tool.Columns[Estimated], tool.Columns[Actual])) >= 0 {
			r.passOver(fmt.Sprintf("%s lists the hours of sheet %q here again", tool.Title, reports[main].Sheet))
		}
	}
}

// askAboutBudgets asks what a list of jobs means by plain "Hours", if a timesheet in its workbook has other hours.
func askAboutBudgets(sheets []*readSheet) {
	for _, jobs := range sheets {
		times := slices.IndexFunc(sheets, func(s *readSheet) bool {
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

func (r *Report) askToRead(format string, args ...any) {
	if !r.Asks(ReadOption) {
		r.Questions = slices.Insert(r.Questions, 0, Question{Option: ReadOption, Text: fmt.Sprintf(format, args...)})
	}
}

func (r *Report) passOver(reason string) {
	r.Fault, r.Repeats = cmp.Or(r.Fault, reason), true
	r.Used, r.Notes, r.Examples, r.Questions, r.Bad, r.Skipped = 0, nil, nil, nil, Listed{}, Listed{}
}

package importer

import (
	"fmt"
	"slices"

	"precedent/internal/history"
)

// readBudgets takes a list of jobs with plain "Hours" for their estimates, if a timesheet in the same workbook books
// other hours on most of them. It says so, and a mapping overrules it.
func readBudgets(sheets []readSheet) {
	for i := range sheets {
		jobs := &sheets[i]
		if !jobs.plainHours || jobs.Shape != JobRows {
			continue
		}
		times := slices.IndexFunc(sheets, func(s readSheet) bool { return s.Shape == TimeEntries && s.booksOn(jobs) })
		if times < 0 {
			continue
		}
		jobs.Notes = []string{fmt.Sprintf("The hours in %q are read as estimates, since sheet %q has those worked.",
			jobs.Header[jobs.first(Actual)], sheets[times].Sheet)}
		jobs.Columns[Estimated], jobs.Units[Estimated] = jobs.Columns[Actual], jobs.Units[Actual]
		delete(jobs.Columns, Actual)
		jobs.part.Source = SourceOf(otherFormat, JobRows, true, false)
		for j := range jobs.part.Rows {
			jobs.part.Rows[j].asEstimate()
		}
		for j := range jobs.Examples {
			jobs.Examples[j].asEstimate()
		}
		jobs.Account.Stated = Figures{Estimated: jobs.Account.Stated.Actual}
		for fate, share := range jobs.Account.Shares {
			jobs.Account.Shares[fate].Figures = Figures{Estimated: share.Actual}
		}
	}
}

func (r *Row) asEstimate() {
	if r.Actual.Positive() {
		r.Estimated = r.Actual
	}
	r.Actual = history.Hours{}
}

// booksOn reports whether a timesheet has most of a list's jobs, with a total that is not the list's.
func (s readSheet) booksOn(jobs *readSheet) bool {
	type job struct{ project, title string }
	jobOf := func(part *Part, row *Row) job {
		if !s.namesProjects() || !jobs.namesProjects() {
			return job{title: history.Fold(row.Title)}
		}
		return job{history.Fold(part.Headings[row.Heading].Label()), history.Fold(row.Title)}
	}
	booked, shared := map[job]bool{}, 0
	for i := range s.part.Rows {
		booked[jobOf(&s.part, &s.part.Rows[i])] = true
	}
	for i := range jobs.part.Rows {
		if booked[jobOf(&jobs.part, &jobs.part.Rows[i])] {
			shared++
		}
	}
	return 2*shared > len(jobs.part.Rows) && !s.sum().is(history.Hours{}, history.HoursOf(jobs.sum().actual))
}

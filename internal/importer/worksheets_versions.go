package importer

import (
	"fmt"

	"precedent/internal/history"
)

// settleVersions looks for two worksheets that are versions of one list. Their order in the workbook says nothing,
// so the older is passed over where the names tell which that is, and otherwise the user is asked.
func settleVersions(sheets []*readSheet) {
	jobs := make([]map[jobKey]Figures, len(sheets))
	for i, s := range sheets {
		if s.byHand() {
			jobs[i] = s.jobs()
		}
	}
	for _, asking := range []bool{false, true} { // two old versions are no question once both are passed over
		for i, later := range sheets {
			for j, earlier := range sheets[:i] {
				if later.Fault == "" && earlier.Fault == "" && later.part.Source.Tool == earlier.part.Source.Tool {
					settlePair(earlier, later, jobs[j], jobs[i], asking)
				}
			}
		}
	}
}

func settlePair(earlier, later *readSheet, earlierJobs, laterJobs map[jobKey]Figures, asking bool) {
	base, rank := SplitVersion(earlier.Sheet)
	laterBase, laterRank := SplitVersion(later.Sheet)
	namedAlike := base == laterBase || base == "" && rank != 0 || laterBase == "" && laterRank != 0
	// Worksheets that stand for projects may well have the same jobs, and so may people's timesheets.
	if !namedAlike && (!earlier.namesProjects() || later.Shape == TimeEntries) {
		return
	}
	shared, sameEstimate, same := 0, 0, 0
	for key, hours := range laterJobs {
		if other, found := earlierJobs[key]; found {
			if shared++; hours == other {
				same++
			} else if hours.Estimated != 0 && hours.Estimated == other.Estimated {
				sameEstimate++
			}
		}
	}
	older, newer := earlier, later
	if rank > laterRank {
		older, newer = later, earlier
	}
	isCopy := earlier.namesProjects() && same == min(len(earlierJobs), len(laterJobs)) // its rows count once anyway
	isAlike := sameEstimate > 0 || 2*same > len(earlierJobs)
	switch {
	case shared == 0 || !namedAlike && !isAlike:
	case rank != laterRank && (same+sameEstimate > 0 || namedAlike && earlier.namesProjects()):
		if older.mayGo() {
			older.passOver(fmt.Sprintf("it is an older version of sheet %q", newer.Sheet))
		}
	case asking && !isCopy && !earlier.wanted && !later.wanted:
		older.askToRead("it has %s, and sheet %q has %s for much the same jobs. If one is an older version "+
			"of the other, leave that one out", older.counted().text(), newer.Sheet, newer.counted().text())
	}
}

// jobKey is what two versions of a sheet call a job. Namesakes of different years are different jobs.
type jobKey struct {
	project, customer, title string
	when                     int
}

func (s *readSheet) jobs() map[jobKey]Figures {
	jobs := map[jobKey]Figures{}
	for _, row := range s.part.Rows {
		h := &s.part.Headings[row.Heading]
		key := jobKey{customer: history.Fold(h.Customer), title: history.Fold(row.Title), when: int(row.Date)}
		if s.namesProjects() {
			key.project = history.Fold(h.Label())
		}
		if s.Shape == JobRows && !row.Date.IsZero() {
			key.when = row.Date.Time().Year()
		}
		jobs[key] = jobs[key].plus(row.figures())
	}
	return jobs
}

func (r *Row) figures() Figures { return Figures{r.Estimated.Value, r.Actual.Value} }

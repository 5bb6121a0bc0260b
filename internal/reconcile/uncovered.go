package reconcile

import (
	"fmt"
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
	"precedent/internal/words"
)

// KeptDay is a day that an earlier export began or ended with, and that a newer one stops just short of.
// A file does not state its range, so the day's entries may have been deleted, or merely not exported.
type KeptDay struct {
	Day     history.Date
	Entries int
	Hours   float64
}

// isRestated reports whether a stored entry has no match, though the sheet is a newer version of its series.
func (s *sheet) isRestated(l *line) bool {
	return l.match == nil && slices.Contains(s.file.Series, l.series)
}

// askAboutRebooked looks for a project that a newer export lacks, while it has a new entry of the same person and day
// for each of that project's. With another start and length, only the user knows whether they are the same hours.
func (s *sheet) askAboutRebooked(elsewhere []*line) {
	byProject := map[history.ProjectID][]*line{}
	for _, l := range elsewhere {
		if s.isRestated(l) && s.spans(l) {
			byProject[l.project] = append(byProject[l.project], l)
		}
	}
	sameDay := pass{
		func(l *line) (trait, bool) { return trait{text: l.person, day: l.day}, true },
		func(_, _ *line) likeness { return altered },
	}
	for _, project := range slices.Sorted(maps.Keys(byProject)) {
		lines := byProject[project]
		if match(s.rows, lines, sameDay); len(unmatched(lines)) > 0 || !s.isRebooked(newMove(lines)) {
			unmatch(lines, every)
		}
	}
}

func (s *sheet) isRebooked(m *move) bool {
	was, now := s.headingsOf(m)
	return s.isSame(s.index, &s.batch.Answers, was.Label(), fmt.Sprintf(
		"The file lacks %s, which has %s with %s in the history, and has new bookings on the same days, such as under %s. "+
			"Is that the same work, rebooked and corrected, or other work?",
		describe(was), words.Count(m.matched, "booking"), hoursText(m.hours), describe(now)))
}

// noteKeptDays points out the days on either side of the sheet that stay only because it does not reach them.
func (s *sheet) noteKeptDays() {
	days := map[history.Date]KeptDay{}
	var before, after history.Date
	for _, l := range s.stored {
		_, named := slices.BinarySearch(s.file.People, l.person)
		if !s.isRestated(l) || !s.covered[l.project] || !named || s.file.Days.Admits(l.day) {
			continue
		}
		days[l.day] = KeptDay{l.day, days[l.day].Entries + 1, days[l.day].Hours + l.actual.Value}
		if l.day < s.file.Days.First {
			before = max(before, l.day)
		} else if after.IsZero() || l.day < after {
			after = l.day
		}
	}
	for _, day := range []history.Date{before, after} {
		hadItAtAnEnd := func(file source.File) bool {
			return slices.Contains(file.Series, s.file.Series[0]) &&
				(file.Days.First == day && day == before && file.Days.Last >= s.file.Days.First ||
					file.Days.Last == day && day == after && file.Days.First <= s.file.Days.Last)
		}
		if !day.IsZero() && slices.ContainsFunc(s.ledger.Files, hadItAtAnEnd) {
			s.KeptDays = append(s.KeptDays, days[day])
		}
	}
}

package reconcile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"precedent/internal/history"
)

// trait is what two lines must share for a pass to compare them.
type trait struct {
	project           history.ProjectID
	job, text, start  string
	day               history.Date
	estimated, actual int64
}

// pass matches lines that have the same trait. Twins are matched in their order.
type pass struct {
	traitOf func(*line) (trait, bool)
	judge   func(row, stored *line) likeness
}

// minutes makes hours comparable, since one export writes 1:20 where another has 1.33.
func minutes(hours history.Hours) int64 {
	if !hours.Known {
		return math.MinInt64
	}
	return int64(math.Round(hours.Value * 60))
}

func sameHours(a, b history.Hours) bool { return minutes(a) == minutes(b) }

// agree reports whether two values are the same, or one is missing.
func agree[T comparable](a, b T) bool {
	var missing T
	return a == b || a == missing || b == missing
}

func when(condition bool, how likeness) likeness {
	if condition {
		return how
	}
	return unlike
}

// match runs passes over the lines that have no match yet.
func match(rows, stored []*line, passes ...pass) {
	const mostTried = 100 // keeps a file of nothing but twins linear
	for _, p := range passes {
		if rows, stored = unmatched(rows), unmatched(stored); len(rows) == 0 || len(stored) == 0 {
			return
		}
		queues := map[trait][]*line{}
		for _, l := range stored {
			if trait, ok := p.traitOf(l); ok {
				queues[trait] = append(queues[trait], l)
			}
		}
		for i := 0; i < len(rows) && len(queues) > 0; i++ {
			row := rows[i]
			trait, ok := p.traitOf(row)
			twins := queues[trait]
			for j := 0; ok && j < min(len(twins), mostTried) && row.match == nil; j++ {
				twin := twins[j]
				if how := p.judge(row, twin); how != unlike && agree(row.id, twin.id) {
					row.match, row.how, twin.match, twin.how = twin, how, row, how
					copy(twins[1:], twins[:j])
					queues[trait] = twins[1:]
				}
			}
		}
	}
}

func unmatched(lines []*line) []*line {
	return where(lines, func(l *line) bool { return l.match == nil })
}

func where(lines []*line, wanted func(*line) bool) (found []*line) {
	for _, l := range lines {
		if wanted(l) {
			found = append(found, l)
		}
	}
	return found
}

// unmatch takes back the matches of stored lines.
func unmatch(stored []*line, wanted func(*line) bool) {
	for _, l := range stored {
		if l.match != nil && wanted(l) {
			l.match.match, l.match.how = nil, unlike
			l.match, l.how = nil, unlike
		}
	}
}

func every(*line) bool { return true }

// byID matches what a tool has numbered, wherever it has gone.
var byID = pass{
	func(l *line) (trait, bool) { return trait{text: l.id}, l.id != "" },
	func(_, _ *line) likeness { return identified },
}

// exactPasses find the rows that a sheet repeats.
func (s *sheet) exactPasses() []pass {
	inPlace := func(l *line) (trait, bool) {
		return trait{
			project: l.project, job: l.job, day: l.day, estimated: minutes(l.estimated), actual: minutes(l.actual),
		}, true
	}
	exactly := pass{inPlace, func(row, stored *line) likeness {
		return when(row.person == stored.person && row.start == stored.start && row.kind == stored.kind &&
			row.finished == stored.finished, repeated)
	}}
	// Two exports may have different columns. A ticket's daily sums are no one's entries, though.
	return []pass{exactly, {inPlace, func(row, stored *line) likeness {
		samePerson := row.person == stored.person ||
			!isTicket(row) && (agree(row.person, stored.person) || !row.personal)
		return when(samePerson && agree(row.start, stored.start), repeated)
	}}}
}

func isTicket(entry *line) bool {
	return strings.HasPrefix(entry.job, "\x00") || strings.HasPrefix(entry.job, "\x01")
}

// byStart matches the entries of one person, day and start, since a person starts one thing at a time.
// Where a tool fills in a start for hours that were typed, the job must be the same too.
func (s *sheet) byStart(sameLength bool) pass {
	telling := s.startsTell()
	return pass{
		func(l *line) (trait, bool) {
			return trait{text: l.person, day: l.day, start: l.start}, l.person != "" && l.start != ""
		},
		func(row, stored *line) likeness {
			sameJob := row.project == stored.project && row.job == stored.job
			if sameLength {
				return when(sameHours(row.actual, stored.actual) && (telling || sameJob), identified)
			}
			return cmp.Or(when(sameJob, identified), when(telling, altered))
		},
	}
}

// startsTell reports whether no one starts two different jobs at once, in the sheet or in the stored rows.
func (s *sheet) startsTell() bool {
	if s.telling == nil {
		s.telling = new(!slices.ContainsFunc([][]*line{s.rows, s.stored}, func(lines []*line) bool {
			const slips = 0.02 // the share of starts that may be shared by mistake
			started, shared := make(map[trait]*line, len(lines)), 0
			for _, l := range lines {
				start := trait{text: l.person, day: l.day, start: l.start}
				if first := started[start]; first == nil {
					started[start] = l
				} else if l.start != "" && (first.job != l.job || first.project != l.project) {
					shared++
				}
			}
			return float64(shared) > slips*float64(len(lines))
		}))
	}
	return *s.telling
}

// entryPasses find the covered entries that were corrected or booked elsewhere.
func (s *sheet) entryPasses() []pass {
	sameStart := func(row, stored *line) likeness { return when(agree(row.start, stored.start), altered) }
	return []pass{
		s.byStart(true),
		s.byStart(false),
		{func(l *line) (trait, bool) { return trait{text: l.person, day: l.day, actual: minutes(l.actual)}, true },
			sameStart},
		{func(l *line) (trait, bool) {
			return trait{project: l.project, job: l.job, text: l.person, day: l.day}, true
		}, sameStart},
	}
}

// redatedEntry matches an entry whose day was mistyped. Its new day must lie among the sheet's repeated
// ones, or an export of the last twelve months would turn its oldest entry into its newest.
func redatedEntry(first, last history.Date) pass {
	return pass{
		func(l *line) (trait, bool) {
			return trait{
				project: l.project, job: l.job, text: l.person, start: l.start, actual: minutes(l.actual),
			}, true
		},
		func(row, _ *line) likeness { return when(first < row.day && row.day < last, altered) },
	}
}

// jobPasses find the jobs of a workbook that were updated, renamed or moved.
func (s *sheet) jobPasses() []pass {
	updated := func(row, stored *line) likeness {
		switch {
		case row.personal && stored.personal && row.person != stored.person:
			return unlike
		case (!row.estimated.Known || sameHours(row.estimated, stored.estimated)) &&
			(!row.actual.Known || sameHours(row.actual, stored.actual)):
			return repeated
		}
		return altered
	}
	hasHours := func(l *line) bool { return l.estimated.Positive() || l.actual.Positive() }
	covered := func(_, stored *line) likeness { return when(s.covers(stored), doubtful) }
	return []pass{
		{func(l *line) (trait, bool) {
			return trait{project: l.project, job: l.job, text: l.kind, day: l.day}, true
		}, updated},
		{func(l *line) (trait, bool) { return trait{project: l.project, job: l.job}, true },
			func(row, stored *line) likeness {
				if s.source.Keyed || agree(row.day, stored.day) {
					return updated(row, stored)
				}
				return when(s.covers(stored), min(altered, updated(row, stored)))
			}},
		{func(l *line) (trait, bool) {
			return trait{project: l.project, day: l.day, estimated: minutes(l.estimated),
				actual: minutes(l.actual)}, hasHours(l)
		}, covered},
		{func(l *line) (trait, bool) {
			return trait{job: l.job, day: l.day, estimated: minutes(l.estimated),
				actual: minutes(l.actual)}, hasHours(l)
		}, covered},
	}
}

// redatedJob matches the jobs of a project whose date may have been corrected. Next year's namesakes
// have other hours, and so have next month's if they come after more than a few days.
func redatedJob(dates map[history.ProjectID]history.Date) pass {
	const slip, year = 20, 300 // days
	return pass{
		func(l *line) (trait, bool) {
			return trait{project: l.project, job: l.job, estimated: minutes(l.estimated)}, true
		},
		func(row, stored *line) likeness {
			apart := max(row.day-stored.day, stored.day-row.day)
			sameActual := sameHours(row.actual, stored.actual)
			likely := sameActual && (row.actual.Known || apart < year) || row.estimated.Known && apart <= slip
			return when(likely && dates[stored.project] == stored.day, doubtful)
		},
	}
}

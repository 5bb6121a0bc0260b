package reconcile

import (
	"fmt"
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
	"precedent/internal/words"
)

// fewestToRename is how many moved rows show a new name where rows on other days stay behind.
const fewestToRename = 5

// findMoves looks at the stored projects and people that the sheet does not name. Either the export was
// filtered and they stay as they are, or their rows now stand under another name.
func (s *sheet) findMoves() {
	isAbsent := func(l *line) bool { return !s.covered[l.project] && s.spans(l) }
	strangers := where(s.stored, func(l *line) bool {
		return s.ofEntries && s.file.Days.Admits(l.day) && !s.spans(l) && l.person != ""
	})
	if len(strangers) == 0 && !slices.ContainsFunc(s.stored, isAbsent) {
		return
	}
	match(s.rows, s.stored, byID)
	match(s.rows, where(s.stored, s.covers), s.exactPasses()...)
	restated := map[source.SeriesID]bool{}
	for _, l := range s.stored {
		restated[l.series] = restated[l.series] || l.match != nil && s.covered[l.project]
	}
	s.findRenamedPeople(strangers, restated)
	absent := where(s.stored, isAbsent)
	match(s.rows, absent, s.movePasses()...)
	byProject := map[history.ProjectID][]*line{}
	for _, l := range absent {
		byProject[l.project] = append(byProject[l.project], l)
	}
	var moves []*move
	for _, project := range slices.Sorted(maps.Keys(byProject)) {
		m := newMove(byProject[project])
		if m.matched == len(m.lines) || 2*m.matched > len(m.lines) && m.matched >= fewMissing {
			moves = append(moves, m)
			// One project that has surely moved shows that the sheet is a newer export of them all.
			restated[m.lines[0].series] = restated[m.lines[0].series] || s.judgeMove(m, false) == certain
		}
	}
	renamed := map[history.ProjectID]history.ProjectID{}
	for _, m := range moves {
		was, now := s.headingsOf(m)
		sure := s.judgeMove(m, restated[m.lines[0].series])
		if sure == certain ||
			sure == possible && s.isSame(s.index, &s.batch.Answers, now.Label(), s.moveQuestion(m, was, now)) {
			s.follow(m, renamed)
		}
	}
	unmatch(s.stored, every)
	for i, home := range s.homes {
		if old, isRenamed := renamed[home]; isRenamed {
			s.homes[i] = old
		}
	}
	for i := 0; i < len(s.rows) && len(renamed) > 0; i++ {
		s.rows[i].project = s.homes[s.part.Rows[i].Heading]
	}
}

func (s *sheet) movePasses() []pass {
	if !s.ofEntries {
		return []pass{{
			func(l *line) (trait, bool) {
				return trait{job: l.job, day: l.day, estimated: minutes(l.estimated)}, true
			},
			func(row, stored *line) likeness {
				if sameHours(row.actual, stored.actual) {
					return altered
				}
				return when(row.estimated.Known, doubtful)
			},
		}}
	}
	sameLength := func(l *line) (trait, bool) {
		return trait{text: l.person, day: l.day, actual: minutes(l.actual)}, true
	}
	return []pass{
		s.byStart(true),
		{sameLength, func(row, stored *line) likeness {
			return when(agree(row.start, stored.start) && row.job == stored.job, altered)
		}},
		{sameLength, func(row, stored *line) likeness {
			return when(agree(row.start, stored.start) && row.person != "", doubtful)
		}},
	}
}

// move is an absent project's rows, with what the sheet has that is like them.
type move struct {
	lines              []*line
	matched, certain   int
	alike              int            // in job and hours
	lengths            map[int64]bool // the different actual hours among the matches
	hours              float64
	target             history.ProjectID // of the first match
	scattered, undated bool
}

func newMove(lines []*line) *move {
	m := &move{lines: lines, lengths: map[int64]bool{}}
	for _, l := range lines {
		if l.match == nil {
			continue
		}
		if m.matched++; m.target == 0 {
			m.target = l.match.project
		}
		m.scattered, m.undated = m.scattered || l.match.project != m.target, m.undated || l.day.IsZero()
		m.hours += l.actual.Or(l.estimated).Value
		if l.how == identified {
			m.certain++
		}
		if l.how != doubtful {
			m.alike++
		}
		if l.actual.Known && sameHours(l.actual, l.match.actual) {
			m.lengths[minutes(l.actual)] = true
		}
	}
	return m
}

func (s *sheet) headingsOf(m *move) (was, now *source.Heading) {
	old, _ := s.books[m.lines[0].project].heading()
	return &old, &s.part.Headings[s.headingOf[m.target]]
}

// judgeMove says whether the likeness is more than chance.
// Restated says that the sheet repeats other rows of the series.
func (s *sheet) judgeMove(m *move, restated bool) certainty {
	whole, series := m.matched == len(m.lines), m.lines[0].series
	was, now := s.headingsOf(m)
	sameCustomer, sameName := s.mayBeOneCustomer(was.Customer, now.Customer), s.fold(was.Label()) == s.fold(now.Label())
	resembles := extends(was.Label(), now.Label()) || was.Code != "" && s.fold(was.Code) == s.fold(now.Code)
	varied, allAlike := len(m.lengths) > 1, m.alike == m.matched

	var sure, likely bool
	switch {
	case m.certain == m.matched, restated && whole:
		sure = true
	case s.continued[series]: // files that come together add up
	case s.ofEntries:
		sure = allAlike && (varied || resembles && sameCustomer && !s.anonymous) || len(m.lengths) > 2
		likely = whole && (!s.anonymous || resembles)
	default:
		sure = allAlike && varied && (sameCustomer || sameName) || s.source.Keyed && sameName && !m.undated
		related := sameCustomer && (resembles || was.Customer != "") ||
			sameName && s.alikeCustomers(was.Customer, now.Customer)
		likely = whole && (related || sameCustomer && m.matched > 1) && (!m.undated || m.matched > 1)
	}
	return max(certainIf(sure), min(possible, certainIf(likely)))
}

// follow lets the sheet speak for the project whose rows have moved. If they were all of it, it has a new name.
func (s *sheet) follow(m *move, renamed map[history.ProjectID]history.ProjectID) {
	old := s.books[m.lines[0].project]
	was, now := s.headingsOf(m)
	s.covered[old.id] = true
	rows := len(old.Entries)
	if !s.ofEntries {
		rows = len(source.JobsOf(old.Jobs))
	}
	if s.arriving[m.target] && !m.scattered && (len(m.lines) >= rows || m.matched >= fewestToRename) {
		renamed[m.target] = old.id
		delete(s.arriving, m.target)
		s.Renamed = append(s.Renamed, Renaming{describe(was), describe(now)})
	}
}

func (s *sheet) moveQuestion(m *move, was, now *source.Heading) string {
	return fmt.Sprintf(
		"%s has %s with %s just like %s in the history. Were they renamed or moved, or is this other work?",
		describe(now), words.Count(m.matched, words.If(s.ofEntries, "booking", "job")),
		words.Recorded(history.HoursOf(m.hours)), describe(was))
}

// describe names a project and its customer.
func describe(h *source.Heading) string {
	if h.Customer == "" {
		return words.Quoted(h.Label())
	}
	return words.Quoted(h.Label()) + " for " + h.Customer
}

// findRenamedPeople gives stored entries the name under which the sheet has most of them.
func (s *sheet) findRenamedPeople(strangers []*line, restated map[source.SeriesID]bool) {
	if s.feed != nil { // their IDs tell
		strangers = where(strangers, func(l *line) bool { return l.id == "" })
	}
	if len(strangers) == 0 {
		return
	}
	known := map[string]bool{}
	for _, l := range s.stored {
		known[l.person] = true
	}
	newcomers := where(s.rows, func(l *line) bool { return !known[l.person] && l.person != "" })
	sameBooking := func(inPlace bool) pass {
		return pass{func(l *line) (trait, bool) {
			booking := trait{job: l.job, day: l.day, start: l.start, actual: minutes(l.actual)}
			if inPlace {
				booking.project = l.project
			}
			return booking, true
		}, func(row, _ *line) likeness { return when(inPlace || s.arriving[row.project], altered) }}
	}
	match(newcomers, strangers, sameBooking(true), sameBooking(false)) // the project may have a new name too
	defer unmatch(strangers, every)
	byPerson := map[string][]*line{}
	for _, l := range strangers {
		byPerson[l.person] = append(byPerson[l.person], l)
	}
	for _, person := range slices.Sorted(maps.Keys(byPerson)) {
		// The export may leave out some of their projects.
		lines := where(byPerson[person], func(l *line) bool { return l.match != nil || s.covered[l.project] })
		matched := where(lines, func(l *line) bool { return l.match != nil })
		// An API and an export of one tracker may well name a person differently, so a feed asks sooner.
		most, suspect := 2*len(matched) > len(lines), s.feed != nil && 4*len(matched) > len(lines)
		if !most && !suspect {
			continue
		}
		// Two people may well have sat in the same meetings, but not in all of them for long.
		name, first := matched[0].match.person, matched[0]
		all := len(matched) == len(lines) && !s.continued[first.series]
		sure := most && (restated[first.series] || extends(person, name) ||
			(all || suspect) && len(matched) >= fewestToRename && first.start != "")
		if sure || (suspect || all && len(matched) >= fewMissing) && s.isSamePerson(matched) {
			for _, l := range byPerson[person] {
				l.person = name
			}
		}
	}
}

// isSamePerson asks about stored entries that the sheet has, one for one, under another person's name.
func (s *sheet) isSamePerson(matched []*line) bool {
	was, now := matched[0].entry.Person, s.part.Rows[slices.Index(s.rows, matched[0].match)].Person
	return s.isSame(s.index, &s.batch.Answers, now, fmt.Sprintf(
		"%s has %s just like those of %s in the history. Is this the same work under another name, or did both work them?",
		now, words.Count(len(matched), "booking"), was))
}

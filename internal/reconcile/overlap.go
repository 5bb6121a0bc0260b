package reconcile

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/source"
	"precedent/internal/words"
)

// fewMissing is how many entries a newer export may lack without a question, however few it repeats.
const fewMissing = 3

// agreement is how a sheet stands to the rows of one series that it covers.
type agreement struct {
	series                      source.SeriesID
	lines                       []*line
	repeated, altered, doubtful int
	missing                     []*line
	added                       int            // the sheet's rows in the same projects that match none
	figures                     map[int64]bool // the different actual hours that doubtful matches share
	sameEstimates               bool           // an altered job has kept its estimate
}

// compare matches the sheet's rows with the stored ones, series by series, and finds those that are gone.
func (s *sheet) compare() {
	match(s.rows, s.stored, byID)
	bySeries := map[source.SeriesID][]*line{}
	for _, l := range s.stored {
		if s.covered[l.project] {
			bySeries[l.series] = append(bySeries[l.series], l)
		}
	}
	order := slices.Sorted(maps.Keys(bySeries))
	if len(order) > 1 { // the series that the sheet continues gets the first pick of its rows
		shares := map[source.SeriesID]float64{}
		for _, series := range order {
			a := s.agree(series, bySeries[series])
			shares[series] = float64(2*a.repeated+a.altered) / float64(max(1, a.total()))
			unmatch(a.lines, func(l *line) bool { return l.id == "" || l.id != l.match.id })
		}
		slices.SortStableFunc(order, func(a, b source.SeriesID) int { return cmp.Compare(shares[b], shares[a]) })
	}
	overlapped := map[source.SeriesID]bool{}
	for _, series := range order {
		a := s.agree(series, bySeries[series])
		if a.total() == 0 {
			continue
		}
		if overlapped[series] = true; s.decide(a) == source.Replaces {
			s.file.Series = append(s.file.Series, series)
			if s.ofEntries || s.source.Kind == source.Workbook { // an export of tickets may have any filter
				s.missing = append(s.missing, a.missing...)
			}
			continue
		}
		unmatch(a.lines, func(l *line) bool { return !s.holdsAnyway(l, series) })
	}
	if s.ofEntries {
		match(s.rows, where(s.stored, func(l *line) bool { return !s.covered[l.project] }), s.byStart(true))
	}
	s.chooseSeries(order, overlapped)
}

// agree matches the sheet's remaining rows with those of a series.
func (s *sheet) agree(series source.SeriesID, lines []*line) *agreement {
	if s.ofEntries {
		match(s.rows, lines, s.exactPasses()...)
		match(s.rows, where(lines, s.covers), s.entryPasses()...)
		s.matchRedatedEntries(lines)
	} else {
		match(s.rows, lines, slices.Concat(s.exactPasses(), s.jobPasses())...)
		match(s.rows, lines, redatedJob(soleDates(lines)))
	}
	a := &agreement{series: series, lines: lines, figures: map[int64]bool{}}
	projects := map[history.ProjectID]bool{}
	for _, l := range lines {
		switch l.how {
		case repeated, identified:
			a.repeated++
		case altered:
			a.altered++
			a.sameEstimates = a.sameEstimates || l.estimated.Known && sameHours(l.estimated, l.match.estimated)
		case doubtful:
			a.doubtful++
			if l.actual.Known && sameHours(l.actual, l.match.actual) && !sameHours(l.actual, l.estimated) {
				a.figures[minutes(l.actual)] = true
			}
		case unlike:
			if !s.covers(l) {
				continue
			}
			a.missing = append(a.missing, l)
		}
		projects[l.project] = true
	}
	for _, row := range s.rows {
		if row.match == nil && projects[row.project] {
			a.added++
		}
	}
	return a
}

func (a *agreement) total() int { return a.repeated + a.altered + a.doubtful + len(a.missing) }

// matchRedatedEntries looks for corrected days in a hand-kept timesheet that is otherwise the same.
func (s *sheet) matchRedatedEntries(lines []*line) {
	outside := where(lines, func(l *line) bool { return l.match == nil && !s.file.Days.Admits(l.day) })
	if s.source.Kind != source.Timesheet || len(outside) == 0 || len(outside) > fewMissing {
		return
	}
	var known source.Period
	for _, l := range lines {
		if l.how == repeated {
			known = known.With(l.day)
		}
	}
	match(s.rows, outside, redatedEntry(known.First, known.Last))
	if slices.ContainsFunc(outside, func(l *line) bool { return l.match == nil }) {
		unmatch(outside, every)
	}
}

// soleDates returns the date of each project whose jobs all have the same.
func soleDates(lines []*line) map[history.ProjectID]history.Date {
	const several = -1
	dates := map[history.ProjectID]history.Date{}
	for _, l := range lines {
		if date, known := dates[l.project]; known && date != l.day {
			dates[l.project] = several
		} else {
			dates[l.project] = l.day
		}
	}
	return dates
}

// decide says whether the sheet is a newer version of a series' rows, or holds further hours.
func (s *sheet) decide(a *agreement) source.Overlap {
	if a.repeated == a.total() {
		return source.Replaces
	}
	verdict := s.judge(a)
	if answer := s.batch.Answers.Overlap; answer != source.Undecided {
		if verdict == source.Undecided && s.remembers(a) && s.source.Overlap != answer {
			s.source.Overlap = answer
			s.saveSource(s.source)
		}
		return answer
	}
	if verdict == source.Undecided && s.remembers(a) {
		verdict = s.source.Overlap
	}
	if verdict == source.Undecided {
		s.ask(s.overlapQuestion(a))
		return source.Adds
	}
	return verdict
}

// remembers reports whether an answer holds for the source's later files, and not only for these two.
func (s *sheet) remembers(a *agreement) bool { return !s.anonymous && !s.continued[a.series] }

// judge is decide by the rows alone. It returns source.Undecided where they cannot show it.
func (s *sheet) judge(a *agreement) source.Overlap {
	missing := len(a.missing)
	others := a.total() - a.repeated
	// Several jobs with the same odd hours are no coincidence.
	unmistakable := len(a.figures) > 1 && missing == 0
	switch {
	case len(s.file.Series) > 0 && a.repeated < others: // it continues another series, which has stood beside this one
		return source.Adds
	case s.continued[a.series]: // files that come together add up, unless one mostly repeats the other
		if a.repeated > others || unmistakable && a.added == 0 {
			return source.Replaces
		}
		return verdictIf(!a.sameEstimates, source.Adds)
	case s.anonymous:
		return s.judgeAnonymous(a)
	case missing == 0 && (a.doubtful == 0 || a.repeated > 0 || unmistakable):
		return source.Replaces
	case a.repeated > 0 && missing <= a.total()-missing:
		return source.Replaces
	case s.ofEntries:
		return verdictIf(a.repeated > 0 && missing <= fewMissing || a.altered > missing, source.Replaces)
	}
	// Programs and trackers send only some jobs of a project, and so does a file that corrects a few.
	partial := s.source.Keyed || s.source.Kind != source.Workbook || a.added == 0 && a.doubtful == 0 && a.repeated == 0
	return verdictIf(partial, source.Adds)
}

// judgeAnonymous is judge for timesheets without names, in which other hours on a day may be another person's.
func (s *sheet) judgeAnonymous(a *agreement) source.Overlap {
	sameName, sameRows := stem(s.seriesName(a.series)) == stem(s.name()), len(a.missing)+a.added == 0
	switch {
	case a.repeated > a.total()-a.repeated, sameRows && (a.repeated > 0 || sameName):
		return source.Replaces
	case a.repeated > 0 && sameName && len(a.missing) <= a.repeated:
		return source.Replaces
	}
	return verdictIf(a.repeated == 0 && !sameName && !sameRows, source.Adds)
}

func verdictIf(sure bool, verdict source.Overlap) source.Overlap {
	if sure {
		return verdict
	}
	return source.Undecided
}

// holdsAnyway reports whether a match stands although the sheet is no version of the row's series.
func (s *sheet) holdsAnyway(stored *line, series source.SeriesID) bool {
	switch stored.how {
	case identified:
		return true
	case repeated:
		return !s.anonymous
	case altered: // a workbook's job has its title once
		return !s.ofEntries && len(s.file.Series) == 0 && (!s.continued[series] || s.source.Keyed) &&
			stored.day == cmp.Or(stored.match.day, stored.day) ||
			s.source.Keyed
	default:
		return false
	}
}

func (s *sheet) overlapQuestion(a *agreement) Question {
	var hours float64
	var example *line
	for _, l := range a.lines {
		if l.how != repeated && l.how != identified && (l.match != nil || s.covers(l)) {
			hours, example = hours+l.actual.Or(l.estimated).Value, cmp.Or(example, l)
		}
	}
	place := s.placeOf(example)
	return Question{
		File: s.index,
		Text: fmt.Sprintf(
			"The history has %s with %s from %s for the same projects and days, which this file lacks or "+
				"gives differently, such as %s in %s. "+
				"Is this file a newer version that replaces them, or does it add further hours?",
			words.Count(a.total()-a.repeated, words.If(s.ofEntries, "booking", "job")),
			words.Recorded(history.HoursOf(hours)), words.Quoted(s.seriesName(a.series)),
			words.Quoted(cmp.Or(place.Job, history.OtherWork)), words.Quoted(place.Project)),
		Choices: []Choice{
			{importer.OverlapOption, string(source.Replaces), "It replaces them"},
			{importer.OverlapOption, string(source.Adds), "It adds further hours"},
		},
	}
}

// chooseSeries finds the series for the sheet's new rows: one that it replaces, or else one that it merely follows.
func (s *sheet) chooseSeries(sameProjects []source.SeriesID, overlapped map[source.SeriesID]bool) {
	if len(s.file.Series) > 0 {
		s.ownSeries = s.file.Series[0]
	}
	for _, series := range sameProjects {
		if s.ownSeries == 0 && len(overlapped) == 0 && !s.anonymous {
			s.ownSeries = series
		}
	}
	s.standsApart = len(overlapped) > 0
	for _, series := range s.file.Series {
		s.continued[series] = true
	}
}

// seriesForNewRows begins a series if the sheet belongs to none.
func (s *sheet) seriesForNewRows() source.SeriesID {
	for i := len(s.series) - 1; i >= 0 && s.ownSeries == 0 && !s.standsApart; i-- {
		other := s.series[i]
		if other.Source == s.source.ID &&
			(s.source.Kind == source.Tracker || stem(other.Name) == stem(s.name()) && !s.continued[other.ID]) {
			s.ownSeries = other.ID
		}
	}
	if s.ownSeries == 0 {
		begun := source.Series{ID: next(&s.change.Last.Series), Source: s.source.ID, Name: s.name()}
		s.ownSeries, s.series, s.change.Series = begun.ID, append(s.series, begun), append(s.change.Series, begun)
	}
	if !slices.Contains(s.file.Series, s.ownSeries) {
		s.file.Series, s.continued[s.ownSeries] = append(s.file.Series, s.ownSeries), true
	}
	return s.ownSeries
}

func (p *planner) seriesName(id source.SeriesID) string {
	i, _ := slices.BinarySearchFunc(p.series, id, func(s source.Series, id source.SeriesID) int {
		return cmp.Compare(s.ID, id)
	})
	return p.series[i].Name
}

var versionWords = strings.Fields(
	"v copy final new old corrected fixed updated kopie neu alt korrigiert copie corrigé csv xlsx tsv")

// stem returns a file's name without its numbers and the words that mark a version.
func stem(name string) string {
	letters := strings.FieldsFunc(history.Fold(path.Base(name)), func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Join(slices.DeleteFunc(letters,
		func(word string) bool { return slices.Contains(versionWords, word) }), " ")
}

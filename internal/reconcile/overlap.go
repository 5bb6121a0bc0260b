package reconcile

import (
	"cmp"
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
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
	lengths                     map[int64]bool // and those of the repeated rows
	sameEstimates               bool           // an altered job has kept its estimate
	verdict                     source.Overlap // by the rows alone
}

// compare matches the sheet's rows with the stored ones, series by series, and finds those that are gone.
func (s *sheet) compare() {
	if s.feed != nil {
		s.compareFed()
		return
	}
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
			if s.anonymous && s.namedLike(series) && !s.continued[series] {
				shares[series]++
			}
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
		unmatch(a.lines, func(l *line) bool { return !s.holdsAnyway(l, a) })
	}
	if s.ofEntries {
		elsewhere := where(s.stored, func(l *line) bool { return !s.covered[l.project] })
		match(s.rows, elsewhere, s.byStart(true))
		if len(s.file.Series) > 0 { // in a newer export, a rebooked entry may have been corrected too
			match(s.rows, elsewhere, s.byStart(false))
			s.askAboutRebooked(elsewhere)
			s.noteKeptDays()
		}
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
	a := &agreement{series: series, lines: lines, figures: map[int64]bool{}, lengths: map[int64]bool{}}
	projects := map[history.ProjectID]bool{}
	for _, l := range lines {
		switch l.how {
		case repeated, identified:
			a.repeated++
			a.lengths[minutes(l.actual)] = true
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

func (a *agreement) others() int { return a.total() - a.repeated }

// matchRedatedEntries looks for corrected days in a sheet that is otherwise the same.
func (s *sheet) matchRedatedEntries(lines []*line) {
	outside := where(lines, func(l *line) bool { return l.match == nil && !s.file.Days.Admits(l.day) })
	if len(outside) == 0 || len(outside) > fewMissing {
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

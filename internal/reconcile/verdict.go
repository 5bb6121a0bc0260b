package reconcile

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/source"
	"precedent/internal/words"
)

// decide says whether the sheet is a newer version of a series' rows, or holds further hours.
func (s *sheet) decide(a *agreement) source.Overlap {
	if a.repeated == a.total() && !s.anonymous {
		return source.Replaces
	}
	a.verdict = s.judge(a)
	answer := s.batch.Answers.Overlap
	switch {
	case a.verdict == source.Adds && s.continued[a.series]: // an answer is about the history, not about the other files
		return source.Adds
	case answer != source.Undecided:
		if a.verdict == source.Undecided && s.remembers(a) && s.source.Overlap != answer {
			s.source.Overlap = answer
			s.saveSource(s.source)
		}
		return answer
	case a.verdict != source.Undecided:
		return a.verdict
	case s.remembers(a) && s.source.Overlap != source.Undecided:
		return s.source.Overlap
	}
	s.ask(s.overlapQuestion(a))
	return source.Adds
}

// remembers reports whether an answer holds for the source's later files, and not only for these two.
func (s *sheet) remembers(a *agreement) bool {
	return !s.anonymous && !s.continued[a.series] && !s.mayBePartial(a) && !s.mayBeAnotherYear(a)
}

// judge is decide by the rows alone. It returns source.Undecided where they cannot show it.
func (s *sheet) judge(a *agreement) source.Overlap {
	missing := len(a.missing)
	// Several jobs with the same odd hours are no coincidence.
	unmistakable := len(a.figures) > 1 && missing == 0
	switch {
	case len(s.file.Series) > 0 && a.repeated < a.others():
		return source.Adds // it continues another series, which has stood beside this one
	case s.anonymous:
		return s.judgeAnonymous(a)
	case s.mayBeAnotherYear(a):
		return source.Undecided
	case s.continued[a.series]: // files that come together add up, unless one mostly repeats the other
		if a.repeated > a.others() || unmistakable && a.added == 0 {
			return source.Replaces
		}
		return verdictIf(!a.sameEstimates, source.Adds)
	case s.ofEntries && a.repeated == 0 && missing > max(fewMissing, a.altered):
		return source.Adds // a version would repeat some of so many
	case s.mayBePartial(a):
		return source.Undecided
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

// mayBePartial reports whether the time entries that the sheet lacks may never have been deleted:
// it lacks so many that it looks filtered, or it looks older than what is stored.
func (s *sheet) mayBePartial(a *agreement) bool {
	const filteredShare, week = 0.03, 7
	missing := len(a.missing)
	if !s.ofEntries || missing == 0 {
		return false
	}
	endsLater := func(file source.File) bool {
		return slices.Contains(file.Series, a.series) && file.Days.Last > s.file.Days.Last+week &&
			file.Rows.Has(a.missing[0].entry.ID)
	}
	return missing > fewMissing && (float64(missing) > filteredShare*float64(a.total()) || a.added+a.altered == 0) ||
		a.added == 0 && slices.ContainsFunc(s.ledger.Files, endsLater)
}

var yearInName = regexp.MustCompile(`(?:^|\D)((?:19|20)\d\d)(?:\D|$)`)

// mayBeAnotherYear reports whether undated jobs, most with other hours, come in a file that is named after
// another year.
func (s *sheet) mayBeAnotherYear(a *agreement) bool {
	own, other := yearInName.FindStringSubmatch(s.name()), yearInName.FindStringSubmatch(s.seriesName(a.series))
	return s.source.Kind == source.Workbook && !s.source.Keyed && s.file.Days.IsZero() && a.altered > a.repeated &&
		own != nil && other != nil && own[1] != other[1]
}

// judgeAnonymous is judge for timesheets without names. Two people may have the same hours on the same days,
// so repeated rows show a version only if the files are named alike or the rows are too varied for chance.
func (s *sheet) judgeAnonymous(a *agreement) source.Overlap {
	const nearlyAll = 8 // times as many rows as differ
	sameName := s.namedLike(a.series) && !s.isOtherTab(a.series)
	mostly, sameRows := a.repeated > a.others(), len(a.missing)+a.added == 0
	varied := len(a.lengths) > 1 && a.repeated >= fewMissing && a.others() == 0 ||
		len(a.lengths) > 2 && a.repeated >= nearlyAll*a.others() && a.repeated >= fewestToRename
	switch {
	case s.continued[a.series] && (!sameName || !mostly):
		if !varied && a.others()+a.added > 0 {
			return source.Adds
		}
		return verdictIf(varied && !s.isOtherTab(a.series), source.Replaces)
	case varied, sameName && (mostly || sameRows || a.repeated > 0 && len(a.missing) <= a.repeated):
		return source.Replaces
	}
	return verdictIf(a.repeated == 0 && !sameName && !sameRows, source.Adds)
}

// namedLike reports whether the sheet has the name of a series' first file, but for its version or a further word.
func (s *sheet) namedLike(series source.SeriesID) bool {
	own, other := stem(s.name()), stem(s.seriesName(series))
	return own == other || extends(own, other)
}

// isOtherTab reports whether another sheet of the same workbook has continued or begun a series.
func (s *sheet) isOtherTab(series source.SeriesID) bool {
	return s.part.Name != "" && slices.ContainsFunc(s.change.Files, func(file source.File) bool {
		return file.Digest == s.file.Digest && slices.Contains(file.Series, series)
	})
}

func verdictIf(sure bool, verdict source.Overlap) source.Overlap {
	if sure {
		return verdict
	}
	return source.Undecided
}

// holdsAnyway reports whether a match stands although the sheet does not replace the row's series.
func (s *sheet) holdsAnyway(stored *line, a *agreement) bool {
	switch {
	case stored.how == identified:
		return true
	case a.verdict == source.Replaces: // it is a version, whose user keeps what it lacks
		return stored.how != doubtful
	case s.mayBeAnotherYear(a):
		return false
	case stored.how == repeated:
		return !s.anonymous
	case stored.how == altered: // a workbook's job has its title once
		sameDay := stored.day == cmp.Or(stored.match.day, stored.day)
		return s.source.Keyed || !s.ofEntries && len(s.file.Series) == 0 && !s.continued[a.series] && sameDay
	}
	return false
}

func (s *sheet) overlapQuestion(a *agreement) Question {
	differing := where(a.lines, func(l *line) bool {
		return l.how != repeated && l.how != identified && (l.match != nil || s.covers(l))
	})
	how := "lacks or gives differently"
	if a.repeated > len(differing) && s.anonymous {
		differing, how = where(a.lines, func(l *line) bool { return l.how == repeated }), "has too"
	}
	var hours float64
	for _, l := range differing {
		hours += l.actual.Or(l.estimated).Value
	}
	example, place := differing[0], s.placeOf(differing[0])
	instance := words.Quoted(cmp.Or(place.Job, history.OtherWork)) + " in " + words.Quoted(place.Project)
	if !example.day.IsZero() {
		instance += " on " + words.Day(example.day)
	}
	question, adds := "does it add further hours", "It adds further hours"
	switch {
	case s.anonymous:
		question, adds = "does it hold another person's hours", "They are another person's hours"
	case s.mayBePartial(a):
		question, adds = "is it an older or a filtered export", "It is older or filtered: keep them"
	}
	return Question{
		File: s.index,
		Text: fmt.Sprintf("%s has %s with %s that %s %s, such as %s. Is it a newer version that replaces them, or %s?",
			words.Quoted(s.seriesName(a.series)), words.Count(len(differing), words.If(s.ofEntries, "booking", "job")),
			words.Recorded(history.HoursOf(hours)), words.Quoted(s.name()), how, instance, question),
		Choices: []Choice{
			{importer.OverlapOption, string(source.Replaces), "It replaces them"},
			{importer.OverlapOption, string(source.Adds), adds},
		},
	}
}

// stem returns a file's name without its numbers, its extension and the words that mark a version.
func stem(name string) string {
	base, _ := importer.SplitVersion(path.Base(name))
	letters := strings.FieldsFunc(base, func(r rune) bool { return !unicode.IsLetter(r) })
	isExtension := func(word string) bool { return word == "csv" || word == "tsv" || word == "xlsx" }
	return strings.Join(slices.DeleteFunc(letters, isExtension), " ")
}

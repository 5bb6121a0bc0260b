package service

import (
	"math"
	"slices"

	"precedent/internal/history"
)

// A guess needs related words or one type, and positive log odds that two jobs are one:
//
//	wordsWeight·cosine + type + hours + order − ln(max(jobs left over / fewLeftOver, 1))
//
// where type is sameTypeOdds, otherTypeOdds or 0, and the others are given by hoursOdds and orderOdds.
const (
	wordsWeight   = 3
	sameTypeOdds  = 1.5
	otherTypeOdds = -2
	orderWeight   = 0.5
	fewLeftOver   = 4

	// The standard deviations of the log ratio of two figures for one job, and of those for any two jobs.
	sameJobStdDev = 0.6
	anyJobsStdDev = 1.5

	// mostLeftOver bounds the work. Among more jobs on either side, a guess would be no better than chance.
	mostLeftOver = 100
)

// guesser weighs the clues for the jobs that no title matched.
type guesser struct {
	titles        *Titles
	first, second []entry
	logScale      float64 // ln of how much larger the second list's figures run
	sharedTypes   bool    // both lists take their types from one vocabulary, so different types tell against a pair
}

func (p *pairing) guess() {
	matched := func(e entry) bool { return e.matched }
	g := &guesser{
		titles: p.catalogue.titles,
		first:  slices.DeleteFunc(slices.Clone(p.first), matched),
		second: slices.DeleteFunc(slices.Clone(p.second), matched),
	}
	if max(len(g.first), len(g.second)) > mostLeftOver {
		return
	}
	g.logScale, g.sharedTypes = logScale(p.first, p.second), shareAType(p.first, p.second)
	odds, reasons := make([][]float64, len(g.first)), make([][]Reason, len(g.first))
	for i := range g.first {
		odds[i] = make([]float64, len(g.second))
		reasons[i] = make([]Reason, len(g.second))
		for j := range g.second {
			odds[i][j], reasons[i][j] = g.weigh(i, j)
		}
	}
	for i, j := range assign(odds, len(g.second)) {
		if j >= 0 {
			p.matches[g.second[j].index] = Match{g.first[i].index, reasons[i][j]}
		}
	}
}

// weigh returns the log odds that two jobs left over are one, and the strongest clue.
func (g *guesser) weigh(i, j int) (float64, Reason) {
	a, b := &g.first[i], &g.second[j]
	byWords, byType := wordsWeight*g.titles.wordsShared(a, b), g.typeOdds(a.jobType, b.jobType)
	if byWords <= 0 && byType <= 0 {
		return 0, NoMatch // many jobs have like hours, and some job stands at every place
	}
	leftOver := float64(max(len(g.first), len(g.second)))
	odds := byWords + byType + g.hoursOdds(a.hours, b.hours) + g.orderOdds(i, j) - math.Log(max(leftOver/fewLeftOver, 1))
	if byType > byWords {
		return odds, SameType
	}
	return odds, RelatedTitle
}

// wordsShared is the cosine of related titles, and otherwise 0. A typo or a shortened word counts as a like title.
func (t *Titles) wordsShared(a, b *entry) float64 {
	if history.OneLetterApart(a.words, b.words) || shortens(a.words, b.words, guessedLetters) {
		return sameCosine
	}
	if cosine := t.Cosine(&a.Title, &b.Title); cosine >= relatedCosine {
		return float64(cosine)
	}
	return 0
}

func (g *guesser) typeOdds(a, b string) float64 {
	switch {
	case a == "" || b == "" || !g.sharedTypes:
		return 0
	case a == b:
		return sameTypeOdds
	}
	return otherTypeOdds
}

// hoursOdds is the log ratio of two normal densities at d = ln(b / a) − logScale: that for one job, and that
// for any two.
func (g *guesser) hoursOdds(a, b history.Hours) float64 {
	if !a.Positive() || !b.Positive() {
		return 0
	}
	d := math.Log(b.Value/a.Value) - g.logScale
	same, other := d/sameJobStdDev, d/anyJobsStdDev
	return math.Log(anyJobsStdDev/sameJobStdDev) - (same*same-other*other)/2
}

// orderOdds is orderWeight·(1 − 3·distance), for places from 0 to 1. Unrelated jobs are a third apart on average.
func (g *guesser) orderOdds(i, j int) float64 {
	place := func(index, count int) float64 { return (float64(index) + 0.5) / float64(count) }
	return orderWeight * (1 - 3*math.Abs(place(i, len(g.first))-place(j, len(g.second))))
}

// logScale is half the log ratio of the lists' totals. An overrun stretches every job, but jobs that
// only one list has move the totals too, so the ratio is believed only half way.
func logScale(first, second []entry) float64 {
	total := func(entries []entry) (sum float64) {
		for _, e := range entries {
			sum += max(e.hours.Value, 0)
		}
		return sum
	}
	if total(first) == 0 || total(second) == 0 {
		return 0
	}
	return math.Log(total(second)/total(first)) / 2
}

func shareAType(first, second []entry) bool {
	types := map[string]bool{}
	for _, e := range first {
		types[e.jobType] = true
	}
	return slices.ContainsFunc(second, func(e entry) bool { return e.jobType != "" && types[e.jobType] })
}

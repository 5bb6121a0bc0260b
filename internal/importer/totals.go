package importer

import (
	"cmp"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// totalFinder tells total and subtotal rows from jobs. A word alone does not settle it, since "Total redesign"
// is a job and Total a customer, so in doubt the row must also be the sum of the rows above it.
type totalFinder struct {
	*table
	sum      runningSum   // of the rows so far that are no totals
	starts   []runningSum // where a total may count from: the top, each total, and each change of project
	project  string
	anyWhole bool // a row may stand for its whole project, so the sums count hours twice
	wording  func(string) wording
}

type runningSum struct {
	rows              int
	estimated, actual float64
}

// wording is how much a text sounds like a total.
type wording struct {
	only   bool   // "Total:"
	beside string // what stands beside the word, as in "Flyer total"
	surely bool   // the word is no part of a job's title
	figure bool   // "Average": no total, but no job either
}

func newTotalFinder(t *table) *totalFinder {
	return &totalFinder{table: t, starts: []runningSum{{}}, wording: history.Memo(wordingOf)}
}

func wordingOf(text string) wording {
	const signs = " :*=()-–"
	text = strings.Trim(history.Fold(text), signs)
	if slices.Contains(vocabulary().Total, text) {
		return wording{only: true}
	}
	if slices.Contains(vocabulary().Statistic, text) {
		return wording{figure: true}
	}
	for _, words := range [][]string{vocabulary().Total, vocabulary().TotalBesideName} {
		for _, word := range words {
			if rest, ok := strings.CutPrefix(text, word); ok && rest != "" && strings.ContainsAny(rest[:1], signs) {
				return wordingBeside(word, strings.Trim(rest, signs))
			}
			if rest, ok := strings.CutSuffix(text, word); ok && strings.HasSuffix(rest, " ") {
				return wordingBeside(word, strings.Trim(rest, signs))
			}
		}
	}
	return wording{}
}

// wordingBeside is the wording of a word for a total with more beside it. A unit, as in "Total (h)", names no job.
func wordingBeside(word, rest string) wording {
	if unit := unitIn(rest); unit == sheet.Hours || unit == sheet.Days {
		return wording{only: true}
	}
	return wording{beside: rest, surely: slices.Contains(vocabulary().Subtotal, word)}
}

func (w wording) any() bool { return w.only || w.beside != "" }

// isStatistic reports whether a row is an average or the like of the rows above it.
func (f *totalFinder) isStatistic(row sheet.Row) bool {
	first := row.Cells[firstFilled(row)]
	return f.Format.Name == otherFormat && f.sum.rows > 0 && f.wording(first).figure && f.namesOnly(row, first)
}

func (f *totalFinder) isTotal(row sheet.Row, estimated, actual history.Hours) bool {
	if f.judge(row, func(leastRows int) bool { return f.addsUp(estimated, actual, leastRows) }) {
		checkable := f.sum.rows > 0 && !f.anyWhole && f.Format.GroupPattern == nil && !f.Format.DayColumns && (estimated.Known || actual.Known)
		if checkable && f.wrongTotal == 0 && !f.addsUp(estimated, actual, 0) {
			f.wrongTotal = row.Line
		}
		f.starts = append(f.starts, f.sum)
		return true
	}
	f.anyWhole = f.anyWhole || f.Shape == JobRows && f.has(Job) && f.raw(row, Job) == "" && (estimated.Known || actual.Known)
	if project := cmp.Or(f.raw(row, Project), f.raw(row, Code)); project != "" && project != f.project {
		f.project, f.starts = project, append(f.starts, f.sum)
	}
	f.sum = runningSum{f.sum.rows + 1, f.sum.estimated + estimated.Value, f.sum.actual + actual.Value}
	return false
}

func (f *totalFinder) judge(row sheet.Row, addsUp func(leastRows int) bool) bool {
	first := row.Cells[firstFilled(row)]
	if pattern := f.Format.GroupPattern; pattern != nil && f.sheet.Separator == 0 && pattern.MatchString(first) && f.namesOnly(row, first) {
		return true
	}
	job, id := f.raw(row, Job), f.raw(row, ID)
	hasDate := func(role Role) bool {
		return strings.ContainsAny(f.raw(row, role), "0123456789") && !f.wording(f.raw(row, role)).any()
	}
	dated := hasDate(Date) || hasDate(Finished)
	switch {
	case id != "" && !f.wording(id).only:
		return false
	case f.Format.DayColumns:
		return true // the grid's rows without an issue sum up a person or a project
	case job != "" && dated:
		return f.wording(job).only && f.Shape == JobRows && addsUp(1)
	case job != "" && f.offers && f.raw(row, Code) != "" && !f.wording(f.raw(row, Code)).any():
		return f.wording(job).only && addsUp(1)
	case f.wording(job).only:
		return true
	case f.wording(job).any():
		return f.wording(job).beside == history.Fold(f.project) || addsUp(2) || f.wording(job).surely && addsUp(1)
	case job != "":
		return f.wording(first).only && addsUp(2)
	}
	var said wording
	for _, cell := range row.Cells {
		if said = f.wording(cell); said.any() {
			break
		}
	}
	switch {
	case said.only && (!dated || f.namesOnly(row, first)), said.any() && f.has(Job) && !dated:
		return true
	case said.any():
		return addsUp(2) || !dated && addsUp(1)
	case dated:
		return f.has(Job) && f.namesOnly(row, f.raw(row, Date)) && addsUp(2)
	case f.namesOnly(row, ""):
		return (f.has(Job) || f.has(Project) || f.has(Date)) && addsUp(1)
	default:
		return f.has(Job) && f.raw(row, Type) == "" && cmp.Or(f.raw(row, Project), f.raw(row, Code), f.project) == f.project && addsUp(2)
	}
}

// dropSums clears the figures that a formula adds up from other rows. If that leaves none, it returns the kind of sum.
func (t *table) dropSums(row sheet.Row, estimated, actual *history.Hours) sheet.Sum {
	ofEstimated, ofActual := t.sheet.SumAt(row, t.estimated.column), t.sheet.SumAt(row, t.actual.column)
	if ofEstimated != sheet.NoSum {
		*estimated = history.Hours{}
	}
	if ofActual != sheet.NoSum {
		*actual = history.Hours{}
	}
	if estimated.Known || actual.Known {
		return sheet.NoSum
	}
	return cmp.Or(ofEstimated, ofActual)
}

// namesOnly reports whether a row names no project, job or person, other than by one text.
func (t *table) namesOnly(row sheet.Row, text string) bool {
	return !slices.ContainsFunc([]Role{Project, Code, Customer, Job, Type, Person, Date, Status, ID}, func(role Role) bool {
		cell := t.raw(row, role)
		return cell != "" && cell != text
	})
}

// addsUp reports whether figures are the sums of a run of rows that ends just above, give or take their rounding.
func (f *totalFinder) addsUp(estimated, actual history.Hours, leastRows int) bool {
	const mostTried = 200
	fits := func(start runningSum) bool {
		run := runningSum{f.sum.rows - start.rows, f.sum.estimated - start.estimated, f.sum.actual - start.actual}
		return run.rows >= leastRows && run.is(estimated, actual)
	}
	return (estimated.Known || actual.Known) && (fits(f.starts[0]) || slices.ContainsFunc(f.starts[max(0, len(f.starts)-mostTried):], fits))
}

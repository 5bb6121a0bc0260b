package importer

import (
	"fmt"
	"strings"

	"precedent/internal/sheet"
	"precedent/internal/words"
)

// askAboutSums asks about the doubtful sums, and points out the rows that chance explains.
func (y *tally) askAboutSums() {
	doubtful := y.doubtful()
	if y.LoneSums = y.LoneSums || doubtful != nil; doubtful != nil && y.options.Sums == "" {
		y.ask(SumsOption, listRows(doubtful, "; ", y.compareRow)+words.If(len(doubtful) > 1, ". Each", ". It")+
			" may be a total, or otherwise worked out from other rows, and no job of its own")
	}
	var coinciding []int
	for i, sum := range y.sums {
		if sum.Coincides && y.options.Sums != SumsAreJobs {
			coinciding = append(coinciding, i)
		}
	}
	if coinciding != nil {
		y.Notes = append(y.Notes, "The hours in "+listRows(coinciding, " and ", y.nameRow)+
			" equal the sum of the neighbouring rows. "+
			`That may well be chance, so they count. To leave a subtotal out, change its title to "Subtotal".`)
	}
}

func listRows(rows []int, separator string, describe func(row int) string) string {
	const mostNamed = 10
	var names []string
	for _, i := range rows[:min(len(rows), mostNamed)] {
		names = append(names, describe(i))
	}
	if len(rows) > mostNamed {
		names = append(names, fmt.Sprintf("%d more", len(rows)-mostNamed))
	}
	return strings.Join(names, separator)
}

func (y *tally) nameRow(i int) string {
	return fmt.Sprintf("line %d (%q)", y.rows[i].Line, shorten(y.titleOf(y.rows[i])))
}

// compareRow sets a row's hours against the run of rows next to it that agrees with it in most columns or, if none
// does, against the rows up to the next total.
func (y *tally) compareRow(i int) string {
	own, step := y.figuresOf(i), -1
	if y.sums[i].Heads {
		step = 1
	}
	var sum, shown Figures
	var run, shownRun Lines
	count, best, ended := 0, 0, false
	for j := i + step; j >= 0 && j < len(y.rows); j += step {
		if ended = ended || count > 0 && y.sums[j].Verdict != sheet.NotASum; y.sums[j].Verdict != sheet.NotASum ||
			!y.hasFigures(j) {
			continue
		}
		line := y.rows[j].Line
		if count++; count == 1 {
			run = Lines{line, line}
		}
		sum, run = sum.plus(y.figuresOf(j)), Lines{min(run.First, line), max(run.Last, line)}
		agree := 0
		for _, pair := range [][2]float64{{own.Estimated, sum.Estimated}, {own.Actual, sum.Actual}} {
			if pair[0] != 0 && count > 1 && sheet.AddsUp(pair[0], pair[1], count) {
				agree++
			}
		}
		if agree > best || best == 0 && !ended && (step < 0 || count <= int(y.sums[i].Parts)) {
			shown, shownRun, best = sum, run, agree
		}
	}
	text := y.nameRow(i) + " has " + own.text()
	if shownRun.First == shownRun.Last {
		return text
	}
	return fmt.Sprintf("%s, and lines %d–%d add up to %s", text, shownRun.First, shownRun.Last, shown.text())
}

func (y *tally) figuresOf(i int) Figures {
	estimated, _ := y.estimated.read(y.rows[i]) // what cannot be read is reported with its row
	actual, _ := y.actual.read(y.rows[i])
	return Figures{estimated.Value, actual.Value}
}

func (f Figures) text() string {
	estimated, actual := words.Grouped(f.Estimated)+" h estimated", words.Grouped(f.Actual)+" h actual"
	switch {
	case f.Estimated == 0:
		return actual
	case f.Actual == 0:
		return estimated
	}
	return estimated + " and " + actual
}

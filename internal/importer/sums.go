package importer

import (
	"cmp"
	"context"
	"math"
	"strconv"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// The answers to whether rows that equal the sum of their neighbours are totals.
const (
	SumsAreTotals = "totals"
	SumsAreJobs   = "jobs"
)

// tally says which of a sheet's hours count. It gives sheet.FindSums the clues, and acts on its verdicts.
type tally struct {
	*table
	figures [][]float64 // estimated and actual, by row: NaN where there are none, or they are a sum
	sums    []sheet.Sum
	passed  map[int]passedOver
	label   func(string) labelSign

	doubtedParts map[int]int // rows that call themselves a part of another, though the totals count them
}

// passedOver says why a row's hours do not count.
type passedOver struct {
	reason string
	fate   Fate
	heads  bool // the row still names the project or date of those below it
}

type labelSign struct {
	sign   sheet.Sign
	beside string
}

func (t *table) tally(ctx context.Context) (*tally, error) {
	y := &tally{table: t, passed: map[int]passedOver{}, label: history.Memo(func(label string) (said labelSign) {
		said.sign, said.beside = sheet.SignOf(label)
		return said
	})}
	y.figures = [][]float64{make([]float64, len(t.rows)), make([]float64, len(t.rows))}
	clues, project := make([]sheet.Clue, len(t.rows)), ""
	for i, row := range t.rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if reason := t.noWork(i); reason != "" {
			y.passed[i], clues[i].Opens = passedOver{reason: reason, fate: LeftOut}, t.factsAt[i] != nil
			continue
		}
		named := cmp.Or(t.projectOf(row), project)
		if clues[i].Sign = max(y.readFigures(i), y.signOf(i, project)); clues[i].Sign < sheet.Stated {
			clues[i].Opens, project = named != project, named
		}
	}
	if t.byHand() {
		t.findParents(clues)
	}
	if t.Format.Name == otherFormat {
		y.findParts(clues)
		y.findPriceLines(clues)
	}
	y.sums = sheet.FindSums(y.figures, clues)
	y.doubtFootnotes(clues)
	for i := range y.doubtedParts {
		y.sums[i].Verdict = sheet.Doubtful
	}
	if doubtful := y.doubtful(); t.options.Sums == SumsAreJobs && doubtful != nil {
		for _, i := range doubtful {
			clues[i].Sign = sheet.Work
		}
		y.sums, t.LoneSums = sheet.FindSums(y.figures, clues), true
	}
	for i := range y.sums {
		y.pass(i, clues)
	}
	return y, nil
}

// readFigures leaves out the figures that a formula adds up, and returns the sign that this gives.
func (y *tally) readFigures(i int) sheet.Sign {
	formula, typed := sheet.NoSum, false
	for c, column := range []*hoursColumn{y.estimated, y.actual} {
		hours, _ := column.read(y.rows[i]) // what cannot be read is reported when the row's turn comes
		own := y.sheet.SumAt(y.rows[i], column.column)
		if y.figures[c][i], formula = math.NaN(), cmp.Or(formula, own); hours.Known && own == sheet.NoSum {
			y.figures[c][i], typed = hours.Value, true
		}
	}
	switch {
	case formula == sheet.NoSum:
		return sheet.Work
	case typed:
		return sheet.Section
	case formula == sheet.SumOfBelow:
		return sheet.Heading
	}
	return sheet.Stated
}

// pass acts on a row's verdict.
func (y *tally) pass(i int, clues []sheet.Clue) {
	sum, row := y.sums[i], y.rows[i]
	if _, known := y.passed[i]; known || sum.Verdict == sheet.NotASum ||
		sum.Verdict == sheet.Doubtful && (y.options.Sums != SumsAreTotals || y.Format.Name != otherFormat) {
		return
	}
	if parts := y.splitRows(i, clues); sum.Heads && parts > 0 && sum.Own == 0 && clues[i].Sign < sheet.Stated {
		for j := range parts {
			y.passed[i+1+j] = passedOver{reason: "is a part of line " + strconv.Itoa(row.Line), fate: Repeated}
		}
		return
	}
	for c := range y.figures {
		if sum.Own&(1<<c) == 0 {
			y.figures[c][i] = math.NaN()
		}
	}
	switch {
	case sum.Own != 0:
	case sum.Heads:
		y.passed[i] = passedOver{"sums up the rows below it", Total, true}
	default:
		namesNext := y.raw(row, Job) != "" && y.raw(row, Project) != "" && sum.Parts == 0 && y.byHand()
		y.passed[i] = passedOver{"is a total", Total, namesNext}
	}
	if sum.Disagrees && y.wrongTotal == 0 && y.Format.GroupPattern == nil && !y.Format.DayColumns {
		y.wrongTotal = row.Line
	}
}

func (y *tally) doubtful() (rows []int) {
	for i, sum := range y.sums {
		if sum.Verdict == sheet.Doubtful && y.Format.Name == otherFormat {
			rows = append(rows, i)
		}
	}
	return rows
}

// hours returns what counts of a row's cell, and what the cell states.
func (y *tally) hours(i, c int, column *hoursColumn) (counted history.Hours, stated float64, err error) {
	if _, passed := y.passed[i]; !passed && !math.IsNaN(y.figures[c][i]) {
		return history.HoursOf(y.figures[c][i]), y.figures[c][i], nil
	}
	hours, err := column.read(y.rows[i])
	return history.Hours{}, hours.Value, err
}

package importer

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"strconv"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// deepestOutline bounds how often a row is summed, which keeps the search linear.
const deepestOutline = 12

var outlineNumber = regexp.MustCompile(`^(\d+(?:\.\d+)*)\.?(?:\s|$)`)

// repeated says why a row's hours do not count.
type repeated struct {
	reason string
	isPart bool // of a row that counts; any other is a total
	heads  bool // the row still names the project or date of those below it
}

// outlineRepeats finds, by index, the rows of an outline whose hours stand in other rows too. An outline
// puts each level one column further right, as Redmine's report does, indents it, or numbers its rows 1, 1.1, 1.2.
// Only a row that is exactly the sum of the level below it is taken for a heading.
func (t *table) outlineRepeats() map[int]repeated {
	found := map[int]repeated{}
	for i := 0; t.has(Level) && i+1 < len(t.rows); i++ {
		own, err := strconv.Atoi(t.raw(t.rows[i], Level))
		if next, _ := strconv.Atoi(t.raw(t.rows[i+1], Level)); err == nil && next > own { // no level heads nothing
			found[i] = repeated{reason: "sums up the rows below it", heads: true}
		}
	}
	if t.Format.Name != otherFormat {
		return found
	}
	for i := 0; i < len(t.rows); i++ {
		row := t.rows[i]
		below := t.stepsBelow(i)
		if below == 0 {
			below = cmp.Or(t.numberedBelow(i), t.indentedBelow(i))
		}
		if below == 0 {
			continue
		}
		next := t.rows[i+1]
		if t.raw(next, Job) != "" || t.raw(row, Job) == "" && t.namesWork(t.rows[i+1:i+1+below]) {
			found[i] = repeated{reason: "sums up the rows below it", heads: true}
			continue
		}
		for range below { // they only split the hours by person or the like
			i++
			found[i] = repeated{reason: "is a part of line " + strconv.Itoa(row.Line), isPart: true}
		}
	}
	if len(found) == 0 {
		maps.Copy(found, t.flatRepeats())
	}
	return found
}

func (t *table) namesWork(rows []sheet.Row) bool {
	for _, row := range rows {
		if t.raw(row, Job) != "" || t.raw(row, Project) != "" {
			return true
		}
	}
	return false
}

// stepsBelow counts the rows that are set off to the right of a row with one label, if it is their sum.
func (t *table) stepsBelow(i int) int {
	row := t.rows[i]
	depth := firstFilled(row)
	if i+1 == len(t.rows) || depth >= deepestOutline || firstFilled(t.rows[i+1]) <= depth {
		return 0
	}
	for _, cell := range row.Cells[depth+1:] {
		if sheet.IsLabel(cell) {
			return 0
		}
	}
	level := firstFilled(t.rows[i+1])
	return t.summedBelow(i, func(below sheet.Row) (within, direct bool) {
		column := firstFilled(below)
		return column > depth && sheet.IsLabel(below.Cells[column]), column <= level
	})
}

// indentedBelow counts the rows that are indented further than a row, if it is their sum.
func (t *table) indentedBelow(i int) int {
	const leastStep, deepest = 2, 4 * deepestOutline // one space is a slip of the hand
	own := t.rows[i].Indent
	if i+1 == len(t.rows) || own >= deepest || t.rows[i+1].Indent < own+leastStep {
		return 0
	}
	return t.summedBelow(i, func(below sheet.Row) (within, direct bool) {
		return below.Indent > own, below.Indent <= t.rows[i+1].Indent
	})
}

// numberedBelow counts the rows whose numbers continue that of a row, if it is their sum.
func (t *table) numberedBelow(i int) int {
	number := func(row sheet.Row) string {
		column := firstFilled(row)
		if cell := row.Cells[column]; cell[0] > '9' || column == t.first(Estimated) || column == t.first(Actual) || column == t.first(Date) {
			return ""
		}
		if found := outlineNumber.FindStringSubmatch(row.Cells[column]); found != nil {
			return strings.TrimSuffix(found[1], ".0")
		}
		return ""
	}
	own := number(t.rows[i])
	if own == "" || strings.Count(own, ".") >= deepestOutline {
		return 0
	}
	return t.summedBelow(i, func(below sheet.Row) (within, direct bool) {
		rest, within := strings.CutPrefix(number(below), own+".")
		return within, !strings.Contains(rest, ".")
	})
}

// summedBelow counts the rows within a row's group, or returns 0 unless its hours are the sums of the direct ones.
func (t *table) summedBelow(i int, place func(sheet.Row) (within, direct bool)) int {
	var sum runningSum
	count := 0
	for _, below := range t.rows[i+1:] {
		within, direct := place(below)
		if !within || t.soundsLikeTotal(below) {
			break
		}
		if count++; direct {
			estimated, actual := t.figures(below)
			sum = runningSum{sum.rows + 1, sum.estimated + estimated.Value, sum.actual + actual.Value}
		}
	}
	if estimated, actual := t.figures(t.rows[i]); (estimated.Value != 0 || actual.Value != 0) && sum.is(estimated, actual) {
		return count
	}
	return 0
}

func (t *table) soundsLikeTotal(row sheet.Row) bool {
	said := wordingOf(row.Cells[firstFilled(row)])
	return said.only || said.surely
}

// figures returns a row's hours. What cannot be read is reported when the row's turn comes.
func (t *table) figures(row sheet.Row) (estimated, actual history.Hours) {
	estimated, _ = t.estimated.read(row)
	actual, _ = t.actual.read(row)
	return estimated, actual
}

// is reports whether the known figures are these sums, give or take their rounding.
func (s runningSum) is(estimated, actual history.Hours) bool {
	near := func(figure history.Hours, sum float64) bool {
		return !figure.Known || math.Abs(figure.Value-sum) <= 0.011+min(0.005*float64(s.rows), 0.01*math.Abs(sum))
	}
	return near(estimated, s.estimated) && near(actual, s.actual)
}

// firstFilled returns the column of a row's first value. No row is blank.
func firstFilled(row sheet.Row) (column int) {
	for row.Cells[column] == "" {
		column++
	}
	return column
}

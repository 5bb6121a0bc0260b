package table

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

const (
	// mostFigures is how many columns are added up. A sum shows in any few of them.
	mostFigures = 12
	// labelsRead is among how many of a row's first texts its label is looked for.
	labelsRead = 4
)

const averageWord = `(average|avg|mean|median|mittelwert|durchschnitt|moyenne|ø|⌀)[.:]?`

var (
	statistic = regexp.MustCompile(`(?i)^(` + averageWord + `|(min(imum)?|max(imum)?|std\.? ?dev(iation)?|count|anzahl)[.:]?)$`)
	// groupStatistic is a label such as "Average 2024" or "Shops Mittelwert". Max and Min are names too.
	groupStatistic = regexp.MustCompile(`(?i)^` + averageWord + ` | \(?` + averageWord + `\)?$`)
	remark         = regexp.MustCompile(`(?i)^(#|\(?\d+ rows?\b|` +
		`(source|notes?|quelle|generated|exported|printed|created)\b)`)
)

// tally gives sheet.FindSums the figures and clues of a table's rows.
type tally struct {
	sheet *sheet.Sheet
	rows  []sheet.Row
	// added are the columns whose figures can be added, and described the others that most rows fill.
	added, described []int
	signOf           func(label string) sheet.Sign
}

// withoutSums takes totals, subtotals and rows of averages out of a sheet's rows, and notes them in the source.
// A row that looks like any project and only may be a sum stays, among the source's PossibleSums.
// Only rows with at least the given sign are considered.
func (s *Source) withoutSums(from *sheet.Sheet, header sheet.Row, rows []sheet.Row, least sheet.Sign) []sheet.Row {
	y := newTally(from, header, rows)
	clues, figures := make([]sheet.Clue, len(rows)), y.figures()
	for i, row := range rows {
		if sign := y.sign(row); sign >= least {
			clues[i].Sign = sign
		}
	}
	var kept []sheet.Row
	var sums []int
	for i, sum := range sheet.FindSums(figures, clues) {
		marked := clues[i].Sign == sheet.Bare || clues[i].Sign >= sheet.Possible
		switch {
		case sum.Verdict == sheet.Certain, sum.Verdict == sheet.Doubtful && marked:
			sums = append(sums, rows[i].Line)
			continue
		case sum.Verdict == sheet.Doubtful && agreesTwice(figures, i, sum),
			clues[i].Sign == sheet.Possible && isGreatest(figures, i):
			s.PossibleSums = append(s.PossibleSums, len(kept))
		}
		kept = append(kept, rows[i])
	}
	if len(sums) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Left out as totals of other rows: %s.", lineList(sums, 3*fewLines)))
	}
	return kept
}

// agreesTwice reports whether a row equals its parts in two columns, or in the only one. A sum of projects has their
// size as well as their effort, while among many columns one agrees by chance now and then.
func agreesTwice(figures [][]float64, row int, sum sheet.Sum) bool {
	first, filled, agreeing := row-int(sum.Parts), 0, 0
	if sum.Heads {
		first = row + 1
	}
	for _, column := range figures {
		parts := slices.DeleteFunc(slices.Clone(column[first:first+int(sum.Parts)]), math.IsNaN)
		if !math.IsNaN(column[row]) {
			filled++
		}
		if sheet.AddsUp(column[row], floats.Sum(parts), len(parts)) {
			agreeing++
		}
	}
	return agreeing >= min(filled, 2)
}

// isGreatest reports whether a row's first figure exceeds all above it, as a total's does even when it is outdated.
func isGreatest(figures [][]float64, row int) bool {
	return len(figures) > 0 && row > 1 && figures[0][row] > 0 &&
		!slices.ContainsFunc(figures[0][:row], func(above float64) bool { return above >= figures[0][row] })
}

func newTally(from *sheet.Sheet, header sheet.Row, rows []sheet.Row) *tally {
	y := &tally{sheet: from, rows: rows, signOf: history.Memo(func(label string) sheet.Sign {
		sign, _ := sheet.SignOf(label)
		return sign
	})}
	judged := rows[:min(len(rows), judgedRows)]
	for column, name := range slices.Backward(header.Cells()) {
		if values := sheet.ColumnOf(judged, column); canBeAdded(name, values) {
			y.added = append(y.added, column)
		} else if 2*len(values) > len(judged) {
			y.described = append(y.described, column)
		}
	}
	slices.SortStableFunc(y.added, func(a, b int) int {
		return cmp.Compare(likeEffort(header.Cell(b)), likeEffort(header.Cell(a)))
	})
	y.added = y.added[:min(len(y.added), mostFigures)]
	return y
}

// canBeAdded rules out words, and the numbers of which nobody writes a sum: ids, years and marks out of five.
func canBeAdded(name string, values sheet.Column) bool {
	const marks = 6
	numbers := slices.DeleteFunc(slices.Clone(values), func(cell string) bool { return !isNumber(cell) })
	return values.Mostly(isNumber) && !idName.MatchString(name) && !numbers.CountsFromOne() &&
		!holdsTimes(name, numbers) && numbers.Distinct() > min(marks, len(numbers)/2)
}

// figures leaves out a number that can be read in two ways. If its row stays, reading that reports it.
func (y *tally) figures() [][]float64 {
	figures := make([][]float64, len(y.added))
	for c, column := range y.added {
		figures[c] = make([]float64, len(y.rows))
		mark := cmp.Or(y.sheet.ColumnMark(y.rows, column), separatorMark(y.sheet))
		for i, row := range y.rows {
			value, err := readNumber(row.Cell(column), mark)
			if err != nil {
				value = math.NaN()
			}
			figures[c][i] = value
		}
	}
	return figures
}

// sign says how strongly its label, its gaps or a formula mark a row as a sum.
func (y *tally) sign(row sheet.Row) sheet.Sign {
	sign, at, texts := y.label(row)
	bare := y.isBare(row, at)
	var formula sheet.Formula
	for _, column := range y.added {
		formula = cmp.Or(formula, y.sheet.SumAt(row, column))
	}
	alone := bare || texts <= 1
	switch {
	case formula == sheet.SumOfBelow && alone:
		return sheet.Heading
	case formula == sheet.SumOfAbove && alone, sign == sheet.Stated && alone:
		return sheet.Stated
	case sign >= sheet.Possible && bare:
		return sheet.Likely
	case sign == sheet.Likely:
		return sign
	case sign >= sheet.Possible, formula != sheet.NoSum: // Total is a customer too
		return sheet.Possible
	case texts == 1 && statistic.MatchString(row.Cell(at)) && (bare || y.isRare(at, row.Cell(at))),
		texts == 1 && bare && groupStatistic.MatchString(row.Cell(at)):
		return sheet.Stated
	case bare && texts == 0:
		return sheet.Unnamed
	case bare:
		return sheet.Bare
	}
	return sheet.Plain
}

// label returns the strongest sign among a row's first texts, the column of that text, and how many there are.
func (y *tally) label(row sheet.Row) (sign sheet.Sign, at, texts int) {
	at = -1
	for column, cell := range row.All() {
		if texts == labelsRead || !strings.ContainsFunc(cell, isWordSign) || sheet.Missing(cell) || isNumber(cell) {
			continue
		}
		if texts++; at < 0 || y.signOf(cell) > max(sign, sheet.Section) {
			sign, at = y.signOf(cell), column
		}
	}
	return sign, at, texts
}

func isWordSign(r rune) bool { return unicode.IsLetter(r) || r == '∑' || r == '⌀' }

// isBare reports whether a row lacks at least half of what describes the others, apart from its label.
func (y *tally) isBare(row sheet.Row, label int) bool {
	lacks, has := 0, 0
	for _, column := range y.described {
		switch {
		case column == label:
		case sheet.Missing(row.Cell(column)):
			lacks++
		default:
			has++
		}
	}
	return lacks > 0 && lacks >= has
}

// isRare reports whether a word stands among names or numbers, and is no level as "average" may be.
func (y *tally) isRare(column int, word string) bool {
	values := sheet.ColumnOf(y.rows[:min(len(y.rows), judgedRows)], column)
	others := slices.DeleteFunc(values, func(cell string) bool { return cell == word })
	return len(others) > 2 && (others.Mostly(isNumber) || others.Distinct() == len(others))
}

// isRemark reports whether a last row is a remark on the table.
func isRemark(row sheet.Row, width int) bool {
	return width > 1 && row.Filled() == 1 && remark.MatchString(cmp.Or(row.Cells()...))
}

package importer

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"precedent/internal/sheet"
)

// findParts passes over the rows that break down a part of another row's hours. Such a row says so ("of which
// travel") and is no larger than the row above, or it is indented and the totals add up only without it.
// If they add up only with the rows that say so, the totals or the words are wrong, and those rows are in doubt.
func (y *tally) findParts(clues []sheet.Clue) {
	said, indented, whole := map[int]int{}, map[int]int{}, -1
	for i, row := range y.rows {
		if _, passed := y.passed[i]; passed || !y.hasFigures(i) {
			continue
		}
		parent := i - int(clues[i].Up)
		switch title := y.titleOf(row); {
		case whole >= 0 && vocabulary().PartOf.MatchString(title) && !y.exceeds(i, whole):
			said[i] = whole
			continue
		case parent < i && y.hasFigures(parent) && clues[parent].Sign != sheet.Work && clues[i].Sign < sheet.Possible:
			indented[i] = parent
		}
		whole = i
	}
	if len(said) > 0 && !y.totalsAgree(said, clues) && y.totalsAgree(nil, clues) {
		y.doubtedParts = said
	} else {
		y.passParts(said, clues)
	}
	if len(indented) == 0 {
		return
	}
	sums := sheet.FindSums(y.figures, clues)
	maps.DeleteFunc(indented, func(i, parent int) bool {
		return sums[parent].Verdict == sheet.Certain || y.exceeds(i, parent)
	})
	if slices.ContainsFunc(sums, disagrees) && y.totalsAgree(indented, clues) {
		y.passParts(indented, clues)
	}
}

// totalsAgree reports whether no stated total differs from its rows once some parts are taken out.
func (y *tally) totalsAgree(parts map[int]int, clues []sheet.Clue) bool {
	without := [][]float64{slices.Clone(y.figures[0]), slices.Clone(y.figures[1])}
	for i := range parts {
		without[0][i], without[1][i] = math.NaN(), math.NaN()
	}
	return !slices.ContainsFunc(sheet.FindSums(without, clues), disagrees)
}

func disagrees(sum sheet.Sum) bool { return sum.Disagrees }

// passParts takes the parts out of the rows, so that they neither count nor part their neighbours.
func (y *tally) passParts(wholes map[int]int, clues []sheet.Clue) {
	for i, whole := range wholes {
		y.passed[i] = passedOver{reason: "is a part of line " + strconv.Itoa(y.rows[whole].Line), fate: Repeated}
		y.figures[0][i], y.figures[1][i], clues[i] = math.NaN(), math.NaN(), sheet.Clue{}
	}
}

func (y *tally) hasFigures(i int) bool { return y.figures[0][i] > 0 || y.figures[1][i] > 0 }

func (y *tally) exceeds(i, other int) bool {
	return y.figures[0][i] > y.figures[0][other] || y.figures[1][i] > y.figures[1][other]
}

// titleOf returns a row's title, or else its first cell.
func (t *table) titleOf(row sheet.Row) string {
	if title := t.raw(row, Job); title != "" {
		return title
	}
	return row.Cell(firstFilled(row))
}

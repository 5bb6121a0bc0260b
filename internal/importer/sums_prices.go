package importer

import (
	"regexp"
	"slices"
	"strings"

	"precedent/internal/sheet"
)

var (
	percentage = regexp.MustCompile(`(\d+(?:[.,]\d+)?) ?%`)
	amountIn   = regexp.MustCompile(`\d(?:[\d.,'’ \x{a0}\x{202f}]*\d)?`)

	withoutMarks = strings.NewReplacer(".", "", ",", "")
)

// findPriceLines passes over the foot of a quote: the rows without hours whose amount is the sum of the amounts above
// them or a stated percentage of it, as the net price, a discount, the tax and the gross price are.
// A row without hours that has a price of its own stays a job.
func (y *tally) findPriceLines(clues []sheet.Clue) {
	var lacksHours bool
	for i := range y.rows {
		lacksHours = lacksHours || !y.hasFigures(i)
	}
	if !lacksHours {
		return
	}
	for _, column := range y.spare(sheet.IsFigure) {
		if column < y.first(Job) || y.numbersRows(column) {
			continue
		}
		mark := y.sheet.ColumnMark(y.judged(), column)
		sum, rows, last := 0.0, 0, -1 // last is the row that had the sum, if the one above did
		for i, row := range y.rows {
			if clues[i].Opens {
				sum, rows, last = 0, 0, -1
			}
			amount, found := amountOf(row.Cell(column), mark)
			if !found {
				continue
			}
			isSum, hasHours := rows > 0 && sheet.AddsUp(amount, sum, rows), y.hasFigures(i)
			fits := func(share float64) bool { return sheet.AddsUp(amount, sum*share, rows) }
			isShare := !hasHours && rows > 0 && (y.namesTax(row) || slices.ContainsFunc(sharesIn(row, column), fits))
			switch {
			case isShare:
				if last >= 0 { // what is taxed is the total, whatever it is called
					clues[last].Sign = sheet.Stated
				}
				sum, rows, last = y.afterShare(i, column, sum, amount, mark), rows+1, -1
				y.passPrice(i, clues)
			case isSum && !hasHours && rows > 1 && !y.hoursFollow(i, clues):
				y.passPrice(i, clues)
			case isSum && (rows > 1 || clues[i].Sign >= sheet.Possible) && y.sharesFollow(i, column):
				last = i
			case clues[i].Sign < sheet.Unnamed:
				sum, rows, last = sum+amount, rows+1, -1
			}
		}
	}
}

func (y *tally) passPrice(i int, clues []sheet.Clue) {
	if clues[i].Sign < sheet.Stated {
		y.passed[i] = passedOver{reason: "is worked out from the prices above it", fate: LeftOut}
	}
}

// afterShare returns the sum with a tax added, or with a discount taken off. A discount has a minus, or the next
// amount shows it.
func (y *tally) afterShare(i, column int, sum, share float64, mark sheet.Mark) float64 {
	next, _ := amountOf(y.rows[min(i+1, len(y.rows)-1)].Cell(column), mark)
	if strings.IndexAny(y.rows[i].Cell(column), "-−–(") == 0 || sheet.AddsUp(next, sum-share, 1) {
		return sum - share
	}
	return sum + share
}

// hoursFollow reports whether the next row is work of the same project, so that a row is not in the foot.
func (y *tally) hoursFollow(i int, clues []sheet.Clue) bool {
	return i+1 < len(y.rows) && y.hasFigures(i+1) && !clues[i+1].Opens && clues[i+1].Sign < sheet.Unnamed
}

func (y *tally) sharesFollow(i, column int) bool {
	return i+1 < len(y.rows) && !y.hasFigures(i+1) && (y.namesTax(y.rows[i+1]) || sharesIn(y.rows[i+1], column) != nil)
}

// namesTax knows a tax by its title, since its rate may stand in a formula alone.
func (y *tally) namesTax(row sheet.Row) bool { return vocabulary().Tax.MatchString(y.titleOf(row)) }

// sharesIn returns the percentages in a row as fractions. A workbook's cell that shows 20% holds 0.2.
func sharesIn(row sheet.Row, amounts int) (shares []float64) {
	for column, cell := range row.All() {
		if found := percentage.FindStringSubmatch(cell); found != nil {
			percent, _ := plainHours(found[1]) // it is a number
			shares = append(shares, percent/100)
		} else if share, err := plainHours(cell); column != amounts && err == nil && share > 0 && share < 1 {
			shares = append(shares, share)
		}
	}
	return shares
}

// amountOf reads a price without its currency and its sign. Three digits after a lone mark are thousands,
// unless the column shows otherwise.
func amountOf(cell string, mark sheet.Mark) (float64, bool) {
	number := amountIn.FindString(cell)
	amount, err := sheet.ParseNumber(number, mark)
	if err != nil {
		amount, err = sheet.ParseNumber(withoutMarks.Replace(number), mark)
	}
	return amount, err == nil && amount > 0 && sheet.IsFigure(cell)
}

package sheet

import (
	"math"
	"slices"
)

// Sign is how strongly anything but its figures marks a row as a sum. The stronger, the less its figures must show.
type Sign uint8

// The signs, from the weakest.
const (
	Work     Sign = iota // a sum only as the heading of an outline
	Plain                // nothing speaks for a sum or against it
	Bare                 // it leaves empty what rows usually have, such as a person
	Section              // it is named like a group of rows: "Phase 1"
	Possible             // a sum if it equals two rows or more above it: "Total redesign"
	Unnamed              // a sum if it equals the rows above it, or the one
	Likely               // as Unnamed, and doubtful if it does not: "Subtotal design"
	Stated               // a sum whatever its figures: "Total", or a formula
	Heading              // as Stated, and of the rows below it
)

// Clue is what is known of a row beside its figures.
type Clue struct {
	Sign  Sign
	Opens bool  // it is the first of a group, such as a project
	Up    int32 // how many rows above it stands its parent in an outline, or 0
}

// Verdict says whether a row is a sum of other rows.
type Verdict uint8

// The verdicts. A doubtful sum is for the user to decide.
const (
	NotASum Verdict = iota
	Doubtful
	Certain
)

// Sum is what FindSums makes of a row.
type Sum struct {
	Verdict   Verdict
	Heads     bool   // its parts are below it
	Disagrees bool   // it is stated to be a sum, and the rows above it add up to something else
	Coincides bool   // it is no sum, though it is among the rows that equal their neighbours most strikingly
	Parts     int32  // how many rows it equals, if that is known
	Own       uint64 // a bit for each column in which its parts have nothing, so that the figure is the row's own
}

// FindSums tells totals, subtotals and headings from the rows that they add up. It takes up to 64 columns of
// figures that can be added, with NaN for an empty cell, and a clue for each row: SignOf its label will do.
// Doubtful sums are taken for sums when the other rows are judged. Time grows as n log n.
func FindSums(columns [][]float64, clues []Clue) []Sum {
	const mostLevels = 4 // of sums that nothing marks, each over the last
	f := &sumFinder{columns: columns, clues: clues, sums: make([]Sum, len(clues))}
	f.findHeadings()
	f.findMarked()
	for level := 0; level < mostLevels && f.findUnmarked(); level++ {
		f.findMarked()
	}
	return f.sums
}

// AddsUp reports whether a figure is a sum of some rows, give or take their rounding.
func AddsUp(figure, sum float64, rows int) bool { return math.Abs(figure-sum) <= rounding(sum, rows) }

func rounding(sum float64, rows int) float64 {
	return 0.011 + min(0.005*float64(rows), 0.01*math.Abs(sum))
}

type sumFinder struct {
	columns [][]float64
	clues   []Clue
	sums    []Sum

	// A position is an index into counted, the rows that have figures and are no sums so far.
	counted []int
	before  [][]float64 // by column and position, the sum of the rows before it
	starts  []int       // the positions where a group begins: the top, a project, and after a sum or a row of text
	vouched []bool      // by position: a total agrees that the row counts
}

// filled is false for NaN too.
func filled(figure float64) bool { return figure > 0 || figure < 0 }

func (f *sumFinder) hasFigures(row int) bool {
	return slices.ContainsFunc(f.columns, func(column []float64) bool { return filled(column[row]) })
}

// share returns what a row adds to a column's total.
func (f *sumFinder) share(row, column int) float64 {
	figure, sum := f.columns[column][row], f.sums[row]
	if !filled(figure) || sum.Verdict != NotASum && sum.Own&(1<<column) == 0 {
		return 0
	}
	return figure
}

// fit is how a row's figures stand to the sums of some others, in counts of columns.
type fit struct {
	agree, differ int
	exceed        int    // of those that differ
	own           uint64 // the columns in which only the row has a figure
}

func (f *sumFinder) fit(row, parts int, sum func(column int) float64) (found fit) {
	for column := range f.columns {
		switch figure := f.columns[column][row]; {
		case math.IsNaN(figure):
		case AddsUp(figure, sum(column), parts):
			found.agree++
		case sum(column) == 0:
			found.own |= 1 << column
		default:
			if found.differ++; figure > sum(column) {
				found.exceed++
			}
		}
	}
	return found
}

// fitRun sets a row against the positions from first up to end.
func (f *sumFinder) fitRun(row, first, end int) fit {
	return f.fit(row, end-first, func(column int) float64 { return f.before[column][end] - f.before[column][first] })
}

// findHeadings sets each parent of an outline against all that is below it, from the bottom up.
func (f *sumFinder) findHeadings() {
	type children struct {
		count int
		sums  []float64
	}
	below := map[int]children{}
	for row, clue := range slices.Backward(f.clues) {
		own := below[row]
		delete(below, row)
		if own.count > 0 && f.hasFigures(row) {
			fit := f.fit(row, own.count, func(column int) float64 { return own.sums[column] })
			agrees := fit.agree > 0 && slices.ContainsFunc(own.sums, filled)
			mayInclude := clue.Sign != Work && fit.differ > 0 && fit.exceed == fit.differ
			switch {
			case agrees && fit.differ == 0 && (fit.own == 0 || own.count > 1):
				f.sums[row] = Sum{Verdict: Certain, Heads: true, Parts: int32(own.count), Own: fit.own}
			case (agrees || mayInclude) && own.count > 1 && clue.Sign < Stated:
				f.sums[row] = Sum{Verdict: Doubtful, Heads: true, Parts: int32(own.count), Own: fit.own}
			}
		}
		if clue.Up == 0 {
			continue
		}
		siblings := below[row-int(clue.Up)]
		if siblings.count++; siblings.sums == nil {
			siblings.sums = make([]float64, len(f.columns))
		}
		for column := range f.columns {
			if own.count > 0 {
				siblings.sums[column] += own.sums[column]
			}
			if clue.Sign < Unnamed {
				siblings.sums[column] += f.share(row, column)
			}
		}
		below[row-int(clue.Up)] = siblings
	}
}

// findMarked sets each row that has a sign of a sum against the groups above it, and lists the rows that count.
func (f *sumFinder) findMarked() {
	f.counted, f.starts, f.vouched = make([]int, 0, len(f.clues)), []int{0}, make([]bool, len(f.clues))
	f.before = make([][]float64, len(f.columns))
	for column := range f.before {
		f.before[column] = make([]float64, 1, len(f.clues)+1)
	}
	for row, clue := range f.clues {
		sum, end := &f.sums[row], len(f.counted)
		if clue.Sign >= Possible && !sum.Heads && (sum.Parts == 0 || clue.Sign >= Stated) {
			*sum = f.judgeMarked(row)
		}
		counts := f.hasFigures(row) && (sum.Verdict == NotASum || sum.Own != 0)
		if (clue.Opens || !counts || sum.Heads) && f.starts[len(f.starts)-1] != end {
			f.starts = append(f.starts, end)
		}
		if counts {
			f.counted = append(f.counted, row)
			for column, before := range f.before {
				f.before[column] = append(before, before[end]+f.share(row, column))
			}
		}
	}
}

func (f *sumFinder) judgeMarked(row int) Sum {
	const mostTried = 200 // groups, beside the whole
	sign, end := f.clues[row].Sign, len(f.counted)
	doubt := sign == Likely && f.hasFigures(row)
	for i := 0; i <= mostTried && i < len(f.starts) && sign != Heading; i++ {
		first := f.starts[len(f.starts)-1-i]
		if i == mostTried {
			first = 0
		}
		fit := f.fitRun(row, first, end)
		if fit.agree > 0 && fit.differ == 0 && fit.own == 0 && (end-first > 1 || end > first && sign > Possible) {
			for position := end - 1; position >= first && !f.vouched[position]; position-- {
				f.vouched[position] = true
			}
			return Sum{Verdict: Certain, Parts: int32(end - first)}
		}
		doubt = doubt || fit.agree > 0 && end-first > 1
	}
	switch {
	case sign >= Stated:
		return Sum{Verdict: Certain, Heads: sign == Heading, Disagrees: sign == Stated && end > 0 && f.hasFigures(row)}
	case doubt:
		return Sum{Verdict: Doubtful}
	}
	return Sum{}
}

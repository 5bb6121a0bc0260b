package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Formula says that a cell's formula adds up other cells of its column, and where these are.
type Formula uint8

// The kinds of formula.
const (
	NoSum Formula = iota
	SumOfAbove
	SumOfBelow
)

type place struct{ line, column int }

func (p place) name() string { return ColumnName(p.column) + strconv.Itoa(p.line) }

var (
	sumFormula = regexp.MustCompile(
		`^(?:SUM\(|SUBTOTAL\((?:9|109),)[A-Z]+\d+(?:[:,+][A-Z]+\d+)*\)$|^\+?[A-Z]+\d+(?:\+[A-Z]+\d+)+$`)
	tableSum = regexp.MustCompile(`^=?(?:SUM\(|SUBTOTAL\((?:9|109),)[\pL\d_.]*\[([^\]]+)\]\)$`)
	cellName = regexp.MustCompile(`([A-Z]+)(\d+)`)
)

// SumAt tells a subtotal by its formula, whatever its row is called.
func (s *Sheet) SumAt(row Row, column int) Formula { return s.sums[place{row.Line, column}] }

// formulaReader notes which of a sheet's formulas are sums.
type formulaReader struct {
	sheet    *Sheet
	shared   map[string]Formula // by the index under which a formula is copied to other cells
	headings map[heading]bool   // whether the sheet has them, once they were looked for
}

type heading struct {
	column int
	text   string
}

func newFormulaReader(s *Sheet) *formulaReader {
	s.sums = map[place]Formula{}
	return &formulaReader{sheet: s, shared: map[string]Formula{}, headings: map[heading]bool{}}
}

func (r *formulaReader) has(h heading) bool {
	if _, known := r.headings[h]; !known {
		r.headings[h] = slices.ContainsFunc(r.sheet.Rows, func(row Row) bool { return row.Cell(h.column) == h.text })
	}
	return r.headings[h]
}

// note takes a cell's formula. A copy has no text of its own, and is of its original's kind.
func (r *formulaReader) note(cell place, formula, sharedIndex string) {
	letters, _ := excelize.ColumnNumberToName(cell.column + 1) // without them, it is no sum
	sum := sumOf(formula, letters, cell.line)
	if table := tableSum.FindStringSubmatch(formula); table != nil && r.has(heading{cell.column, table[1]}) {
		sum = SumOfAbove // an Excel table's total row names its own column
	}
	if formula == "" {
		sum = r.shared[sharedIndex]
	} else if sharedIndex != "" {
		r.shared[sharedIndex] = sum
	}
	if sum != NoSum {
		r.sheet.sums[cell] = sum
	}
}

func sumOf(formula, letters string, line int) Formula {
	if formula = strings.ReplaceAll(strings.TrimPrefix(formula, "="), "$", ""); !sumFormula.MatchString(formula) {
		return NoSum
	}
	sum := SumOfAbove
	for _, name := range cellName.FindAllStringSubmatch(formula, -1) {
		if name[1] != letters {
			return NoSum
		}
		if whole(name[2]) > line {
			sum = SumOfBelow
		}
	}
	return sum
}

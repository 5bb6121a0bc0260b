package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// How far formulas are looked for. Looking loads a worksheet whole and searches a row for each cell,
// and a larger one is a tool's export rather than kept by hand.
const mostRowsWithSums, mostColumnsWithSums = 5000, 100

// Formula says that a cell's formula adds up other cells of its column, and where these are.
type Formula uint8

// The kinds of formula.
const (
	NoSum Formula = iota
	SumOfAbove
	SumOfBelow
)

type place struct{ line, column int }

var (
	sumFormula = regexp.MustCompile(
		`^(?:SUM\(|SUBTOTAL\((?:9|109),)[A-Z]+\d+(?:[:,+][A-Z]+\d+)*\)$|^\+?[A-Z]+\d+(?:\+[A-Z]+\d+)+$`)
	tableSum = regexp.MustCompile(`^=?(?:SUM\(|SUBTOTAL\((?:9|109),)[\pL\d_.]*\[([^\]]+)\]\)$`)
	cellName = regexp.MustCompile(`([A-Z]+)(\d+)`)
)

// SumAt tells a subtotal by its formula, whatever its row is called.
func (s *Sheet) SumAt(row Row, column int) Formula { return s.sums[place{row.Line, column}] }

func (b *workbook) findSums(s *Sheet) {
	if len(s.Rows) > mostRowsWithSums {
		return
	}
	s.sums = map[place]Formula{}
	for _, row := range s.Rows {
		for column, cell := range row.Cells[:min(len(row.Cells), mostColumnsWithSums)] {
			if cell == "" || cell[0] > '9' {
				continue
			}
			letters, _ := excelize.ColumnNumberToName(column + 1)                       // it comes from a cell
			formula, _ := b.file.GetCellFormula(s.Name, letters+strconv.Itoa(row.Line)) // without one, it is no sum
			if sum := sumOf(formula, letters, row.Line); sum != NoSum {
				s.sums[place{row.Line, column}] = sum
			} else if s.sumsTableColumn(formula, column) {
				s.sums[place{row.Line, column}] = SumOfAbove
			}
		}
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

// sumsTableColumn reports whether a formula is that of an Excel table's total row, which names its own column.
func (s *Sheet) sumsTableColumn(formula string, column int) bool {
	found := tableSum.FindStringSubmatch(formula)
	return found != nil && slices.ContainsFunc(s.Rows, func(row Row) bool { return row.Cell(column) == found[1] })
}

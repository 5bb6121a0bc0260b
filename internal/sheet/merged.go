package sheet

import (
	"regexp"
	"slices"

	"github.com/xuri/excelize/v2"
)

var anyMerge = regexp.MustCompile(`mergeCell `)

// fillMerged gives each row the names and dates of the cells that are merged down over it.
// Figures stay in their first row, so that they count once.
func (b *workbook) fillMerged(s *Sheet) {
	if len(s.Rows) > mostRowsWithSums {
		return
	}
	merges, _ := b.file.GetMergeCells(s.Name, true) // without them, the cells read as they are stored
	indexOf := func(line int) (int, bool) {
		return slices.BinarySearchFunc(s.Rows, line, func(row Row, line int) int { return row.Line - line })
	}
	carried := map[int]int{} // by line, how many of its cells the next row has too
	for _, merge := range merges {
		column, first, _ := excelize.CellNameToCoordinates(merge.GetStartAxis()) // a bad name finds no row
		_, last, _ := excelize.CellNameToCoordinates(merge.GetEndAxis())
		top, found := indexOf(first)
		if !found {
			continue
		}
		value := s.Rows[top].Cell(column - 1)
		if value == "" || IsDuration(value) || IsFigure(value) && !IsTitle(value) && !IsDate(value) {
			continue
		}
		for i := top + 1; i < len(s.Rows) && s.Rows[i].Line <= last; i++ {
			row := &s.Rows[i]
			row.Cells = append(row.Cells, make([]string, max(0, column-len(row.Cells)))...)
			row.Cells[column-1] = value
			carried[s.Rows[i-1].Line]++
		}
	}
	s.Rows = slices.DeleteFunc(s.Rows, func(row Row) bool { return carried[row.Line] == row.Filled() })
}

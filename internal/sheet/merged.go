package sheet

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// fillMerged gives each row the names and dates of the cells that are merged down over it.
// Figures stay in their first row, so that they count once.
func (b *workbook) fillMerged(s *Sheet, merges []string) error {
	indexOf := func(line int) (int, bool) {
		return slices.BinarySearchFunc(s.Rows, line, func(row Row, line int) int { return row.Line - line })
	}
	carried := map[int]int{} // by line, how many of its cells the next row has too
	for _, merge := range merges {
		start, end, _ := strings.Cut(merge, ":")
		column, first, _ := excelize.CellNameToCoordinates(start) // a bad name finds no row
		_, last, _ := excelize.CellNameToCoordinates(end)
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
			if err := b.limits.count(0, max(1, column-row.Len())); err != nil {
				return err
			}
			row.cells = append(row.cells, make([]textID, max(0, column-row.Len()))...)
			row.cells[column-1] = s.Rows[top].cells[column-1]
			carried[s.Rows[i-1].Line]++
		}
	}
	s.Rows = slices.DeleteFunc(s.Rows, func(row Row) bool { return carried[row.Line] == row.Filled() })
	return nil
}

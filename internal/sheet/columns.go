package sheet

import (
	"slices"

	"github.com/xuri/excelize/v2"
)

// Columns returns the columns from first up to end as a sheet of their own, without the rows that are blank there.
func (s *Sheet) Columns(first, end int) Sheet {
	part := *s
	part.Rows, part.sums = nil, map[place]Formula{}
	for _, row := range s.Rows {
		row.cells = slices.Clip(row.cells[min(first, row.Len()):min(end, row.Len())])
		for row.Len() > 0 && row.cells[row.Len()-1] == noText {
			row.cells = row.cells[:row.Len()-1]
		}
		if row.Width = min(row.Width, end) - first; first > 0 {
			row.Indent = 0 // it is the first table's
		}
		if row.Len() > 0 {
			part.Rows = append(part.Rows, row)
		}
	}
	for cell, formula := range s.sums {
		part.sums[place{cell.line, cell.column - first}] = formula
	}
	return part
}

// ColumnName returns a column's letters: A for 0.
func ColumnName(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // MaxColumns is within its range
	return name
}

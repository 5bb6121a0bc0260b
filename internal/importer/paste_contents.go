package importer

import (
	"regexp"

	"precedent/internal/sheet"
)

var (
	listMarker = regexp.MustCompile(`^([-–•·*]|(\d+|[a-zA-Z])[.)]|\d+(\.\d+)+\.)$`)
)

// contentsOf leaves out the names of totals, which may stand in any column.
func contentsOf(rows []sheet.Row) []sheet.Column {
	var columns []sheet.Column
	for _, row := range rows {
		for column, cell := range row.Cells {
			if column == len(columns) {
				columns = append(columns, nil)
			}
			if cell != "" && (column == 0 || !sheet.Missing(cell)) && !wordingOf(cell).only {
				columns[column] = append(columns[column], cell)
			}
		}
	}
	return columns
}

func isUnit(cell string) bool { return unitIn(cell) != sheet.NoUnit }

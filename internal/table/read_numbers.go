package table

import (
	"errors"
	"strconv"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/sheet"
)

// columnMarks returns each column's decimal mark: the one that its own numbers prove,
// or else the one that the other columns prove, or else a point if commas divide the cells.
func columnMarks(s *sheet.Sheet, rows []sheet.Row, width int) []sheet.Mark {
	marks := make([]sheet.Mark, width)
	var all sheet.Mark
	for i := range marks {
		marks[i] = s.ColumnMark(rows, i)
		all |= marks[i]
	}
	if all != sheet.Point && all != sheet.Comma && s.Separator == ',' {
		all = sheet.Point
	}
	for i, mark := range marks {
		if mark == sheet.NoMark {
			marks[i] = all
		}
	}
	return marks
}

// plainCells returns a column with its numbers written plainly. A column that is mostly
// words stays as it is, so that a level such as "3D" is not taken for three days.
func plainCells(rows []sheet.Row, column int, name string, mark sheet.Mark) ([]string, error) {
	cells, plain := make([]string, len(rows)), make([]string, len(rows))
	var ambiguous error
	numbers, words := 0, 0
	for i, row := range rows {
		cells[i] = sheet.Unguard(row.Cell(column))
		plain[i] = cells[i]
		switch value, err := readNumber(cells[i], mark); {
		case err == nil:
			plain[i] = strconv.FormatFloat(value, 'f', -1, 64)
			numbers++
		case errors.Is(err, sheet.ErrAmbiguous):
			numbers++
			if ambiguous == nil {
				ambiguous = fault.New(fault.Invalid,
					"line %d, %s: %s may have a decimal mark or grouped thousands; write the numbers without "+
						"grouping, or save the file as .xlsx", row.Line, name, cells[i])
			}
		case sheet.Missing(cells[i]):
			plain[i] = ""
		default:
			words++
		}
	}
	if numbers <= words {
		return cells, nil
	}
	return plain, ambiguous
}

// readNumber reads a number as spreadsheets show it: also with a sign for per cent or
// money, or as hours such as 37:30 or 12 h. Days are not read, since their length is not known.
func readNumber(cell string, mark sheet.Mark) (float64, error) {
	bare := strings.Trim(strings.TrimSuffix(cell, "h"), "%€$£ \u00a0\u202f")
	if strings.Contains(bare, ":") && strings.Trim(bare, "0123456789:") == "" {
		return sheet.Durations{Unit: sheet.Hours, Mark: mark}.Parse(bare)
	}
	return sheet.ParseNumber(bare, mark)
}

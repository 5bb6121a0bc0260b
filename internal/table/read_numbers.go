package table

import (
	"cmp"
	"errors"
	"math"
	"slices"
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
	if all != sheet.Point && all != sheet.Comma {
		all = cmp.Or(separatorMark(s), all)
	}
	for i, mark := range marks {
		if mark == sheet.NoMark {
			marks[i] = all
		}
	}
	return marks
}

// separatorMark returns the mark that commas between the cells imply, or NoMark.
func separatorMark(s *sheet.Sheet) sheet.Mark {
	if s.Separator == ',' {
		return sheet.Point
	}
	return sheet.NoMark
}

// judgedRows is how many rows show what a column holds.
const judgedRows = 500

// readCells reads one column of a sheet.
func readCells(rows []sheet.Row, column int, name string, mark sheet.Mark) ([]Cell, error) {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = sheet.Unguard(row.Cell(column))
	}
	cells, ambiguous := cellsOf(texts, mark)
	if ambiguous >= 0 {
		return nil, fault.New(fault.Invalid,
			"line %d, %s: %s may have a decimal mark or grouped thousands; write the numbers without "+
				"grouping, or save the file as .xlsx", rows[ambiguous].Line, name, texts[ambiguous])
	}
	return cells, nil
}

// Cells reads a column of texts that come from no one file. A number that can be read in two ways has a decimal point.
func Cells(texts []string) []Cell {
	cells, _ := cellsOf(texts, sheet.Point)
	return cells
}

// cellsOf reads a column as numbers if it mostly holds them. Otherwise its cells keep their spelling, since
// "007" may be a name. Ambiguous is the first of a column of numbers that the mark does not settle, or -1.
func cellsOf(texts []string, mark sheet.Mark) (cells []Cell, ambiguous int) {
	filled := slices.DeleteFunc(slices.Clone(texts), func(text string) bool {
		return sheet.Missing(text) || IsBlank(text) || isFormulaError(text)
	})
	ofNumbers := sheet.Column(Spaced(filled, judgedRows)).Mostly(isNumber)
	cells, ambiguous = make([]Cell, len(texts)), -1
	for i, text := range texts {
		if ofNumbers && sheet.Missing(text) {
			continue
		}
		cells[i] = TextCell(text)
		switch value, err := readNumber(text, mark); {
		case err == nil && ofNumbers:
			cells[i] = NumberCell(value)
		case err == nil && math.Abs(value) <= largest:
			cells[i] = Cell{text: text, number: value, isNumber: true}
		case errors.Is(err, sheet.ErrAmbiguous) && ofNumbers && ambiguous < 0:
			ambiguous = i
		}
	}
	return cells, ambiguous
}

// isNumber reports whether a cell is a number with either decimal mark.
func isNumber(cell string) bool {
	_, err := readNumber(cell, sheet.Point)
	return err == nil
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

package table

import (
	"cmp"
	"fmt"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sheet"
)

// The limits on a table.
const (
	MaxFileSize = 32 << 20
	MaxRows     = 50_000
	MaxColumns  = 200
	MaxCells    = 2_000_000
)

// Read returns the past projects in a CSV, TSV, XLSX or ARFF file, which it tells by content.
// Its errors, like those of package sheet, do not name the file.
func Read(content []byte) (Source, error) { return read(content, sheet.Plain) }

// ReadNew is Read for projects to estimate. Gaps are usual in them, so only a label makes a row a sum.
func ReadNew(content []byte) (Source, error) { return read(content, sheet.Likely) }

func read(content []byte, sumsFrom sheet.Sign) (Source, error) {
	if len(content) > MaxFileSize {
		return Source{}, fault.New(fault.TooLarge, "a table may have up to %d MB", MaxFileSize>>20)
	}
	if text, err := sheet.Decode(content); err == nil && sheet.IsARFF(text) {
		relation, err := sheet.ParseARFF(text)
		if err != nil {
			return Source{}, err
		}
		source, err := fromSheet(&relation.Sheet, 0, sumsFrom)
		source.Categories = relation.Nominal
		return source, err
	}
	sheets, err := sheet.Parse(content)
	if err != nil {
		return Source{}, err
	}
	longest := slices.MaxFunc(sheets, func(a, b sheet.Sheet) int { return cmp.Compare(len(a.Rows), len(b.Rows)) })
	source, err := fromSheet(&longest, longest.Header(), sumsFrom)
	if len(sheets) > 1 {
		source.Notes = append(source.Notes,
			fmt.Sprintf("Of the workbook's %d sheets, the longest was read: %s.", len(sheets), longest.Name))
	}
	return source, err
}

func fromSheet(s *sheet.Sheet, headerAt int, sumsFrom sheet.Sign) (Source, error) {
	header, rows := s.Rows[headerAt], s.Rows[headerAt+1:]
	if len(rows) > MaxRows || header.Len() > MaxColumns || len(rows)*header.Len() > MaxCells {
		return Source{}, fault.New(fault.TooLarge,
			"the table has %d rows of %d columns; the limits are %d rows, %d columns and %d cells",
			len(rows), header.Len(), MaxRows, MaxColumns, MaxCells)
	}
	var source Source
	rows = slices.DeleteFunc(slices.Clone(rows), func(row sheet.Row) bool {
		return row.Cell(0) == header.Cell(0) && slices.Equal(row.Cells(), header.Cells())
	})
	for len(rows) > 0 && isRemark(rows[len(rows)-1], header.Len()) {
		source = source.noting("Line %d is a remark, so it was left out.", rows[len(rows)-1].Line)
		rows = rows[:len(rows)-1]
	}
	rows = source.withoutSums(s, header, rows, sumsFrom)
	if len(rows) == 0 {
		return Source{}, fault.New(fault.Invalid, "the table has no rows below its header on line %d", header.Line)
	}
	for _, row := range rows {
		if row.Len() > header.Len() {
			return Source{}, fault.New(fault.Invalid,
				"line %d has %d cells, but the header on line %d names only %d columns",
				row.Line, row.Len(), header.Line, header.Len())
		}
		source.Cells = append(source.Cells, make([]Cell, 0, header.Len()))
		source.Lines = append(source.Lines, row.Line)
	}
	marks := columnMarks(s, rows, header.Len())
	for i, title := range header.All() {
		if title == "" && !slices.ContainsFunc(rows, func(row sheet.Row) bool { return row.Cell(i) != "" }) {
			continue
		}
		name := cmp.Or(history.Tidy(title), fmt.Sprint("Column ", i+1))
		if slices.Contains(source.Header, name) {
			return Source{}, fault.New(fault.Invalid, "line %d names two columns %q; rename one", header.Line, name)
		}
		cells, err := readCells(rows, i, name, marks[i])
		if err != nil {
			return Source{}, err
		}
		source.Header = append(source.Header, name)
		for r, cell := range cells {
			source.Cells[r] = append(source.Cells[r], cell)
		}
	}
	return source, nil
}

package table

import (
	"cmp"
	"fmt"
	"regexp"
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

// Read returns the cells of a CSV, TSV, XLSX or ARFF file, which it tells by content.
// Its errors, like those of package sheet, do not name the file.
func Read(content []byte) (Source, error) {
	if len(content) > MaxFileSize {
		return Source{}, fault.New(fault.TooLarge, "a table may have up to %d MB", MaxFileSize>>20)
	}
	if text, err := sheet.Decode(content); err == nil && sheet.IsARFF(text) {
		relation, err := sheet.ParseARFF(text)
		if err != nil {
			return Source{}, err
		}
		source, err := fromSheet(&relation.Sheet, 0)
		source.Categories = relation.Nominal
		return source, err
	}
	sheets, err := sheet.Parse(content)
	if err != nil {
		return Source{}, err
	}
	longest := slices.MaxFunc(sheets, func(a, b sheet.Sheet) int { return cmp.Compare(len(a.Rows), len(b.Rows)) })
	source, err := fromSheet(&longest, longest.Header())
	if len(sheets) > 1 {
		source.Notes = append(source.Notes,
			fmt.Sprintf("Of the workbook's %d sheets, the longest was read: %s.", len(sheets), longest.Name))
	}
	return source, err
}

func fromSheet(s *sheet.Sheet, headerAt int) (Source, error) {
	header, rows := s.Rows[headerAt], s.Rows[headerAt+1:]
	if len(rows) > MaxRows || len(header.Cells) > MaxColumns || len(rows)*len(header.Cells) > MaxCells {
		return Source{}, fault.New(fault.TooLarge,
			"the table has %d rows of %d columns; the limits are %d rows, %d columns and %d cells",
			len(rows), len(header.Cells), MaxRows, MaxColumns, MaxCells)
	}
	var source Source
	rows = slices.DeleteFunc(slices.Clone(rows), func(row sheet.Row) bool {
		return slices.Equal(row.Cells, header.Cells)
	})
	for len(rows) > 0 && isFooter(rows[len(rows)-1], len(header.Cells)) {
		source.Notes = append(source.Notes,
			fmt.Sprintf("Line %d is a total or a remark, so it was left out.", rows[len(rows)-1].Line))
		rows = rows[:len(rows)-1]
	}
	if len(rows) == 0 {
		return Source{}, fault.New(fault.Invalid, "the table has no rows below its header on line %d", header.Line)
	}
	for _, row := range rows {
		if len(row.Cells) > len(header.Cells) {
			return Source{}, fault.New(fault.Invalid,
				"line %d has %d cells, but the header on line %d names only %d columns",
				row.Line, len(row.Cells), header.Line, len(header.Cells))
		}
		source.Cells = append(source.Cells, make([]string, 0, len(header.Cells)))
		source.Lines = append(source.Lines, row.Line)
	}
	marks := columnMarks(s, rows, len(header.Cells))
	for i, title := range header.Cells {
		if title == "" && !slices.ContainsFunc(rows, func(row sheet.Row) bool { return row.Cell(i) != "" }) {
			continue
		}
		name := cmp.Or(history.Tidy(title), fmt.Sprint("Column ", i+1))
		if slices.Contains(source.Header, name) {
			return Source{}, fault.New(fault.Invalid, "line %d names two columns %q; rename one", header.Line, name)
		}
		cells, err := plainCells(rows, i, name, marks[i])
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

var (
	totalLabel = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|summe|gesamt(summe|ergebnis)?|` +
		`average|mean|mittelwert|durchschnitt):?$`)
	remark = regexp.MustCompile(`(?i)^(#|\(?\d+ rows?\b|` +
		`(source|notes?|quelle|generated|exported|printed|created)\b)`)
)

// isFooter reports whether a last row sums up or remarks on the others.
func isFooter(row sheet.Row, width int) bool {
	first := cmp.Or(row.Cells...)
	return totalLabel.MatchString(first) || width > 1 && row.Filled() == 1 && remark.MatchString(first)
}

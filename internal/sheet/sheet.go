// Package sheet turns CSV, TSV and XLSX files into cells and back, and reads the numbers,
// dates and durations that people and their tools put in cells.
package sheet

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"precedent/internal/fault"
)

// The limits on a file. Past one, reading stops with a fault.TooLarge error.
const (
	MaxFileSize     = 256 << 20
	MaxUnzippedSize = 512 << 20
	MaxColumns      = 10_000
	MaxCellLength   = 1 << 20 // bytes
	MaxRows         = 3_000_000
	MaxCells        = 60_000_000
)

// headerSearchRows is how far below the top of a sheet its header may be.
const headerSearchRows = 50

// Sheet is a text file, or one worksheet of a workbook, without its blank rows.
// A workbook's dates read as 2006-01-02 15:04:05, its durations as 37:30:00, and its numbers unformatted.
type Sheet struct {
	Name string // empty for a text file
	Rows []Row
	// Separator is that of a text file, and 0 for a workbook.
	Separator rune
	Unended   bool // the text does not end with a line break

	date1904 bool
	sums     map[place]Formula
}

// Row is a row that is not blank. Its cells are trimmed, and the empty ones at its end are left out.
type Row struct {
	Line   int // where the row starts in its file or worksheet, from 1
	Cells  []string
	Width  int // of a row of text, with the empty cells at its end
	Indent int // the most spaces that stood before one of its words
}

// Cell returns the text in a column, or "" if the row has no such column.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Filled counts the cells that are not empty.
func (r Row) Filled() int {
	filled := 0
	for _, cell := range r.Cells {
		if cell != "" {
			filled++
		}
	}
	return filled
}

// Top returns the rows among which the header is looked for.
func (s *Sheet) Top() []Row { return s.Rows[:min(len(s.Rows), headerSearchRows)] }

// Header returns the index of the row that names the columns, going by shape alone: the first
// that is more than half as full as the fullest and no narrower than most. Rows above it are titles.
func (s *Sheet) Header() int {
	fullest, widths := 0, []int{}
	for _, row := range s.Top() {
		fullest = max(fullest, row.Filled())
		widths = append(widths, len(row.Cells))
	}
	slices.Sort(widths)
	return max(0, slices.IndexFunc(s.Top(), func(row Row) bool {
		return 2*row.Filled() > fullest && len(row.Cells) >= widths[len(widths)/2]
	}))
}

// Read returns the sheets of a file, which it tells by content: at least one, each with at least one row.
// Its errors do not name the file.
func Read(file io.Reader) ([]Sheet, error) {
	content, err := ReadAll(file)
	if err != nil {
		return nil, err
	}
	return Parse(content)
}

// ReadAll returns a file's content, or an error once it passes MaxFileSize.
func ReadAll(file io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("reading: %w", err)
	}
	if len(content) > MaxFileSize {
		return nil, fault.New(fault.TooLarge, "the file is larger than the limit of %d MB; export it in parts",
			MaxFileSize>>20)
	}
	return content, nil
}

// Parse is Read for content that is in memory.
func Parse(content []byte) (sheets []Sheet, err error) {
	switch {
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		sheets, err = parseWorkbook(content)
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		err = fault.New(fault.Invalid,
			"this is an old .xls workbook or has a password; save it as .xlsx or CSV, without one")
	default:
		sheets, err = parseText(content)
	}
	if err != nil {
		return nil, err
	}
	sheets = slices.DeleteFunc(sheets, func(s Sheet) bool { return len(s.Rows) == 0 })
	if len(sheets) == 0 {
		return nil, fault.New(fault.Invalid, "the file is empty")
	}
	return sheets, nil
}

// budget holds a whole file to the limits while its rows are added.
type budget struct{ rows, cells int }

// add tidies a row and appends a copy of it to the sheet, unless it is blank.
func (b *budget) add(s *Sheet, line int, cells []string) error {
	width, indent := 0, 0
	for i, cell := range cells {
		if len(cell) > MaxCellLength {
			return fault.New(fault.TooLarge, "line %d, column %d: the cell is longer than the limit of %d characters",
				line, i+1, MaxCellLength)
		}
		if cells[i] = strings.TrimSpace(cell); cells[i] != "" {
			width = i + 1
			if len(cells[i]) < len(cell) && cells[i][0] > '9' { // figures are padded to line up
				indent = max(indent, strings.Index(cell, cells[i]))
			}
		}
	}
	if width == 0 {
		return nil
	}
	if width > MaxColumns {
		return fault.New(fault.TooLarge, "line %d has %d columns; the limit is %d", line, width, MaxColumns)
	}
	if err := b.count(1, width); err != nil {
		return err
	}
	s.Rows = append(s.Rows, Row{Line: line, Cells: slices.Clone(cells[:width]), Width: len(cells), Indent: indent})
	return nil
}

func (b *budget) count(rows, cells int) error {
	b.rows += rows
	b.cells += cells
	if b.rows > MaxRows || b.cells > MaxCells {
		return fault.New(fault.TooLarge, "the file passes the limit of %d rows or %d cells; export it in parts",
			MaxRows, MaxCells)
	}
	return nil
}

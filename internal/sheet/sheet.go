// Package sheet turns CSV, TSV and XLSX files into cells and back, and reads the numbers,
// dates and durations that people and their tools put in cells.
package sheet

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/words"
)

// The limits on a file. Past one, reading stops with a fault.TooLarge error.
const (
	MaxFileSize     = 256 << 20
	MaxUnzippedSize = 512 << 20
	MaxColumns      = 10_000
	MaxCellLength   = 1 << 20 // bytes
	MaxRowLength    = 4 << 20 // bytes, in a text file
	MaxRows         = 3_000_000
	MaxCells        = 60_000_000
)

// headerSearchRows is how far below the top of a sheet its header may be.
const headerSearchRows = 50

// headerSearchCells ends the search sooner in a very wide sheet. What stands above a header fills few cells.
const headerSearchCells = 3 * MaxColumns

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

// Top returns the rows among which the header is looked for.
func (s *Sheet) Top() []Row {
	rows := 0
	for cells := 0; rows < min(len(s.Rows), headerSearchRows) && cells < headerSearchCells; rows++ {
		cells += s.Rows[rows].Filled()
	}
	return s.Rows[:rows]
}

// Header returns the index of the row that names the columns, going by shape alone: the first
// that is more than half as full as the fullest and no narrower than most. Rows above it are titles.
func (s *Sheet) Header() int {
	fullest, widths := 0, []int{}
	for _, row := range s.Top() {
		fullest = max(fullest, row.Filled())
		widths = append(widths, row.Len())
	}
	slices.Sort(widths)
	return max(0, slices.IndexFunc(s.Top(), func(row Row) bool {
		return 2*row.Filled() > fullest && row.Len() >= widths[len(widths)/2]
	}))
}

// Parse is Content.Sheets for a short file that is in memory.
func Parse(content []byte) ([]Sheet, error) {
	return parse(context.Background(), io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), nil)
}

// Sheets returns the sheets of a file, which it tells by content: at least one, each with at least one row.
// Its errors do not name the file. If unneeded is nil, every cell is whole.
func (c Content) Sheets(ctx context.Context, unneeded Unneeded) ([]Sheet, error) {
	return parse(ctx, c.open(), unneeded)
}

func parse(ctx context.Context, file *io.SectionReader, unneeded Unneeded) (sheets []Sheet, err error) {
	var start [4]byte
	_, _ = file.ReadAt(start[:], 0) // a shorter file is text
	switch string(start[:]) {
	case "PK\x03\x04":
		sheets, err = parseWorkbook(ctx, file)
	case "\xd0\xcf\x11\xe0":
		err = fault.New(fault.Invalid,
			"this is an old .xls workbook or has a password; save it as .xlsx or CSV, without one")
	default:
		sheets, err = parseText(ctx, file, unneeded)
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
type budget struct {
	rows, cells int
	texts       *texts
}

// add tidies a row and appends a copy of it to the sheet, unless it is blank.
func (b *budget) add(s *Sheet, line int, cells []string) error {
	width, indent := 0, 0
	for i, cell := range cells {
		if len(cell) > MaxCellLength {
			return fault.New(fault.TooLarge, "line %d, column %d: the cell is longer than the limit of %d MB",
				line, i+1, MaxCellLength>>20)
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
	if b.texts == nil {
		b.texts = &texts{}
	}
	s.Rows = append(s.Rows,
		Row{Line: line, Width: len(cells), Indent: indent, cells: b.texts.addAll(cells[:width]), texts: b.texts})
	return nil
}

func (b *budget) count(rows, cells int) error {
	b.rows += rows
	b.cells += cells
	if b.rows > MaxRows || b.cells > MaxCells {
		return fault.New(fault.TooLarge, "the file passes the limit of %s rows or %s cells; export it in parts",
			words.Number(MaxRows), words.Number(MaxCells))
	}
	return nil
}

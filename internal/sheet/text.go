package sheet

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/transform"

	"precedent/internal/fault"
)

const (
	separators    = ",;\t|"
	sampleRecords = 200
	sampleSize    = 1 << 20
)

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|:])"?[,;\t]*\r?\n`)

func parseText(ctx context.Context, file *io.SectionReader, unneeded Unneeded) ([]Sheet, error) {
	decoder := decoderFor(interruptible{ctx, io.NewSectionReader(file, 0, file.Size())})
	text := newWindow(ctx, transform.NewReader(file, decoder))
	if text.err != nil && !errors.Is(text.err, io.EOF) {
		return nil, text.err
	}
	var sheet Sheet
	if stated := separatorLine.FindSubmatch(text.kept); stated != nil {
		sheet.Separator = rune(stated[1][0])
		text.drop(len(stated[0]))
	} else {
		sheet.Separator = chooseSeparator(text.kept)
	}
	records, limits, widest := newRecordReader(text, sheet.Separator), budget{}, 3
	var abridged []int
	for {
		line, cells, err := records.next()
		if errors.Is(err, io.EOF) {
			sheet.Unended = text.last != '\n'
			return []Sheet{sheet}, nil
		}
		if err != nil {
			return nil, err
		}
		cells = unwrap(cells, sheet.Separator, widest)
		widest = max(widest, len(cells))
		abridge(cells, abridged)
		if err := limits.add(&sheet, line, cells); err != nil {
			return nil, err
		}
		if unneeded != nil && len(sheet.Rows) == wholeRows {
			abridged, unneeded = unneeded(&sheet), nil
		}
	}
}

// unwrap splits a whole row that was saved as one quoted cell, as Excel does when it expects another separator.
func unwrap(cells []string, separator rune, width int) []string {
	if len(cells) != 1 || strings.Count(cells[0], string(separator)) < width-1 {
		return cells
	}
	records := newRecordReader(windowOn([]byte(cells[0])), separator)
	if _, inner, err := records.next(); err == nil && len(inner) >= width {
		return inner
	}
	return cells
}

// chooseSeparator picks the separator that splits most rows, into the same and the largest number of cells.
func chooseSeparator(sample []byte) rune {
	best, bestScore := ',', 0.0
	for _, separator := range separators {
		records := newRecordReader(windowOn(sample), separator)
		rowsByWidth, split := map[int]int{}, 0
		for range sampleRecords {
			_, cells, err := records.next()
			if err != nil {
				break
			}
			if len(cells) > 1 {
				rowsByWidth[len(cells)]++
				split++
			}
		}
		for width, rows := range rowsByWidth {
			if score := float64(split+rows) * math.Sqrt(float64(width)); score > bestScore {
				best, bestScore = separator, score
			}
		}
	}
	return best
}

// recordReader reads CSV strictly, and lazily only a record with a stray quote (5" disk).
// Reading a whole file lazily would let one unclosed quote swallow the rows below it unnoticed.
type recordReader struct {
	text        *window
	strict      *csv.Reader
	linesBefore int // those that strict has not seen
}

func newRecordReader(text *window, separator rune) *recordReader {
	text.rewind()
	strict := csv.NewReader(text)
	strict.Comma, strict.FieldsPerRecord, strict.ReuseRecord = separator, -1, true
	strict.TrimLeadingSpace = separator != '\t'
	return &recordReader{text: text, strict: strict, linesBefore: text.lines}
}

// next returns the next record, which is valid until the next call, and its first line.
func (r *recordReader) next() (line int, cells []string, err error) {
	start := r.strict.InputOffset()
	cells, err = r.strict.Read()
	if stray, ok := errors.AsType[*csv.ParseError](err); ok {
		return r.readLazily(stray)
	}
	if err != nil {
		return 0, nil, r.explain(err)
	}
	r.restoreIndents(r.text.drop(int(r.strict.InputOffset()-start)), cells)
	line, _ = r.strict.FieldPos(0)
	return r.linesBefore + line, cells, nil
}

func (r *recordReader) readLazily(stray *csv.ParseError) (int, []string, error) {
	line := r.linesBefore + stray.StartLine
	lazy := newRecordReader(r.text, r.strict.Comma).strict
	lazy.LazyQuotes = true
	cells, err := lazy.Read()
	if err != nil {
		return 0, nil, r.explain(err)
	}
	runsOn := slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") })
	if runsOn && errors.Is(stray, csv.ErrQuote) {
		return 0, nil, fault.New(fault.Invalid,
			"line %d: a quotation mark opens a cell and nothing closes it; the file may be cut short", line)
	}
	r.text.drop(int(lazy.InputOffset()))
	*r = *newRecordReader(r.text, lazy.Comma)
	return line, cells, nil
}

func (r *recordReader) explain(err error) error {
	if errors.Is(err, errLongRecord) {
		return fault.New(fault.TooLarge,
			"line %d is longer than the limit of %d MB, or a quotation mark opens a cell there and nothing closes it",
			r.text.lines+1, MaxRowLength>>20)
	}
	return err
}

// restoreIndents puts back the spaces that mark an outline, which TrimLeadingSpace takes from unquoted cells.
func (r *recordReader) restoreIndents(record []byte, cells []string) {
	if !r.strict.TrimLeadingSpace || !bytes.Contains(record, []byte("  ")) {
		return
	}
	lines := bytes.Split(bytes.TrimLeft(record, "\r\n"), []byte("\n"))
	first, _ := r.strict.FieldPos(0)
	for i := range cells {
		line, column := r.strict.FieldPos(i)
		if line-first >= len(lines) || column > len(lines[line-first]) {
			continue
		}
		before := lines[line-first][:column-1]
		if spaces := len(before) - len(bytes.TrimRight(before, " ")); spaces > 1 {
			cells[i] = strings.Repeat(" ", spaces) + cells[i]
		}
	}
}

package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"precedent/internal/fault"
)

const (
	separators    = ",;\t|"
	sampleRecords = 200
	sampleSize    = 1 << 20
)

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|:])"?[,;\t]*\r?\n`)

// Decode returns the text of a file as UTF-8, without a byte order mark.
func Decode(content []byte) ([]byte, error) {
	encoding, _, _ := charset.DetermineEncoding(nonASCIIRuns(content), "")
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), content)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, fault.New(fault.Invalid, "this is not CSV, TSV or XLSX, or its text encoding is mixed; save it as XLSX or as CSV in UTF-8")
	}
	return text, nil
}

func parseText(content []byte) ([]Sheet, error) {
	text, err := Decode(content)
	if err != nil {
		return nil, err
	}
	if bytes.Count(text, []byte("\r")) > 2*bytes.Count(text, []byte("\n")) { // Excel's "CSV (Macintosh)"
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	var records *recordReader
	if stated := separatorLine.FindSubmatch(text); stated != nil {
		records = newRecordReader(text[len(stated[0]):], rune(stated[1][0]), 1)
	} else {
		records = newRecordReader(text, chooseSeparator(text), 0)
	}
	var (
		sheet  = Sheet{Separator: records.separator, Unended: !bytes.HasSuffix(text, []byte("\n"))}
		limits budget
		widest = 3
	)
	for {
		line, cells, err := records.next()
		if errors.Is(err, io.EOF) {
			return []Sheet{sheet}, nil
		}
		if err != nil {
			return nil, err
		}
		cells = unwrap(cells, records.separator, widest)
		widest = max(widest, len(cells))
		if err := limits.add(&sheet, line, cells); err != nil {
			return nil, err
		}
	}
}

// unwrap splits a whole row that was saved as one quoted cell, as Excel does when it expects another separator.
func unwrap(cells []string, separator rune, width int) []string {
	if len(cells) != 1 || strings.Count(cells[0], string(separator)) < width-1 {
		return cells
	}
	if _, inner, err := newRecordReader([]byte(cells[0]), separator, 0).next(); err == nil && len(inner) >= width {
		return inner
	}
	return cells
}

// chooseSeparator picks the separator that splits most rows, into the same and the largest number of cells.
func chooseSeparator(text []byte) rune {
	best, bestScore := ',', 0.0
	for _, separator := range separators {
		records := newRecordReader(text[:min(len(text), sampleSize)], separator, 0)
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
	text      []byte // what strict reads
	separator rune
	linesRead int // before text
	strict    *csv.Reader
}

func newRecordReader(text []byte, separator rune, linesRead int) *recordReader {
	strict := csv.NewReader(bytes.NewReader(text))
	strict.Comma, strict.FieldsPerRecord, strict.ReuseRecord = separator, -1, true
	strict.TrimLeadingSpace = separator != '\t'
	return &recordReader{text: text, separator: separator, linesRead: linesRead, strict: strict}
}

// next returns the next record, which is valid until the next call, and its first line.
func (r *recordReader) next() (line int, cells []string, err error) {
	start := r.strict.InputOffset()
	cells, err = r.strict.Read()
	if stray, ok := errors.AsType[*csv.ParseError](err); ok {
		return r.readLazily(start, stray)
	}
	if err != nil {
		return 0, nil, fmt.Errorf("reading CSV: %w", err)
	}
	r.restoreIndents(r.text[start:r.strict.InputOffset()], cells)
	line, _ = r.strict.FieldPos(0)
	return r.linesRead + line, cells, nil
}

func (r *recordReader) readLazily(start int64, stray *csv.ParseError) (int, []string, error) {
	line := r.linesRead + stray.StartLine
	lazy := newRecordReader(r.text[start:], r.separator, 0).strict
	lazy.LazyQuotes = true
	cells, err := lazy.Read()
	runsOn := slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") })
	if err != nil || runsOn && errors.Is(stray, csv.ErrQuote) {
		return 0, nil, fault.New(fault.Invalid, "line %d: a quotation mark opens a cell and nothing closes it; the file may be cut short", line)
	}
	end := start + lazy.InputOffset()
	*r = *newRecordReader(r.text[end:], r.separator, r.linesRead+bytes.Count(r.text[:end], []byte("\n")))
	return line, cells, nil
}

// nonASCIIRuns returns the first bytes that tell encodings apart. DetermineEncoding looks at only 1,024 bytes,
// and would obey a <meta charset> in a ticket's text.
func nonASCIIRuns(content []byte) []byte {
	const enough = 1000
	var runs []byte
	for i, b := range content {
		if b >= utf8.RuneSelf {
			runs = append(runs, b)
		} else if i > 0 && content[i-1] >= utf8.RuneSelf {
			runs = append(runs, ' ')
		}
		if len(runs) >= enough && b < utf8.RuneSelf {
			break
		}
	}
	return append(runs, '\n')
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

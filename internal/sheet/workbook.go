package sheet

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"precedent/internal/fault"
)

// Excelize streams a cell's text but not its style, and the text under the file's own formats loses
// hours (37.5 shows as 13:30). So every format is replaced by one that shows the whole number behind a tag.
const (
	dateTag     = "\ue000"
	durationTag = "\ue001"
	wholeNumber = "0.000000000000"
)

var (
	formatLiterals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*[^\]hms][^\]]*\]|general|am/pm`)
	// formatUnit finds the word after the number, in a code without its quoting. A locale or a colour may come first.
	formatUnit    = regexp.MustCompile(`^(?:\[[^\]]*\])*(?:general|[#0?.,]+)\s*(\pL+)\.?\s*(?:;|$)`)
	formatQuoting = strings.NewReplacer(`"`, "", `\`, "")

	errDamaged = fault.New(fault.Invalid, "this is not an XLSX workbook, or it is damaged; save it again as XLSX or CSV")
)

type workbook struct {
	file     *excelize.File
	date1904 bool
	unzipped int
	limits   budget

	calculated  int // cells
	calculating time.Duration
}

func parseWorkbook(ctx context.Context, content *io.SectionReader) ([]Sheet, error) {
	unzipped, err := unzippedSize(content)
	if err != nil {
		return nil, err
	}
	if unzipped > MaxUnzippedSize {
		return nil, fault.New(fault.TooLarge, "the workbook unzips to more than the limit of %d MB; save it as CSV",
			MaxUnzippedSize>>20)
	}
	file, err := excelize.OpenReader(content,
		excelize.Options{UnzipSizeLimit: MaxUnzippedSize, UnzipXMLSizeLimit: MaxUnzippedSize})
	if err != nil {
		return nil, errDamaged
	}
	defer file.Close()
	properties, err := file.GetWorkbookProps()
	if err != nil || len(file.GetSheetList()) == 0 || tagFormats(file) != nil {
		return nil, errDamaged
	}
	book := workbook{file: file, date1904: properties.Date1904 != nil && *properties.Date1904, unzipped: unzipped}
	var sheets []Sheet
	for _, name := range file.GetSheetList() {
		if visible, _ := file.GetSheetVisible(name); !visible {
			continue
		}
		sheet, err := book.read(ctx, name)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

// unzippedSize returns the size of a workbook's parts. It stops counting past the limit.
func unzippedSize(content *io.SectionReader) (size int, _ error) {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return 0, errDamaged
	}
	for _, part := range archive.File {
		size += int(min(part.UncompressedSize64, uint64(MaxUnzippedSize+1-size)))
	}
	return size, nil
}

func tagFormats(file *excelize.File) error {
	if file.Styles.CellXfs == nil {
		return nil
	}
	for i := range len(file.Styles.CellXfs.Xf) {
		style, err := file.GetStyle(i)
		if err != nil {
			return err
		}
		var formatID *int
		if format := taggedFormat(style); format != "" {
			tagged, err := file.NewStyle(&excelize.Style{CustomNumFmt: &format})
			if err != nil {
				return err
			}
			formatID = file.Styles.CellXfs.Xf[tagged].NumFmtID
		}
		file.Styles.CellXfs.Xf[i].NumFmtID = formatID
	}
	return nil
}

// taggedFormat returns the format that replaces a style's own, or "" for a plain number.
// The numbers are the built-in formats of ECMA-376, 18.8.30.
func taggedFormat(style *excelize.Style) string {
	code, id := "", style.NumFmt
	if style.CustomNumFmt != nil {
		code = strings.ToLower(*style.CustomNumFmt)
	}
	fields := formatLiterals.ReplaceAllString(code, "")
	switch {
	case id >= 18 && id <= 21, id >= 45 && id <= 47, strings.Contains(fields, "["),
		strings.ContainsAny(fields, "hs") && !strings.ContainsAny(fields, "dy"):
		return `"` + durationTag + `"` + wholeNumber
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 50 && id <= 58, strings.ContainsAny(fields, "dmy"):
		return `"` + dateTag + `"` + wholeNumber
	}
	unit := formatUnit.FindStringSubmatch(formatQuoting.Replace(code))
	if unit != nil && unitWords[unit[1]] != NoUnit && unitWords[unit[1]] != Hours {
		return wholeNumber + `" ` + unit[1] + `"`
	}
	return ""
}

func (b *workbook) read(ctx context.Context, name string) (Sheet, error) {
	sheet := Sheet{Name: name, date1904: b.date1904}
	markup, err := b.readMarkup(ctx, name)
	if err != nil {
		return sheet, err
	}
	rows, err := b.file.Rows(name) // before calculating, or excelize would first write the worksheet out again
	if _, chart := errors.AsType[excelize.ErrSheetNotExist](err); chart {
		return sheet, nil
	}
	if err != nil {
		return sheet, errDamaged
	}
	calculated, err := b.calculate(ctx, name, markup.formulas)
	if err != nil {
		return sheet, err
	}
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return sheet, errDamaged
		}
		for column, cell := range cells {
			cells[column] = b.untag(cmp.Or(cell, calculated[place{line, column}]))
		}
		if err := cmp.Or(ctx.Err(), b.limits.add(&sheet, line, cells)); err != nil {
			return sheet, err
		}
	}
	if errors.Join(rows.Error(), rows.Close()) != nil {
		return sheet, errDamaged
	}
	formulas := newFormulaReader(&sheet)
	for _, formula := range markup.formulas {
		formulas.note(formula.place, formula.text, formula.sharedIndex)
	}
	err = b.fillMerged(&sheet, markup.merges)
	return sheet, err
}

func (b *workbook) untag(cell string) string {
	if days, ok := taggedNumber(cell, durationTag); ok {
		return clock(days)
	}
	days, ok := taggedNumber(cell, dateTag)
	if !ok {
		return cell
	}
	moment, err := excelize.ExcelDateToTime(days, b.date1904)
	if err != nil || days < 1 {
		return strconv.FormatFloat(days, 'f', -1, 64)
	}
	return strings.TrimSuffix(moment.Round(time.Second).Format(time.DateTime), " 00:00:00")
}

func taggedNumber(cell, tag string) (float64, bool) {
	sign, digits, tagged := strings.Cut(cell, tag)
	if !tagged {
		return 0, false
	}
	number, err := strconv.ParseFloat(sign+digits, 64)
	return number, err == nil
}

// clock writes a number of 24-hour days as h:mm:ss, with milliseconds if there are any.
func clock(days float64) string {
	length := time.Duration(math.Abs(days) * float64(24*time.Hour)).Round(time.Millisecond)
	text := fmt.Sprintf("%d:%02d:%06.3f", length/time.Hour, length/time.Minute%60, (length % time.Minute).Seconds())
	if days < 0 {
		text = "-" + text
	}
	return strings.TrimSuffix(text, ".000")
}

package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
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
	// unsavedFormula matches a formula whose writer left it to Excel to calculate.
	unsavedFormula = regexp.MustCompile(`</f>(?:<v\s*/>|<v></v>)?</c>`)

	errDamaged = fault.New(fault.Invalid, "this is not an XLSX workbook, or it is damaged; save it again as XLSX or CSV")
)

type workbook struct {
	file      *excelize.File
	date1904  bool
	calculate bool
	limits    budget
}

func parseWorkbook(content []byte) ([]Sheet, error) {
	if err := checkUnzippedSize(content); err != nil {
		return nil, err
	}
	file, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: MaxUnzippedSize, UnzipXMLSizeLimit: MaxUnzippedSize})
	if err != nil {
		return nil, errDamaged
	}
	defer file.Close()
	properties, err := file.GetWorkbookProps()
	if err != nil || len(file.GetSheetList()) == 0 || tagFormats(file) != nil {
		return nil, errDamaged
	}
	book := workbook{file: file, date1904: properties.Date1904 != nil && *properties.Date1904,
		calculate: anyPart(file, unsavedFormula)}
	var sheets []Sheet
	for _, name := range file.GetSheetList() {
		if visible, _ := file.GetSheetVisible(name); !visible {
			continue
		}
		sheet, err := book.read(name)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

func checkUnzippedSize(content []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return errDamaged
	}
	var size uint64
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, MaxUnzippedSize+1); size > MaxUnzippedSize {
			return fault.New(fault.TooLarge, "the workbook unzips to more than the limit of %d MB; save it as CSV", MaxUnzippedSize>>20)
		}
	}
	return nil
}

func anyPart(file *excelize.File, pattern *regexp.Regexp) (found bool) {
	file.Pkg.Range(func(_, part any) bool {
		content, _ := part.([]byte)
		found = pattern.Match(content)
		return !found
	})
	return found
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

func (b *workbook) read(name string) (Sheet, error) {
	sheet := Sheet{Name: name, date1904: b.date1904}
	rows, err := b.file.Rows(name)
	if _, chart := errors.AsType[excelize.ErrSheetNotExist](err); chart {
		return sheet, nil
	}
	if err != nil {
		return sheet, errDamaged
	}
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return sheet, errDamaged
		}
		for column, cell := range cells {
			if cell == "" && b.calculate {
				cell = b.calculated(name, column, line)
			}
			cells[column] = b.untag(cell)
		}
		if err := b.limits.add(&sheet, line, cells); err != nil {
			return sheet, err
		}
	}
	if errors.Join(rows.Error(), rows.Close()) != nil {
		return sheet, errDamaged
	}
	err = b.readMarkup(&sheet)
	return sheet, err
}

// calculated returns the value of a formula, or the formula itself if it has none, so that it is not taken for an empty cell.
func (b *workbook) calculated(sheet string, column, line int) string {
	name, _ := excelize.CoordinatesToCellName(column+1, line) // both come from a cell
	formula, err := b.file.GetCellFormula(sheet, name)
	if err != nil || formula == "" {
		return ""
	}
	value, err := b.file.CalcCellValue(sheet, name)
	if err != nil {
		return "=" + formula
	}
	return value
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

package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"precedent/internal/fault"
)

// lines writes a file's first sheet as "line:cell|cell line:cell|cell".
func lines(t *testing.T, content []byte) string {
	t.Helper()
	sheets, err := Parse(content)
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for _, row := range sheets[0].Rows {
		rows = append(rows, fmt.Sprintf("%d:%s", row.Line, strings.Join(row.Cells(), "|")))
	}
	return strings.Join(rows, " ")
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	for content, want := range map[string]string{
		"Hours, 2024\r\n\r\na;b;c\r\nx;1,5;2,5\r\n;;\r\n": "1:Hours, 2024 3:a|b|c 4:x|1,5|2,5",
		"sep=|\na,b|c\n":                         "2:a,b|c",
		"a\tb\r\t2\r":                            "1:a|b 2:|2",
		"\xff\xfea\x00\t\x00\xe9\x00":            "1:a|é",
		"a,b\nx,Caf\xe9":                         "1:a|b 2:x|Café",
		"a,b\nx,Café":                            "1:a|b 2:x|Café",
		"a,b\n5\" disk,\"two\nlines\"\nnext,1\n": "1:a|b 2:5\" disk|two\nlines 4:next|1",
	} {
		if got := lines(t, []byte(content)); got != want {
			t.Errorf("%q: got %q, want %q", content, got, want)
		}
	}
}

func TestUnreadableFilesSayWhy(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/big.xml", UncompressedSize64: MaxUnzippedSize + 1})
	if err = errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	for want, content := range map[string]string{
		"empty": " \n,,\n", "line 2: a quotation mark": "a,b\n\"x,1\ny,2\n", ".xls": "\xd0\xcf\x11\xe0", "damaged": "PK\x03\x04", "not CSV": "\x89PNG\x00",
		"columns": strings.Repeat("a,", MaxColumns+1), "cell is longer": strings.Repeat("a", MaxCellLength+1), "unzips": bomb.String(),
	} {
		if _, err := Parse([]byte(content)); fault.KindOf(err) == fault.Unexpected || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a fault with %q", err, want)
		}
	}
}

func TestWorkbookCellsAreReadByValueAndFormat(t *testing.T) {
	for date1904, day := range map[bool]string{false: "2024-03-12", true: "2028-03-13"} {
		book := excelize.NewFile()
		err := book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904})
		for i, cell := range []struct {
			value  any
			format string
		}{{1.5625, "h:mm"}, {-0.0625, "[hh]:mm"}, {7.5, "0"}, {45363, "dd.mm.yy"}, {2.5, `0.0 "h"`}, {"text", "[h]:mm"}, {0.25, "0%"}, {3, `[Red]0.00`}, {nil, "[h]:mm"}} {
			name := string(rune('A'+i)) + "2"
			style, styleErr := book.NewStyle(&excelize.Style{CustomNumFmt: &cell.format})
			err = errors.Join(err, styleErr, book.SetCellValue("Sheet1", name, cell.value), book.SetCellStyle("Sheet1", name, name, style))
		}
		err = errors.Join(err, book.SetCellFormula("Sheet1", "I2", "7200/86400"))
		content, writeErr := book.WriteToBuffer()
		if err = errors.Join(err, writeErr); err != nil {
			t.Fatal(err)
		}
		if got, want := lines(t, content.Bytes()), "2:37:30:00|-1:30:00|7.5|"+day+"|2.5|text|0.25|3|2:00:00"; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAUnitInACellsFormatIsRead(t *testing.T) {
	for format, want := range map[string]string{
		`0.0" PT"`: "pt", `[$-407]0.0" PT"`: "pt", `General" Tage"`: "tage", `0.0\ \P\T`: "pt",
		`#,##0.0 "days";[Red]\-#,##0.0 "days"`: "days", `0.0" Stk."`: "", `0.00E+00`: "",
	} {
		book := excelize.NewFile()
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		err = errors.Join(err, book.SetCellValue("Sheet1", "A1", 2.5), book.SetCellStyle("Sheet1", "A1", "A1", style))
		content, writeErr := book.WriteToBuffer()
		if err = errors.Join(err, writeErr); err != nil {
			t.Fatal(err)
		}
		got := lines(t, content.Bytes())
		if number, unit, _ := strings.Cut(got, " "); strings.TrimRight(number, "0") != "1:2.5" || unit != want {
			t.Errorf("%s: got %s, want 2.5 %s", format, got, want)
		}
	}
}

package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Value is a cell to write. The zero Value is an empty cell.
type Value struct {
	kind   valueKind
	text   string
	number float64
	day    history.Date
}

type valueKind uint8

const (
	textValue valueKind = iota
	numberValue
	dayValue
)

// Text returns a cell that stays text in a spreadsheet, whatever it starts with.
func Text(text string) Value { return Value{text: text} }

// Number returns a numeric cell.
func Number(number float64) Value { return Value{kind: numberValue, number: number} }

// Amount returns a numeric cell, or an empty one for unknown hours.
func Amount(hours history.Hours) Value {
	if !hours.Known {
		return Value{}
	}
	return Number(hours.Value)
}

// Day returns a date cell, or an empty one for an unknown day.
func Day(day history.Date) Value {
	if day.IsZero() {
		return Value{}
	}
	return Value{kind: dayValue, day: day}
}

// looksLikeFormula also holds behind apostrophes, so that Unguard undoes exactly what guard did.
func looksLikeFormula(text string) bool {
	text = strings.TrimLeft(text, "'")
	return text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0
}

func guard(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

// Unguard removes the apostrophe with which WriteCSV and other exporters keep text from running as a formula.
func Unguard(text string) string {
	if strings.HasPrefix(text, "'") && looksLikeFormula(text) {
		return text[1:]
	}
	return text
}

// WriteCSV writes UTF-8 with a byte order mark, without which Excel garbles accents. A row may be reused for the next.
func WriteCSV(out io.Writer, header []string, rows iter.Seq[[]Value]) error {
	if _, err := io.WriteString(out, "\ufeff"); err != nil {
		return err
	}
	writer := csv.NewWriter(out)
	var record []string
	for _, name := range header {
		record = append(record, guard(name))
	}
	if err := writer.Write(record); err != nil {
		return err
	}
	for row := range rows {
		record = record[:0]
		for _, value := range row {
			record = append(record, value.csv())
		}
		if err := writer.Write(record); err != nil {
			return err
		}
	}
	writer.Flush()
	return writer.Error()
}

func (v Value) csv() string {
	switch v.kind {
	case numberValue:
		return strconv.FormatFloat(v.number, 'f', -1, 64)
	case dayValue:
		return v.day.String()
	default:
		return guard(v.text)
	}
}

// WriteXLSX writes a workbook with one worksheet, whose header is bold and stays in view. A row may be reused for the next.
func WriteXLSX(out io.Writer, name string, header []string, rows iter.Seq[[]Value]) error {
	file := excelize.NewFile()
	defer file.Close()
	stream, err := startWorksheet(file, name, header)
	if err != nil {
		return fmt.Errorf("starting a workbook: %w", err)
	}
	isoDate := "yyyy-mm-dd"
	dateStyle, err := file.NewStyle(&excelize.Style{CustomNumFmt: &isoDate})
	if err != nil {
		return err
	}
	line := 1
	for row := range rows {
		if line++; line > excelize.TotalRows {
			return fault.New(fault.TooLarge, "A worksheet holds %d rows, and there are more. Use CSV.", excelize.TotalRows)
		}
		cells := make([]any, len(row))
		for i, value := range row {
			cells[i] = value.xlsx(dateStyle)
		}
		if err := stream.SetRow("A"+strconv.Itoa(line), cells); err != nil {
			return err
		}
	}
	if err := stream.Flush(); err != nil {
		return err
	}
	return file.Write(out)
}

func startWorksheet(file *excelize.File, name string, header []string) (*excelize.StreamWriter, error) {
	if err := file.SetSheetName(file.GetSheetName(0), name); err != nil {
		return nil, err
	}
	bold, err := file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return nil, err
	}
	stream, err := file.NewStreamWriter(name)
	if err != nil {
		return nil, err
	}
	if err := stream.SetColWidth(1, len(header), 18); err != nil {
		return nil, err
	}
	if err := stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return nil, err
	}
	cells := make([]any, len(header))
	for i, name := range header {
		cells[i] = excelize.Cell{StyleID: bold, Value: name}
	}
	return stream, stream.SetRow("A1", cells)
}

func (v Value) xlsx(dateStyle int) any {
	switch {
	case v.kind == numberValue:
		return v.number
	case v.kind == dayValue:
		return excelize.Cell{StyleID: dateStyle, Value: v.day.Time()}
	case v.text == "":
		return nil
	default:
		return v.text // a string cell is never evaluated
	}
}

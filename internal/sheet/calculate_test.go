package sheet

import (
	"errors"
	"fmt"
	"strconv"
	"testing"

	"github.com/xuri/excelize/v2"
)

// runningForm writes into column C the total of column B, from line 2 to each line up to the last.
type runningForm func(book *excelize.File, last int) error

func onEachLine(formula func(line int) string) runningForm {
	return func(book *excelize.File, last int) (err error) {
		for line := 2; line <= last; line++ {
			err = errors.Join(err, book.SetCellFormula("Sheet1", fmt.Sprint("C", line), formula(line)))
		}
		return err
	}
}

var runningForms = map[string]runningForm{
	"sum": onEachLine(func(line int) string { return fmt.Sprintf("SUM($B$2:B%d)", line) }),
	"chain": onEachLine(func(line int) string {
		if line == 2 {
			return "B2"
		}
		return fmt.Sprintf("C%d+B%d", line-1, line)
	}),
	"copied": func(book *excelize.File, last int) error {
		return book.SetCellFormula("Sheet1", "C2", "SUM(B$2:B2)",
			excelize.FormulaOpts{Type: new(excelize.STCellFormulaTypeShared), Ref: new(fmt.Sprint("C2:C", last))})
	},
}

// runningTotals returns a workbook of jobs that take 1.5 hours each, whose totals were saved without their values.
func runningTotals(tb testing.TB, jobs int, form runningForm) Content {
	book := excelize.NewFile()
	err := book.SetSheetRow("Sheet1", "A1", &[]any{"Job", "Hours", "So far"})
	for job := range jobs {
		err = errors.Join(err, book.SetSheetRow("Sheet1", fmt.Sprint("A", job+2), &[]any{fmt.Sprint("Job ", job), 1.5}))
	}
	err = errors.Join(err, form(book, jobs+1))
	content, writing := book.WriteToBuffer()
	if err := errors.Join(err, writing); err != nil {
		tb.Fatal(err)
	}
	return ContentOf(content.Bytes())
}

func wantRunningTotals(tb testing.TB, content Content, jobs int) {
	sheets, err := content.Sheets(tb.Context(), nil)
	if err != nil || len(sheets[0].Rows) != jobs+1 {
		tb.Fatalf("got %v, want %d jobs", err, jobs)
	}
	for i, row := range sheets[0].Rows[1:] {
		if got, _ := strconv.ParseFloat(row.Cell(2), 64); got != 1.5*float64(i+1) {
			tb.Fatalf("line %d has the total %q", row.Line, row.Cell(2))
		}
	}
}

func TestUnsavedRunningTotalsAreCalculated(t *testing.T) {
	for name, form := range runningForms {
		t.Run(name, func(t *testing.T) { wantRunningTotals(t, runningTotals(t, 50, form), 50) })
	}
}

func BenchmarkRunningTotal(b *testing.B) {
	const jobs = 10_000
	for name, form := range runningForms {
		b.Run(name, func(b *testing.B) {
			content := runningTotals(b, jobs, form)
			for b.Loop() {
				wantRunningTotals(b, content, jobs)
			}
		})
	}
}

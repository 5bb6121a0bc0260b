package sheet_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/xuri/excelize/v2"

	"precedent/internal/sheet"
)

func TestFormulasAndMergedCellsAreReadInALongWorksheet(t *testing.T) {
	const last = 6000
	book := excelize.NewFile()
	_, err := book.NewSheet("Long")
	for line := 1; line <= last; line++ {
		err = errors.Join(err, book.SetSheetRow("Long", fmt.Sprint("B", line), &[]any{"Oil", 1, 2, 3}))
	}
	shared := excelize.FormulaOpts{Type: new(excelize.STCellFormulaTypeShared), Ref: new("C5990:D5990")}
	err = errors.Join(err,
		book.SetCellValue("Long", "A5998", "Boat"), book.MergeCell("Long", "A5998", "A6000"),
		book.SetCellFormula("Long", "C5990", "SUM(C5991:C5995)", shared),
		book.SetCellFormula("Long", "C6000", "SUM(C1:C5999)"),
		book.SetCellFormula("Long", "E6000", "C6000+D6000"))
	content, writing := book.WriteToBuffer()
	sheets, parsing := sheet.Parse(content.Bytes())
	if err := errors.Join(err, writing, parsing); err != nil {
		t.Fatal(err)
	}
	long := &sheets[0]
	for _, c := range []struct {
		line, column int
		want         sheet.Formula
	}{
		{5990, 2, sheet.SumOfBelow}, {5990, 3, sheet.SumOfBelow}, {5990, 4, sheet.NoSum},
		{last, 2, sheet.SumOfAbove}, {last, 4, sheet.NoSum},
	} {
		if got := long.SumAt(long.Rows[c.line-1], c.column); got != c.want {
			t.Errorf("line %d, column %d: got %v, want %v", c.line, c.column, got, c.want)
		}
	}
	if got := long.Rows[last-1].Cell(0); got != "Boat" {
		t.Errorf("the merged name is %q in its last row", got)
	}
}

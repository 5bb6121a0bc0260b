package sheet

import (
	"context"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"precedent/internal/fault"
)

// The limits on a workbook whose writer left its formulas to Excel. To calculate, excelize holds a worksheet in about
// ten times its size, and reads each range anew for each formula.
const (
	MaxCalculatedSize  = 32 << 20 // unzipped
	MaxCalculatedCells = 100_000
	MaxCalculationTime = time.Minute
)

var (
	rangeSum = regexp.MustCompile(`^=?SUM\(([A-Z]+)(\d+):([A-Z]+)(\d+)\)$`)

	errUncalculated = fault.New(fault.TooLarge, "the workbook's formulas were saved without their values, and are "+
		"too many to calculate here; open it in Excel or LibreOffice, and save it again")
)

// span is the lines from first to last of a column.
type span struct{ column, first, last int }

// calculate returns the values of a worksheet's formulas that were saved without one.
// A formula that has none stands for itself, so that it is not taken for an empty cell.
func (b *workbook) calculate(ctx context.Context, sheet string, formulas []formulaCell) (map[place]string, error) {
	var unsaved []formulaCell
	for _, cell := range formulas {
		if !cell.saved {
			unsaved = append(unsaved, cell)
		}
	}
	if len(unsaved) == 0 {
		return nil, nil
	}
	if b.calculated += len(unsaved); b.calculated > MaxCalculatedCells || b.unzipped > MaxCalculatedSize {
		return nil, errUncalculated
	}
	defer func(began time.Time) { b.calculating += time.Since(began) }(time.Now())
	ctx, cancel := context.WithTimeoutCause(ctx, MaxCalculationTime-b.calculating, errUncalculated)
	defer cancel()
	for i, cell := range unsaved {
		if cell.text == "" { // a copy, which from here on is a formula of its own
			unsaved[i].sharedIndex = ""
			unsaved[i].text, _ = b.file.GetCellFormula(sheet, cell.name()) // without its original, it stays empty
		}
	}
	if err := b.settleRunningTotals(ctx, sheet, unsaved); err != nil {
		return nil, err
	}
	values := make(map[place]string, len(unsaved))
	for _, cell := range unsaved {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		value, err := b.file.CalcCellValue(sheet, cell.name())
		if err != nil {
			value = "=" + cell.text
		}
		values[cell.place] = value
	}
	return values, nil
}

// settleRunningTotals replaces sums such as SUM(C$2:C9) by their values. Each goes on from the one above it,
// where adding up every range would take the square of the rows.
func (b *workbook) settleRunningTotals(ctx context.Context, sheet string, unsaved []formulaCell) error {
	type running struct {
		span
		total float64
	}
	above, totals := map[int]running{}, map[place]float64{} // by the formula's column, and by its place
	for _, cell := range unsaved {
		summed, isSum := spanOf(cell.text)
		last := above[cell.column]
		if !isSum || summed.last > cell.line {
			continue
		}
		if last.column != summed.column || last.first != summed.first || last.last > summed.last {
			// A lone sum is left to excelize.
			above[cell.column] = running{span: span{summed.column, summed.first, summed.first - 1}}
			continue
		}
		for isSum && last.last < summed.last {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			var figure float64
			if figure, isSum = b.figureAt(sheet, place{last.last + 1, last.column}); isSum {
				last.last, last.total = last.last+1, last.total+figure
			}
		}
		if above[cell.column] = last; isSum && cell.sharedIndex == "" { // copies need their original
			totals[cell.place] = last.total
		}
	}
	// Only now, since each change makes excelize forget what it has calculated.
	for cell, total := range totals {
		if b.file.SetCellFloat(sheet, cell.name(), total, -1, 64) != nil {
			return errDamaged
		}
	}
	return nil
}

// spanOf returns the cells that a formula adds up, if it does nothing else and they are in one column.
func spanOf(formula string) (span, bool) {
	found := rangeSum.FindStringSubmatch(strings.ReplaceAll(formula, "$", ""))
	if found == nil || found[1] != found[3] {
		return span{}, false
	}
	column, err := excelize.ColumnNameToNumber(found[1])
	summed := span{column - 1, whole(found[2]), whole(found[4])}
	return summed, err == nil && summed.first > 0 && summed.first <= summed.last
}

// figureAt returns what a cell adds to a sum, and reports whether that can be calculated. Text adds nothing.
func (b *workbook) figureAt(sheet string, cell place) (float64, bool) {
	value, err := b.file.CalcCellValue(sheet, cell.name(), excelize.Options{RawCellValue: true})
	figure, _ := strconv.ParseFloat(value, 64)
	if math.IsNaN(figure) || math.IsInf(figure, 0) { // such as the name Nan
		figure = 0
	}
	return figure, err == nil
}

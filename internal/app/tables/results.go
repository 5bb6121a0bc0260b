package tables

import (
	"context"
	"fmt"
	"slices"

	"precedent/internal/table"
	"precedent/internal/table/check"
	"precedent/internal/table/compare"
	"precedent/internal/table/estimate"
	"precedent/internal/table/methods"
)

// Check returns the check of a table, with rows that miss a value omitted or filled in.
func (s *Tables) Check(ctx context.Context, open *OpenTable, omit bool) (*check.Report, error) {
	return s.reports.Get(ctx, checkKey(open, omit), func() (*check.Report, error) { return check.Run(ctx, open.Table, omit) })
}

// Estimator returns a method fitted to a table without the rows of the ignored IDs.
func (s *Tables) Estimator(ctx context.Context, open *OpenTable, choice methods.Choice, ignored []int) (*estimate.Estimator, error) {
	return s.estimators.Get(ctx, estimatorKey(open, choice, ignored), func() (*estimate.Estimator, error) {
		past := open.Table.Where(func(row table.Row) bool { return !slices.Contains(ignored, row.ID) })
		return estimate.New(ctx, past, choice.Method)
	})
}

// quickRows is the most rows that a page checks or fits while the browser waits.
const quickRows = 2000

// CheckIsSlow reports whether Check has long work to do, and gives that work a name.
func (s *Tables) CheckIsSlow(open *OpenTable, omit bool) (name string, slow bool) {
	name = checkKey(open, omit)
	return name, len(open.Table.Rows) > quickRows && s.reports.Peek(name) == nil
}

// EstimatorIsSlow is CheckIsSlow for Estimator.
func (s *Tables) EstimatorIsSlow(open *OpenTable, choice methods.Choice, ignored []int) (name string, slow bool) {
	name = estimatorKey(open, choice, ignored)
	return name, len(open.Table.Rows) > quickRows && s.estimators.Peek(name) == nil
}

func checkKey(open *OpenTable, omit bool) string { return fmt.Sprint("check ", open.Version, omit) }

func estimatorKey(open *OpenTable, choice methods.Choice, ignored []int) string {
	return fmt.Sprintf("estimate %s %#v %v", open.Version, choice.Method, ignored)
}

// Comparison says which methods to compare, and how.
type Comparison struct {
	// Methods names some, or none for all.
	Methods  []string
	Settings methods.Settings
	Split    compare.Split
}

// Key is the same for comparisons that have the same result.
func (c Comparison) Key(open *OpenTable) string { return fmt.Sprint("compare ", open.Version, c) }

// Compare runs a comparison and keeps its result for Compared.
func (s *Tables) Compare(ctx context.Context, open *OpenTable, c Comparison, progress func(done, total int)) (*compare.Result, error) {
	choices, err := methods.Pick(c.Settings, c.Methods...)
	if err != nil {
		return nil, err
	}
	return s.comparisons.Get(ctx, c.Key(open), func() (*compare.Result, error) { return compare.Run(ctx, open.Table, choices, c.Split, progress) })
}

// Compared returns the result of a comparison that was run lately, or nil.
func (s *Tables) Compared(open *OpenTable, c Comparison) *compare.Result {
	return s.comparisons.Peek(c.Key(open))
}

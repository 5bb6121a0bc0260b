package tables

import (
	"context"
	"fmt"
	"slices"

	"precedent/internal/cache"
	"precedent/internal/parallel"
	"precedent/internal/table"
	"precedent/internal/table/analysis"
)

// calculate returns a kept result, or works it out. One step of a method can take seconds, which Cancel does not wait for.
func calculate[V any](ctx context.Context, kept *cache.Cache[V], key string, work func() (V, error)) (V, error) {
	return parallel.Abandonable(ctx, func() (V, error) { return kept.Get(ctx, key, work) })
}

// Check returns the check of a table, with rows that miss a value omitted or filled in.
func (s *Tables) Check(ctx context.Context, open *OpenTable, omit bool) (*analysis.CheckReport, error) {
	return calculate(ctx, s.reports, checkKey(open, omit), func() (*analysis.CheckReport, error) {
		return analysis.Check(ctx, open.Table, omit)
	})
}

// Estimator returns a method fitted to a table without the rows of the ignored IDs.
func (s *Tables) Estimator(
	ctx context.Context, open *OpenTable, choice analysis.Method, ignored []int,
) (*analysis.Estimator, error) {
	return calculate(ctx, s.estimators, estimatorKey(open, choice, ignored), func() (*analysis.Estimator, error) {
		past := open.Table.Where(func(row table.Row) bool { return !slices.Contains(ignored, row.ID) })
		return analysis.Fit(ctx, past, choice)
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
func (s *Tables) EstimatorIsSlow(open *OpenTable, choice analysis.Method, ignored []int) (name string, slow bool) {
	name = estimatorKey(open, choice, ignored)
	return name, len(open.Table.Rows) > quickRows && s.estimators.Peek(name) == nil
}

func checkKey(open *OpenTable, omit bool) string { return fmt.Sprint("check ", open.Version, omit) }

func estimatorKey(open *OpenTable, choice analysis.Method, ignored []int) string {
	return fmt.Sprintf("estimate %s %#v %v", open.Version, choice.Method, ignored)
}

// CompareRequest says which methods to compare, and how.
type CompareRequest struct {
	// Methods names some, or none for all.
	Methods  []string
	Settings analysis.MethodSettings
	Split    analysis.Split
}

// Key is the same for comparisons that have the same result.
func (c CompareRequest) Key(open *OpenTable) string { return fmt.Sprint("compare ", open.Version, c) }

// Compare runs a comparison and keeps its result for Compared.
func (s *Tables) Compare(
	ctx context.Context, open *OpenTable, c CompareRequest, progress func(done, total int),
) (*analysis.Comparison, error) {
	choices, err := analysis.PickMethods(c.Settings, c.Methods...)
	if err != nil {
		return nil, err
	}
	s.requested.Add(open.ID, &c)
	return calculate(ctx, s.comparisons, c.Key(open), func() (*analysis.Comparison, error) {
		return analysis.Compare(ctx, open.Table, choices, c.Split, progress)
	})
}

// Compared returns the result of a comparison that was run lately, or nil.
func (s *Tables) Compared(open *OpenTable, c CompareRequest) *analysis.Comparison {
	return s.comparisons.Peek(c.Key(open))
}

// LastCompared returns the choices of the comparison that was last run on a table, or nil.
func (s *Tables) LastCompared(open *OpenTable) *CompareRequest { return s.requested.Peek(open.ID) }

package analysis

import (
	"context"

	"precedent/internal/table"
	"precedent/internal/table/compare"
)

// A comparison of methods.
type (
	// Split says which rows are hidden from the methods.
	Split = compare.Split
	// Scheme is a way to split.
	Scheme = compare.Scheme
	// Comparison is how each method did on rows that it had not seen.
	Comparison = compare.Result
)

// The schemes.
const (
	SixFold     = compare.SixFold
	LeaveOneOut = compare.LeaveOneOut
	KFold       = compare.KFold
	HoldOut     = compare.HoldOut
)

// Alpha is the p-value below which a difference counts as more than chance.
const Alpha = compare.Alpha

// Compare tries methods on rows that they have not seen.
func Compare(
	ctx context.Context, past *table.Table, chosen []Method, split Split, progress func(done, total int),
) (*Comparison, error) {
	return compare.Run(ctx, past, chosen, split, progress)
}

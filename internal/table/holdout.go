package table

import (
	"context"
	"slices"

	"precedent/internal/parallel"
)

// HoldOut fits a method without each fold and estimates that fold, on all processors. It returns
// the estimates fold after fold. Finished, if not nil, is called after each, from any goroutine.
func HoldOut(ctx context.Context, method Method, t *Table, folds []Fold, finished func()) ([]float64, error) {
	estimates := make([][]float64, len(folds))
	err := parallel.Each(ctx, len(folds), func(ctx context.Context, f int) error {
		model, err := method.Fit(ctx, t.Without(folds[f]))
		if err != nil {
			return err
		}
		for _, row := range folds[f] {
			if err := ctx.Err(); err != nil {
				return err
			}
			estimates[f] = append(estimates[f], model.Predict(t.Rows[row]))
		}
		if finished != nil {
			finished()
		}
		return nil
	})
	return slices.Concat(estimates...), err
}

// HeldOut returns the table of the folds' rows, fold after fold.
func (t *Table) HeldOut(folds []Fold) *Table {
	var indexes []int
	for _, fold := range folds {
		indexes = append(indexes, fold...)
	}
	return t.Subset(indexes)
}

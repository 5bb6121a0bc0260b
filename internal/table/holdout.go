package table

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// HoldOut fits a method without each fold and estimates that fold, on all processors. It returns
// the estimates fold after fold. Finished, if not nil, is called after each, from any goroutine.
func HoldOut(ctx context.Context, method Method, t *Table, folds []Fold, finished func()) ([]float64, error) {
	estimates, at := make([]float64, len(t.HeldOut(folds).Rows)), 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, fold := range folds {
		own := estimates[at : at+len(fold)]
		at += len(fold)
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			model, err := method.Fit(ctx, t.Without(fold))
			for i := 0; i < len(fold) && err == nil; i++ {
				own[i], err = model.Predict(t.Rows[fold[i]]), ctx.Err()
			}
			if finished != nil {
				finished()
			}
			return err
		})
	}
	return estimates, group.Wait()
}

// HeldOut returns the table of the folds' rows, fold after fold.
func (t *Table) HeldOut(folds []Fold) *Table {
	var indexes []int
	for _, fold := range folds {
		indexes = append(indexes, fold...)
	}
	return t.Subset(indexes)
}

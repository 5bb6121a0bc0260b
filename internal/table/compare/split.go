package compare

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"precedent/internal/fault"
	"precedent/internal/table"
)

// Scheme is a way to hold rows out.
type Scheme string

// The schemes. The zero value is SixFold.
const (
	SixFold     Scheme = "six"
	LeaveOneOut Scheme = "loo"
	KFold       Scheme = "kfold"
	HoldOut     Scheme = "holdout"
)

// MaxFolds bounds how often each method is fitted, and so the rows of a leave-one-out.
const MaxFolds = 1000

// Split says which rows are held out.
type Split struct {
	Scheme Scheme
	// Folds is k for KFold; zero means 10.
	Folds int
	// Test is the number of rows for HoldOut; zero means a third.
	Test int
	// Seed draws the rows of KFold and HoldOut, and the sample of a large table.
	Seed uint64
	// AllRows splits a large table whole, however long that takes.
	AllRows bool
}

// folds divides n rows, and says how in words.
func (s Split) folds(n int) (folds []table.Fold, how string, err error) {
	switch cmp.Or(s.Scheme, SixFold) {
	case SixFold:
		folds, how = table.EveryNth(n, 6), "every sixth project hidden in turn"
	case LeaveOneOut:
		folds, how = table.EveryNth(n, max(n, 1)), "each project hidden in turn"
	case KFold:
		k := cmp.Or(s.Folds, min(n, 10))
		if k < 2 || k > n {
			return nil, "", fault.New(fault.Invalid,
				"The number of folds must be from 2 to the number of projects, %d.", n)
		}
		folds = table.Shuffled(n, k, s.Seed)
		how = fmt.Sprintf("%d random parts hidden in turn", k)
	case HoldOut:
		test := cmp.Or(s.Test, n/3)
		if test < 1 || test > n {
			return nil, "", fault.New(fault.Invalid, "The number of projects to hold out must be from 1 to %d.",
				max(n-table.MinRows, 1))
		}
		folds = []table.Fold{rand.New(rand.NewPCG(s.Seed, 0)).Perm(n)[:test]}
		how = fmt.Sprintf("%d random projects hidden", test)
	default:
		return nil, "", fault.New(fault.Invalid, "The split must be six, loo, kfold or holdout, not %q.", s.Scheme)
	}
	switch {
	case len(folds) > MaxFolds:
		return nil, "", fault.New(fault.TooLarge,
			"This split would fit each method %d times; the limit is %d. Ten folds tell as much on a table this large.",
			len(folds), MaxFolds)
	case n == 0 || n-len(folds[0]) < table.MinRows:
		return nil, "", fault.New(fault.Invalid,
			"The table's %d projects are too few for this split, which must leave %d to learn from.", n, table.MinRows)
	}
	return folds, how, nil
}

// Validate returns the error that a comparison of n rows would end in, if there is one.
func (s Split) Validate(n int) error {
	_, _, err := s.folds(n)
	return err
}

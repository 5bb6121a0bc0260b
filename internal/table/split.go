package table

import "math/rand/v2"

// Fold is the indexes of the rows that are held out together.
type Fold []int

// EveryNth returns k folds, of which fold f holds rows f, f + k, f + 2k, … of n. With k = 6
// that is Kitchenham's split, and with k ≥ n it is leave-one-out.
func EveryNth(n, k int) []Fold {
	folds := make([]Fold, min(k, n))
	for i := range n {
		folds[i%k] = append(folds[i%k], i)
	}
	return folds
}

// Shuffled returns k folds of rows drawn at random.
func Shuffled(n, k int, seed uint64) []Fold {
	order, folds := rand.New(rand.NewPCG(seed, 0)).Perm(n), EveryNth(n, k)
	for _, fold := range folds {
		for i, place := range fold {
			fold[i] = order[place]
		}
	}
	return folds
}

// Without returns the table of the rows that are not in the fold.
func (t *Table) Without(fold Fold) *Table {
	out := make([]bool, len(t.Rows))
	for _, i := range fold {
		out[i] = true
	}
	rows := make([]Row, 0, len(t.Rows)-len(fold))
	for i, row := range t.Rows {
		if !out[i] {
			rows = append(rows, row)
		}
	}
	return t.WithRows(rows)
}

// TrialFolds returns the folds on which a method tries itself out on n rows. Each leaves at
// least MinRows to learn from, so there are none for the smallest tables. A large table
// has enough held-out rows after a few folds, and gets no more.
func TrialFolds(n int) []Fold {
	const folds, enough = 10, 400
	if n <= MinRows {
		return nil
	}
	all := Shuffled(n, folds, 1)
	return all[:min(len(all), 1+enough/len(all[0]))]
}

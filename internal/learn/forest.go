package learn

import (
	"context"
	"iter"
	"math"
	"runtime"
	"slices"

	"precedent/internal/parallel"
)

// Float is a number in a column of features. Trees compare them in single precision.
type Float interface{ float32 | float64 }

// ForestOptions shape a forest. Zero values take the defaults.
type ForestOptions struct {
	Trees        int     // default 100
	MinLeaf      int     // the fewest rows in a leaf; default 1
	FeatureShare float64 // the share of the columns tried at each split; default 1
	// TreeRows bounds the work on large data: each tree is grown on about this many rows, chosen
	// so that every row is in at least one tree. By default each tree has all rows.
	TreeRows int
	Seed     uint64
}

// Forest is a regression forest of extremely randomised trees (Geurts, Ernst and Wehenkel 2006)
// that remembers the rows in its leaves, so it also gives distributions (Meinshausen 2006).
// It never changes, and is safe for concurrent use.
type Forest struct {
	trees []tree
	rows  int
}

// FitForest learns target from columns of equal length that hold finite numbers.
// The result depends on the seed, but not on the number of processors.
func FitForest[F Float](ctx context.Context, columns [][]F, target []F, options ForestOptions) (*Forest, error) {
	options = options.withDefaults()
	forest := &Forest{trees: make([]tree, options.Trees), rows: len(target)}
	// Gathering a sample takes as long as growing a tree on it, so a few trees share one.
	share := options.rowShare(len(target))
	perSample := min(max(int(share*float64(options.Trees)), 1), 4)
	samples := (options.Trees + perSample - 1) / perSample
	workers := min(runtime.GOMAXPROCS(0), samples)
	err := parallel.Each(ctx, workers, func(ctx context.Context, worker int) error {
		var g grower // one for each worker, so that its buffers are used again
		for sample := worker; sample < samples && ctx.Err() == nil; sample += workers {
			load(&g, columns, target, sampleRows(len(target), share, sample, samples))
			for t := sample * perSample; t < min((sample+1)*perSample, options.Trees); t++ {
				forest.trees[t] = g.grow(options, t)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return forest, nil
}

func (o ForestOptions) withDefaults() ForestOptions {
	if o.Trees <= 0 {
		o.Trees = 100
	}
	if o.FeatureShare <= 0 {
		o.FeatureShare = 1
	}
	o.MinLeaf = max(o.MinLeaf, 1)
	return o
}

func (o ForestOptions) rowShare(rows int) float64 {
	if o.TreeRows <= 0 || rows <= o.TreeRows {
		return 1
	}
	return max(float64(o.TreeRows)/float64(rows), 1/float64(o.Trees))
}

// sampleRows spreads the rows evenly round a circle by the golden ratio, and gives each sample an arc.
func sampleRows(rows int, share float64, sample, samples int) []int32 {
	const golden = 2654435769 // 2³² / φ
	arc := uint32(math.Ceil(share * math.MaxUint32))
	position := uint32(uint64(sample) << 32 / uint64(samples))
	chosen := make([]int32, 0, int(share*float64(rows))+16)
	for row := range int32(rows) {
		if position <= arc {
			chosen = append(chosen, row)
		}
		position += golden
	}
	return chosen
}

// Trees returns the number of trees.
func (f *Forest) Trees() int { return len(f.trees) }

// Predict returns the mean over the trees of the mean target in the row's leaf, or 0 without data.
func (f *Forest) Predict(row []float64) float64 {
	sum := 0.0
	for tree, leaf := range f.descend(row) {
		sum += tree.means[leaf]
	}
	return sum / float64(len(f.trees))
}

// Leaves yields, for each tree, the training rows that share a leaf with row. Callers must not change them.
func (f *Forest) Leaves(row []float64) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		for tree, leaf := range f.descend(row) {
			if !yield(tree.members[tree.starts[leaf]:tree.starts[leaf+1]]) {
				return
			}
		}
	}
}

func (f *Forest) descend(row []float64) iter.Seq2[*tree, int32] {
	return func(yield func(*tree, int32) bool) {
		for trees := range slices.Chunk(f.trees, lockstepTrees) {
			found := leaves(trees, row)
			for t := range trees {
				if !yield(&trees[t], found[t]) {
					return
				}
			}
		}
	}
}

// Weights returns each training row's part in the prediction for row. They sum to 1.
func (f *Forest) Weights(row []float64) []float64 {
	weights := make([]float64, f.rows)
	for members := range f.Leaves(row) {
		for _, member := range members {
			weights[member] += 1 / float64(len(members)*len(f.trees))
		}
	}
	return weights
}

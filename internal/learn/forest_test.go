package learn

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// steps is 10 where the first of three columns is positive and 0 elsewhere, with noise.
func steps(rows int) (columns [][]float64, target []float64) {
	random := rand.New(rand.NewPCG(3, 4))
	columns = make([][]float64, 3)
	for range rows {
		for c := range columns {
			columns[c] = append(columns[c], 2*random.Float64()-1)
		}
		target = append(target, 5+math.Copysign(5, columns[0][len(target)])+random.NormFloat64())
	}
	return columns, target
}

func fitForest(t *testing.T, columns [][]float64, target []float64, options ForestOptions) *Forest {
	t.Helper()
	forest, err := FitForest(t.Context(), columns, target, options)
	if err != nil {
		t.Fatal(err)
	}
	return forest
}

func TestForestFindsAStepAndShowsItsRows(t *testing.T) {
	columns, target := steps(3000)
	forest := fitForest(t, columns, target, ForestOptions{Trees: 30, MinLeaf: 8})
	for x, want := range map[float64]float64{-0.4: 0, 0.4: 10} {
		row := []float64{x, 0.1, -0.2}
		got, weights := forest.Predict(row), forest.Weights(row)
		if math.Abs(got-want) > 0.5 || math.Abs(floats.Dot(weights, target)-got) > 1e-9 ||
			math.Abs(floats.Sum(weights)-1) > 1e-9 {
			t.Errorf("at %v: predicted %v, and %v by weights; want about %v", x, got, floats.Dot(weights, target), want)
		}
		for rows := range forest.Leaves(row) {
			if len(rows) < 8 {
				t.Errorf("a leaf has %d rows", len(rows))
			}
		}
	}
}

func TestEveryRowIsFoundInSomeTree(t *testing.T) {
	columns, target := steps(2000)
	for _, treeRows := range []int{0, 10, 450, 1100} {
		forest := fitForest(t, columns, target, ForestOptions{Trees: 10, MinLeaf: 3, TreeRows: treeRows})
		for row := range target {
			if forest.Weights([]float64{columns[0][row], columns[1][row], columns[2][row]})[row] == 0 {
				t.Fatalf("with %d rows a tree, row %d is in none of its own leaves", treeRows, row)
			}
		}
	}
}

func TestForestDependsOnTheSeedAlone(t *testing.T) {
	columns, target := steps(500)
	predict := func(seed uint64, processors int) float64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
		return fitForest(t, columns, target,
			ForestOptions{Trees: 20, TreeRows: 200, FeatureShare: 0.5, Seed: seed}).Predict([]float64{0, 0, 0})
	}
	if one, three, other := predict(1, 1), predict(1, 3), predict(2, 1); one != three || one == other {
		t.Errorf("got %v on one processor, %v on three and %v with another seed", one, three, other)
	}
}

func TestForestWithNothingToSplit(t *testing.T) {
	got := fitForest(t, [][]float64{{1, 1, 1}}, []float64{2, 4, 9}, ForestOptions{}).Predict([]float64{5})
	if got != 5 {
		t.Errorf("a constant column gives %v, want the mean", got)
	}
	if got := fitForest(t, [][]float64{{}}, nil, ForestOptions{}).Predict([]float64{5}); got != 0 {
		t.Errorf("no rows give %v", got)
	}
}

func TestForestCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	columns, target := steps(10)
	if _, err := FitForest(ctx, columns, target, ForestOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

package learn

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestEvolveClimbsAStaircase(t *testing.T) {
	peak := []float64{0, 0.2, 0.9, 1, 0.5, 0.7}
	stairs := func(genes []float64) float64 { return -math.Floor(50 * floats.Distance(genes, peak, 2)) }
	got, err := Evolve(t.Context(), make([]float64, len(peak)), 1, stairs)
	if err != nil || floats.Distance(got, peak, 2) > 0.06 {
		t.Errorf("got %v, %v; want near %v", got, err, peak)
	}
	if again, _ := Evolve(t.Context(), make([]float64, len(peak)), 1, stairs); !slices.Equal(got, again) {
		t.Errorf("the same seed gave %v and %v", got, again)
	}
}

func TestEvolveStaysInBounds(t *testing.T) {
	got, _ := Evolve(t.Context(), []float64{0.5, 0.5}, 1, func(genes []float64) float64 { return genes[0] - genes[1] })
	if !slices.Equal(got, []float64{1, 0}) {
		t.Errorf("got %v, want the corner [1 0]", got)
	}
}

func TestEvolveKeepsTheStartWhenNothingIsFitter(t *testing.T) {
	start := []float64{0.3, 0.6}
	if got, _ := Evolve(t.Context(), start, 1, func([]float64) float64 { return 1 }); !slices.Equal(got, start) {
		t.Errorf("got %v, want %v", got, start)
	}
}

func TestEvolveCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Evolve(ctx, []float64{0}, 1, floats.Sum); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancelled", err)
	}
}

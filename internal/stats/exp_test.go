package stats

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestExp32IsWithinOneRoundingOfExp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(-700, 700).Draw(t, "x")
		got, want := Exp32(x), float32(math.Exp(x))
		if got != want && math.Nextafter32(got, want) != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func BenchmarkExp32(b *testing.B) {
	powers := make([]float32, 1_000_000)
	b.Run("table", func(b *testing.B) {
		for b.Loop() {
			for i := range powers {
				powers[i] = Exp32(-1e-5 * float64(i))
			}
		}
	})
	b.Run("math.Exp", func(b *testing.B) {
		for b.Loop() {
			for i := range powers {
				powers[i] = float32(math.Exp(-1e-5 * float64(i)))
			}
		}
	})
}

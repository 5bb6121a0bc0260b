package forgotten

import (
	"math"
	"testing"
)

// BenchmarkLogOf takes the two logarithms that choosing voters needs of each of 13,000 projects.
// Set the difference against recommend's BenchmarkAdvise.
func BenchmarkLogOf(b *testing.B) {
	const projects = 13_000
	var sum float32
	b.Run("table", func(b *testing.B) {
		for b.Loop() {
			for p := range projects {
				sum += logOf(1+p%12) + logOf(1+p/100)
			}
		}
	})
	b.Run("math.Log", func(b *testing.B) {
		for b.Loop() {
			for p := range projects {
				sum += float32(math.Log(float64(1+p%12))) + float32(math.Log(float64(1+p/100)))
			}
		}
	})
}

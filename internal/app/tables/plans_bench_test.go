package tables

import (
	"fmt"
	"testing"

	"precedent/internal/history"
	"precedent/internal/sample"
)

// BenchmarkCrossCheckFit is the work done in the background, once for each version of the history.
func BenchmarkCrossCheckFit(b *testing.B) {
	for _, projects := range []int{1500, 130_000} {
		b.Run(fmt.Sprint(projects), func(b *testing.B) {
			evidence := sample.Generate(projects, 1, history.NewDate(2026, 6, 1))
			b.ReportAllocs()
			for b.Loop() {
				if err := new(crossCheckFit).learn(b.Context(), evidence, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

package compare_test

import (
	"strings"
	"testing"

	"precedent/internal/table/compare"
	"precedent/internal/table/methods"
	"precedent/internal/table/tabletest"
)

func TestALargeTableIsSampledAndSaysSo(t *testing.T) {
	past := tabletest.Invented(t, 10_000)
	size, _ := methods.Pick(methods.Settings{}, "size")
	for split, rows := range map[compare.Split]int{
		{}: 5000, {AllRows: true}: 10_000, {Scheme: compare.HoldOut, Test: 8000}: 4000,
	} {
		result, err := compare.Run(t.Context(), past, size, split, nil)
		if err != nil {
			t.Fatal(err)
		}
		if said := strings.Contains(result.Sampled, "5,000 of the 10,000"); len(result.Actuals) != rows || said == split.AllRows {
			t.Errorf("%+v held out %d rows, and said %q", split, len(result.Actuals), result.Sampled)
		}
	}
}

// BenchmarkLargestTable reads 10,000 rows of 200 columns, and compares every method on them.
func BenchmarkLargestTable(b *testing.B) {
	text := tabletest.InventedCSV(10_000, 193)
	for b.Loop() {
		past := tabletest.Parse(b, text)
		if _, err := compare.Run(b.Context(), past, methods.All(methods.Settings{}), compare.Split{}, nil); err != nil {
			b.Fatal(err)
		}
	}
}

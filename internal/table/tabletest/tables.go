// Package tabletest provides tables for tests, and the contract that every method must keep.
package tabletest

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"precedent/internal/table"
	"precedent/internal/testenv"
)

// Public names the public tables that have an agreed effort, size and columns to drop.
var Public = []string{"coc81", "nasa93", "desharnais", "maxwell", "bailey-basili", "china", "kitchenham"}

// Load returns one of the Public tables without its ids and what is known only afterwards.
func Load(tb testing.TB, name string) *table.Table {
	tb.Helper()
	var listing map[string]struct {
		Effort, Size string
		Drop         []string
	}
	text, err := os.ReadFile(testenv.Shared(tb, "tables/tables.json"))
	must(tb, err)
	must(tb, json.Unmarshal(text, &listing))
	spec := listing[name+".csv"]
	return LoadWith(tb, name, spec.Effort, spec.Size, spec.Drop...)
}

// LoadWith returns any public table, with the columns in drop left out.
func LoadWith(tb testing.TB, name, effort, size string, drop ...string) *table.Table {
	tb.Helper()
	source := Source(tb, name)
	layout, err := table.Guess(source, effort, size)
	must(tb, err)
	must(tb, layout.Drop(drop))
	t, err := table.Build(source, layout)
	must(tb, err)
	return t
}

// Source returns the cells of a public table, named with or without ".csv".
func Source(tb testing.TB, name string) table.Source {
	tb.Helper()
	text, err := os.ReadFile(testenv.Shared(tb, "tables/"+strings.TrimSuffix(name, ".csv")+".csv"))
	must(tb, err)
	return Text(tb, string(text))
}

// Text returns the cells of plain CSV.
func Text(tb testing.TB, text string) table.Source {
	tb.Helper()
	source, err := table.Read([]byte(strings.TrimSpace(text)))
	must(tb, err)
	return source
}

// Parse returns the table in plain CSV whose effort column is "effort" and whose size column, if any, is "size".
func Parse(tb testing.TB, text string) *table.Table {
	tb.Helper()
	source, size := Text(tb, text), ""
	if slices.Contains(source.Header, "size") {
		size = "size"
	}
	layout, err := table.Guess(source, "effort", size)
	must(tb, err)
	t, err := table.Build(source, layout)
	must(tb, err)
	return t
}

// InventedCSV returns a seeded table of invented projects. Effort is 8 × size^0.95, times 1.3 for
// each step of complexity, times 1.8 on the "app" platform, times noise with a log spread of 0.2.
// The columns team, region and noise1 to noiseN have no effect.
func InventedCSV(rows, noiseColumns int) string {
	random := rand.New(rand.NewPCG(uint64(rows), 1))
	var text strings.Builder
	text.WriteString("project,size,complexity,platform,team,region")
	for i := range noiseColumns {
		fmt.Fprint(&text, ",noise", i+1)
	}
	text.WriteString(",effort\n")
	for i := range rows {
		size := math.Ceil(math.Exp(4 + 0.8*random.NormFloat64()))
		complexity := random.IntN(3)
		platform := random.IntN(3)
		effort := 8 * math.Pow(size, 0.95) * math.Pow(1.3, float64(complexity)) * []float64{1, 1, 1.8}[platform] *
			math.Exp(0.2*random.NormFloat64())
		fmt.Fprintf(&text, "Project %d,%.0f,%s,%s,%d,%s", i+1, size, []string{"low", "medium", "high"}[complexity],
			[]string{"site", "shop", "app"}[platform], 2+random.IntN(6), []string{"north", "south"}[random.IntN(2)])
		for range noiseColumns {
			fmt.Fprintf(&text, ",%.1f", 100*random.Float64())
		}
		fmt.Fprintf(&text, ",%.1f\n", effort)
	}
	return text.String()
}

// Invented returns the table of InventedCSV without further columns of noise.
func Invented(tb testing.TB, rows int) *table.Table {
	tb.Helper()
	return Parse(tb, InventedCSV(rows, 0))
}

// Columns returns the indexes of the named columns.
func Columns(tb testing.TB, t *table.Table, names ...string) []int {
	tb.Helper()
	indexes := make([]int, len(names))
	for i, name := range names {
		indexes[i] = t.Index(name)
		if indexes[i] < 0 {
			tb.Fatalf("no column %q", name)
		}
	}
	return indexes
}

// Near fails the test unless got is within tolerance of want.
func Near(tb testing.TB, what string, got, want, tolerance float64) {
	tb.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		tb.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

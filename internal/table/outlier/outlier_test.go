package outlier_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"precedent/internal/table"
	"precedent/internal/table/check"
	"precedent/internal/table/outlier"
	"precedent/internal/table/tabletest"
)

func find(t *testing.T, past *table.Table) outlier.Result {
	t.Helper()
	result, err := outlier.Find(t.Context(), past)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// slipped returns a table with one row's effort, or else its size, multiplied.
func slipped(past *table.Table, at int, factor float64, ofEffort bool) *table.Table {
	rows := slices.Clone(past.Rows)
	rows[at].Values = slices.Clone(rows[at].Values)
	if ofEffort {
		rows[at].Effort *= factor
	} else {
		rows[at].Values[past.Size] *= factor
	}
	return past.WithRows(rows)
}

// named returns in how many seeded trials a tenfold error, up or down, is among the rows that a check lists.
func named(t *testing.T, past *table.Table, trials int, ofEffort bool) (count int) {
	random := rand.New(rand.NewPCG(*seed, uint64(len(past.Rows))))
	for trial := range trials {
		at := random.IntN(len(past.Rows))
		result := find(t, slipped(past, at, []float64{10, 0.1}[trial%2], ofEffort))
		place := slices.IndexFunc(result.Outliers, func(o outlier.Outlier) bool { return o.Row.ID == past.Rows[at].ID })
		if place >= 0 && place < check.MostSuspects {
			count++
		}
	}
	return count
}

var (
	trials = flag.Int("trials", 12, "tenfold errors to try in each public table")
	seed   = flag.Uint64("seed", 16, "picks the rows that get an error")
)

// With -v -trials 120 -seed 2027, this prints the figures of docs/figures.md.
func TestTenfoldErrorsAreNamedInPublicTables(t *testing.T) {
	all := 0
	for _, name := range tabletest.Public {
		past := tabletest.Load(t, name)
		efforts := named(t, past, *trials, true)
		if all += efforts; !testing.Verbose() {
			continue
		}
		bare, clean := past.WithRows(past.Rows), find(t, past)
		bare.Unused = nil
		t.Logf("%s, %d rows: %d efforts, %d by the columns in use, %d sizes; in the clean table %d far and %d others",
			name, len(past.Rows), efforts, named(t, bare, *trials, true), named(t, past, *trials, false),
			len(clean.Far()), len(clean.Outliers)-len(clean.Far()))
	}
	if tried := *trials * len(tabletest.Public); 12*all < 11*tried {
		t.Errorf("%d of %d tenfold errors were named", all, tried)
	}
}

func TestTenfoldErrorsAreNamedInInventedTables(t *testing.T) {
	const trials = 24
	sizes, tried := 0, 0
	for _, rows := range []int{8, 12, 30, 60, 400} {
		past := tabletest.Invented(t, rows)
		if clean, efforts := find(t, past), named(t, past, trials, true); 12*efforts < 11*trials || clean.Outliers != nil {
			t.Errorf("%d rows: %d efforts of %d, and in the clean table %+v", rows, efforts, trials, clean)
		}
		sizes, tried = sizes+named(t, past, trials, false), tried+trials
	}
	if 12*sizes < 11*tried {
		t.Errorf("%d of %d wrong sizes were named", sizes, tried)
	}
}

func TestSeveralErrorsDoNotHideEachOther(t *testing.T) {
	past := tabletest.Invented(t, 40)
	wrong := []int{3, 11, 12, 25, 38}
	for _, at := range wrong {
		past = slipped(past, at, 10, true)
	}
	var got []int
	for _, o := range find(t, past).Far() {
		got = append(got, o.Row.ID-1)
	}
	if slices.Sort(got); !slices.Equal(got, wrong) {
		t.Errorf("named rows %v, want %v", got, wrong)
	}
}

func TestAMissingSizeIsNoError(t *testing.T) {
	past := tabletest.Invented(t, 100)
	past = slipped(past, slices.Index(past.Efforts(), slices.Max(past.Efforts())), table.Missing(), false)
	if far := find(t, past).Far(); len(far) > 0 {
		t.Errorf("named %+v", far)
	}
}

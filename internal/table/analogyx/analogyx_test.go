package analogyx

import (
	"math"
	"slices"
	"testing"

	"precedent/internal/table"
	"precedent/internal/table/tabletest"
)

// Expected values are those of ../shared/methods.md, section 3, to the digits given there.
func TestReferenceValues(t *testing.T) {
	past := tabletest.LoadWith(t, "desharnais-uncorrected", "Effort", "", "Length", "YearEnd",
		"Language").Where(table.Row.Complete)
	a, err := Analyse(t.Context(), past)
	if err != nil || !a.Suits() || !slices.Equal(past.Names(a.Columns), []string{"PointsNonAjust"}) ||
		a.Without.Rows != 76 {
		t.Fatalf("got %+v, %v", a, err)
	}
	for i, want := range []float64{0.6033, 0.5866, 0.4981, 0.2543, 0.0986, 0.0137, -0.0381} {
		tabletest.Near(t, past.Columns[a.Features[i].Column].Name, a.Features[i].R, want, 5e-5)
	}
	tabletest.Near(t, "jackknife", a.Jackknife, 0.6023, 5e-5)
	tabletest.Near(t, "S", a.S, 0.0266, 5e-5)
	if len(a.Outliers) != 1 || a.Outliers[0].Row.Name != "Project 81" {
		t.Fatalf("outliers = %+v", a.Outliers)
	}
	tabletest.Near(t, "z", a.Outliers[0].Z, -8.16, 0.005)
	tabletest.Near(t, "r without it", a.Outliers[0].RWithout, 0.385, 5e-4)

	pairs := newPairs(tabletest.LoadWith(t, "bailey-basili-ferrucci", "Effort", "DL"))
	tabletest.Near(t, "DL", pairs.correlate(nil, 0).r, 0.8995, 5e-5)
	tabletest.Near(t, "Me", pairs.correlate(nil, 1).r, 0.0327, 5e-5)
	tabletest.Near(t, "both", pairs.correlate(pairs.squared([]int{0}), 1).r, 0.6992, 5e-5)
}

func TestQuickSumEqualsTheSumOverPairs(t *testing.T) {
	efforts, values := []float64{1, 2, 2, 5, 9, 14, 30}, []float64{3, 1, 4, 1, 5, 9, 3}
	var numeric, nominal float64
	for i := range efforts {
		for j := range i {
			distance := math.Abs(values[i] - values[j])
			numeric += distance * (efforts[i] - efforts[j])
			nominal += min(distance, 1) * (efforts[i] - efforts[j])
		}
	}
	tabletest.Near(t, "number", newStatistic(efforts, values, false).sum(), numeric, 1e-9)
	tabletest.Near(t, "category", newStatistic(efforts, values, true).sum(), nominal, 1e-9)
}

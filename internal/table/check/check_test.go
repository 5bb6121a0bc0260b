package check_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"precedent/internal/fault"
	"precedent/internal/table"
	"precedent/internal/table/analogyx"
	"precedent/internal/table/anova"
	"precedent/internal/table/check"
	"precedent/internal/table/mswr"
	"precedent/internal/table/tabletest"
)

func run(t *testing.T, past *table.Table, omit bool) *check.Report {
	t.Helper()
	report, err := check.Run(t.Context(), past, omit)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// Expected values are from statsmodels: ols("log(Effort) ~ log(PointsNonAjust)"), ols("residual ~ C(Language)")
// with 73 degrees of freedom, and ols on both, whose slopes move by 12% at most without its two influential rows.
func TestResidualAnalysisAgreesWithStatsmodels(t *testing.T) {
	source := tabletest.Source(t, "desharnais-uncorrected")
	layout, _ := table.Guess(source, "Effort", "PointsNonAjust")
	if err := layout.Keep(table.Field{Name: "Language", Kind: table.Category}); err != nil {
		t.Fatal(err)
	}
	all, err := table.Build(source, layout)
	if err != nil {
		t.Fatal(err)
	}
	used := tabletest.Columns(t, all, "PointsNonAjust", "Language")
	past := all.Where(table.Row.Complete).Map(func(row table.Row) table.Row {
		row.Values = []float64{row.Values[used[0]], row.Values[used[1]]}
		return row
	})
	past.Columns, past.Size = []table.Column{all.Columns[used[0]], all.Columns[used[1]]}, 0

	steps := anova.Stepwise(past, []anova.Variable{anova.Number(past, 0), anova.Factor(past, 1)},
		table.LogScale(past.Efforts()).All(past.Efforts()))
	tabletest.Near(t, "F of size", steps[0].F, 65.531521, 1e-5)
	tabletest.Near(t, "share of size", steps[0].Share, 0.466312, 1e-5)
	tabletest.Near(t, "F of language", steps[1].F, 49.878779, 1e-5)
	tabletest.Near(t, "error mean square", steps[1].ErrorMeanSquare, 0.158733, 1e-5)
	want := "Effort = 21.28 × PointsNonAjust^0.97 × (0.978 if Language is 2) × (0.255 if Language is 3)"
	if got := tabletest.Fit(t, mswr.Method{}, past).Describe(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestCheckRecoversHowATableWasMade(t *testing.T) {
	past := tabletest.Invented(t, 240)
	r := run(t, past, false)
	var selected []int
	for _, step := range r.Steps {
		selected = append(selected, step.Column)
	}
	if got := past.Names(selected); !slices.Equal(got, []string{"size", "platform", "complexity"}) {
		t.Errorf("selected %v", got)
	}
	groups := r.Columns[past.Index("platform")].Groups
	if len(groups) != 2 || !slices.Equal(groups[1], []string{"app"}) {
		t.Errorf("groups of platform = %v", groups)
	}
	if !r.Effort.Scale.Log || !r.Analogy.Suits() || r.After.MMRE >= r.Before.MMRE || len(r.Folds) != 6 {
		t.Errorf("got %+v", r.Findings())
	}
}

func TestOmittingAndConfounding(t *testing.T) {
	past := tabletest.Load(t, "desharnais")
	filled, omitted := run(t, past, false), run(t, past, true)
	if len(filled.Table.Rows) != 81 || len(omitted.Table.Rows) != 77 || omitted.Incomplete != 4 {
		t.Errorf("%d rows when filled and %d when omitted", len(filled.Table.Rows), len(omitted.Table.Rows))
	}
	if got := past.Names(omitted.Steps[0].Confounded); !slices.Contains(got, "PointsNonAdjust") {
		t.Errorf("confounded with size: %v", got)
	}
}

func TestAwkwardTablesGetAnAnswer(t *testing.T) {
	for _, text := range []string{
		"level,effort\n1,10\n2,90\n3,10\n1,90\n2,10\n3,90\n1,12\n2,12",
		"size,kind,effort\n5,a,7\n5,a,7\n5,a,7\n5,a,7\n5,a,7\n5,a,7",
		"effort\n1\n2\n3\n4\n5\n6",
	} {
		findings := run(t, tabletest.Parse(t, text), false).Findings()
		if !findings[0].Warning || findings[1].Text != analogyx.Unsuitable {
			t.Errorf("%q: %+v", text, findings)
		}
	}
	_, err := check.Run(t.Context(), tabletest.Invented(t, 5), false)
	if !strings.Contains(fault.Message(err), "at least 6") {
		t.Errorf("error = %v", err)
	}
}

func TestAFactorThatSizeMasksIsFound(t *testing.T) {
	// Each size occurs with both levels, and hard projects take 60% more. Colour has no effect.
	text := "size,difficulty,colour,effort\n"
	for i := range 40 {
		size := math.Round(10 * math.Pow(1.3, float64(i/2)))
		text += fmt.Sprintf("%v,%s,%s,%v\n", size, []string{"easy", "hard"}[i%2], []string{"red", "blue"}[i/2%2],
			size*[]float64{10, 16}[i%2]*[]float64{0.9, 1, 1.1, 1.05, 0.95}[i/2%5])
	}
	r := run(t, tabletest.Parse(t, text), false)
	got := r.Findings()[0].Text
	if len(r.Steps) != 1 || !strings.Contains(got, "With difficulty, that rises to 100%.") ||
		!strings.HasSuffix(got, "A higher difficulty goes with more effort: hard took 60% more than easy.") {
		t.Errorf("after %d steps: %s", len(r.Steps), got)
	}
}

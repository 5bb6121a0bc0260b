package compare_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"precedent/internal/fault"
	"precedent/internal/table"
	"precedent/internal/table/angel"
	"precedent/internal/table/compare"
	"precedent/internal/table/methods"
	"precedent/internal/table/tabletest"
)

func run(t *testing.T, past *table.Table, split compare.Split, choices ...methods.Choice) *compare.Result {
	t.Helper()
	result, err := compare.Run(t.Context(), past, choices, split, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func pick(t *testing.T, names ...string) []methods.Choice {
	t.Helper()
	choices, err := methods.Pick(methods.Settings{Combine: angel.Median}, names...)
	if err != nil {
		t.Fatal(err)
	}
	return choices
}

// Expected values are those of ../shared/methods.md, sections 2 and 12, to the digits given there.
func TestLeaveOneOutReferenceValues(t *testing.T) {
	type figures struct{ mae, sa, mdmre, pred float64 }
	for _, c := range []struct {
		file, effort, size, drop string
		guessing                 float64
		analogy, sizeOnly        figures
		teak                     float64
	}{
		{
			"coc81-multipliers", "actual", "loc", "dev_mode", 1118.21, figures{651.4, 42, 87.9, 9.5},
			figures{466.0, 58, 63.4, 17.5}, 94.9,
		},
		{
			"nasa93", "act_effort", "equivphyskloc", "projectname cat2 forg center year mode", 849.57,
			figures{578.5, 32, 60.0, 22.6}, figures{352.7, 58, 37.4, 33.3}, 73.5,
		},
		{
			"desharnais", "Effort", "PointsAjust", "YearEnd Length Language", 4133.22, figures{2598.0, 37, 40.2, 27.3},
			figures{2039.1, 51, 34.9, 36.4}, 41.3,
		},
		{
			"maxwell", "Effort", "Size", "Syear App Har Dba Ifc Source Telonuse Duration Time", 8803.64,
			figures{4847.0, 45, 57.8, 12.9}, figures{3827.8, 57, 46.6, 22.6}, 58.7,
		},
		{
			"bailey-basili-ferrucci", "Effort", "DL", "", 51.02, figures{17.3, 66, 24.9, 50.0},
			figures{8.4, 83, 19.1, 72.2}, 0,
		},
		{
			"china", "Effort", "AFP", "Added Changed Deleted Resource Dev.Type Duration", 4925.00,
			figures{3011.7, 39, 62.9, 11.8}, figures{2322.9, 53, 57.5, 20.8}, 0,
		},
		{
			"kitchenham", "Actual.effort", "Adjusted.function.points",
			"Client.code Project.type Actual.duration First.estimate First.estimate.method",
			3797.85, figures{2019.7, 47, 41.4, 33.8}, figures{1742.9, 54, 38.7, 28.3}, 0,
		},
	} {
		t.Run(c.file, func(t *testing.T) {
			past := tabletest.LoadWith(t, c.file, c.effort, c.size, strings.Fields(c.drop)...).Where(table.Row.Complete)
			split := compare.Split{Scheme: compare.LeaveOneOut}
			result := run(t, past, split, pick(t, "analogy", "size")...)
			tabletest.Near(t, "MAE of guessing", result.Guessing, c.guessing, 0.0051)
			for _, got := range result.Scores {
				want := map[string]figures{"analogy": c.analogy, "size": c.sizeOnly}[got.Name]
				tabletest.Near(t, got.Name+" MAE", got.MAE, want.mae, 0.051)
				tabletest.Near(t, got.Name+" SA", 100*got.SA, want.sa, 0.51)
				tabletest.Near(t, got.Name+" MdMRE", 100*got.MdMRE, want.mdmre, 0.051)
				tabletest.Near(t, got.Name+" Pred(25)", 100*got.Pred25, want.pred, 0.051)
			}
			if c.teak > 0 {
				tabletest.Near(t, "TEAK MdMRE", 100*run(t, past, split, pick(t, "teak")...).Scores[0].MdMRE, c.teak,
					0.051)
			}
		})
	}
}

// recall gives the effort of a row that it was trained on, and 1 for any other.
type recall struct{ past *table.Table }

func (recall) Fit(_ context.Context, past *table.Table) (table.Model, error) {
	return recall{past}, nil
}
func (recall) Describe() string { return "" }
func (r recall) Predict(project table.Row) float64 {
	return append(r.past.Where(func(row table.Row) bool { return row.ID == project.ID }).Efforts(), 1)[0]
}

func TestNoSplitShowsAMethodItsTestRows(t *testing.T) {
	past := tabletest.Invented(t, 30)
	for scheme, rows := range map[compare.Scheme]int{
		compare.SixFold: 30, compare.LeaveOneOut: 30, compare.KFold: 30, compare.HoldOut: 10,
	} {
		result := run(t, past, compare.Split{Scheme: scheme}, methods.Choice{Method: recall{}})
		if got := result.Scores[0].Estimates; len(got) != rows || slices.Max(got) != 1 {
			t.Errorf("%s: estimates = %v, want %d ones", scheme, got, rows)
		}
	}
}

func TestHoldOutGuessesFromTheTrainingRows(t *testing.T) {
	result := run(t, tabletest.Parse(t, "effort\n10\n20\n40\n80"), compare.Split{Scheme: compare.HoldOut, Test: 1},
		pick(t, "size")...)
	tabletest.Near(t, "guessing", 3*result.Guessing,
		map[float64]float64{10: 110, 20: 90, 40: 90, 80: 170}[result.Actuals[0]], 1e-9)
}

func TestRefusalsAndCancelling(t *testing.T) {
	past := tabletest.Invented(t, 20)
	for _, split := range []compare.Split{
		{Scheme: "random"}, {Scheme: compare.KFold, Folds: 1}, {Scheme: compare.HoldOut, Test: 18},
	} {
		if err := split.Validate(len(past.Rows)); fault.KindOf(err) != fault.Invalid {
			t.Errorf("%+v: error = %v", split, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	_, err := compare.Run(ctx, past, pick(t), compare.Split{}, func(int, int) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v, want the context's", err)
	}
	cancel()
}

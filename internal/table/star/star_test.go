package star

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"precedent/internal/table/cocomo"
	"precedent/internal/table/query"
	"precedent/internal/table/tabletest"
)

// projectOf returns a project that is nominal in all that the text does not describe.
func projectOf(tb testing.TB, text string) query.Query {
	tb.Helper()
	for _, driver := range cocomo.Drivers {
		if !strings.Contains(text, driver.Name) {
			text += "\n@attribute " + driver.Name + " n"
		}
	}
	q, err := query.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return q
}

func run(tb testing.TB, project query.Query, settings Settings) *Result {
	tb.Helper()
	result, err := Plan(tb.Context(), project, settings)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func TestBothEnginesSettleOnlyWhatCanChange(t *testing.T) {
	project := projectOf(t, "@attribute size 50\n@attribute ?cplx l..vh\n@attribute ?pcap l..vh\n@attribute tool l..vh")
	for _, engine := range []Engine{Seesaw, Annealing} {
		result := run(t, project, Settings{Engine: engine})
		got := map[string]string{}
		for _, step := range result.Steps {
			got[step.Attribute] = step.Value
			if s := step.Saving; !(0 < s.Least && s.Least < s.Typical && s.Typical < s.Most) {
				t.Errorf("%s: %s saves %+v", engine, step.Attribute, s)
			}
		}
		if want := map[string]string{"cplx": "l", "pcap": "vh"}; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", engine, got, want)
		}
		if result.After.P50 >= result.Before.P50 ||
			!reflect.DeepEqual(result, run(t, project, Settings{Engine: engine})) {
			t.Errorf("%s: not cheaper, or not repeatable: %+v", engine, result)
		}
	}
}

// Between n and vh, which a draw picks equally often, a slope m saves 1 − √(1 + 2m).
func TestSavingSpansThePublishedSlopes(t *testing.T) {
	saving := run(t, projectOf(t, "@attribute size 50\n@attribute ?tool n vh"), Settings{}).Together
	tabletest.Near(t, "least", saving.Least, 1-math.Sqrt(1-2*0.078), 0.015)
	tabletest.Near(t, "typical", saving.Typical, 1-math.Sqrt(1-2*0.128), 0.025)
	tabletest.Near(t, "most", saving.Most, 1-math.Sqrt(1-2*0.178), 0.035)
}

// At a size of 1.5 a scale factor is worth less than 1%, far within the noise of the tunings.
func TestOptionsThatAddNothingAreLeftOut(t *testing.T) {
	result := run(t, projectOf(t, "@attribute size 1.5\n@attribute ?prec n h"), Settings{})
	if result.Options != 1 || len(result.Steps) != 0 {
		t.Errorf("got %+v", result)
	}
	result = run(t, projectOf(t, "@attribute size 5"), Settings{Engine: Annealing})
	if result.Options != 0 || result.Before != result.After {
		t.Errorf("with nothing to change: %+v", result)
	}
}

func TestCalibrationNarrowsTheTunings(t *testing.T) {
	calibration, err := cocomo.Calibrate(tabletest.Invented(t, 200))
	if err != nil {
		t.Fatal(err)
	}
	project := projectOf(t, "@attribute ?size 10..100")
	open, calibrated := run(t, project, Settings{}), run(t, project, Settings{Calibration: calibration})
	if len(calibrated.Steps) != 1 || calibrated.Steps[0].Value != "10..19" || calibrated.Before.P50 == open.Before.P50 {
		t.Fatalf("got %+v", calibrated)
	}
	for _, tuning := range newSearch(cocomo.Space{}, Settings{Calibration: calibration}).tunings {
		tabletest.Near(t, "B", tuning.B, calibration.B, 0.15)
	}
}

func TestMeanLogEffortIsThatOfSampling(t *testing.T) {
	space, err := cocomo.NewSpace(projectOf(t,
		"@attribute size 5..300\n@attribute prec l..xh\n@attribute cplx vl h xh\n@attribute site n..xh"), nil)
	if err != nil {
		t.Fatal(err)
	}
	s, sum := newSearch(space, Settings{}), 0.0
	for _, draw := range cocomo.Draws(40_000, s.random) {
		sum += s.tunings[0].logEffort(space.Project(&draw))
	}
	tabletest.Near(t, "mean", s.tunings[0].meanLogEffort(&space), sum/40_000, 0.015)
}

func TestSupport(t *testing.T) {
	tabletest.Near(t, "support", support(0.8, 0.2), 0.08*0.08/(0.08+0.18), 1e-12)
}

func TestSearchRefuses(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Plan(ctx, projectOf(t, "@attribute size 5"), Settings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	if _, err := Plan(t.Context(), projectOf(t, "@attribute size 5"), Settings{Engine: "beam"}); err == nil {
		t.Error("an unknown engine was accepted")
	}
}

func BenchmarkSearch(b *testing.B) {
	text := "@attribute ?size 10..400"
	for _, driver := range cocomo.Drivers {
		text += "\n@attribute ?" + driver.Name
	}
	for _, engine := range []Engine{Seesaw, Annealing} {
		b.Run(string(engine), func(b *testing.B) {
			for project := projectOf(b, text); b.Loop(); {
				run(b, project, Settings{Engine: engine})
			}
		})
	}
}

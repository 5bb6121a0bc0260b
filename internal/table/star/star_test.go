package star

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"precedent/internal/table/cocomo"
	"precedent/internal/table/plan"
	"precedent/internal/table/query"
	"precedent/internal/table/tabletest"
	"precedent/internal/testenv"
)

var engines = []Engine{Seesaw, Annealing}

func parse(tb testing.TB, text string) query.Query {
	tb.Helper()
	q, err := query.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return q
}

// projectOf returns the project of conditions such as "size 50; ?cplx l..vh", in which all else is nominal.
func projectOf(tb testing.TB, conditions string) query.Query {
	tb.Helper()
	q := parse(tb, "@attribute "+strings.ReplaceAll(conditions, ";", "\n@attribute "))
	for _, driver := range cocomo.Drivers {
		if _, named := q.Find(driver.Name); !named {
			q.Conditions = append(q.Conditions, query.Condition{Name: driver.Name, Terms: []query.Term{query.Value("n")}})
		}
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

func listed(steps []Step) string {
	var texts []string
	for _, step := range steps {
		texts = append(texts, fmt.Sprint(step.Attribute, " ", step.Value, " ", step.Finding))
	}
	return strings.Join(texts, "; ")
}

func TestAdvice(t *testing.T) {
	for _, c := range []struct{ why, project, advised, others string }{
		{
			"only what can change is settled",
			"size 50; ?cplx l..vh; ?pcap l..vh; tool l..vh", "cplx l gain; pcap vh gain", "",
		},
		{
			"effort is not saved by leaving defects",
			"size 50; ?rely vl..vh; ?docu l..h", "", "rely vl more_defects; docu l more_defects",
		},
		{"less scope is no advice", "?size 10..100; ?tool n h", "tool h gain", "size 10..19 builds_less"},
		{"the best deadline lies between the ends", "size 50; ?sced l n h", "sced n gain", ""},
		{
			"more time is worth it where a rush is a threat",
			"size 50; ?sced vl l n; cplx xh; rely vh; acap l", "sced n worth_it", "",
		},
		{"reviews are free, so the most is taken", "size 50; ?pr l..vh", "pr vh gain", ""},
		{"freedom has no effect on defects, and 0.2% on so small a project", "size 1.5; ?flex n h", "", "flex h slight"},
		{"one value is no choice", "size 5; ?tool h", "", ""},
	} {
		for _, engine := range engines {
			result := run(t, projectOf(t, c.project), Settings{Engine: engine})
			if listed(result.Steps) != c.advised || listed(result.Others) != c.others {
				t.Errorf("%s, by %s: advised %q, and not %q", c.why, engine, listed(result.Steps), listed(result.Others))
			}
		}
	}
}

// Against the geometric mean of n and vh, vh multiplies effort by √0.78 by the table, and by √(1 + 2m) for a slope m.
// A nominal project's months go with effort^0.31794. Of its 14.4318 defects a thousand lines, the phases leave 3.24,
// 5.9508 and 5.2416, which tools at vh multiply by 0.92, 0.91 and 0.80.
func TestOneStepHasTheFiguresOfTheWhole(t *testing.T) {
	result := run(t, projectOf(t, "size 50; ?tool n vh"), Settings{})
	step := result.Steps[0]
	if step.Effect != result.Effect || step.Saving != result.Together || step.Holds != Tunings {
		t.Errorf("the only step is %+v, and all are %+v, %+v", step, result.Effect, result.Together)
	}
	tabletest.Near(t, "effort", step.Effect.Effort, math.Sqrt(0.78), 1e-9)
	tabletest.Near(t, "months", step.Effect.Months, math.Pow(0.78, 0.31794/2), 1e-9)
	open := 3.24*math.Sqrt(0.92) + 5.9508*math.Sqrt(0.91) + 5.2416*math.Sqrt(0.8)
	tabletest.Near(t, "defects", step.Effect.Defects, (3.24*0.92+5.9508*0.91+5.2416*0.8)/open, 1e-9)
	tabletest.Near(t, "least", step.Saving.Least, 1-math.Sqrt(1-2*0.078), 0.01)
	tabletest.Near(t, "most", step.Saving.Most, 1-math.Sqrt(1-2*0.178), 0.01)
}

func randomProject(random *rand.Rand) string {
	text := fmt.Sprintf("?size %d..300", 1+random.IntN(300))
	for _, d := range cocomo.Drivers {
		low := d.Lowest + random.IntN(d.Highest-d.Lowest+1)
		high := low + random.IntN(d.Highest-low+1)
		text += fmt.Sprintf("; %s%s %d..%d", strings.Repeat("?", random.IntN(2)), d.Name, low, high)
	}
	return text
}

func TestFiguresOfAnyProjectAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 1))
	for _, engine := range append(slices.Repeat([]Engine{Seesaw}, 25), Annealing, Annealing, Annealing) {
		project := projectOf(t, randomProject(random))
		result := run(t, project, Settings{Engine: engine})
		before, after, product := result.Before, result.After, 1.0
		for _, step := range result.Steps {
			product *= step.Effect.Effort
			if addsDefects(step.Effect) || step.Saving.Least > step.Saving.Typical || step.Saving.Typical > step.Saving.Most {
				t.Errorf("%s: %+v", project, step)
			}
			at := slices.IndexFunc(project.Conditions, func(c query.Condition) bool { return c.Name == step.Attribute })
			project.Conditions[at].Terms = []query.Term{query.Value(step.Value)}
		}
		tabletest.Near(t, "the steps' product", product, after.P50/before.P50, 1e-9)
		tabletest.Near(t, "the saving", result.Together.Typical, 1-after.P50/before.P50, 1e-9)
		tabletest.Near(t, "months", result.Effect.Months, after.Months/before.Months, 1e-9)
		tabletest.Near(t, "defects", result.Effect.Defects, after.Defects/before.Defects, 1e-9)
		tabletest.Near(t, "threat", result.Effect.Threat, after.Threat-before.Threat, 1e-9)
		if described := run(t, project, Settings{}).Before; described != after {
			t.Errorf("the steps promise %+v, and the project described with them has %+v", after, described)
		}
	}
}

// savingWith is the effort saved by the advice and by the other steps with these findings.
func savingWith(result *Result, findings ...Finding) float64 {
	var taken []plan.Decision
	for _, step := range slices.Concat(result.Steps, result.Others) {
		if step.Finding.Advised() || slices.Contains(findings, step.Finding) {
			taken = append(taken, plan.Decision{Change: step.Change, Verdict: plan.Accepted})
		}
	}
	return 1 - result.Review(taken).PlannedEffect.Effort
}

// With -v this prints the comparison with NOVA in docs/figures.md.
func TestPublishedProjectsKeepTheirReliabilityAndSize(t *testing.T) {
	for _, name := range []string{"flight", "ground", "osp", "osp2"} {
		text, err := os.ReadFile(testenv.Shared(t, "tables/queries/nasa93-dem-"+name+".w"))
		if err != nil {
			t.Fatal(err)
		}
		project := parse(t, string(text))
		result := run(t, project, Settings{})
		if advice := listed(result.Steps); strings.Contains(advice, "size") || strings.Contains(advice, "rely") {
			t.Errorf("%s: %s", name, advice)
		}
		if e := result.Effect; e.Effort >= 1 || e.Months >= 1 || e.Defects >= 1 || e.Threat > 0 {
			t.Errorf("%s: not all four goals are better: %+v", name, e)
		}
		if !reflect.DeepEqual(result.Steps, run(t, project, Settings{}).Steps) {
			t.Errorf("%s: not repeatable", name)
		}
		t.Logf("%s: advised %+.3v, with more defects %.3f, and the least size %.3f", name, result.Effect,
			savingWith(result, MoreDefects), savingWith(result, MoreDefects, BuildsLess))
	}
}

func TestCalibrationNarrowsTheTunings(t *testing.T) {
	calibration, err := cocomo.Calibrate(tabletest.Invented(t, 200))
	if err != nil {
		t.Fatal(err)
	}
	project := projectOf(t, "?size 10..100")
	open, calibrated := run(t, project, Settings{}), run(t, project, Settings{Calibration: calibration})
	// The lowest bin's middle is 14.5, and the nominal scale factors add 0.1897 to the exponent.
	saving := calibrated.Others[0].Saving
	tabletest.Near(t, "saving", saving.Typical, 1-math.Pow(14.5/55, calibration.B+0.1897), 1e-9)
	if wide := open.Others[0].Saving; saving.Most-saving.Least >= wide.Most-wide.Least {
		t.Errorf("calibrated %+v, and not %+v", saving, wide)
	}
	if before := calibrated.Before; before.Months != 0 || before.Defects != 0 {
		t.Errorf("months or defects from a size in unknown units: %+v", before)
	}
}

func TestTuningsKeepTheDirectionOfEachTable(t *testing.T) {
	for name, want := range map[string]interval{
		"flex": {}, "pcap": {}, "cplx": {0, 0.112}, "rely": {-0.183, -0.035}, "pr": {0.08, 0.14},
	} {
		if got := defectSlopes(cocomo.DriverNamed(name), 0); got != want {
			t.Errorf("%s in requirements: %v", name, got)
		}
	}
}

func TestSupport(t *testing.T) {
	tabletest.Near(t, "support", support(0.8, 0.2), 0.08*0.08/(0.08+0.18), 1e-12)
}

func TestSearchRefuses(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Plan(ctx, projectOf(t, "size 5"), Settings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	if _, err := Plan(t.Context(), projectOf(t, "size 5"), Settings{Engine: "beam"}); err == nil {
		t.Error("an unknown engine was accepted")
	}
}

func BenchmarkSearch(b *testing.B) {
	all := "?size 10..400"
	for _, driver := range cocomo.Drivers {
		all += "; ?" + driver.Name
	}
	for _, engine := range engines {
		for name, project := range map[string]query.Query{"example": cocomo.Example(), "all": projectOf(b, all)} {
			b.Run(string(engine)+"/"+name, func(b *testing.B) {
				for b.Loop() {
					run(b, project, Settings{Engine: engine})
				}
			})
		}
	}
}

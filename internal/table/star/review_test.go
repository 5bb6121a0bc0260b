package star

import (
	"math"
	"slices"
	"testing"

	"precedent/internal/table/plan"
	"precedent/internal/table/tabletest"
)

func decision(attribute, value string, verdict plan.Verdict, instead string) plan.Decision {
	return plan.Decision{Change: plan.Change{Attribute: attribute, Value: value}, Verdict: verdict, Instead: instead}
}

func TestPlanIsWhatWasTaken(t *testing.T) {
	result := run(t, projectOf(t, "size 100; ?tool n h vh; ?pcap n h; ?site n h"), Settings{})
	review := result.Review([]plan.Decision{
		decision("tool", "vh", plan.Modified, "h"), decision("pcap", "h", plan.Accepted, ""),
		decision("site", "h", plan.Ignored, ""),
	})
	// The nominal project takes 465.3153. Site stays open between 1 and 0.93.
	tabletest.Near(t, "planned", review.Planned.P50, 465.3153*0.90*0.88*math.Sqrt(0.93), 1e-3)
	tabletest.Near(t, "effect", review.PlannedEffect.Effort, review.Planned.P50/result.Before.P50, 1e-12)
	tabletest.Near(t, "instead", review.Advised[0].InsteadEffect.Effort, 0.90/math.Cbrt(0.90*0.78), 1e-9)
	var verdicts []plan.Verdict
	for _, step := range review.Advised {
		verdicts = append(verdicts, step.Verdict)
	}
	if !slices.Equal(verdicts, []plan.Verdict{plan.Modified, plan.Accepted, plan.Ignored}) {
		t.Errorf("verdicts %q", verdicts)
	}
}

func TestATakenStepCountsOrSaysWhyNot(t *testing.T) {
	tools, smaller := decision("tool", "h", plan.Accepted, ""), decision("size", "10..19", plan.Accepted, "")
	for _, c := range []struct {
		project string
		taken   plan.Decision
		want    Lapse
	}{
		{"size 50; ?tool l n h", tools, Stands},
		{"size 50; ?tool l..vh", tools, Stands},
		{"size 50; ?tool h", tools, Already},
		{"size 50; tool h", tools, Already},
		{"size 50; tool n h", tools, Fixed},
		{"size 50; ?tool l n", tools, RuledOut},
		{"size 50; ?tool l n", decision("tool", "h", plan.Modified, "n"), Stands},
		{"?size 10..60", smaller, Stands},
		{"?size 10..19", smaller, Already},
		{"?size 15..60", smaller, RuledOut},
		{"?size 10..60", decision("size", "NaN", plan.Accepted, ""), RuledOut},
		{"size 50", decision("colour", "h", plan.Accepted, ""), RuledOut},
	} {
		review := run(t, projectOf(t, c.project), Settings{}).Review([]plan.Decision{c.taken})
		if c.want != Stands {
			if len(review.Lapsed) != 1 || review.Lapsed[0].Lapse != c.want || review.Planned != review.Before {
				t.Errorf("%s with %v: lapsed %v, taken %v", c.project, c.taken, review.Lapsed, review.Taken)
			}
			continue
		}
		shown := slices.Concat(review.Advised, review.Unadvised)[0]
		if len(review.Taken) != 1 || shown.Verdict == plan.Undecided || review.Planned == review.Before {
			t.Errorf("%s with %v: taken %v, shown as %+v", c.project, c.taken, review.Taken, shown)
		}
	}
}

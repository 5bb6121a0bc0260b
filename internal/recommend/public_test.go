package recommend_test

import (
	"math"
	"slices"
	"testing"

	"precedent/internal/history"
	"precedent/internal/recommend"
)

var methods = []recommend.Method{recommend.Forest, recommend.SVR}

func TestWithoutHistoryOwnHoursStandWithOtherFirmsRange(t *testing.T) {
	for _, method := range methods {
		draft := website(nil)
		advice := fitWith(t, nil, recommend.Settings{Method: method}).Advise(draft)
		checkSound(t, draft, advice)
		for i, own := range []float64{30, 44} {
			// From 4 h on, the public firms' jobs took 0.24 to 1.91 times their estimates, 8 times in 10.
			p := advice.Jobs[i]
			if p.P50 != own || !near(p.P10, 0.24*own, 0.01) || !near(p.P90, 1.91*own, 0.01) ||
				!p.Thin() || p.Pattern.FirmShare != 0 || len(p.Precedents) > 0 {
				t.Errorf("%s: %v own hours give %+v", method, own, p)
			}
		}
		if total := advice.Total; !total.FromOtherFirms || total.Mean <= 74 || total.Quantile(0.8) <= 74 {
			t.Errorf("%s: 74 h have a mean of %v; from other firms: %v", method, total.Mean, total.FromOtherFirms)
		}
		if advice.Size.Hours != 74 || advice.Jobs[2] != nil || len(advice.Missing) > 0 {
			t.Errorf("%s: got %+v", method, advice)
		}
	}
}

// Small estimates took 0.4 to 3.21 times as long. √2 h is midway, on a log scale, between 0.5 h and 4 h.
func TestOtherFirmsRangeDependsOnTheEstimate(t *testing.T) {
	model := fit(t, nil)
	for own, want := range map[float64][2]float64{
		0.25: {0.4, 3.21}, math.Sqrt2: {math.Sqrt(0.4 * 0.24), math.Sqrt(3.21 * 1.91)},
	} {
		p := advise(t, model, owned("Layout", own)).Jobs[0]
		if !near(p.P10/own, want[0], 0.01) || !near(p.P90/own, want[1], 0.01) {
			t.Errorf("%v h: got %v to %v times that, want %v", own, p.P10/own, p.P90/own, want)
		}
	}
}

func TestWithoutHistoryOrOwnHoursThereIsNoNumber(t *testing.T) {
	advice := fit(t, nil).Advise(atSize(draftOf("Brochure", "Layout"), 50))
	if advice.Jobs[0] != nil || advice.Total != nil || advice.Size.Hours != 50 {
		t.Errorf("got %+v", advice)
	}
}

func TestThreeProjectsArePrecedentsButHardlyMoveOwnHours(t *testing.T) {
	for _, method := range methods {
		model := fitWith(t, layouts(11, 12, 13), recommend.Settings{Method: method})
		own := advise(t, model, owned("Layout", 8))
		if p := own.Jobs[0]; p.P50 <= 8 || p.P50 > 8.4 || !own.Total.FromOtherFirms {
			t.Errorf("%s: three overruns of a half turn 8 h into %v", method, p.P50)
		}
		bare := advise(t, model, recommend.DraftJob{Title: "Layout"})
		if p := bare.Jobs[0]; p.P50 < 8 || p.P50 > 13 || raised(bare) != nil {
			t.Errorf("%s: without own hours it gets %v, and %q are raised", method, p.P50, raised(bare))
		}
		for _, p := range []*recommend.Proposal{own.Jobs[0], bare.Jobs[0]} {
			if len(p.Precedents) != 3 || !p.Thin() || p.P90/p.P10 < 3 {
				t.Errorf("%s: got %+v", method, p)
			}
		}
	}
}

// The firm's share is n² / (n² + 23²). Its jobs all take 1.5 times their estimate, and other firms' once.
func TestTheFirmsOwnHistoryTakesOverAsItGrows(t *testing.T) {
	var before recommend.Proposal
	for _, n := range []float64{6, 15, 22, 24, 60, 200} {
		advice := advise(t, fit(t, layouts(slices.Repeat([]float64{12}, int(n))...)), owned("Layout", 8))
		p, share := advice.Jobs[0], n*n/(n*n+23*23)
		want := 8 * math.Pow(1.5, share)
		if !near(p.Pattern.FirmShare, share, 1e-9) || !near(p.Pattern.Hours, want, 1e-5) {
			t.Errorf("%v projects: got %+v, want %v h at a share of %v", n, p.Pattern, want, share)
		}
		if thin := n < 23; p.Thin() != thin || advice.Total.FromOtherFirms != thin {
			t.Errorf("%v projects: thin is %v, and from other firms %v", n, p.Thin(), advice.Total.FromOtherFirms)
		}
		if p.P50 <= before.P50 || p.P90/p.P10 >= before.P90/before.P10 {
			t.Errorf("%v projects give %v, %v, %v, and fewer gave %v, %v, %v",
				n, p.P10, p.P50, p.P90, before.P10, before.P50, before.P90)
		}
		before = *p
	}
}

func TestAThinHistoryIsNeverConfident(t *testing.T) {
	model := fit(t, weekly(14, func(_ int, p *history.Project) {
		p.Jobs = []history.Job{job("Layout", 10, 10), job("Print", 2, 2)}
	}))
	advice := advise(t, model, owned("Layout", 10), recommend.DraftJob{Title: "Print"})
	for i, want := range []float64{10, 2} {
		if p := advice.Jobs[i]; !p.Thin() || !near(p.P50, want, 0.2) || p.P90/p.P10 < 1.5 {
			t.Errorf("projects that went to plan give %v, %v, %v; thin: %v", p.P10, p.P50, p.P90, p.Thin())
		}
	}
}

// tracked has layouts of about 40 h and prints of about 4 h, without estimates.
func tracked() []history.Project {
	return withoutEstimates(weekly(80, func(i int, p *history.Project) {
		p.Jobs = []history.Job{job("Layout", 0, float64(36+i%9)), job("Print", 0, float64(3+i%3))}
	}))
}

func TestWithoutEstimatesTheHoursThemselvesAreEstimated(t *testing.T) {
	model, draft := fit(t, tracked()), draftOf("", "Layout", "Print")
	advice := model.Advise(draft)
	if layout, printing := advice.Jobs[0], advice.Jobs[1]; !near(layout.P50, 40, 0.1) || !near(printing.P50, 4, 0.15) {
		t.Errorf("got %v and %v hours", layout.P50, printing.P50)
	}
	if doubled := model.Advise(atSize(draft, 2*advice.Size.Hours)).Jobs[0].P50; !near(doubled, 80, 0.15) {
		t.Errorf("twice the size gives %v hours", doubled)
	}
}

func TestWithoutEstimatesOwnHoursAreTheGuide(t *testing.T) {
	for _, method := range methods {
		t.Run(string(method), func(t *testing.T) {
			advice := advise(t, fitWith(t, tracked(), recommend.Settings{Method: method}), owned("Layout", 100))
			if p := advice.Jobs[0]; !near(p.P50, 100, 0.1) || p.Pattern.FirmShare != 0 || !advice.Total.FromOtherFirms {
				t.Errorf("100 own hours give %v, by the pattern %+v", p.P50, p.Pattern)
			}
		})
	}
}

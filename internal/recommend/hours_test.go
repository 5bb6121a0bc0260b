package recommend_test

import (
	"math"
	"slices"
	"testing"

	"precedent/internal/history"
	"precedent/internal/recommend"
)

func TestAProposalIsTheWeightedMeanOfItsPrecedentsAndItsPattern(t *testing.T) {
	eachFirm(t, func(t *testing.T, f *firm) {
		for _, offer := range f.offers {
			draft := keepingOwn(offer, 2)
			advice := f.model.Advise(draft)
			checkSound(t, draft, advice)
			for i, p := range advice.Jobs {
				if p != nil && p.FromOwn != draft.Jobs[i].Own.Known {
					t.Errorf("%+v: FromOwn is %v", draft.Jobs[i], p.FromOwn)
				}
			}
		}
	})
}

// layouts has a project for each of some actual hours, with a layout that was estimated at 8 h.
func layouts(actual ...float64) []history.Project {
	return weekly(len(actual), func(i int, p *history.Project) {
		p.Jobs = []history.Job{job("Layout", 8, actual[i])}
	})
}

func TestOwnHoursScaleAPrecedentByItsEstimate(t *testing.T) {
	p := advise(t, fit(t, layouts(10)), owned("Layout", 12)).Jobs[0]
	if got := p.Precedents[0]; got.Scaling != recommend.ByEstimate || got.Factor != 1.5 || got.Counted != 15 {
		t.Errorf("took 10 h on an estimate of 8, which is 15 h on 12; got %+v", got)
	}
}

func TestAPrecedentWithoutAnEstimateIsNotScaledToOwnHours(t *testing.T) {
	p := advise(t, fit(t, withoutEstimates(layouts(slices.Repeat([]float64{10}, 10)...))), owned("Layout", 12)).Jobs[0]
	if got := p.Precedents[0]; got.Scaling != recommend.Unscaled || got.Factor != 1 || got.Counted != 10 {
		t.Errorf("got %+v", got)
	}
	if want := 0.9*12 + 0.1*10; !near(p.P50, want, 1e-9) {
		t.Errorf("ten jobs of 10 h turn 12 own hours into %v, want %v", p.P50, want)
	}
}

func TestWithoutOwnHoursAPrecedentIsScaledByTheSizes(t *testing.T) {
	model, projects := sharedModel(t)
	draft := website(projects)
	draft.Size = history.HoursOf(model.Size(draft).At(3))
	precedents := model.Advise(draft).Jobs[2].Precedents
	if len(precedents) != recommend.MostPrecedents {
		t.Fatalf("there are %d precedents", len(precedents))
	}
	for _, got := range precedents {
		theirs, _ := model.FactorOf(got.Project.ID)
		want := got.Job.Actual.Value * 3 / theirs
		if got.Scaling != recommend.BySize || !near(got.Factor, 3/theirs, 1e-9) || !near(got.Scaled, want, 1e-9) {
			t.Errorf("%v h at a size of %v are %v h at 3; got %+v", got.Job.Actual.Value, theirs, want, got)
		}
	}
}

func TestADisasterCountsAsTwiceThePattern(t *testing.T) {
	p := advise(t, fit(t, layouts(80)), owned("Layout", 12)).Jobs[0]
	if got := p.Precedents[0]; p.Pattern.Hours != 12 || got.Scaled != 120 || got.Counted != 24 {
		t.Errorf("got %+v beside a pattern of %v h", got, p.Pattern.Hours)
	}
}

func TestOutliersAreLimitedUnlessThePrecedentsAgree(t *testing.T) {
	// Too few projects for a forest leave the pattern at the 8 own hours.
	for _, c := range []struct{ took, want []float64 }{
		{[]float64{1, 8, 9, 50}, []float64{4, 8, 9, 16}},
		{[]float64{30, 40, 90}, []float64{30, 40, 40}},
		{[]float64{1, 2, 3}, []float64{2, 2, 3}},
	} {
		var counted []float64
		for _, precedent := range advise(t, fit(t, layouts(c.took...)), owned("Layout", 8)).Jobs[0].Precedents {
			counted = append(counted, precedent.Counted)
		}
		if slices.Sort(counted); !slices.Equal(counted, c.want) {
			t.Errorf("jobs of %v h count as %v, want %v", c.took, counted, c.want)
		}
	}
}

func TestASharedNumberMakesNoPrecedent(t *testing.T) {
	model := fit(t, weekly(3, func(_ int, p *history.Project) { p.Jobs = []history.Job{job("Exam 200", 8, 8)} }))
	if got := advise(t, model, owned("Catering 200", 8)).Jobs[0].Precedents; len(got) > 0 {
		t.Errorf("got %+v", got[0].Job)
	}
}

// Ten precedents weigh 0.54 without own hours. With them it is 0.5·√(the firm's share), and that is 4² / (4² + 23²).
func TestFewerPrecedentsWeighLess(t *testing.T) {
	model := fit(t, layouts(7, 8, 9, 10))
	for _, c := range []struct {
		job  recommend.DraftJob
		want float64
	}{
		{recommend.DraftJob{Title: "Layout"}, 0.54 * math.Sqrt(0.4)},
		{owned("Layout", 8), 0.5 * 0.4 * 4 / math.Hypot(4, 23)},
	} {
		if got := precedentsWeight(advise(t, model, c.job).Jobs[0]); !near(got, c.want, 1e-9) {
			t.Errorf("own hours %v: four precedents weigh %v, want %v", c.job.Own, got, c.want)
		}
	}
}

func TestOverrunsAreLearnedByCustomerAndAttribute(t *testing.T) {
	model := fit(t, weekly(240, func(i int, p *history.Project) {
		overrun, division := 0.95+float64(i%7)/60, []string{"Print", "Film"}[i/2%2]
		p.Customer = []string{"Easy", "Demanding"}[i%2]
		p.Attributes = []history.Attribute{{Name: "Division", Value: division}}
		overrun *= map[string]float64{"Easy": 1, "Demanding": 1.5}[p.Customer] *
			map[string]float64{"Print": 1, "Film": 2}[division]
		p.Jobs = []history.Job{job("Concept", 10, 10*overrun), job("Design", 20, 20*overrun)}
	}))
	for _, c := range []struct {
		customer, division string
		want               float64
	}{{"Easy", "Print", 20}, {"Demanding", "Print", 30}, {"Easy", "Film", 40}, {"Demanding", "Film", 60}} {
		advice := model.Advise(&recommend.Draft{
			Customer: c.customer, Attributes: []history.Attribute{{Name: "Division", Value: c.division}},
			Jobs: []recommend.DraftJob{
				{Title: "Concept", Own: history.HoursOf(10)}, {Title: "Design", Own: history.HoursOf(20)},
			},
		})
		if got := advice.Jobs[1].P50; !near(got, c.want, 0.06) {
			t.Errorf("%s, %s: got %v hours, want %v", c.customer, c.division, got, c.want)
		}
	}
}

func TestAWordInCommonByChanceMakesNoPrecedent(t *testing.T) {
	model := fit(t, weekly(6, func(_ int, p *history.Project) {
		p.Jobs = []history.Job{job("Meeting next Wed", 2, 2), job("Cater for updates", 8, 8), job("Fence install", 8, 8)}
	}))
	for title, want := range map[string]bool{"Wedding catering": false, "Pond installation": false, "Fences": true} {
		if got := advise(t, model, recommend.DraftJob{Title: title}).Jobs[0]; (got != nil) != want {
			t.Errorf("%s gets %+v", title, got)
		}
	}
}

func TestThePatternAloneTakesThirtyPercentOffAtMost(t *testing.T) {
	model := fit(t, layouts(slices.Repeat([]float64{3, 4}, 100)...))
	advice := advise(t, model, owned("Layout", 8), owned("Catering", 10))
	if known, stranger := advice.Jobs[0].P50, advice.Jobs[1].P50; known > 4.2 || !near(stranger, 7, 1e-9) {
		t.Errorf("where 8 h take 3 or 4, they become %v h, and 10 h of other work %v h", known, stranger)
	}
}

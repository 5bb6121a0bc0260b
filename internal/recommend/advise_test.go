package recommend_test

import (
	"reflect"
	"slices"
	"testing"

	"precedent/internal/history"
	"precedent/internal/recommend"
)

func TestPlannedHoursNeverMoveAdvice(t *testing.T) {
	model, projects := sharedModel(t)
	draft := website(projects)
	before := model.Advise(draft)
	for i := range draft.Jobs {
		draft.Jobs[i].Planned = history.HoursOf(3 * before.Jobs[i].P50)
	}
	if !reflect.DeepEqual(model.Advise(draft), before) {
		t.Error("planned hours changed the advice")
	}
}

func TestTheOrderOfAHistoryDoesNotMatter(t *testing.T) {
	model, projects := sharedModel(t)
	reversed := slices.Clone(projects)
	slices.Reverse(reversed)
	if !reflect.DeepEqual(fit(t, reversed).Advise(website(projects)), model.Advise(website(projects))) {
		t.Error("learning the same projects again gives other advice")
	}
}

func TestThePapersMethodCanBeChosen(t *testing.T) {
	model, projects := sharedModel(t)
	draft := website(projects)
	advice := fitWith(t, projects, recommend.Settings{Method: recommend.SVR}).Advise(draft)
	checkSound(t, draft, advice)
	got, forest := advice.Jobs[0].P50, model.Advise(draft).Jobs[0].P50
	if got == forest || !near(got, forest, 0.5) || advice.Total == nil {
		t.Errorf("SVR proposes %v and the forest %v", got, forest)
	}
	if p := advice.Jobs[0]; !p.Pattern.Regression || len(p.Precedents) == 0 || p.P50 != p.Pattern.Hours {
		t.Errorf("the regression does not decide alone, beside its precedents: %+v", p)
	}
}

func TestReviewersAreTheCommonestOtherLeads(t *testing.T) {
	model := fit(t, weekly(20, func(i int, p *history.Project) {
		p.Title = "Brochure"
		p.Lead = []string{"Ann", "Ann", "Ann", "Ann", "Bo", "Bo", "Bo", "Cy", "Di", ""}[i%10]
		p.Jobs = []history.Job{job("Layout", 5, 6)}
	}))
	got := model.Advise(&recommend.Draft{Title: "Brochure", Lead: "ann", NotReviewers: []string{"CY"}}).Reviewers
	if len(got) != 2 || got[0].Lead != "Bo" || len(got[0].Projects) != 6 || got[1].Lead != "Di" {
		t.Errorf("got %+v", got)
	}
	if got := model.Advise(&recommend.Draft{Title: "Wedding", Date: today}).Reviewers; len(got) > 0 {
		t.Errorf("an offer like none before gets %+v", got)
	}
}

func TestAdviceDoesNotDependOnWhatWasAskedBefore(t *testing.T) {
	projects := agency(120)
	used, draft := fit(t, projects), website(projects)
	past := history.PastJob{Project: projects[100].ID, Job: projects[100].Jobs[0].ID}
	for step, edit := range []func(){
		func() {},
		func() { draft.Size = history.HoursOf(500) },
		func() { draft.Size = history.Hours{} },
		func() { draft.Customer = projects[3].Customer },
		func() { draft.Lead, draft.Contact = projects[5].Lead, projects[5].Contact },
		func() { draft.Title, draft.Expected = "Shop", []string{"Newsletter"} },
		func() { draft.Attributes = projects[7].Attributes },
		func() { draft.Jobs[0].Own = history.HoursOf(33) },
		func() { draft.Jobs[1].Type = "Testing" },
		func() { draft.Jobs[2].Pinned = []history.PastJob{past} },
		func() { draft.Jobs[2].OnlyPinned = true },
		func() { draft.IgnoredProjects = append(draft.IgnoredProjects, used.Similar(draft, 1)[0].Project.ID) },
	} {
		if edit(); !reflect.DeepEqual(used.Advise(draft), fit(t, projects).Advise(draft)) {
			t.Errorf("after step %d, a model that was asked before gives other advice than a new one", step)
		}
	}
}

func TestPartsOfAdviceAreThoseOfTheWhole(t *testing.T) {
	forest, projects := sharedModel(t)
	draft := website(projects)
	draft.Jobs[0].Own = history.HoursOf(33)
	draft.Jobs[1].Pinned = []history.PastJob{pastJob(&projects[100], 0)}
	for method, model := range map[recommend.Method]*recommend.Model{recommend.Forest: forest, recommend.SVR: forest.BySVR()} {
		whole, hours := model.Advise(draft), model.Hours(draft)
		if !reflect.DeepEqual(hours.Total, whole.Total) || hours.Size != whole.Size {
			t.Errorf("%s: the total or the size differs", method)
		}
		for i, want := range whole.Jobs {
			if got := hours.Jobs[i]; got.P10 != want.P10 || got.P50 != want.P50 || got.P90 != want.P90 {
				t.Errorf("%s: job %d gets %+v, want %+v", method, i, got, want)
			}
		}
		for i := range whole.Missing {
			whole.Missing[i].Proposal = nil
		}
		if got := model.Missing(draft); len(got) == 0 || !reflect.DeepEqual(got, whole.Missing) {
			t.Errorf("%s: missing are %+v, want %+v", method, got, whole.Missing)
		}
	}
}

func TestBySVRAdvisesAsIfLearnedByIt(t *testing.T) {
	forest, projects := sharedModel(t)
	draft := website(projects)
	draft.Jobs = append(draft.Jobs, owned("Feeding otters", 5))
	before := forest.Advise(draft)
	want := fitWith(t, projects, recommend.Settings{Method: recommend.SVR}).Advise(draft)
	if !reflect.DeepEqual(forest.BySVR().Advise(draft), want) {
		t.Error("it gives other advice")
	}
	if !reflect.DeepEqual(forest.Advise(draft), before) {
		t.Error("it changed the forest's advice")
	}
}

// Advise keeps the projects that contend at any size, while Similar and Missing look at all of them each time.
func TestKeptContendersHoldAtEverySize(t *testing.T) {
	projects := agency(6000) // enough for contenders to be kept
	model := fit(t, projects)
	for last := len(projects) - 20; last < len(projects); last++ {
		draft := largeDraft(projects[:last], 1+last%7)
		draft.IgnoredProjects = []history.ProjectID{projects[last-1].ID}
		for _, size := range []float64{40, 0.5, 7, 300, 20_000} {
			draft.Size, draft.Jobs[0].Own = history.HoursOf(size), history.HoursOf(size/5)
			advice := model.Advise(draft)
			for i := range advice.Missing {
				advice.Missing[i].Proposal = nil
			}
			if !reflect.DeepEqual(advice.Missing, model.Missing(draft)) ||
				!reflect.DeepEqual(advice.Similar, model.Similar(draft, len(advice.Similar))) {
				t.Fatalf("%s at %v hours has other missing jobs or similar projects", draft.Title, size)
			}
		}
	}
}

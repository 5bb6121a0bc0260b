package recommend_test

import (
	"reflect"
	"slices"
	"testing"

	"precedent/internal/history"
	"precedent/internal/recommend"
)

// pinnable has layouts that went to plan, and before them two other jobs that took 3 and 1.5 times their estimate.
func pinnable(t *testing.T) (model *recommend.Model, pins []history.PastJob) {
	t.Helper()
	projects := weekly(40, func(i int, p *history.Project) {
		p.Jobs = []history.Job{job("Layout", 8, 8)}
		if i == 0 {
			p.Jobs = []history.Job{job("Atlas", 10, 30), job("Calendar", 4, 6)}
		}
	})
	return fit(t, projects), []history.PastJob{pastJob(&projects[0], 0), pastJob(&projects[0], 1)}
}

func TestPinnedPrecedentsComeFirstAndShareHalfOfTheWeight(t *testing.T) {
	model, pins := pinnable(t)
	layout := owned("Layout", 12)
	layout.Pinned = pins
	p := advise(t, model, layout).Jobs[0]
	for i, got := range p.Precedents {
		if pinned := i < 2; got.Pinned != pinned || pinned && (got.Job.ID != pins[i].Job || got.Weight != 0.25) {
			t.Errorf("precedent %d is %+v", i, got)
		}
	}
	if want := 0.25*36 + 0.25*18 + 0.5*12; len(p.Precedents) != 10 || !near(p.P50, want, 1e-3) {
		t.Errorf("%d precedents give %v hours, want %v", len(p.Precedents), p.P50, want)
	}
}

func TestGoingByPinnedPrecedentsOnlyTakesTheirMean(t *testing.T) {
	model, pins := pinnable(t)
	layout := owned("Layout", 12)
	layout.Pinned, layout.OnlyPinned = pins, true
	p := advise(t, model, layout).Jobs[0]
	if len(p.Precedents) != 2 || p.Pattern.Weight != 0 || p.P50 != (36+18)/2 || p.P90 <= p.P50 || p.P10 >= p.P50 {
		t.Errorf("got %+v", p)
	}
}

func TestAPinGivesAJobOfAnotherTradeANumber(t *testing.T) {
	model, pins := pinnable(t)
	advice := advise(t, model, recommend.DraftJob{Title: "Reroof the barn", Pinned: pins[:1], OnlyPinned: true})
	theirs, _ := model.FactorOf(pins[0].Project)
	if p, want := advice.Jobs[0], 30*advice.Size.Factor/theirs; p == nil || !near(p.P50, want, 1e-9) {
		t.Errorf("got %+v, want %v hours", p, want)
	}
}

func TestPinsThatAreIgnoredOrGoneAreAsNone(t *testing.T) {
	model, pins := pinnable(t)
	draft := &recommend.Draft{Jobs: []recommend.DraftJob{owned("Layout", 12)}, IgnoredJobs: pins[:1]}
	want := model.Advise(draft).Jobs[0]
	draft.Jobs[0].Pinned = []history.PastJob{pins[0], {Project: pins[0].Project, Job: 1}, {Project: 1, Job: 1}}
	draft.Jobs[0].OnlyPinned = true
	if got := model.Advise(draft).Jobs[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAPinnedJobIsListedOnceAndAtMostTenAre(t *testing.T) {
	projects := layouts(slices.Repeat([]float64{9}, 12)...)
	model, layout := fit(t, projects), owned("Layout", 12)
	for i := range slices.Backward(projects) {
		layout.Pinned = append(layout.Pinned, pastJob(&projects[i], 0), pastJob(&projects[i], 0))
		listed := map[history.JobID]bool{}
		for _, precedent := range advise(t, model, layout).Jobs[0].Precedents {
			listed[precedent.Job.ID] = true
		}
		if len(listed) != 10 {
			t.Errorf("with %d jobs pinned twice, %d different ones are listed", len(layout.Pinned)/2, len(listed))
		}
	}
}

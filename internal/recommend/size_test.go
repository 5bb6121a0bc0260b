package recommend_test

import (
	"testing"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/recommend"
)

func TestTheSizeIsAFactorOnTheKnownJobsPlusTheOthersHours(t *testing.T) {
	model, projects := sharedModel(t)
	draft := adding(website(projects), owned("Reroof the barn", 80))
	known, size := model.Size(website(projects)), model.Size(draft)
	want := known
	want.Hours, want.Added = known.Factor*known.Usual+80, 80
	if size != want || size.Set || size.Figures != 2 || size != model.Advise(draft).Size {
		t.Errorf("got %+v, want %+v", size, want)
	}
	set := model.Size(atSize(draft, 380))
	if !set.Set || !near(set.Hours, 380, 1e-9) || !near(set.Factor, 300/known.Usual, 1e-9) {
		t.Errorf("set to 380 h, it is %+v", set)
	}
}

func TestAnotherFactorStretchesOnlyTheKnownJobs(t *testing.T) {
	if got := (recommend.Size{Hours: 130, Factor: 1, Usual: 100, Added: 30}).At(2.5); got != 280 {
		t.Errorf("got %v", got)
	}
}

// threeSizes has projects of half, once and twice the usual size in turn, which all went to plan.
func threeSizes() []history.Project {
	return weekly(150, func(i int, p *history.Project) {
		factor := []float64{0.5, 1, 2}[i%3]
		for j, title := range []string{"Concept", "Design", "Text", "Layout", "Print", "Delivery"} {
			hours := factor * float64(10+4*j)
			p.Jobs = append(p.Jobs, job(title, hours, hours))
		}
	})
}

func TestAPastProjectsFactorIsItsSizeAgainstTheUsual(t *testing.T) {
	projects := threeSizes()
	for _, model := range []*recommend.Model{fit(t, projects), fit(t, withoutEstimates(projects))} {
		for i, want := range map[int]float64{0: 0.5, 1: 1, 2: 2, 147: 0.5, 149: 2} {
			if got, known := model.FactorOf(projects[i].ID); !known || !near(got, want, 0.1) {
				t.Errorf("project %d has a factor of %v, want %v", i, got, want)
			}
		}
		if got, known := model.FactorOf(1); known {
			t.Errorf("a project that history lacks has a factor of %v", got)
		}
	}
}

func TestAnOfferAtAPastProjectsFactorTakesWhatThatTook(t *testing.T) {
	projects := threeSizes()
	model, draft := fit(t, projects), keepingOwn(offerFor(&projects[149]), 0)
	factor, _ := model.FactorOf(projects[149].ID)
	if got := model.Advise(atSize(draft, model.Size(draft).At(factor))).Total.Quantile(0.5); !near(got, 240, 0.1) {
		t.Errorf("its jobs took 240 h, and are said to take %v", got)
	}
}

func TestTheAutomaticSizeFollowsOwnHours(t *testing.T) {
	projects := threeSizes()
	model, before := fit(t, projects), 0.0
	for figures := range 5 {
		size := model.Size(keepingOwn(offerFor(&projects[149]), figures))
		if size.Figures != figures || size.Factor <= before || size.Factor > 2.1 {
			t.Errorf("%d figures of twice the usual take the factor from %v to %+v", figures, before, size)
		}
		before = size.Factor
	}
	if !near(before, 2, 0.1) {
		t.Errorf("four figures of twice the usual give a factor of %v", before)
	}
}

func TestOneSmallFigureDoesNotShrinkTheOthers(t *testing.T) {
	model, projects := sharedModel(t)
	draft := keepingOwn(website(projects), 0)
	before := model.Advise(draft)
	draft.Jobs[0].Own = history.HoursOf(0.5)
	after := model.Advise(draft)
	for i := 1; i < len(draft.Jobs); i++ {
		if after.Jobs[i].P50 < 0.8*before.Jobs[i].P50 {
			t.Errorf("%s falls from %v to %v", draft.Jobs[i].Title, before.Jobs[i].P50, after.Jobs[i].P50)
		}
	}
}

func TestTheSizeMovesSimilarProjects(t *testing.T) {
	model, projects := sharedModel(t)
	meanSize := func(size float64) (mean float64) {
		matches := model.Advise(atSize(website(projects), size)).Similar
		for _, match := range matches {
			mean += corpus.SizeOf(match.Project) / float64(len(matches))
		}
		return mean
	}
	if small, large := meanSize(50), meanSize(500); small >= large {
		t.Errorf("those like an offer of 50 h have %v h, and those like one of 500 h have %v", small, large)
	}
}

func TestSettingTheSizeNarrowsTheRangesThatDependOnIt(t *testing.T) {
	model, draft := fit(t, threeSizes()), draftOf("", "Layout", "Print")
	automatic := model.Advise(draft)
	before, after := automatic.Jobs[0], model.Advise(atSize(draft, automatic.Size.Hours)).Jobs[0]
	if before.P90/before.P10 < 3 || after.P90/after.P10 > 1.5 {
		t.Errorf("only sizes differ, by a factor of 4; the range goes from %v–%v to %v–%v",
			before.P10, before.P90, after.P10, after.P90)
	}
}

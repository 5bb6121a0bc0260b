package recommend_test

import (
	"reflect"
	"slices"
	"testing"

	"precedent/internal/history"
	"precedent/internal/recommend"
)

// brochures has 44 projects, whose layouts took 60, 63, … 90 h four times each.
func brochures() []history.Project {
	return weekly(44, func(i int, p *history.Project) {
		p.Jobs = []history.Job{job("Layout", 76, float64(60+3*(i%11))), job("Text", 20, 22), job("Print", 10, 9)}
	})
}

func TestAFigureFarFromWhatSuchJobsTookIsDoubted(t *testing.T) {
	model := fit(t, brochures())
	took := &recommend.Doubt{Low: 63, High: 87} // the second and the last but one of the eleven values
	for hours, want := range map[float64]*recommend.Doubt{760: took, 7.6: took, 76: nil, 40: nil, 150: nil} {
		jobs := advise(t, model, owned("Layout", hours), owned("Text", 20)).Jobs
		if !reflect.DeepEqual(jobs[0].Doubt, want) || jobs[1].Doubt != nil {
			t.Errorf("%v h: got %v, want %v; and for the text %v", hours, jobs[0].Doubt, want, jobs[1].Doubt)
		}
	}
}

func TestARisingFigureNeverLowersTheOthersAndMovesThemByAQuarterAtMost(t *testing.T) {
	model, text := fit(t, brochures()), recommend.DraftJob{Title: "Text"}
	blank, last := advise(t, model, recommend.DraftJob{Title: "Layout"}, text).Jobs[1].P50, 0.0
	for hours := 1.0; hours < 5000; hours *= 1.5 {
		got := advise(t, model, owned("Layout", hours), text).Jobs[1].P50
		if got < last || got > 1.25*blank || got < blank/1.25 {
			t.Errorf("%v h take the text to %v h, after %v; without them it has %v", hours, got, last, blank)
		}
		last = got
	}
}

func TestAConfirmedFigureIsNotDoubted(t *testing.T) {
	layout := owned("Layout", 760)
	layout.Confirmed = true
	if doubt := advise(t, fit(t, brochures()), layout).Jobs[0].Doubt; doubt != nil {
		t.Errorf("got %v", doubt)
	}
}

func TestFiguresThatAreAllLargeAreALargeProject(t *testing.T) {
	advice := advise(t, fit(t, brochures()), owned("Layout", 380), owned("Text", 100), owned("Print", 50))
	if advice.Size.Figures != 3 || slices.ContainsFunc(advice.Jobs, func(p *recommend.Proposal) bool {
		return p.Doubt != nil
	}) {
		t.Errorf("five times the usual hours throughout are doubted; the size is %+v", advice.Size)
	}
}

func TestADoubtNeedsThreeJobsThatAreNotIgnored(t *testing.T) {
	projects := brochures()
	model := fit(t, projects)
	for left, want := range map[int]bool{2: false, 3: true} {
		draft := ignoring(&recommend.Draft{Jobs: []recommend.DraftJob{owned("Print", 900)}}, projects[left:])["jobs"]
		if got := model.Advise(draft).Jobs[0].Doubt; (got != nil) != want {
			t.Errorf("with %d jobs left, the doubt is %v", left, got)
		}
	}
}

func TestOrdinaryFiguresAreSeldomDoubted(t *testing.T) {
	eachFirm(t, func(t *testing.T, f *firm) {
		var believed tally
		for _, offer := range f.offers {
			for i, p := range f.model.Advise(offer).Jobs {
				believed.check(p.Doubt == nil, "%+v is set against %v", offer.Jobs[i], p.Doubt)
			}
		}
		believed.allow(t, 0.02)
	})
}

package recommend_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/parallel"
	"precedent/internal/recommend"
	"precedent/internal/search"
)

func oddDrafts(projects []history.Project) []*recommend.Draft {
	drafts := []*recommend.Draft{{}, {Jobs: []recommend.DraftJob{{}}}, website(projects), website(nil)}
	for _, hours := range []float64{0, 1e-9, 1e12} {
		sized, owned := website(projects), website(projects)
		sized.Size = history.HoursOf(hours)
		owned.Jobs[0].Own = history.HoursOf(hours)
		owned.Jobs[3].Planned = history.HoursOf(hours)
		drafts = append(drafts, sized, owned)
	}
	optional := website(projects)
	optional.Size = history.HoursOf(40)
	for i := range optional.Jobs {
		optional.Jobs[i].Optional = true
	}
	return append(drafts, optional, &recommend.Draft{
		Jobs: []recommend.DraftJob{{Title: "Management", Share: 0.1, Base: []int{0, 7}}},
	})
}

func TestOddHistoriesGiveSoundAdvice(t *testing.T) {
	_, all := sharedModel(t)
	some := all[:25]
	for name, projects := range map[string][]history.Project{
		"none":         nil,
		"one":          all[:1],
		"three":        all[:3],
		"six":          all[:6],
		"thirty":       all[:30],
		"no estimates": changed(some, eachJob(func(j *history.Job) { j.Estimated = history.Hours{} })),
		"no actuals":   changed(some, eachJob(func(j *history.Job) { j.Actual = history.Hours{} })),
		"zero hours": changed(some, eachJob(func(j *history.Job) {
			j.Estimated = history.HoursOf(0)
			j.Actual = history.HoursOf(0)
		})),
		"some zero": changed(some, func(p *history.Project) {
			p.Jobs[0].Actual, p.Jobs[len(p.Jobs)-1].Estimated = history.HoursOf(0), history.HoursOf(0)
		}),
		"extreme hours": changed(some, func(p *history.Project) {
			p.Jobs[0].Actual, p.Jobs[0].Estimated = history.HoursOf(1e6), history.HoursOf(1e-3)
		}),
		"always as said": changed(some, eachJob(func(j *history.Job) { j.Estimated = j.Actual })),
		"no job names":   changed(some, eachJob(func(j *history.Job) { j.Title, j.Type = "", "" })),
		"no jobs":        changed(some, func(p *history.Project) { p.Jobs = nil }),
		"one customer":   changed(some, func(p *history.Project) { p.Customer, p.Contact, p.Lead = "Acme", "", "" }),
		"no dates": changed(some, func(p *history.Project) {
			p.Date = 0
			eachJob(func(j *history.Job) { j.Finished = 0 })(p)
		}),
	} {
		t.Run(name, func(t *testing.T) {
			for _, method := range []recommend.Method{recommend.Forest, recommend.SVR} {
				model := fitWith(t, projects, recommend.Settings{Method: method})
				for _, draft := range oddDrafts(projects) {
					checkSound(t, draft, model.Advise(draft))
				}
			}
		})
	}
}

func TestTooLittleHistoryGivesNoNumber(t *testing.T) {
	_, all := sharedModel(t)
	for _, count := range []int{0, 3} {
		for _, method := range []recommend.Method{recommend.Forest, recommend.SVR} {
			advice := fitWith(t, all[:count], recommend.Settings{Method: method}).Advise(website(nil))
			if slices.ContainsFunc(advice.Jobs, func(p *recommend.Proposal) bool { return p != nil }) ||
				advice.Total != nil || raised(advice) != nil {
				t.Errorf("%s on %d projects gives %+v", method, count, advice)
			}
		}
	}
	if size := fit(t, nil).Advise(website(nil)).Size; size != 74 {
		t.Errorf("without history the size is %v, want the sum of own hours", size)
	}
}

func TestAThinHistoryIsNeverConfident(t *testing.T) {
	model := fit(t, weekly(30, func(_ int, p *history.Project) {
		p.Jobs = []history.Job{job("Layout", 10, 10), job("Print", 2, 2)}
	}))
	advice := model.Advise(&recommend.Draft{
		Jobs: []recommend.DraftJob{{Title: "Layout", Own: history.HoursOf(10)}, {Title: "Print"}},
	})
	for i, want := range []float64{10, 2} {
		if p := advice.Jobs[i]; !p.Thin || !near(p.P50, want, 0.2) || p.P90/p.P10 < 1.5 {
			t.Errorf("thirty projects that went to plan give %v, %v, %v; thin: %v", p.P10, p.P50, p.P90, p.Thin)
		}
	}
}

func TestAnOfferFarBeyondHistoryIsDoubted(t *testing.T) {
	model, projects := sharedModel(t)
	largest := 0.0
	for i := range projects {
		largest = max(largest, corpus.SizeOf(&projects[i]))
	}
	draft := website(projects)
	draft.Size = history.HoursOf(150)
	usual := model.Advise(draft).Jobs[2]
	draft.Size = history.HoursOf(10 * largest)
	if p := model.Advise(draft).Jobs[2]; !p.Thin || p.P90/p.P10 < 1.2*usual.P90/usual.P10 || p.P50 < largest {
		t.Errorf("got %v, %v, %v (thin: %v), against %v to %v at a usual size",
			p.P10, p.P50, p.P90, p.Thin, usual.P10, usual.P90)
	}
}

func TestWithoutEstimatesTheHoursThemselvesAreEstimated(t *testing.T) {
	model := fit(t, changed(weekly(80, func(i int, p *history.Project) {
		p.Jobs = []history.Job{job("Layout", 0, float64(36+i%9)), job("Print", 0, float64(3+i%3))}
	}), eachJob(func(j *history.Job) { j.Estimated = history.Hours{} })))
	draft := &recommend.Draft{Jobs: []recommend.DraftJob{{Title: "Layout"}, {Title: "Print", Own: history.HoursOf(4)}}}
	advice := model.Advise(draft)
	layout, printing := advice.Jobs[0], advice.Jobs[1]
	if !near(layout.P50, 40, 0.1) || !near(printing.P50, 4, 0.15) || printing.FromOwn {
		t.Errorf("got %v and %v hours", layout.P50, printing.P50)
	}
	draft.Size = history.HoursOf(2 * advice.Size)
	if doubled := model.Advise(draft).Jobs[0].P50; !near(doubled, 80, 0.15) {
		t.Errorf("twice the size gives %v hours", doubled)
	}
}

func TestFitCanBeCancelled(t *testing.T) {
	_, projects := sharedModel(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := recommend.Fit(ctx, projects, search.NewAnalyzer(nil, nil), recommend.Settings{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestStandardPackagesAreEstimatedFromAllTheirJobs(t *testing.T) {
	projects := weekly(2000, func(i int, p *history.Project) {
		p.Date, p.Jobs = today, []history.Job{job("Standard package", 8, float64(6+i*i%7))}
	})
	p := fit(t, projects).Advise(&recommend.Draft{
		Jobs: []recommend.DraftJob{{Title: "Standard package", Own: history.HoursOf(8)}},
	}).Jobs[0]
	// The squares modulo 7 are 0 once and 1, 2 and 4 twice each.
	if !near(p.P10, 6, 0.17) || p.P50 < 7 || p.P50 > 8 || !near(p.P90, 10, 1e-9) || p.Thin {
		t.Errorf("got %v, %v, %v; thin: %v", p.P10, p.P50, p.P90, p.Thin)
	}
}

// brokenAnalyzer panics in the goroutines that read a history's titles.
type brokenAnalyzer struct{ *search.Analyzer }

func (brokenAnalyzer) Terms(string) []string { panic("broken") }

func TestAPanicWhileFittingReachesTheCaller(t *testing.T) {
	err := parallel.Catch(func() error {
		_, err := recommend.Fit(t.Context(), agency(20), brokenAnalyzer{search.NewAnalyzer(nil, nil)},
			recommend.Settings{})
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "brokenAnalyzer.Terms") {
		t.Errorf("got %v, want the worker's stack", err)
	}
}

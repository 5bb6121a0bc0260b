package recommend_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"precedent/internal/history"
	"precedent/internal/parallel"
	"precedent/internal/recommend"
	"precedent/internal/search"
)

func oddDrafts(projects []history.Project) []*recommend.Draft {
	drafts := []*recommend.Draft{{}, {Jobs: []recommend.DraftJob{{}}}, website(projects), website(nil)}
	for _, hours := range []float64{0, 1e-9, 1e12} {
		sized, filled := website(projects), website(projects)
		sized.Size = history.HoursOf(hours)
		filled.Jobs[0].Own = history.HoursOf(hours)
		filled.Jobs[3].Planned = history.HoursOf(hours)
		drafts = append(drafts, sized, filled)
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
		"no estimates": withoutEstimates(some),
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
	if !near(p.P10, 6, 0.17) || p.P50 < 7 || p.P50 > 8 || !near(p.P90, 10, 0.02) || p.Thin() {
		t.Errorf("got %v, %v, %v; thin: %v", p.P10, p.P50, p.P90, p.Thin())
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

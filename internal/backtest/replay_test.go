package backtest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sample"
	"precedent/internal/search"
	"precedent/internal/service"
)

func analyze(past []history.Project) service.Analyzer { return search.NewAnalyzer(past, nil) }

func agency(count int) []history.Project {
	return sample.Generate(count, 3, history.NewDate(2026, 1, 1))
}

func replay(t *testing.T, projects []history.Project, options Options) []Trial {
	t.Helper()
	trials, err := Replay(t.Context(), projects, options)
	if err != nil || len(trials) == 0 {
		t.Fatalf("replayed %d projects: %v", len(trials), err)
	}
	return trials
}

// advice is what was said in a trial, without how it turned out.
func advice(trial Trial) Trial {
	said := Trial{Total: Outcome{Guesses: trial.Total.Guesses}, Hidden: trial.Hidden}
	for _, job := range trial.Jobs {
		said.Jobs = append(said.Jobs, JobOutcome{Outcome: Outcome{Guesses: job.Guesses}})
	}
	return said
}

// otherFuture changes all that was not known on a day: the actual hours of every project not yet
// finished, and the names, words and estimates of those not yet begun.
func otherFuture(projects []history.Project, day history.Date) []history.Project {
	changed := slices.Clone(projects)
	for i := range changed {
		project := &changed[i]
		if finished := project.Finished(); !finished.IsZero() && finished < day {
			continue
		}
		project.Jobs, project.Lesson = slices.Clone(project.Jobs), "Never again"
		for j := range project.Jobs {
			job := &project.Jobs[j]
			job.Actual.Value *= []float64{40, 0.02, 9}[i%3]
			if project.Date > day {
				job.Title, job.Estimated.Value = "Zebra wombat", job.Estimated.Value*3
			}
		}
		if project.Date > day {
			project.Title = "Zebra wombat"
			project.Customer = projects[0].Customer
			project.Contact = fmt.Sprint("Contact ", i)
		}
	}
	return changed
}

func TestNothingFromTheFutureReachesAnEstimate(t *testing.T) {
	projects := agency(130)
	// Two traps in the past: a compound that only the future's words would split, and an overrun
	// that is implausible until the future's wild hours make it ordinary.
	for i := range projects {
		projects[i].Jobs[0].Title = []string{"Zebrawombat", "Zebra"}[i%7/6]
	}
	for j := range projects[5].Jobs {
		projects[5].Jobs[j].Actual.Value *= 30
	}
	original := replay(t, projects, Options{Analyzer: analyze})
	first := len(original) * 3 / periods // it opens a period, so its models are the freshest
	day := original[first].Project.Date
	future := otherFuture(projects, day)

	if slices.Equal(analyze(projects).Terms("Zebrawombat"), analyze(future).Terms("Zebrawombat")) {
		t.Fatal("the future does not change the word list, so the test would miss a leak through it")
	}
	crossBooked := func(all []history.Project) bool {
		return curation.Filter(all, curation.Rules{}).Projects[projects[5].ID].Cause == curation.CrossBooked
	}
	if !crossBooked(projects) || crossBooked(future) {
		t.Fatal("the future does not change what looks cross-booked, so the test would miss a leak through it")
	}

	again := replay(t, future, Options{Analyzer: analyze})
	for i := range first + 1 {
		if diff := cmp.Diff(advice(original[i]), advice(again[i])); diff != "" {
			t.Fatalf("the future changed the advice on %s:\n%s", original[i].Project.Key, diff)
		}
	}
	if original[first].Jobs[0].Guesses[Default].High == 0 {
		t.Error("the project got no advice, so nothing was compared")
	}
	if last := len(original) - 1; cmp.Equal(advice(original[last]), advice(again[last])) {
		t.Error("advice on a later project ignores its past")
	}
}

func TestAProjectNeverMeetsItself(t *testing.T) {
	projects := agency(60)
	backwards := &projects[50]
	for j := range backwards.Jobs {
		backwards.Jobs[j].Finished = projects[0].Date
	}
	var lessons [][]history.Project
	trials := replay(t, projects, Options{Analyzer: func(past []history.Project) service.Analyzer {
		lessons = append(lessons, past)
		return analyze(past)
	}})
	for i, period := range split(choose(projects, curation.Rules{})) {
		for _, past := range lessons[i] {
			if past.Date >= period.start() || past.Finished() >= period.start() {
				t.Errorf("%s teaches on %v", past.Key, period.start())
			}
		}
	}
	if !slices.ContainsFunc(trials, func(trial Trial) bool { return trial.Project.ID == backwards.ID }) {
		t.Error("the project that ended before it began was not replayed")
	}
}

func TestUnquotedJobsStayOutOfTheOffer(t *testing.T) {
	project := &history.Project{Lesson: "Hindsight", Jobs: []history.Job{
		{Title: "Concept", Estimated: history.HoursOf(4), Actual: history.HoursOf(9)},
		{Title: "Rework", Actual: history.HoursOf(3)},
	}}
	draft, _ := offerOf(project)
	if len(draft.Jobs) != 1 || draft.Jobs[0].Own.Value != 4 || draft.Jobs[0].Planned.Value != 4 {
		t.Errorf("got %+v, want the concept alone at 4 h", draft.Jobs)
	}
}

func TestOddHistories(t *testing.T) {
	each := func(change func(*history.Project, *history.Job)) []history.Project {
		projects := agency(60)
		for i := range projects {
			for j := range projects[i].Jobs {
				change(&projects[i], &projects[i].Jobs[j])
			}
		}
		return projects
	}
	for name, test := range map[string]struct {
		projects []history.Project
		want     string // in the finding; none if there is too little to replay
	}{
		"empty":           {nil, ""},
		"three projects":  {agency(3), ""},
		"no dates":        {each(func(p *history.Project, _ *history.Job) { p.Date = 0 }), ""},
		"no actual hours": {each(func(_ *history.Project, j *history.Job) { j.Actual = history.Hours{} }), ""},
		"thirty projects": {agency(30), "cannot be judged yet"},
		"no estimates": {
			each(func(_ *history.Project, j *history.Job) { j.Estimated = history.Hours{} }), "the median job",
		},
		"always exact": {each(func(_ *history.Project, j *history.Job) { j.Actual = j.Estimated }), "always matched"},
		"one customer": {each(func(p *history.Project, j *history.Job) {
			p.Customer = "Acme"
			j.Type = ""
		}), "the leads’ own figures"},
	} {
		t.Run(name, func(t *testing.T) {
			report, err := Run(t.Context(), test.projects, Options{Analyzer: analyze})
			if test.want == "" {
				if fault.KindOf(err) != fault.Invalid {
					t.Errorf("got %v, want a refusal", err)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if got := report.Finding(Default); !strings.Contains(got, test.want) {
				t.Errorf("got %q, want %q in it", got, test.want)
			}
			if text := fmt.Sprintf("%+v", *report); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
				t.Errorf("not a number in %s", text)
			}
		})
	}
}

func TestReplayDoesNotDependOnTheOrderOfRows(t *testing.T) {
	projects := agency(50)
	forwards := replay(t, projects, Options{Analyzer: analyze})
	slices.Reverse(projects)
	diff := cmp.Diff(Summarise(forwards), Summarise(replay(t, projects, Options{Analyzer: analyze})),
		cmpopts.EquateApprox(1e-9, 0))
	if diff != "" {
		t.Error(diff)
	}
}

func TestReplayCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	_, err := Replay(ctx, agency(60), Options{Analyzer: analyze, Progress: func(done, _ int) {
		if calls++; done > 0 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || calls != 2 {
		t.Errorf("got %v after %d periods, want it cancelled in the second", err, calls)
	}
}

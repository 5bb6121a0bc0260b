package recommend_test

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"testing"

	"precedent/internal/history"
	"precedent/internal/recommend"
)

// namedProjects returns the projects that each part of some advice names.
func namedProjects(advice *recommend.Advice) map[string][]*history.Project {
	named := map[string][]*history.Project{}
	add := func(part string, projects ...*history.Project) { named[part] = append(named[part], projects...) }
	for _, match := range advice.Similar {
		add("similar projects", match.Project)
	}
	for _, reviewer := range advice.Reviewers {
		add("reviewers", reviewer.Projects...)
	}
	for _, missing := range advice.Missing {
		add("forgotten jobs", missing.Having...)
		for _, precedent := range missing.Proposal.Precedents {
			add("forgotten jobs' precedents", precedent.Project)
		}
	}
	for _, p := range advice.Jobs {
		for _, precedent := range p.Precedents {
			add("precedents", precedent.Project)
		}
	}
	return named
}

func TestAnIgnoredProjectAppearsNowhere(t *testing.T) {
	model, projects := sharedModel(t)
	draft := website(projects)
	for _, named := range namedProjects(model.Advise(draft)) {
		draft.IgnoredProjects = append(draft.IgnoredProjects, named[0].ID, named[len(named)-1].ID)
	}
	parts := namedProjects(model.Advise(draft))
	if len(parts) != 5 {
		t.Errorf("only %d parts of the advice name projects", len(parts))
	}
	for part, named := range parts {
		for _, project := range named {
			if slices.Contains(draft.IgnoredProjects, project.ID) {
				t.Errorf("%s is ignored, yet among the %s", project.Key, part)
			}
		}
	}
}

func TestIgnoringTheHeaviestPrecedentChangesAProposal(t *testing.T) {
	model, projects := sharedModel(t)
	for i, before := range model.Advise(website(projects)).Jobs {
		heaviest := slices.MaxFunc(before.Precedents, func(a, b recommend.Precedent) int {
			return cmp.Compare(a.Weight, b.Weight)
		})
		withoutJob, withoutProject := website(projects), website(projects)
		withoutJob.IgnoredJobs = []history.PastJob{{Project: heaviest.Project.ID, Job: heaviest.Job.ID}}
		withoutProject.IgnoredProjects = []history.ProjectID{heaviest.Project.ID}
		for _, draft := range []*recommend.Draft{withoutJob, withoutProject} {
			after := model.Advise(draft).Jobs[i]
			listed := slices.ContainsFunc(after.Precedents, func(p recommend.Precedent) bool {
				return p.Job == heaviest.Job
			})
			if listed || after.P50 == before.P50 || len(after.Precedents) != recommend.MostPrecedents {
				t.Errorf("%s goes from %v to %v hours on %d precedents; the ignored one is listed: %v",
					draft.Jobs[i].Title, before.P50, after.P50, len(after.Precedents), listed)
			}
		}
	}
}

// ignoring returns two copies of a draft: one ignores some projects, and the other their last jobs.
func ignoring(draft *recommend.Draft, projects []history.Project) map[string]*recommend.Draft {
	byProject, byJob := adding(draft), adding(draft)
	for i := range projects {
		byProject.IgnoredProjects = append(byProject.IgnoredProjects, projects[i].ID)
		byJob.IgnoredJobs = append(byJob.IgnoredJobs, pastJob(&projects[i], len(projects[i].Jobs)-1))
	}
	return map[string]*recommend.Draft{"projects": byProject, "jobs": byJob}
}

func TestAJobWhosePrecedentsAreAllIgnoredIsOneThatTheFirmHasNotDone(t *testing.T) {
	projects := layouts(7, 8, 9, 10, 11, 12)
	model := fit(t, projects)
	draft := &recommend.Draft{Jobs: []recommend.DraftJob{{Title: "Layout"}, owned("Layout", 20)}}
	for ignored, draft := range ignoring(draft, projects) {
		advice := model.Advise(draft)
		if advice.Jobs[0] != nil || advice.Jobs[1].P50 != 20 || advice.Size.Usual != 0 || advice.Size.Added != 20 {
			t.Errorf("with the %s ignored: %+v and %+v at %+v", ignored, advice.Jobs[0], advice.Jobs[1], advice.Size)
		}
	}
}

// Unlearning is approximate, so it is asked to undo two thirds of what the projects did to the size.
func TestWhatIsIgnoredLeavesTheSize(t *testing.T) {
	projects := weekly(60, func(i int, p *history.Project) {
		p.Jobs = []history.Job{job("Layout", 8, float64(6+i%5)), job("Print", 3, float64(2+i%3))}
		if i%10 == 9 {
			hours := []float64{10, 30}[i/40]
			p.Jobs = append(p.Jobs, job("Binding", hours, hours))
		}
	})
	odd := []history.Project{projects[49], projects[59]}
	others := slices.Concat(projects[:49], projects[50:59])
	model, draft := fit(t, projects), draftOf("", "Binding")
	before, want := model.Size(draft).Hours, fit(t, others).Size(draft).Hours
	for ignored, draft := range ignoring(draft, odd) {
		if got := model.Size(draft).Hours; !(math.Abs(got-want) < (before-want)/3) {
			t.Errorf("ignoring the %s takes the size from %v to %v; without them it is %v", ignored, before, got, want)
		}
	}
	if again := model.Size(draft).Hours; again != before {
		t.Errorf("another draft's size has gone from %v to %v", before, again)
	}
}

func TestIgnoringManyProjectsGivesNearlyTheSizeOfAHistoryWithoutThem(t *testing.T) {
	for _, c := range []struct{ projects, ignored int }{{15, 3}, {15, 8}, {40, 8}, {100, 20}} {
		projects, draft := agency(c.projects), keepingOwn(website(nil), 0)
		kept := len(projects) - c.ignored
		got := fit(t, projects).Size(ignoring(draft, projects[kept:])["projects"]).Hours
		if want := fit(t, projects[:kept]).Size(draft).Hours; !near(got, want, 0.1) {
			t.Errorf("ignoring %d of %d gives %v h; without them it is %v", c.ignored, len(projects), got, want)
		}
	}
}

func TestWhatIsIgnoredIsNotForgotten(t *testing.T) {
	projects := weekly(30, func(_ int, p *history.Project) {
		p.Title, p.Jobs = "Brochure", []history.Job{job("Layout", 8, 9), job("Text", 6, 6), job("Print", 3, 4)}
	})
	model, draft := fit(t, projects), draftOf("Brochure", "Layout", "Text")
	if got := raised(model.Advise(draft)); !slices.Equal(got, []string{"Print"}) {
		t.Fatalf("raised %q", got)
	}
	for ignored, draft := range ignoring(draft, projects) {
		if missing := model.Advise(draft).Missing; len(missing) > 0 {
			t.Errorf("with the %s ignored, %s is still missed", ignored, missing[0].Title)
		}
	}
}

func TestIgnoringWhatHistoryLacksChangesNothing(t *testing.T) {
	model := fit(t, layouts(slices.Repeat([]float64{10, 12}, 10)...))
	draft := &recommend.Draft{Jobs: []recommend.DraftJob{owned("Layout", 8)}}
	want := model.Advise(draft).Jobs[0]
	draft.IgnoredProjects, draft.IgnoredJobs = []history.ProjectID{1, 2, 3}, []history.PastJob{{Project: 4, Job: 5}}
	if got := model.Advise(draft).Jobs[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("the pattern goes from %+v to %+v", want.Pattern, got.Pattern)
	}
}

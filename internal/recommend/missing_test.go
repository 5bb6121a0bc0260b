package recommend_test

import (
	"slices"
	"testing"

	"precedent/internal/history"
	"precedent/internal/recommend"
)

func draftOf(title string, jobs ...string) *recommend.Draft {
	draft := &recommend.Draft{Title: title, Date: today}
	for _, job := range jobs {
		draft.Jobs = append(draft.Jobs, recommend.DraftJob{Title: job})
	}
	return draft
}

func raised(advice *recommend.Advice) (titles []string) {
	for _, missing := range advice.Missing {
		if missing.Probability >= recommend.RaiseFrom {
			titles = append(titles, missing.Title)
		}
	}
	slices.Sort(titles)
	return titles
}

// twoTrades has software projects, in which one job has two names, and print projects, some of
// which combine two jobs.
func twoTrades() []history.Project {
	return weekly(120, func(i int, p *history.Project) {
		titles := []string{"Code", "Code review", "Testing", "Project management"}
		switch p.Title = "Software"; {
		case i%6 == 0:
			titles[2] = "Quality assurance"
		case i%6 == 1:
			p.Title, titles = "Brochure", []string{"Concept and design", "Print", "Project management"}
		case i%2 == 1:
			p.Title, titles = "Brochure", []string{"Concept", "Design", "Print", "Project management"}
		}
		for _, title := range titles {
			p.Jobs = append(p.Jobs, job(title, 8, float64(7+i%5)))
		}
		if i%6 == 0 {
			p.Jobs[2].Type = "Testing"
		}
	})
}

func TestForgottenJobs(t *testing.T) {
	model := fit(t, twoTrades())
	dismissed := draftOf("Software", "Code", "Code review", "Project management")
	dismissed.NotMissing = []string{"quality assurance"}
	for name, c := range map[string]struct {
		draft *recommend.Draft
		want  []string
	}{
		"complete": {
			draftOf("Software", "Code", "Code review", "Testing", "Project management"), nil,
		},
		"one left out": {
			draftOf("Brochure", "Concept", "Design", "Project management"), []string{"Print"},
		},
		"alike but another job": {
			draftOf("Software", "Code", "Testing", "Project management"), []string{"Code review"},
		},
		"present under another name": {
			draftOf("Software", "Code", "Code review", "Quality assurance", "Project management"), nil,
		},
		"present in other word forms": {
			draftOf("Software", "Code", "Reviewing the code", "Tests", "Projectmanagement"), nil,
		},
		"present with a remark": {
			draftOf("Brochure", "Concept", "Design (cover and inner pages)", "Print", "Project management"), nil,
		},
		"dismissed under either name": {dismissed, nil},
		"nothing but a title": {
			draftOf("Software"), []string{"Code", "Code review", "Project management", "Testing"},
		},
		"like nothing before": {draftOf("Wedding", "Flowers", "Cake"), nil},
	} {
		advice := model.Advise(c.draft)
		checkSound(t, c.draft, advice)
		if got := raised(advice); !slices.Equal(got, c.want) {
			t.Errorf("%s: raised %q, want %q", name, got, c.want)
		}
		for _, missing := range advice.Missing {
			if missing.Title == "Code review" && missing.Overlaps != "" {
				t.Errorf("%s: Code review is said to overlap %s", name, missing.Overlaps)
			}
		}
	}
}

func TestAnOverlapIsNamed(t *testing.T) {
	model := fit(t, weekly(30, func(_ int, p *history.Project) {
		p.Title = "Brochure"
		p.Jobs = []history.Job{job("Concept and design", 20, 24), job("Text", 6, 6), job("Print", 3, 4)}
	}))
	missing := model.Advise(draftOf("Brochure", "Concept", "Text", "Print")).Missing
	if len(missing) != 1 || missing[0].Title != "Concept and design" || missing[0].Overlaps != "Concept" ||
		len(missing[0].Having) != missing[0].Voters {
		t.Errorf("got %+v", missing)
	}
}

// A size that the lead has set keeps its factor when the job is added.
func TestAMissingJobGetsTheSameProposalOnceAdded(t *testing.T) {
	model, projects := sharedModel(t)
	for _, size := range []history.Hours{{}, history.HoursOf(300)} {
		draft := website(projects)
		draft.Size, draft.Expected = size, []string{"Editor training", "Launch"}
		advice := model.Advise(draft)
		if len(advice.Missing) != recommend.Shown {
			t.Fatalf("%d jobs are missing", len(advice.Missing))
		}
		for _, missing := range advice.Missing {
			longer := adding(draft, recommend.DraftJob{Title: missing.Title, Type: missing.Type})
			if size.Known {
				longer.Size = history.HoursOf(model.Size(longer).At(advice.Size.Factor))
			}
			got, want := model.Advise(longer).Jobs[len(draft.Jobs)], missing.Proposal
			if !near(got.P50, want.P50, 1e-6) || !near(got.P90, want.P90, 1e-6) {
				t.Errorf("%s at size %v gets %v h, and %v once added", missing.Title, size, want.P50, got.P50)
			}
		}
	}
}

func TestAJobThatOccurredOnceIsNamedIfItsProjectStandsOut(t *testing.T) {
	_, projects := sharedModel(t)
	sauna := weekly(1, func(_ int, p *history.Project) {
		p.Title, p.Customer = "Sauna signage", "Nordbad"
		p.Jobs = []history.Job{
			job("Sauna sketches", 8, 9), job("Enamel plates", 6, 8), {Title: "Steam tests", Actual: history.HoursOf(5)},
		}
	})
	draft := draftOf("Sauna signage, second floor", "Sauna sketches")
	draft.Customer = "Nordbad"
	var first []string
	for _, missing := range fit(t, slices.Concat(projects, sauna)).Advise(draft).Missing {
		first = append(first, missing.Title)
	}
	if !slices.Contains(first, "Enamel plates") || !slices.Contains(first, "Steam tests") {
		t.Errorf("got %q", first)
	}
}

func TestARaisedJobWasInHalfOfTheProjectsCounted(t *testing.T) {
	model, projects := sharedModel(t)
	count := 0
	for _, p := range projects[:100] {
		for _, missing := range model.Advise(draftOf(p.Title, p.Jobs[0].Title)).Missing {
			if missing.Probability >= recommend.RaiseFrom {
				if count++; 2*len(missing.Having) < missing.Voters {
					t.Errorf("%s is raised, in %d of %d", missing.Title, len(missing.Having), missing.Voters)
				}
			}
		}
	}
	if count < 100 {
		t.Errorf("a hundred offers of one job raise only %d", count)
	}
}

func TestARemarkInBracketsMakesNoOtherJob(t *testing.T) {
	model, _ := sharedModel(t)
	for _, missing := range model.Advise(draftOf("Website relaunch", "Screen design (home page)",
		"Front-end development (map)", "CMS setup")).Missing {
		if missing.Title == "Screen design" || missing.Title == "Front-end development" {
			t.Errorf("%s is proposed", missing.Title)
		}
	}
}

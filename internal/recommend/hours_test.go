package recommend_test

import (
	"cmp"
	"slices"
	"testing"

	"precedent/internal/history"
	"precedent/internal/recommend"
	"precedent/internal/similar"
)

// shareBelow returns the weight of the evidence that lies below some hours, without and with ties.
func shareBelow(p *recommend.Proposal, hours float64) (below, upTo float64) {
	for _, e := range p.Evidence {
		if e.Scaled < hours*(1-1e-6) {
			below += e.Weight
		}
		if e.Scaled <= hours*(1+1e-6) {
			upTo += e.Weight
		}
	}
	return below, upTo
}

func TestAProposalFollowsFromItsEvidence(t *testing.T) {
	model, projects := sharedModel(t)
	draft := website(projects)
	advice := model.Advise(draft)
	checkSound(t, draft, advice)
	for i, p := range advice.Jobs {
		job, slack := draft.Jobs[i], p.Evidence[0].Weight
		if below, upTo := shareBelow(p, p.P50); below > 0.5+slack || upTo < 0.5-slack {
			t.Errorf("%s: %.2f to %.2f of the weight lies below the typical hours", job.Title, below, upTo)
		}
		low, _ := shareBelow(p, p.P10)
		if _, high := shareBelow(p, p.P90); high-low < 0.7 || high-low > 0.95 || p.Thin {
			t.Errorf("%s: the range holds %.2f of the weight; thin: %v", job.Title, high-low, p.Thin)
		}
		if !slices.IsSortedFunc(p.Evidence, func(a, b recommend.Evidence) int {
			return cmp.Compare(b.Weight,
				a.Weight)
		}) || p.FromOwn != job.Own.Known {
			t.Errorf("%s: the evidence is out of order, or FromOwn is wrong", job.Title)
		}
		for _, e := range p.Evidence[:recommend.Shown] {
			if e.Job.Type != job.Type {
				t.Errorf("%s rests on %s", job.Title, e.Job.Title)
			}
			want := job.Own.Value * e.Job.Actual.Value / e.Job.Estimated.Value
			if p.FromOwn && !near(e.Scaled, want, 1e-5) {
				t.Errorf("%s: planned %v and took %v is scaled to %v",
					job.Title, e.Job.Estimated, e.Job.Actual, e.Scaled)
			}
		}
	}
}

func TestAJobWithoutATypeRestsOnItsNamesakes(t *testing.T) {
	model, _ := sharedModel(t)
	advice := model.Advise(&recommend.Draft{
		Jobs: []recommend.DraftJob{{Title: "CMS setup"}, {Title: "Deep-sea diving"}},
	})
	for _, e := range advice.Jobs[0].Evidence[:recommend.Shown] {
		if e.Job.Type != "Development" {
			t.Errorf("CMS setup rests on %s", e.Job.Title)
		}
	}
	if advice.Jobs[1] != nil {
		t.Errorf("a job like none before gets %v hours", advice.Jobs[1].P50)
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

func TestTheSizeMovesSimilarProjectsAndJobsWithoutOwnHours(t *testing.T) {
	model, projects := sharedModel(t)
	at := func(size float64) *recommend.Advice {
		draft := website(projects)
		draft.Size = history.HoursOf(size)
		return model.Advise(draft)
	}
	small, large := at(50), at(500)
	if small.Size != 50 || slices.EqualFunc(small.Similar, large.Similar,
		func(a, b similar.Match) bool { return a.Project == b.Project }) {
		t.Error("the similar projects stay the same")
	}
	if ratio := large.Jobs[2].P50 / small.Jobs[2].P50; ratio < 5 {
		t.Errorf("ten times the size gives a job without own hours %.1f times the hours", ratio)
	}
	if !near(large.Jobs[0].P50, small.Jobs[0].P50, 0.25) {
		t.Errorf("a job with own hours goes from %v to %v", small.Jobs[0].P50, large.Jobs[0].P50)
	}
}

func TestOneSmallFigureDoesNotShrinkTheOthers(t *testing.T) {
	model, projects := sharedModel(t)
	draft := website(projects)
	draft.Jobs[0].Own, draft.Jobs[1].Own = history.Hours{}, history.Hours{}
	before := model.Advise(draft)
	draft.Jobs[0].Own = history.HoursOf(0.5)
	after := model.Advise(draft)
	for i := 1; i < len(draft.Jobs); i++ {
		if after.Jobs[i].P50 < 0.8*before.Jobs[i].P50 {
			t.Errorf("%s falls from %v to %v", draft.Jobs[i].Title, before.Jobs[i].P50, after.Jobs[i].P50)
		}
	}
	if after.Size < before.Size/2 {
		t.Errorf("the automatic size falls from %v to %v", before.Size, after.Size)
	}
}

func TestIgnoringTheStrongestEvidenceChangesAProposal(t *testing.T) {
	model, projects := sharedModel(t)
	for i, before := range model.Advise(website(projects)).Jobs {
		strongest := before.Evidence[0]
		withoutJob, withoutProject := website(projects), website(projects)
		withoutJob.IgnoredJobs = []history.JobID{strongest.Job.ID}
		withoutProject.IgnoredProjects = []history.ProjectID{strongest.Project.ID}
		for _, draft := range []*recommend.Draft{withoutJob, withoutProject} {
			after := model.Advise(draft).Jobs[i]
			if after.P10 == before.P10 && after.P50 == before.P50 && after.P90 == before.P90 {
				t.Errorf("%s stays at %v", draft.Jobs[i].Title, after.P50)
			}
			if slices.ContainsFunc(after.Evidence, func(e recommend.Evidence) bool { return e.Job == strongest.Job }) {
				t.Errorf("%s still rests on what is ignored", draft.Jobs[i].Title)
			}
		}
	}
}

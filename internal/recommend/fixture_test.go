package recommend_test

import (
	"context"
	"math"
	"slices"
	"strconv"
	"sync"
	"testing"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/history/historytest"
	"precedent/internal/recommend"
	"precedent/internal/sample"
	"precedent/internal/search"
)

var today = history.NewDate(2026, 3, 2)

// agency returns the evidence in an invented history of about this many projects.
func agency(projects int) []history.Project {
	return curation.Filter(sample.Generate(projects, 7, today), curation.Rules{}).Evidence
}

func fit(tb testing.TB, projects []history.Project) *recommend.Model {
	tb.Helper()
	return fitWith(tb, projects, recommend.Settings{})
}

func fitWith(tb testing.TB, projects []history.Project, settings recommend.Settings) *recommend.Model {
	tb.Helper()
	model, err := recommend.Fit(context.Background(), projects, search.NewAnalyzer(projects, nil), settings)
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

var shared struct {
	sync.Once
	projects []history.Project
	model    *recommend.Model
}

// sharedModel is fitted once for all tests that only ask.
func sharedModel(tb testing.TB) (*recommend.Model, []history.Project) {
	tb.Helper()
	shared.Do(func() {
		shared.projects = agency(500)
		shared.model = fit(tb, shared.projects)
	})
	return shared.model, shared.projects
}

// website is a half-filled offer: its first two jobs have own hours.
func website(projects []history.Project) *recommend.Draft {
	draft := &recommend.Draft{Title: "Website relaunch", Customer: "Newcomer Ltd", Date: today,
		Jobs: []recommend.DraftJob{
			{Title: "Screen design", Type: "Design", Own: history.HoursOf(30)},
			{Title: "Front-end development", Type: "Development", Own: history.HoursOf(44)},
			{Title: "CMS setup", Type: "Development"},
			{Title: "Content migration", Type: "Content"},
		}}
	if len(projects) > 0 {
		last := &projects[len(projects)-1]
		draft.Customer, draft.Contact, draft.Lead = last.Customer, last.Contact, last.Lead
	}
	return draft
}

// changed returns a copy of a history after a change to each project.
func changed(projects []history.Project, change func(*history.Project)) []history.Project {
	projects = slices.Clone(projects)
	for i := range projects {
		projects[i].Jobs = slices.Clone(projects[i].Jobs)
		change(&projects[i])
	}
	return projects
}

func eachJob(change func(*history.Job)) func(*history.Project) {
	return func(p *history.Project) {
		for i := range p.Jobs {
			change(&p.Jobs[i])
		}
	}
}

func withoutEstimates(projects []history.Project) []history.Project {
	return changed(projects, eachJob(func(j *history.Job) { j.Estimated = history.Hours{} }))
}

// weekly makes a history of one project a week, each finished before the next.
func weekly(count int, fill func(i int, p *history.Project)) []history.Project {
	projects := make([]history.Project, count)
	for i := range projects {
		p, key := &projects[i], "P"+strconv.Itoa(i)
		*p = history.Project{ID: historytest.ProjectID(key), Key: key, Date: today - history.Date(7*(count-i))}
		fill(i, p)
		for j := range p.Jobs {
			p.Jobs[j].ID, p.Jobs[j].Finished = historytest.JobID(key, strconv.Itoa(j)), p.Date+3
		}
	}
	return projects
}

func job(title string, estimated, actual float64) history.Job {
	return history.Job{
		Title: title, Type: title, Estimated: history.HoursOf(estimated), Actual: history.HoursOf(actual),
	}
}

// owned is a draft's job with own hours.
func owned(title string, hours float64) recommend.DraftJob {
	return recommend.DraftJob{Title: title, Own: history.HoursOf(hours)}
}

// advise returns the advice for an offer that has nothing but jobs.
func advise(tb testing.TB, model *recommend.Model, jobs ...recommend.DraftJob) *recommend.Advice {
	tb.Helper()
	draft := &recommend.Draft{Date: today, Jobs: jobs}
	advice := model.Advise(draft)
	checkSound(tb, draft, advice)
	return advice
}

func pastJob(project *history.Project, job int) history.PastJob {
	return history.PastJob{Project: project.ID, Job: project.Jobs[job].ID}
}

// precedentsWeight is the weight that a proposal's precedents have together.
func precedentsWeight(p *recommend.Proposal) (sum float64) {
	for _, precedent := range p.Precedents {
		sum += precedent.Weight
	}
	return sum
}

func near(got, want, share float64) bool { return math.Abs(got-want) <= share*math.Abs(want) }

// checkSound fails if any number in the advice is not finite, is negative or is out of order,
// or if a proposal is not the weighted mean of its precedents and its pattern.
func checkSound(tb testing.TB, draft *recommend.Draft, advice *recommend.Advice) {
	tb.Helper()
	ordered := func(name string, values ...float64) {
		tb.Helper()
		if !slices.IsSorted(values) ||
			slices.ContainsFunc(values, func(v float64) bool { return !(v >= 0) || math.IsInf(v, 0) }) {
			tb.Errorf("%s: %v", name, values)
		}
	}
	proposals := slices.Clone(advice.Jobs)
	ordered("size", advice.Size.Hours)
	ordered("size factor", math.SmallestNonzeroFloat64, advice.Size.Factor)
	for _, match := range advice.Similar {
		ordered("score", match.Score, 1)
	}
	for _, missing := range advice.Missing {
		ordered("probability", missing.Probability, 1)
		ordered("voters", 1, float64(len(missing.Having)), float64(missing.Voters))
		proposals = append(proposals, missing.Proposal)
	}
	for _, p := range proposals {
		if p == nil {
			continue
		}
		ordered("range", math.SmallestNonzeroFloat64, p.P10, p.P50, p.P90)
		ordered("mean", p.Mean)
		ordered("pattern", p.Pattern.Hours)
		ordered("firm's share", p.Pattern.FirmShare, 1)
		ordered("pattern's weight", p.Pattern.Weight, 1)
		ordered("precedents", float64(len(p.Precedents)), recommend.MostPrecedents)
		weight, hours := p.Pattern.Weight, p.Pattern.Weight*p.Pattern.Hours
		for _, precedent := range p.Precedents {
			ordered("precedent",
				min(precedent.Scaled, p.Pattern.Hours), precedent.Counted, max(precedent.Scaled, p.Pattern.Hours))
			ordered("precedent's weight", precedent.Weight, 1)
			weight += precedent.Weight
			hours += precedent.Weight * precedent.Counted
		}
		if !near(weight, 1, 1e-9) || !near(p.P50, hours, 1e-9) {
			tb.Errorf("the weights sum to %v and give %v hours, but %v are proposed", weight, hours, p.P50)
		}
	}
	if total := advice.Total; total != nil {
		ordered("total", total.Draws...)
		ordered("total mean", total.Quantile(0), total.Mean*(1+1e-9))
		for _, part := range total.Jobs {
			ordered("part's mean", part.Mean)
		}
	}
	if len(advice.Jobs) != len(draft.Jobs) {
		tb.Errorf("%d proposals for %d jobs", len(advice.Jobs), len(draft.Jobs))
	}
}

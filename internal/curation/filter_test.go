package curation

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/history"
)

var newYear = history.NewDate(2024, 1, 1)

func job(id history.JobID, title string, finished history.Date) history.Job {
	return history.Job{ID: id, Title: title, Type: title, Finished: finished}
}

func describe(projects []history.Project) (lines []string) {
	for _, project := range projects {
		line := fmt.Sprint(project.ID, " ", project.Customer)
		for _, job := range project.Jobs {
			line += "/" + job.Title
		}
		lines = append(lines, line)
	}
	return lines
}

func TestSiftAppliesEachRuleAndSaysWhy(t *testing.T) {
	projects := []history.Project{
		{ID: 1, Customer: "Acme", Jobs: []history.Job{job(10, "Text", newYear)}},
		{ID: 2, Jobs: []history.Job{job(20, "Text", newYear), job(21, "Open", 0)}},
		{ID: 3, Customer: "AMCE", Jobs: []history.Job{job(30, "texts", newYear), job(31, "Open", 0)}},
		{ID: 4, Jobs: []history.Job{job(40, "Text", newYear)}},
		{ID: 5, Jobs: []history.Job{job(50, "QA", newYear-1), job(51, "QA", newYear)}},
		{ID: 6, Jobs: []history.Job{job(60, "QA", newYear-1)}},
	}
	before := describe(projects)
	filtered := Filter(projects, Rules{
		ExcludedProjects: map[history.ProjectID]string{4: "pro bono"},
		ExcludedJobs:     map[history.JobID]string{31: "dropped"},
		Retirements:      []Retirement{{Type: "qa", Before: newYear, Reason: "automated"}},
		Customers:        Merges{"amce": {"Amce", "Acme"}},
	})
	retired := Omission{Cause: Retired, Reason: "automated", Type: "qa", Before: newYear}
	for what, pair := range map[string][2]any{
		"evidence": {[]string{"1 Acme/Text", "3 Acme/texts", "5 /QA"}, describe(filtered.Evidence)},
		"projects": {map[history.ProjectID]Omission{2: {Cause: Running}, 4: {Cause: Excluded, Reason: "pro bono"}, 6: {Cause: NoJobs}}, filtered.Projects},
		"jobs":     {map[history.JobID]Omission{31: {Cause: Excluded, Reason: "dropped"}, 50: retired, 60: retired}, filtered.Jobs},
		"input":    {before, describe(projects)},
	} {
		if diff := cmp.Diff(pair[0], pair[1]); diff != "" {
			t.Errorf("%s:\n%s", what, diff)
		}
	}
	if &filtered.Evidence[0].Jobs[0] != &projects[0].Jobs[0] {
		t.Error("unchanged jobs were copied")
	}
}

// firm has 60 projects of 100 estimated hours whose ratios are 1/spread, 1 and spread, and then one for each pair of hours.
func firm(spread float64, hours ...[2]float64) (projects []history.Project) {
	usual := slices.Repeat([][2]float64{{100, 100 / spread}, {100, 100}, {100, 100 * spread}}, 20)
	for i, pair := range append(hours, usual...) {
		work := history.Job{Finished: newYear, Estimated: history.HoursOf(pair[0]), Actual: history.HoursOf(pair[1])}
		projects = append(projects, history.Project{ID: history.ProjectID(i), Jobs: []history.Job{work}})
	}
	return projects
}

func TestOnlyImplausibleHoursAreLeftOut(t *testing.T) {
	odd := [][2]float64{{100, 2000}, {100, 3}, {100, 500}, {100, 300}, {0.1, 2}, {0, 900}}
	for name, test := range map[string]struct {
		projects     []history.Project
		rules        Rules
		listed, gone []history.ProjectID
	}{
		"by default":     {firm(1.2, odd...), Rules{}, []history.ProjectID{1, 0, 2}, []history.ProjectID{0, 1}},
		"one trusted":    {firm(1.2, odd...), Rules{Trusted: map[history.ProjectID]bool{0: true}}, []history.ProjectID{1, 0, 2}, []history.ProjectID{1}},
		"rule off":       {firm(1.2, odd...), Rules{TrustAll: true}, []history.ProjectID{1, 0, 2}, nil},
		"wild firm":      {firm(2, odd...), Rules{}, []history.ProjectID{1}, nil}, // σ = 1.03, so 3σ is a factor of 22
		"too few to say": {firm(1.2, odd...)[:20], Rules{}, nil, nil},
	} {
		filtered := Filter(test.projects, test.rules)
		var listed, gone []history.ProjectID
		for _, suspect := range filtered.Suspects {
			listed = append(listed, suspect.Project)
		}
		for _, project := range test.projects {
			if !slices.ContainsFunc(filtered.Evidence, func(p history.Project) bool { return p.ID == project.ID }) {
				gone = append(gone, project.ID)
			}
		}
		if !slices.Equal(listed, test.listed) || !slices.Equal(gone, test.gone) {
			t.Errorf("%s: listed %v and left out %v, want %v and %v", name, listed, gone, test.listed, test.gone)
		}
	}
}

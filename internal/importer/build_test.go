package importer

import (
	"fmt"
	"strings"
	"testing"
)

const (
	jobsHeader    = "Project,Date,Job,Planned,Actual\n"
	entriesHeader = "User,Project,Task,Description,Start date,Start time,Duration\n"
	jiraHeader    = "Summary,Issue key,Issue Type,Parent,Fix versions,Created,Resolved,Original estimate,Time Spent\n"
	tempoHeader   = "Issue Key,Issue summary,Hours,Work date,Full name\n"
)

func TestFilesAddUp(t *testing.T) {
	twins := entriesHeader + "Ida,A,One,,2024-01-10,09:00,1:00\nIda,A,One,,2024-01-10,09:00,1:00\n"
	jira := jiraHeader + "Cart,WEB-1,Task,,,2024-01-10,2024-02-01,14400,10800\n"
	tempo := tempoHeader + "WEB-1,Cart,1,2024-01-11,Ida\nWEB-1,Cart,2,2024-01-12,Ida\n"
	first, second := jobsHeader+"A,2024-01-10,One,1,2\n", jobsHeader+"A,2024-01-10,One,1,5\nA,2024-01-10,One,1,6\n"
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"a newer sheet updates":             {[]string{first, second}, "A: One 1/5, One 1/6"},
		"the older file again":              {[]string{first, second, first}, "A: One 1/5, One 1/6"},
		"next year's namesake":              {[]string{first, jobsHeader + "A,2025-01-10,One,3,4\n"}, "A: One 1/2, One 3/4"},
		"periods add, overlaps count once":  {[]string{twins, entriesHeader + "Ida,A,One,new comment,2024-01-10,9:00 AM,1:30\nIda,B,One,,2024-06-10,09:00,4:00\n"}, "A: One -/2.5; B: One -/4*"},
		"estimates, then entries":           {[]string{"Project,Job,Planned\na,ONE,3\na,Two,1\n", twins}, "a: ONE 3/2*, Two 1/-*"},
		"entries, then estimates":           {[]string{twins, "Project,Job,Planned\nA,One,3\n"}, "A: One 3/2*"},
		"estimates, then actual hours":      {[]string{"Project,Job,Planned\nA,One,3\n", "Project,Job,Actual\nA,One,4\n"}, "A: One 3/4"},
		"a project's total and its entries": {[]string{"Project,Planned,Actual\nA,9,5\n", twins}, "A: One -/2*, Other work -/3*"},
		"Jira, then Tempo":                  {[]string{jira, tempo}, "WEB: Cart 4/3"},
		"Tempo, then Jira":                  {[]string{tempo, jira}, "WEB: Cart 4/3"},
		"two reports of Tempo":              {[]string{tempo, ",Issue,Key,Logged,12/Jan/24,13/Jan/24\n,Cart,WEB-1,6,2,4\n"}, "WEB: Cart -/7*"},
		"a timer started from Jira":         {[]string{jira, entriesHeader + "Ida,Shop,,WEB-1 Cart,2024-01-11,09:00,3:00\n"}, "WEB: Cart 4/3"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := outline(buildTexts(t, c.files...)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestIDsSurviveAnUpdate(t *testing.T) {
	sheet, ticket := jobsHeader+"A,2024-01-10,One,1,2\n", jiraHeader+"Cart,WEB-1,Task,,,2024-01-10,,14400,\n"
	before := buildTexts(t, sheet, ticket)
	after := buildTexts(t, sheet, ticket, jobsHeader+"A,2024-01-10,New,1,1\nA,2024-01-10,One,1,9\n", jiraHeader+"Basket,WEB-1,Task,,,2024-01-10,2024-02-01,14400,3600\n")
	for i := range before {
		old, updated := before[i].Jobs[0], after[i].Jobs[0]
		if before[i].ID != after[i].ID || old.ID != updated.ID || old.Actual == updated.Actual {
			t.Errorf("%+v became %+v", old, updated)
		}
	}
}

func TestATrackerIsCutIntoOffers(t *testing.T) {
	file := jiraHeader + "Checkout,WEB-1,Epic,,,2024-01-10,2024-02-01,,\nCart,WEB-2,Story,WEB-1,,2024-01-10,2024-02-01,,3600\n" +
		"Menu,WEB-3,Story,,1.0,2024-01-10,2024-02-01,,3600\nForgotten,WEB-4,Bug,,,2024-01-10,,,3600\n"
	for i := range 60 {
		file += fmt.Sprintf("Fix,WEB-%d,Bug,,,2024-0%d-10,2024-05-01,,3600\n", 10+i, 1+i%2)
	}
	for option, want := range map[string]string{
		"projects ":        "WEB / WEB-1 1, WEB / 1.0 1, WEB / open tickets 1, WEB / 2024-01 30, WEB / 2024-02 30",
		"projects project": "WEB 64",
		"projects quarter": "WEB / 2024 Q1 64",
		"jobs activity":    "WEB / WEB-1 1, WEB / 1.0 1, WEB / open tickets 1, WEB / 2024-01 1, WEB / 2024-02 1",
	} {
		projects := Build([]Batch{batchOfText(t, file, option)})
		var sizes []string
		for _, p := range projects {
			sizes = append(sizes, fmt.Sprint(p.Key, " ", len(p.Jobs)))
		}
		if got := strings.Join(sizes, ", "); got != want || TotalsOf(projects).Actual != 63 {
			t.Errorf("%s: got %s with %v h, want %s with 63", option, got, TotalsOf(projects).Actual, want)
		}
	}
}

func TestParentsInACircleLoseNoHours(t *testing.T) {
	projects := buildTexts(t, jiraHeader+"A,W-1,Task,W-2,,,,3600,3600\nB,W-2,Task,W-1,,,,,3600\nC,W-3,Task,W-3,,,,,3600\n")
	if got := TotalsOf(projects).Actual; got != 3 {
		t.Errorf("got %v h, want 3", got)
	}
}

func TestADeclaredEndHoldsUntilMoreIsBooked(t *testing.T) {
	declared := batchOfText(t, entriesHeader+"Ida,A,One,,2026-01-10,09:00,1:00\n")
	declared.Finish = []string{"A"}
	if got := outline(Build([]Batch{declared})); got != "A: One -/1" {
		t.Errorf("declared finished: %s", got)
	}
	later := batchOfText(t, entriesHeader+"Ida,A,One,,2026-02-10,09:00,1:00\n")
	later.Day += 60
	if got := outline(Build([]Batch{declared, later})); got != "A: One -/2*" {
		t.Errorf("booked again: %s", got)
	}
}

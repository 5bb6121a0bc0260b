package importer_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"precedent/internal/history"
	"precedent/internal/history/historytest"
)

func TestColumnsAreJudgedByNameAndValues(t *testing.T) {
	for _, c := range []struct{ file, want string }{
		{"Position;Bezeichnung;Soll;Ist\n1;Satz;2;3\n2;Druck;4;5\n", "hours: Satz 2/3, Druck 4/5"},
		{"Position;Was;Soll;Ist\n10;Satz;2;3\n20;Druck;4;5\n", "hours: Satz 2/3, Druck 4/5"},
		{"Phase,Description,Actual\nBuild,Shop,3\nBuild,Blog,5\n", "hours: Shop -/3, Blog -/5"},
		{"Projekte;Aufgaben;Ist\nA;Satz;3\n", "A: Satz -/3"},
		{"Project,Chore,Who else,Actual\nA,Sand,x1,3\nA,Paint,x1,5\n", "A: Sand -/3, Paint -/5"},
		{"Name,Planned,Actual\nSand,2,3\nPaint,4,5\n", "hours: Sand 2/3, Paint 4/5"},
		{"Plan ID,Task,Actual\n17,Sand,3\n42,Paint,5\n", "hours: Sand -/3, Paint -/5"},
		{"Task,Planned?,Actual\nSand,1,3\nPaint,0,5\n", "hours: Sand -/3, Paint -/5"},
		{"Task,Story points,Actual\nSand,8,3\nPaint,3,5\n", "hours: Sand -/3, Paint -/5"},
		{"Aufgabe;Erledigt?;Ist\nSatz;J;3\nDruck;N;5\n", "hours: Satz -/3, Druck -/5*"},
		{"Summary,Issue Type,Planned,Worked\nSand,Task,2,3\n", "hours: Sand 2/3"},
		{"Task,End,Actual\nSand,2025-05-01,3\nPaint,2031-05-01,5\n", "hours: Sand -/3, Paint -/5*"},
		{"Task,Actual\nHull,7\n  Sand,3\n  Paint,4\nSail,1\n", "hours: Sand -/3, Paint -/4, Sail -/1"},
		{"Task ID,Task,Planned,Actual\n1,Sand,9,3\n1,Sanding,9,4\n2,Oil,5,1\n2,Oil,5,1\n", "hours: Sand 9/7, Oil 5/2"},
		{"Project,Task ID,Task,Actual\nA,1,Sand,3\nB,1,Sand,3\n", "A: Sand -/3; B: Sand -/3"},
		{"Project,Date,Task,Actual\nFair,2023-05-01,Stand,3\nFair,2024-04-20,Stand,4\n",
			"Fair: Stand -/3; Fair 2024: Stand -/4"},
		{"#,Project,Subject,Parent task,Total spent time\n1,A,Hull,,9\n2,A,Sand,1,4\n", "A: Hull -/5, Sand -/4"},
		{"Task,May,June,Total hours\nSand,1.5,2,3.5\nOil,,4,4\n", "hours: Sand -/3.5, Oil -/4"},
		{"Summary,Issue Type,Σ Time Spent\nSand,Task,7200\n", "hours: Sand -/2"},
		{"Task,Planned,Actual,Priority,Over,Speed\nSand,2,3,2,1,1.5\nOil,8,6,5,-2,0.75\n", "hours: Sand 2/3, Oil 8/6"},
	} {
		got := historytest.Outline(buildTexts(t, c.file))
		if got != c.want {
			t.Errorf("%.80q: got %s, want %s", c.file, got, c.want)
		}
	}
}

func TestWhatCannotBeToldIsAsked(t *testing.T) {
	const sums = "Task,Planned,Actual\nHull,5,7\nSand,2,3\nPaint,3,4\nSail,1,2\n"
	const rework = "Task,Planned,Actual,Rework\nSand,2,3,0\nOil,6,5,2.5\n"
	tabs := workbookOf(t, []string{"Offer\nProject,Task,Hours\nA,Sand,8",
		"Time\nDate,Who,Project,Task,Hours\n2024-03-14,Ida,A,Sand,3"})
	for _, c := range []struct{ file, message, option, want string }{
		{tabs, "a budget or hours worked", "sheet offer:column=estimated=Hours", "A: Sand 8/3*"},
		{rework, `"Rework" is not used`, "column actual=Actual", "hours: Sand 2/3, Oil 6/5"},
		{"Date,Who,Task,Hours,Travel\n2024-03-14,Ida,Sand,3,1.5\n", `"Travel" is not used`, "column actual=Hours",
			"hours: Sand -/3*"},
		{"Task,Actual\nPhase 1,8\nSand,4\nOil,4\nSail,3\n", `line 2 ("Phase 1")`, "sums totals",
			"hours: Sand -/4, Oil -/4, Sail -/3"},
		{"id,Subject,Type,Spent time\n1,Hull,Phase,9\n2,Sand,Task,4\n", "includes sub-tasks", "column actual=Spent time",
			"hours: Hull -/9, Sand -/4"},
		{sums, `line 2 ("Hull")`, "sums totals", "hours: Sand 2/3, Paint 3/4, Sail 1/2"},
		{sums, `line 2 ("Hull")`, "sums jobs", "hours: Hull 5/7, Sand 2/3, Paint 3/4, Sail 1/2"},
		{"Task,Guess,Actual\nSand,2,3\nOil,6,5\n", `"Guess" is not used`, "column estimated=Guess",
			"hours: Sand 2/3, Oil 6/5"},
		{"Task,Guess,Total hours\nSand,2,3\nOil,6,5\n", `"Guess" is not used`, "column estimated=Guess",
			"hours: Sand 2/3, Oil 6/5"},
		{"Tâche,Prévu,Réalisé,Heures de trajet\nCoque,2,3,0.5\n", `"Heures de trajet" is not used`, "column actual=Réalisé",
			"hours: Coque 2/3"},
		{"Task,Guess,Actual,Rework\nSand,2,3,0.5\n", `also unused: "Rework"`, "column estimated=", "hours: Sand -/3"},
		{"Task,Guess,Actual\nSand,2,3\n", `"Guess" is not used`, "column estimated=", "hours: Sand -/3"},
		{"Aa,Bb,Planned,Actual\nSand,Ida,2,3\nOil,Tom,4,5\n", "titles", "column job=Aa", "hours: Sand 2/3, Oil 4/5"},
		{"Summary,Issue Type,Σ Time Spent\nSand,Sub-task,7200\n", "includes sub-tasks", "column actual=Σ Time Spent",
			"hours: Sand -/2"},
	} {
		if err := readText(t, c.file).Err(); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%q: got %v, want %q", c.file, err, c.message)
		}
		if got := historytest.Outline(build(t, batchOfText(t, c.file, c.option))); got != c.want {
			t.Errorf("%q with %s: got %s, want %s", c.file, c.option, got, c.want)
		}
	}
}

func TestCustomerAndDateOutsideTheColumns(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]string{{"Client", "Date", "Task", "Actual"}, {"Quay", "2024-05-06", "Sand", "3"},
		{"", "", "Oil", "4"}} {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	merging := errors.Join(book.MergeCell("Sheet1", "A2", "A3"), book.MergeCell("Sheet1", "B2", "B3"))
	merged, err := book.WriteToBuffer()
	if err := errors.Join(merging, err); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{
		merged.String(),
		"Kunde: Quay;;Datum:;06.05.2024\nAufgabe;Soll;Ist\nSatz;1;3\n",
		"Client,Quay\nDate,2024-05-06\n\nTask,Planned,Actual\nSand,1,3\n",
	} {
		projects := buildTexts(t, file)
		if len(projects) != 1 || projects[0].Customer != "Quay" || projects[0].Date != history.NewDate(2024, 5, 6) {
			t.Errorf("%.60q: got %+v", file, projects)
		}
	}
}

func TestASheetWithoutDatesTakesTheDayThatIsGiven(t *testing.T) {
	const file = "Task,Actual\nSand,3\n"
	if !readText(t, file).Main().Undated {
		t.Error("the missing dates were not noticed")
	}
	if got := build(t, batchOfText(t, file, "dated 2023-02-01"))[0].Date; got != history.NewDate(2023, 2, 1) {
		t.Errorf("got %v", got)
	}
}

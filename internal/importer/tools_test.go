package importer_test

import (
	"errors"
	"testing"

	"github.com/xuri/excelize/v2"

	"precedent/internal/history"
	"precedent/internal/history/historytest"
)

func TestParticularsOfTools(t *testing.T) {
	for name, c := range map[string]struct{ file, want string }{
		"ClickUp's lists of one name in two spaces": {`Task ID,Task Name,Status,List Name,Space Name,Time Spent
a1,Oil,complete,Hull,Boat,3600000
a2,Tar,complete,Hull,Raft,7200000
a3,Mast,complete,Rig,Boat,3600000`, "Boat / Hull: Oil -/1; Raft / Hull: Tar -/2; Rig: Mast -/1"},
		"OpenProject's parents by key": {`id,Subject,Project,Parent,Work,Spent time
YARD-1,Hull,Boat,,2,12
YARD-2,Oil,Boat,Phase YARD-1: An older name,4,5`, "Boat: Hull 2/7, Oil 4/5"},
		"Odoo's state outweighs its stage": {`Project,Title,Stage,State,Allocated Time
Boat,Oil,In Progress,Done,2
Boat,Tar,In Progress,In Progress,3`, "Boat: Oil 2/-, Tar 3/-*"},
		"Asana's sub-tasks name no project": {`Task ID,Created At,Completed At,Name,Projects,Parent task,Estimated time
7,2024-03-01,2024-03-15,Hull,Boat,,2:00
8,2024-03-01,2024-03-15,Oil,,Hull,4:00
9,2024-03-01,2024-03-15,Logs,Raft,,1:00`, "Boat: Hull 2/-, Oil 4/-; Raft: Logs 1/-"},
		"a cell that names a character set": {"Summary,Issue key,Time Spent,Description\n" +
			"Rumpf ölen,YD-1,3600,<meta charset=iso-8859-2>\n", "YD: Rumpf ölen -/1"},
		"sums by chance in a tracker": {"Summary,Issue key,Time Spent\nPhase 1,YD-1,7200\nOil,YD-2,3600\nTar,YD-3,3600\n",
			"YD: Phase 1 -/2, Oil -/1, Tar -/1"},
	} {
		if got := historytest.Outline(buildTexts(t, c.file)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestClickUpsDayIsTheUsersOwn(t *testing.T) {
	// 1709249400 s is 2024-02-29 23:30 UTC, by date -u -d @1709249400.
	const file = "Task ID,Task Name,List Name,Date Created,Date Created Text,Time Spent\n" +
		`a1,Oil,Hull,1709249400000,"3/1/2024, 1:30:00 AM GMT+2",3600000`
	if got := buildTexts(t, file)[0].Date; got != history.NewDate(2024, 3, 1) {
		t.Errorf("got %v", got)
	}
}

func TestTheFirstOfGitLabsAssigneesIsThePerson(t *testing.T) {
	const file = "Title,Issue ID,URL,State,Assignee,Time Estimate,Time Spent\n" +
		`Oil,1,https://git.example.com/yard/boat/-/issues/1,Closed,"Ola Kai, Una Reff",0,3600`
	if got := buildTexts(t, file)[0].Lead; got != "Ola Kai" {
		t.Errorf("got %q", got)
	}
}

func TestAnExcelTablesTotalRowIsKnownByItsFormula(t *testing.T) {
	book := excelize.NewFile()
	err := errors.Join(
		book.SetSheetRow("Sheet1", "A1", &[]any{"Task", "Actual"}),
		book.SetSheetRow("Sheet1", "A2", &[]any{"Oil", 4}),
		book.SetSheetRow("Sheet1", "A3", &[]any{"Boat", 4}),
		book.SetCellFormula("Sheet1", "B3", "SUBTOTAL(109,Chores[Actual])"))
	content, writing := book.WriteToBuffer()
	if err := errors.Join(err, writing); err != nil {
		t.Fatal(err)
	}
	if got, want := historytest.Outline(buildTexts(t, content.String())), "hours: Oil -/4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFigureTypedBesideAFormulaIsTheRowsOwn(t *testing.T) {
	book := excelize.NewFile()
	err := errors.Join(
		book.SetSheetRow("Sheet1", "A1", &[]any{"Task", "Planned", "Actual"}),
		book.SetSheetRow("Sheet1", "A2", &[]any{"Hull", 10, 7}),
		book.SetSheetRow("Sheet1", "A3", &[]any{"Sand", nil, 3}),
		book.SetSheetRow("Sheet1", "A4", &[]any{"Oil", nil, 4}),
		book.SetCellFormula("Sheet1", "C2", "SUM(C3:C4)"))
	content, writing := book.WriteToBuffer()
	if err := errors.Join(err, writing); err != nil {
		t.Fatal(err)
	}
	const want = "hours: Hull 10/-, Sand -/3, Oil -/4"
	if got := historytest.Outline(buildTexts(t, content.String())); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

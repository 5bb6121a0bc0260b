package importer_test

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"precedent/internal/history"
	"precedent/internal/history/historytest"
)

func TestHoursThatASheetRepeatsCountOnce(t *testing.T) {
	for name, c := range map[string]struct{ file, want string }{
		"report by issue":     {"Project,Issue,2024-1,Total time\nA,,7,7\n,One,5,5\n,Two,2,2\nB,,1,1\n,One,1,1\nTotal time,,8,8\n", "A: One -/5, Two -/2; B: One -/1"},
		"report by person":    {"Project,User,Total time\nA,,7\n,Ida,5\n,Tom,2\n", "A: A -/7"},
		"three levels":        {"Project,Activity,User,Total time\nA,,,8\n,One,,7\n,,Ida,5\n,,Tom,2\n,Two,,1\n,,Ida,1\n", "A: One -/7, Two -/1"},
		"person first":        {"User,Project,Activity,Total time\nIda,,,3\n,A,,3\n,,One,3\nTom,,,2\n,A,,2\n,,Two,2\n", "A: One -/3, Two -/2"},
		"numbered":            {"No,Task,Planned,Actual\n1,Design,5,7\n1.1,Logo,2,3\n1.2,Cards,3,4\n1.2.1,Front,3,4\n2,Build,4,5\n", "hours: Logo 2/3, Front 3/4, Build 4/5"},
		"numbered, own hours": {"No,Task,Planned,Actual\n1,Design,1,1\n1.1,Logo,2,3\n", "hours: Design 1/1, Logo 2/3"},
		"average":             {"Project,Task,Actual\nA,One,2\nA,Average,4\n,Total,6\n,Average,3\n", "A: One -/2, Average -/4"},
		"carried forward":     {"Projekt;Tätigkeit;Ist\nA;One;3\nA;Two;4\n;Übertrag;7\nB;One;1\nB;Projektsumme;1\n", "A: One -/3, Two -/4; B: One -/1"},
		"indented":            {workbookOf(t, []string{"A\nTask,Planned,Actual\nDesign,5,7\n  Logo,2,3\n  Cards,3,4\nBuild,4,5\n  Test,1,1"}), "A: Logo 2/3, Cards 3/4, Build 4/5, Test 1/1"},
		"unmarked headings":   {"Task,Planned,Actual\nDesign,5,7\nLogo,2,3\nCards,3,4\nBuild,6,9\nShop,4,5\nTest,2,4\nLaunch,1,2\nGo,1,2\nTotal,12,18\n", "hours: Logo 2/3, Cards 3/4, Shop 4/5, Test 2/4, Go 1/2"},
		"unmarked subtotals":  {"Task,Planned,Actual\nLogo,2,3\nCards,3,4\nDesign,5,7\nShop,4,5\nTest,2,4\nBuild,6,9\n", "hours: Logo 2/3, Cards 3/4, Shop 4/5, Test 2/4"},
		"a block a project":   {"Project: A\nTask,Planned,Actual\nOne,1,2\nTotal,1,2\n\nProject: B\nTask,Planned,Actual\nOne,3,4\n", "A: One 1/2; B: One 3/4"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := historytest.Outline(buildTexts(t, c.file)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestUnitsOfHandKeptSheets(t *testing.T) {
	for file, want := range map[string]string{
		"Projekt;Position;Soll;Ist;Einheit\nA;One;2;3;PT\nA;Two;4;5;Std.\n": "A: One 16/24, Two 4/5",
		"Projekt;Position;Soll;Ist\n;;PT;(h)\nA;One;2;3\n":                  "A: One 16/3",
		"Project,Task,Actual,Unit\nA,One,2,Print\n":                         "A: One -/2",
		"Project,Task,Actual\nA,One,2\nA,Two,1 d\n":                         "A: One -/2, Two -/8",
		"Project,Task,Days,\n,,Planned,Actual\nA,One,1,2\n":                 "A: One 8/16",
		"Project,Task,Planned days (8 h),Actual mandays\nA,One,1,2\n":       "A: One 8/16",
		"Projet;Tâche;Prévu (j/h);Réalisé (HJ)\nA;One;1;2\n":                "A: One 8/16",
		"Project,Task,Planned (h.mm),Actual (mm:ss)\nA,One,1.30,30:00\n":    "A: One 1.5/0.5",
		"Project,Task,Planned (h:m),Actual (hh:mm:ss)\nA,One,2,1:30\n":      "A: One 2/1.5",
		"Month\nProject,Task,Planned,Actual (no holidays)\nA,One,1,2\n":     "A: One 1/2",
	} {
		if got := historytest.Outline(buildTexts(t, file)); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
	for file, want := range map[string]string{
		"Alle Angaben in PT\nProjekt;Position;Soll;Ist\nA;One;2;3\n":  "hours or another unit",
		"Position;Ist\nOne;2 PT\nTwo;1,5 PT\nThree;2\n":               "hours or another unit",
		"Position;Ist;Einheit\nOne;2;PT\nFlyer;500;Stück\nTwo;1;PT\n": `"Stück" is no unit of time`,
	} {
		if err := readText(t, file).Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestRoundedMillisecondsGiveWayToTheirText(t *testing.T) {
	file := "Task ID,Task Name,List Name,Time Estimated,Time Estimated Text\na1,One,A,1.22E+08,33 h 45 m\n"
	if got, want := historytest.Outline(buildTexts(t, file)), "A: One 33.75/-"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOverviewSheetsArePassedOver(t *testing.T) {
	for want, sheets := range map[string][]string{
		"A: One 2/3, Two 3/4":    {"By task\nTask,Planned,Actual\nOne,2,3\nTwo,3,4", "Jobs\nProject,Task,Planned,Actual\nA,One,2,3\nA,Two,3,4"},
		"A: One -/3; B: One -/4": {"Summary\nTask,Actual\nOne,7", "A\nTask,Actual\nOne,3", "B\nTask,Actual\nOne,4"},
		"A: One -/3; B: One -/3": {"A\nTask,Actual\nOne,3", "B\nTask,Actual\nOne,3"},
	} {
		if got := historytest.Outline(buildTexts(t, workbookOf(t, sheets))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFormulasGiveSubtotalsAway(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]any{
		{"Project", "Task", "Date", "Planned", "Actual"},
		{"A", "Phase 1", nil, 5, 7}, {nil, "One", 43923, 2, 3}, {nil, "Two", nil, 3, 4},
		{nil, "Lead", nil, 5, 7}, {"Everything", nil, nil, 10, 14},
	} {
		if err := book.SetSheetRow("Sheet1", "A"+string(rune('1'+i)), &row); err != nil {
			t.Fatal(err)
		}
	}
	for cell, formula := range map[string]string{"D2": "SUM(D3:D4)", "E2": "SUBTOTAL(9,$E$3:$E$4)", "E4": "D4+1", "D6": "D2+D5", "E6": "E2+E5"} {
		if err := book.SetCellFormula("Sheet1", cell, formula); err != nil {
			t.Fatal(err)
		}
	}
	if err := book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}); err != nil {
		t.Fatal(err)
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	projects := build(t, batchOfText(t, content.String(), "sums jobs"))
	if got, want := historytest.Outline(projects), "A: One 2/3, Two 3/4, Lead 5/7"; got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
	if got := projects[0].Date; got != history.NewDate(2024, 4, 3) { // date(1904, 1, 1) + timedelta(43923)
		t.Errorf("day 43923 from 1904 was read as %v", got)
	}
}

// workbookOf makes a worksheet of each text: its name, and then its rows.
func workbookOf(t *testing.T, sheets []string) string {
	t.Helper()
	book := excelize.NewFile()
	for _, text := range sheets {
		lines := strings.Split(text, "\n")
		if _, err := book.NewSheet(lines[0]); err != nil {
			t.Fatal(err)
		}
		for i, line := range lines[1:] {
			if err := book.SetSheetRow(lines[0], "A"+string(rune('1'+i)), new(strings.Split(line, ","))); err != nil {
				t.Fatal(err)
			}
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.String()
}

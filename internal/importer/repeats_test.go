package importer

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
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
		"a block a project":   {"Project: A\nTask,Planned,Actual\nOne,1,2\nTotal,1,2\n\nProject: B\nTask,Planned,Actual\nOne,3,4\n", "A: One 1/2; B: One 3/4"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := outline(buildTexts(t, c.file)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestUnitsOutsideTheHeader(t *testing.T) {
	for file, want := range map[string]string{
		"Projekt;Position;Soll;Ist;Einheit\nA;One;2;3;PT\nA;Two;4;5;Std.\n": "A: One 16/24, Two 4/5",
		"Projekt;Position;Soll;Ist\n;;PT;(h)\nA;One;2;3\n":                  "A: One 16/3",
		"Project,Task,Actual,Unit\nA,One,2,Print\n":                         "A: One -/2",
		"Project,Task,Actual\nA,One,2\nA,Two,1 d\n":                         "A: One -/2, Two -/8",
	} {
		if got := outline(buildTexts(t, file)); got != want {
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

func TestOverviewSheetsArePassedOver(t *testing.T) {
	for want, sheets := range map[string][]string{
		"A: One 2/3, Two 3/4":    {"By task\nTask,Planned,Actual\nOne,2,3\nTwo,3,4", "Jobs\nProject,Task,Planned,Actual\nA,One,2,3\nA,Two,3,4"},
		"A: One -/3; B: One -/4": {"Summary\nTask,Actual\nOne,7", "A\nTask,Actual\nOne,3", "B\nTask,Actual\nOne,4"},
		"A: One -/3; B: One -/3": {"A\nTask,Actual\nOne,3", "B\nTask,Actual\nOne,3"},
	} {
		if got := outline(buildTexts(t, workbookOf(t, sheets))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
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

func TestEntriesOfOverlappingExports(t *testing.T) {
	const toggl = "User,Project,Description,Start date,Start time,Duration\n"
	const clickup = "Username,Time Entry ID,Start,Time Tracked,List Name,Task ID,Task Name\n"
	for name, c := range map[string]struct{ first, second, want string }{
		"reworded":      {toggl + "Ida,A,Logo,2024-03-14,09:12:00,1:00:00\n", toggl + "Ida,A,Logos,2024-03-14,09:12:00,1:00:00\n", "A: Logos -/1*"},
		"no start time": {toggl + "Ida,A,Logo,2024-03-14,00:00:00,1:00:00\n", toggl + "Ida,A,Card,2024-03-14,00:00:00,1:00:00\n", "A: Logo -/1*, Card -/1*"},
		"rounded IDs":   {clickup + "Ida,4.21E+18,2024-03-14,3600000,A,a1,Logo\n", clickup + "Ida,4.21E+18,2024-03-15,7200000,A,a1,Logo\n", "A: Logo -/3*"},
	} {
		if got := outline(buildTexts(t, c.first, c.second)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

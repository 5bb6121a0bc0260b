package importer_test

import (
	"strings"
	"testing"

	"precedent/internal/history/historytest"
)

func TestRarerRowsAreRead(t *testing.T) {
	for file, want := range map[string]string{
		"Phase,Chore,Actual\nBuild,Sand,3\nBuild,Oil,5\n":                                                       "hours: Sand -/3, Oil -/5",
		"Task,Finished,Actual\nSand,2024-03-14,3\nOil,running,5\n":                                              "hours: Sand -/3, Oil -/5*",
		"Task,Status,Actual\nSand,Done.,3\nOil,Open,5\nTotal.,,9\n":                                             "hours: Sand -/3, Oil -/5*",
		"Task,Type,Who,Actual\nSand,Hull,Ida,3\n,Rig,Tom,5\n":                                                   "hours: Sand -/3, Rig -/5",
		"Project,Task,Actual\nA,Sand,3\nA,,5\n":                                                                 "A: Sand -/3, Other work -/5",
		"Task,Date,Actual\nSand,2024-03-14,3\nTotal,2024-03-31,3\n":                                             "hours: Sand -/3",
		"Client,Task,Actual\nQuay,Sand,3\nQuay,Oil,3\nTotal,2 chores,6\n":                                       "hours: Sand -/3, Oil -/3",
		"Task,Actual\nAsk ida@example.com,3\nDraw flag@2x.png,5\n":                                              "hours: Ask ida -/3, Draw flag@2x.png -/5",
		"#,Project,Subject,Parent task,Total spent time\n1,A,Hull,,4\n2.0,A,Oil,1.0,4\n":                        "A: Hull -/0, Oil -/4",
		"Task ID,Task Name,List Name,Folder Name,Time Spent\na1,Oil,Hull,Boat,3600000\n":                        "Boat / Hull: Oil -/1",
		"ID,Name,Project,Budget,Hourly quota,Budget-Type\n1,Oil,A,0,5:00,month\n2,Tar,A,0,3:00,\n":              "A: Oil -/-, Tar 3/-",
		"Project,Date,Task,Actual\nFair,2025-04-20,Stand,5\nFair,2023-05-01,Stand,3\nFair,2024-04-20,Stand,4\n": "Fair: Stand -/3; Fair 2024: Stand -/4; Fair 2025: Stand -/5",
	} {
		if got := historytest.Outline(buildTexts(t, file)); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func TestAnOffersSecondColumnOfHoursIsAskedAbout(t *testing.T) {
	const file = "Task,Hours,Optional\nSand,3,1.5\nOil,2,4\n"
	if err := readText(t, file, "offers true").Err(); err == nil || !strings.Contains(err.Error(), `"Optional"`) {
		t.Errorf("got %v", err)
	}
	projects := build(t, batchOfText(t, file, "offers true", "column estimated=Hours"))
	if got, want := historytest.Outline(projects), "hours: Sand 3/-, Oil 2/-"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRarerFaultsAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"Task,Date,Actual\nSand,2024-03-14,3\nOil,soon,5\n":                     "cannot be read as a date",
		"Task,Actual\nSand,3\nOil,2\nTar,2000000\n":                             "more hours than any job takes",
		"Task,Actual\nSand,3\nOil,2024-05-01\n":                                 "is a date, not hours",
		"Task,Planned,Actual\nSand,-3,2\n":                                      "is a negative estimate",
		"Task,Planned,Actual\nSand,5400,2\n":                                    `column "Planned": the file does not say`,
		"Task,Planned,Actual\nSand,,\n":                                         "no row below the header has hours",
		"Task,Planned,Actual,Hours on site\nSand,2,3,0.5\n":                     `"Hours on site" is not used`,
		"Task,Planned,Actual,Sprint hours\nSand,2,3,0.5\n":                      `"Sprint hours" is not used`,
		"Task,Planned h,Actual h,Rework\nHull,1500,1700,1300\n":                 `"Rework" is not used`,
		"Planned,Actual\n2,3\n":                                                 "no column gives the jobs' titles",
		"Date: 03/04/2024\nTask,Planned,Actual\nSand,2,3\n":                     "the day or the month first",
		"Date,Who,Task,Hours\n2024-03-14,Ida,Sand,3\n,,,5\n":                    "has hours but no date, project or job",
		"Summary,Issue key,Log Work\nSand,YD-1,;1 May;ida;long\n":               "does not end in a number of seconds",
		"project,title,finished,job,estimated_hours,actual_hours\n,,,Oil,1,2\n": "names no project",
		workbookOf(t, []string{"A\nTask,Actual\nOil,2", "B\nTask,Toil\nTar,3"}): `"Toil" is not used`,
	} {
		if err := readText(t, file).Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.70q: got %v, want %q", file, err, want)
		}
	}
}

func TestChoosingTheEstimatesLeavesOtherHoursToBeAskedAbout(t *testing.T) {
	const file = "Task,Planned,Guess,Actual,Rework\nSand,7,2,3,0.5\n"
	err := readText(t, file, "column estimated=Guess").Err()
	if err == nil || !strings.Contains(err.Error(), `"Rework"`) || strings.Contains(err.Error(), `"Planned"`) {
		t.Errorf("got %v", err)
	}
}

func TestARowThatMayEqualItsNeighboursByChanceIsPointedOut(t *testing.T) {
	reading := readText(t, "Project,Task,Actual\nA,Tar,16\nA,Rig,12\nA,Hull,8\nA,Sand,4\nA,Oil,4\nA,Sail,24\nA,Flag,1\n")
	if notes := strings.Join(reading.Main().Notes, " "); reading.Err() != nil || !strings.Contains(notes, `line 4 ("Hull")`) {
		t.Errorf("got %q, %v", notes, reading.Err())
	}
}

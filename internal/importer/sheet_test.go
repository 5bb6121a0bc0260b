package importer

import (
	"bytes"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"precedent/internal/sheet"
)

func TestHandKeptSheets(t *testing.T) {
	const header = "Project,Customer,Job,Planned,Actual\n"
	for name, c := range map[string]struct{ file, want string }{
		"totals of every kind":  {header + "A,X,One,1,2\n,,Two,3,4\nA total,,,4,6\nB,X,One,5,5\n,,Subtotal B,5,5\n,,,9,11\nTotal,,,9,11\n", "A: One 1/2, Two 3/4; B: One 5/5"},
		"Total as a name":       {header + "A,Total,Total redesign,1,2\nA,Total,Grand total widget,1,2\n", "A: Total redesign 1/2, Grand total widget 1/2"},
		"sums above the jobs":   {header + "A,X,,4,6\n,,One,1,2\n,,Two,3,4\nB,X,,1,1\nB,X,One,1,1\n", "A: One 1/2, Two 3/4; B: One 1/1"},
		"namesakes":             {header + "Site,X,One,1,2\nSite,Y,One,3,4\n", "Site: One 1/2; Site (Y): One 3/4"},
		"repeated header":       {header + "A,X,One,1,2\n" + header + "A,X,One,1,2\n", "A: One 1/2, One 1/2"},
		"two header rows":       {"Project,Job,Hours,\n,,Planned,Actual\nA,One,1,2\n", "A: One 1/2"},
		"no project column":     {"Aufgabe|geschätzte Zeit|tatsächliche Zeit\nSatz|2 St|1 Tag\nLeer||\nDruck|30 Min|\n", "hours: Satz 2/8, Druck 0.5/-"},
		"no job column":         {"Projekt;Sollstunden;Ist-Stunden\nA;1'250.50;3\nB;2;4\nSumme;1252.5;7\n", "A: A 1250.5/3; B: B 2/4"},
		"status once":           {"Project,Status,Job,Actual\nA,Done,One,1\n,,Two,2\nB,Running,One,3\n,,Two,4\n", "A: One -/1, Two -/2; B: One -/3*, Two -/4*"},
		"a row for each person": {"TaskNumber,Summary,ProjectCode,HoursEstimate,HoursActual,Developer\n1,One,A,2,3,x\n1,One,A,2,3,y\n", "A: One 2/3"},
		"like Odoo":             {"Project,Title,Stage,Planned hours,Actual hours\nA,One,1,2,3\n", "A: One 2/3"},
		"like Redmine":          {"#,Project,Subject,Soll,Ist\n1,A,One,2,3\n1,B,One,4,5\n", "A: One 2/3; B: One 4/5"},
		"timesheet":             {"Datum;Projekt;Leistung;Person;Stunden\n14.03.2024;A;Satz;Ida;1,5\n;;Satz;Tom;2\n14.09.2024;B;Satz;Ida;1\n", "A: Satz -/3.5; B: Satz -/1*"},
		"recurring estimate":    {"Date,Project,Task,Estimate,Hours\n2024-03-14,A,One,8,1\n2024-03-15,A,One,8,2\n", "A: One 8/3*"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := outline(buildTexts(t, c.file)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestRefusalsNameTheirCauseAndAnOptionSettlesThem(t *testing.T) {
	for _, c := range []struct{ file, message, option, want string }{
		{"Project,Date,Job,Actual\nA,03/04/2024,One,2\n", `line 2, column "Date": the date "03/04/2024"`, "dates day", "A: One -/2"},
		{"Project;Job;Actual\nA;One;1.250\n", `column "Actual": the number "1.250"`, "decimal comma", "A: One -/1250"},
		{"Project,Job,Time spent\nA,One,5400\n", "hours or another unit", "unit seconds", "A: One -/1.5"},
		{"Summary,Issue key,Time Spent\nOne,A-1,1.5\n", "hours or another unit", "unit hours", "A: One -/1.5"},
		{"ID,Work Item Type,Title,Completed Work\n1,Task,One,2\n", `column "Completed Work"`, "unit days", "hours: One -/16"},
		{"Task,Estimate min (hr),Estimate max (hr),Actual\nOne,1,3,2\n", `"Estimate min (hr)" or in "Estimate max (hr)"`, "column estimated=estimate min (hr)", "hours: One 1/2"},
		{"Task,Toil\nOne,2\n", "no column holds estimated or actual hours", "column actual=Toil", "hours: One -/2"},
		{"Project,Job,Actual\nA,One,2\nA,Two,lots\n", `line 3, column "Actual": "lots"`, "skip-bad-rows true", "A: One -/2"},
		{"Project,Job,Planned,Actual\nA,One,2,3\nA,Two,2,5,3\n", "line 3 has 5 cells", "skip-bad-rows true", "A: One 2/3"},
		{"Project,Job,Planned,Actual\nA,One,2,3\nA,Two,2", "cut short", "skip-bad-rows true", "A: One 2/3"},
		{"Project,Job,Actual\nA,One,2\n,,7\n", "not the sum", "skip-bad-rows true", "A: One -/2"},
		{"Project,Date,Job,Actual\nA,13/04/2024,One,2\nA,04/13/2024,Two,2\n", "another order", "skip-bad-rows true", "A: One -/2"},
	} {
		if err := readText(t, c.file).Err(); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%q: got %v, want %q", c.file, err, c.message)
		}
		if got := outline(Build([]Batch{batchOfText(t, c.file, c.option)})); got != c.want {
			t.Errorf("%q with %s: got %s, want %s", c.file, c.option, got, c.want)
		}
	}
}

func TestWorkbookWithASheetForEachProject(t *testing.T) {
	book := excelize.NewFile()
	for name, rows := range map[string][][]any{
		"Sheet1": {{"Read me"}},
		"Flyer":  {{"Task", "Planned", "Actual"}, {"Layout", 1.125, 2}},
	} {
		if _, err := book.NewSheet(name); err != nil {
			t.Fatal(err)
		}
		for i, row := range rows {
			if err := book.SetSheetRow(name, "A"+string(rune('1'+i)), &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := outline(buildTexts(t, content.String())), "Flyer: Layout 1.125/2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestExportedWorkbookImportsToTheSameExport(t *testing.T) {
	projects := buildTexts(t, "project,title,lead,date,finished,job,estimated_hours,actual_hours,size,division\n"+
		"007,=1+1,Ida <ida@example.com>,2024-03-14,2024-04-01,''-x,0:20,1.125,40,@Print\n")
	want := "\ufeffproject,title,customer,contact,lead,date,finished,job,job_type,estimated_hours,actual_hours,size,division\n" +
		"007,'=1+1,,,Ida,2024-03-14,2024-04-01,''-x,,0.33333333,1.125,40,'@Print\n"
	var book bytes.Buffer
	header, rows := Export(projects)
	if err := sheet.WriteXLSX(&book, "History", header, rows); err != nil {
		t.Fatal(err)
	}
	if got := exportText(t, buildTexts(t, book.String())); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestOffersKeepTheirOrderAndTwins(t *testing.T) {
	offers, err := ParseOffers("offers.csv", []byte("project,title,finished,job,job_type,estimated_hours,actual_hours\nB,,,Code,,2,\nA,,,Total,,,\nB,,,Code,,,\n"))
	if got, want := outline(offers), "B: Code 2/-*, Code -/-*; A: Total -/-*"; err != nil || got != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

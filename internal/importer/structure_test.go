package importer_test

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"

	"precedent/internal/history"
	"precedent/internal/history/historytest"
	"precedent/internal/importer"
)

// reading is an invented file and what it must give. One that has answers must be refused without them.
type reading struct {
	file, want string
	asked      string
	answers    []string
}

func checkReadings(t *testing.T, cases map[string]reading) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			if err := readText(t, c.file).Err(); c.asked != "" && (err == nil || !strings.Contains(err.Error(), c.asked)) {
				t.Errorf("got %v, want %q", err, c.asked)
			}
			projects := build(t, batchOfText(t, c.file, c.answers...))
			if got := historytest.Outline(projects); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			var counted, stored float64
			for _, report := range readText(t, c.file, c.answers...).Sheets {
				if report.Fault == "" {
					counted += report.Account.Shares[importer.Counted].Actual
				}
			}
			for _, project := range projects {
				_, actual := project.Totals()
				stored += actual.Value
			}
			if counted != stored {
				t.Errorf("the account has %g actual hours, and the history %g", counted, stored)
			}
		})
	}
}

func TestColumnsThatAddUpOrStandUnderAGroup(t *testing.T) {
	checkReadings(t, map[string]reading{
		"hours under a word for a project": {"Aufgabe;Angebot (h);Ist\nSatz;8;9\nDruck;8;5\n",
			"hours: Satz 8/9, Druck 8/5", "may hold the estimated hours", []string{"column estimated=Angebot (h)"}},
		"and without a unit": {"Task,Offer,Actual\nSand,12,9\nOil,4.5,5\n",
			"hours: Sand 12/9, Oil 4.5/5", `"Offer" is not used`, []string{"column estimated=Offer"}},
		"projects with numbers": {file: "Offer,Task,Actual\n17,Sand,9\n17,Oil,5\n42,Tar,1\n",
			want: "17: Sand -/9, Oil -/5; 42: Tar -/1"},
		"overtime": {"Task,Planned,Actual,Overtime (min)\nSand,2,3,30\nOil,6,5,\nTar,1,,120\nTotal,9,8,150\n",
			"hours: Sand 2/3.5, Oil 6/5, Tar 1/2", "or add the two", []string{"plus actual=Overtime (min)"}},
		"two years": {"Aufgabe;Ist 2023;Ist 2024\nSatz;3;4\nDruck;;5\n",
			"hours: Satz -/7, Druck -/5", "or be their sum", []string{"plus actual=Ist 2024"}},
		"both years added": {file: "Aufgabe;Ist 2023;Ist 2024\nSatz;3;4\n",
			want: "hours: Satz -/7", answers: []string{"plus actual=Ist 2023", "plus actual=Ist 2024"}},
		"an offer's two columns": {file: "Task,Hours,Travel\nSand,3,1\n",
			want: "hours: Sand 4/-", answers: []string{"offers true", "plus estimated=Travel"}},
		"years under a group": {"Task,Actual,\n,2023,2024\nSand,3,4\n",
			"hours: Sand -/7", `"Actual 2023" or in "Actual 2024"`, []string{"plus actual=Actual 2024"}},
		"namesakes under groups": {",Hull,,Rig,\nTask,Planned,Actual,Planned,Actual\nSand,1,2,3,4\n", "hours: Sand 4/6",
			`"Hull Planned" or in "Rig Planned"`, []string{"plus estimated=Rig Planned", "plus actual=Rig Actual"}},
		"a mapping that was stored with numbered names": {file: ",Hull,,Rig,\nTask,Planned,Actual,Planned,Actual\nSand,1,2,3,4\n",
			want: "hours: Sand 3/4", answers: []string{"column estimated=Planned #2", "column actual=Actual #2"}},
		"groups that say which hours": {file: ",Planned,,Actual,\nTask,Hours,Cost,Hours,Cost\nSand,1,90,2,180\n",
			want: "hours: Sand 1/2"},
	})
}

func TestRowsThatAreNoJobsOfTheirOwn(t *testing.T) {
	const quote = "Task,Planned,Price\nSand,10,\"1,000.00\"\nOil,5,500.00\nPaint in tins,,200.00\n"
	const jobs = "hours: Sand 10/-, Oil 5/-, Paint in tins -/-"
	checkReadings(t, map[string]reading{
		"of which": {file: "Aufgabe;Soll;Ist\nMontage;10;12\n- davon Reisezeit;2;3\ndavon Warten;;1\nPlan;4;5\nSumme;14;17\n",
			want: "hours: Montage 10/12, Plan 4/5"},
		"of which, below the total": {file: "Task,Actual\nSand,3\nOil,4\nTotal,7\n(of which travel),5\n",
			want: "hours: Sand -/3, Oil -/4"},
		"larger than the row above": {file: "Task,Actual\nSand,3\nIncluding the logo,4\n",
			want: "hours: Sand -/3, Including the logo -/4"},
		"said after the title": {file: "Aufgabe;Ist\nMontage;12\nAnfahrt (davon);3\nPlan;5\n",
			want: "hours: Montage -/12, Plan -/5"},
		"a total contradicts the words": {"Task,Actual\nFitting,12\nIncl. training,3\nPlan,5\nTotal,20\n",
			"hours: Fitting -/12, Incl. training -/3, Plan -/5", `("Incl. training") has 3 h`, []string{"sums jobs"}},
		"or counts a part by mistake": {"Task,Actual\nFitting,12\nof which travel,3\nPlan,5\nTotal,20\n",
			"hours: Fitting -/12, Plan -/5", `("of which travel") has 3 h`, []string{"sums totals"}},
		"a numbered summary row": {file: "No,Task,Actual\n1,Jetty,9\n1.1,Sand,3\n1.2,Oil,6\n",
			want: "Jetty: Sand -/3, Oil -/6"},
		"a summary row over indented jobs": {file: "Task,Actual\nJetty,9\n  Sand,3\n  Oil,6\nTotal,9\n",
			want: "Jetty: Sand -/3, Oil -/6"},
		"a section is no project": {file: "Task,Actual\nPhase 1,9\n  Sand,3\n  Oil,6\n",
			want: "hours: Sand -/3, Oil -/6"},
		"tax without its rate": {file: quote + "Net,,1700\nVAT,,340\nGross,,2040\n", want: jobs},
		"a job about tax":      {file: quote + "Tax advice,,340\n", want: jobs + ", Tax advice -/-"},
		"a total shows the parts": {file: "Task,Actual\nFitting,12\n  travel,3\nPlan,5\nTotal,17\n",
			want: "hours: Fitting -/12, Plan -/5"},
		"a total shows that they add up": {file: "Task,Actual\nFitting,12\n  travel,3\nPlan,5\nTotal,20\n",
			want: "hours: Fitting -/12, travel -/3, Plan -/5"},
		"tax":              {file: quote + "Net,15,\"1,700.00\"\nVAT 20%,,340.00\nGross,,\"2,040.00\"\n", want: jobs},
		"tax with no net":  {file: quote + "Levy (7.5 %),,127.50\nTo pay,,\"1,827.50\"\n", want: jobs},
		"discount and tax": {file: quote + "Total,15,1700\nRebate 10%,,170\nNet,,1530\nVAT 20%,,306\nGross,,1836\n", want: jobs},
		"a share with hours is a job": {file: "Task,Planned,Price\nSand,10,1000\nCare 10%,1,100\n",
			want: "hours: Sand 10/-, Care 10% 1/-"},
		"the question has the figures": {"Task,Planned,Actual\nHull,5,7\nSand,2,3\nPaint,3,4\nSail,1,2\n",
			"hours: Sand 2/3, Paint 3/4, Sail 1/2",
			`("Hull") has 5 h estimated and 7 h actual, and lines 3–4 add up to 5 h estimated and 7 h actual`,
			[]string{"sums totals"}},
		"and the sum that a stale subtotal misses": {"Task,Actual\nPiles,5\nBeams,3\nSubtotal frame,7\nLamp,2\n",
			"hours: Piles -/5, Beams -/3, Lamp -/2", "has 7 h actual, and lines 2–3 add up to 8 h actual", []string{"sums totals"}},
	})
}

func TestWorksheetsThatRepeatOthersOrStandSideBySide(t *testing.T) {
	book := func(sheets ...string) string { return workbookOf(t, sheets) }
	const header = "\nProject,Task,Planned,Actual\n"
	const now, before = header + "A,Sand,2,3\nA,Oil,4,6", header + "A,Sand,2,1\nA,Oil,4,2\nA,Tar,1,1"
	const shop, blog = "Shop\nTask,Planned,Actual\nSand,2,3\nOil,4,6", "Blog\nTask,Planned,Actual\nSand,2,4\nOil,4,5"
	const both = "Blog: Sand 2/4, Oil 4/5; Shop: Sand 2/3, Oil 4/6"
	checkReadings(t, map[string]reading{
		"an old version last": {file: book("Final"+now, "Final (old)"+before), want: "A: Sand 2/3, Oil 4/6",
			answers: []string{"overlap replace"}},
		"numbered versions": {file: book("v1"+before, "v10"+now, "v2"+before), want: "A: Sand 2/3, Oil 4/6"},
		"versions that name no project": {file: book(shop, "Shop alt\nTask,Planned,Actual\nSand,2,1"),
			want: "Shop: Sand 2/3, Oil 4/6"},
		"versions in no order": {book("Ida"+now, "Tom"+before), "A: Sand 2/3, Oil 4/6", "older version",
			[]string{"sheet Tom:read=false"}},
		"projects from one template": {file: book(blog, shop), want: both},
		"a plan's other tables": {file: book(
			"Task_Table\nName,Outline Level,Work,Actual Work\nJetty,1,6,9\nSand,2,2,3\nOil,2,4,6",
			"Resource_Table\nName,Work,Actual Work\nIda,5,8", "Assignment_Table\nTask Name,Resource Name,Work\nSand,Ida,2"),
			want: "Jetty: Sand 2/3, Oil 4/6"},
		"the same total by person": {book(shop, "Crew\nName,Actual\nIda,8\nTom,1"), "Shop: Sand 2/3, Oil 4/6",
			`that of sheet "Shop" too`, []string{"sheet Crew:read=false"}},
		"an overview": {file: book("List\nProject,Planned,Actual\nBlog,6,9\nShop,6,9", blog, shop), want: both},
		"an overview with a further project": {file: book(blog, shop, "List\nProject,Planned,Actual\nShop,6,9\nZoo,1,2"),
			want: both + "; Zoo: Zoo 1/2"},
		"an overview that lags behind": {file: book("List\nProject,Planned,Actual\nBlog,6,7\nShop,6,9", blog, shop),
			want: both},
		"and that lists projects as jobs": {file: book("List\nJob,Planned,Actual\nBlog,6,7\nShop,6,9", blog, shop),
			want: both},
		"an overview with other figures": {book("List\nJob,Planned,Actual\nBlog,8,12\nShop,6,9", blog, shop), both,
			`has 8 h estimated and 12 h actual for "Blog", whose jobs in sheet "Blog" add up to 6 h estimated and 9 h actual`,
			[]string{"sheet List:read=false"}},
		"an overview by its name alone": {book("Summary\nJob,Actual\nThe blog,7\nThe shop,9", blog, shop), both,
			"has 16 h actual where the other sheets have 12 h estimated and 18 h actual", []string{"sheet Summary:read=false"}},
		"a version's name is no project's": {file: book("Final\nTask,Actual\nSand,3"), want: "hours: Sand -/3"},
		"two tables with titles": {file: "Blog,,,,Shop,,\nTask,Planned,Actual,,Task,Planned,Actual\n" +
			"Sand,2,4,,Sand,2,3\nOil,4,5,,Oil,4,6\n", want: both},
		"one title over two tables": {file: "Costing,,,,\nTask,Actual,,Task,Actual\nSand,3,,Tar,1\n",
			want: "hours: Sand -/3, Tar -/1"},
		"two tables": {file: "Project: Blog,,,,Project: Shop,,\nTask,Planned,Actual,,Task,Planned,Actual\n" +
			"Sand,2,4,,Sand,2,3\nOil,4,5,,Oil,4,6\nTotal,6,9,,,,\n", want: both},
		"two tables without a gap": {file: "Task,Actual,Task,Actual\nSand,3,Tar,1\n,,Rig,5\n",
			want: "hours: Sand -/3, Tar -/1, Rig -/5"},
		"another table, lower down": {book("Shop\nTask,Actual\nSand,3,,Extras,Hours\nOil,6,,Flag,2"),
			"Shop: Sand -/3, Oil -/6, Flag -/2", "stands beside", []string{"sheet Shop from column D:read=true"}},
		"figures beyond the header": {book("Shop\nTask,Planned,Actual\nSand,2,3\nOil,4,6,,0.5"),
			"Shop: Sand 2/3, Oil 4/6", `"Column 5" is not used`, []string{"column actual=Actual"}},
		"a gap within one table": {file: "Task,Planned,,Description,Actual\nSand,2,,By hand,3\n", want: "hours: Sand 2/3"},
	})
}

func describeProjects(projects []history.Project) string {
	var lines []string
	for _, p := range projects {
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%s|%d", p.Title, p.Customer, p.Date, p.Jobs[0].Finished, len(p.Jobs)))
	}
	return strings.Join(lines, "; ")
}

func TestWhatLinesAndYearsSayOfAProject(t *testing.T) {
	const table = "Task,Actual\nSand,3\nOil,5\n"
	for _, c := range []struct{ file, option, want string }{
		{"Kunde,Quay,Datum,06.05.2024\n" + table, "", "hours|Quay|2024-05-06|2024-05-06|2"},
		{"Bauvorhaben:,Steg\nBauherr:,Quay\nPLZ:,40210\nStand: 06.05.2024\n" + table, "", "Steg|Quay|2024-05-06|2024-05-06|2"},
		{"Prepared for Quay\nValid until:,2024-09-01\nDate:,2024-05-06\nCompleted,2024-07-01\n" + table, "",
			"hours|Quay|2024-05-06|2024-07-01|2"},
		{"Werft: Quay\nDate: 2024-05-06\n" + table, "column customer=Werft", "hours|Quay|2024-05-06|2024-05-06|2"},
		{"Project: Jetty\nDate: 2024-05-06\n" + table, "project-name Pier", "Pier||2024-05-06|2024-05-06|2"},
		{workbookOf(t, []string{"Quote\nQuote no.,2024-11\nSubject: Jetty\nDate,2024-05-06\n" + table}), "",
			"Jetty||2024-05-06|2024-05-06|2"},
		{"Project:,Jetty\nCustomer:,Quay\nDate:,03/04/2024\n" + table + "Total,8\n\nProject:,Buoy\nDate:,25/04/2024\n" + table, "",
			"Jetty|Quay|2024-04-03|2024-04-03|2; Buoy||2024-04-25|2024-04-25|2"},
		{"Customer,Quay\nProject,Jetty\nSite,Pier 4\nDate,2024-05-06\n" + table +
			"Customer,Dock\nProject,Buoy\nSite,Bay\nDate,2024-06-07\nTar,1\n", "",
			"Jetty|Quay|2024-05-06|2024-05-06|2; Buoy|Dock|2024-06-07|2024-06-07|1"},
		{"Date: 2024-05-06\n" + table + "Customer: approval,2\n", "", "hours||2024-05-06|2024-05-06|3"},
		{"Year,Project,Who,Task,Hours\n2022,Fair,Ida,Stand,3\n2023,Fair,Ida,Stand,4\n", "",
			"Fair||2022-01-01|2022-01-01|1; Fair 2023||2023-01-01|2023-01-01|1"},
		{"Season,Task,Actual\n2022,Stand,3\n", "column date=Season", "hours||2022-01-01|2022-01-01|1"},
		{workbookOf(t, []string{"List\nProject,Customer,Date,Actual\nJetty,Quay,2024-05-06,8", "Jetty\n" + table}), "",
			"Jetty|Quay|2024-05-06|2024-05-06|2"},
	} {
		if got := describeProjects(build(t, batchOfText(t, c.file, cmp.Or(c.option, "unit hours")))); got != c.want {
			t.Errorf("%.70q:\ngot  %s\nwant %s", c.file, got, c.want)
		}
	}
}

func TestAQuotesNumberIsItsProjectsCode(t *testing.T) {
	for _, lines := range []string{"Quote no. Q-17\nRe: Jetty", "Angebotsnummer:,Q-17\nBetreff:,Jetty", "Quote: Q-17\nSubject: Jetty"} {
		h := batchOfText(t, "Customer no.: 5\n"+lines+"\nTask,Planned\nSand,3\n").Parts[0].Headings[0]
		if h.Code != "Q-17" || h.Name != "Jetty" {
			t.Errorf("%q: got %+v", lines, h)
		}
	}
}

func TestSayingThatNoColumnHasHoursEndsTheQuestions(t *testing.T) {
	const linear = "ID,Team,Title,Estimate,Cycle Number\nYD-1,Yard,Sand,3,1\n"
	for _, answer := range []string{"column estimated=", "column actual="} {
		refusal, refused := errors.AsType[*importer.Refusal](readText(t, linear, answer).Err())
		if !refused || refusal.Settle.Option != "" || !strings.Contains(refusal.Error(), "has no hours") {
			t.Errorf("%s: got %v", answer, refusal)
		}
	}
}

package sources

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"precedent/internal/history"
	"precedent/internal/importer"
)

// scenario is imports in their order. Files that come together are joined by a +. The hours are summed by hand.
type scenario struct {
	imports []string
	want    string
}

// run also imports the last files a second time, which must change nothing.
func run(t *testing.T, scenarios map[string]scenario) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFirm(t)
			for _, files := range s.imports {
				f.imports(strings.Split(files, "+")...)
			}
			f.wants("imported", s.want)
			if again := f.imports(strings.Split(s.imports[len(s.imports)-1], "+")...); !again.Repeated {
				t.Errorf("the same files again are not a repeat: %s", f.outline())
			}
		})
	}
}

func rows(header string, lines ...string) string { return header + strings.Join(lines, "\n") + "\n" }

const (
	idaMonday    = "Ida,Acme,Shop,Design,,2024-06-17,09:00,3:00"
	idaTuesday   = "Ida,Acme,Shop,Design,,2024-06-18,09:00,2:00"
	idaPoster    = "Ida,Rex,Poster,Layout,,2024-06-18,13:00,4:00"
	tomWednesday = "Tom,Acme,Shop,Build,,2024-06-19,09:00,6:00"
)

func TestANewerExportReplacesWhatItCovers(t *testing.T) {
	week := rows(toggl, idaMonday, idaTuesday, idaPoster, tomWednesday)
	march := rows(harvest, "2024-03-04,A,Ad,Design,,4,4,Ida,S", "2024-03-05,A,Ad,Design,,5,5,Ida,S",
		"2024-03-06,A,Flyer,Layout,,3,3,Ida,S")
	monthly := func(project string, first, last int) string {
		text := harvest
		for month := first; month <= last; month++ {
			text += fmt.Sprintf("%s,Tal,%s,Support,,9,9,Ida,S\n",
				history.NewDate(2024, 1, 13).Time().AddDate(0, month, 0).Format("2006-01-02"), project)
		}
		return text
	}
	run(t, map[string]scenario{
		"an entry was deleted": {[]string{week, rows(toggl, idaMonday, idaPoster, tomWednesday)},
			"Shop: Design -/3*, Build -/6*; Poster: Layout -/4*"},
		"an entry was corrected": {[]string{week, strings.Replace(week, "2:00", "2:30", 1)},
			"Shop: Design -/5.5*, Build -/6*; Poster: Layout -/4*"},
		"filtered to a project": {[]string{week, rows(toggl, idaMonday, idaTuesday, tomWednesday)},
			"Shop: Design -/5*, Build -/6*; Poster: Layout -/4*"},
		"filtered to a person": {[]string{
			week, rows(toggl, idaMonday, idaTuesday, idaPoster, "Ida,Acme,Shop,Design,,2024-06-20,09:00,1:00"),
		},
			"Shop: Design -/6*, Build -/6*; Poster: Layout -/4*"},
		"rebooked, known by its start": {[]string{
			week, rows(toggl, "Ida,Acme,Shop,Design,,2024-06-18,13:00,4:00", idaTuesday),
		},
			"Shop: Design -/9*, Build -/6*"},
		"rebooked, known by its length": {[]string{
			march, strings.Replace(march, "A,Ad,Design,,5", "A,Flyer,Layout,,5", 1),
		},
			"Ad: Design -/4*; Flyer: Layout -/8*"},
		"all rebooked, so that the project is absent": {[]string{
			march, strings.Replace(march, "Flyer,Layout", "Ad,Design", 1),
		},
			"Ad: Design -/12*"},
		"the project was renamed": {[]string{march, strings.ReplaceAll(march, ",Ad,", ",Spring push,")},
			"Spring push: Design -/9*; Flyer: Layout -/3*"},
		"the customer was renamed": {[]string{march, strings.ReplaceAll(march, ",A,", ",Alpenvelo,")},
			"Ad: Design -/9*; Flyer: Layout -/3*"},
		"a task was renamed": {[]string{march, strings.ReplaceAll(march, "Design", "Artwork")},
			"Ad: Artwork -/9*; Flyer: Layout -/3*"},
		"a person was renamed": {[]string{week, strings.ReplaceAll(week, "Ida", "Ida Miller")},
			"Shop: Design -/5*, Build -/6*; Poster: Layout -/4*"},
		"renamed, with older entries beyond the export": {[]string{monthly("Care", 0, 11), monthly("Care plan", 4, 13)},
			"Care plan: Support -/126*"},
		"the last twelve months, a month later": {[]string{monthly("Care", 0, 11), monthly("Care", 1, 12)},
			"Care: Support -/117*"},
		"half days in two projects' exports": {[]string{
			rows(harvest, "2024-03-04,A,Ad,Design,,4,4,Ida,S", "2024-03-05,A,Ad,Design,,2,2,Ida,S"),
			rows(harvest, "2024-03-04,B,Film,Cut,,4,4,Ida,S", "2024-03-05,B,Film,Cut,,6,6,Ida,S"),
		}, "Ad: Design -/6*; Film: Cut -/10*"},
		"a person and their project were renamed": {[]string{
			week, "same=Eva|" + strings.NewReplacer("Ida", "Eva", "Shop", "Store").Replace(week),
		},
			"Store: Design -/5*, Build -/6*; Poster: Layout -/4*"},
		"rebooked and shortened, so that the project is absent": {[]string{
			week, strings.Replace(week, idaPoster, "Ida,Acme,Shop,Design,,2024-06-18,13:00,3:30", 1),
		}, "Shop: Design -/8.5*, Build -/6*"},
		"the first day was corrected": {[]string{
			week + "Tom,Acme,Shop,Build,,2024-06-21,09:00,1:00\n",
			strings.Replace(week, "06-17", "06-20", 1) + "Tom,Acme,Shop,Build,,2024-06-21,09:00,1:00\n",
		}, "Poster: Layout -/4*; Shop: Design -/5*, Build -/7*"},
		"twins stay twins": {[]string{rows(toggl, idaMonday, idaMonday), rows(toggl, idaMonday, idaMonday, idaTuesday)},
			"Shop: Design -/8*"},
		"old and new export together, in any order": {[]string{rows(toggl, idaMonday,
			strings.Replace(idaTuesday, "2:00", "1:00", 1), tomWednesday) +
			"+" + rows(toggl, idaMonday, idaTuesday)}, "Shop: Design -/4*, Build -/6*"},
		"an export split in two, together": {[]string{rows(toggl, idaMonday, idaTuesday) +
			"+" +
			rows(toggl, "Ida,Acme,Shop,Calls,,2024-06-17,14:00,1:00", "Ida,Acme,Shop,Calls,,2024-06-18,14:00,1:00"),
			rows(toggl, idaMonday, idaTuesday, "Ida,Acme,Shop,Design,,2024-06-19,09:00,1:00")},
			"Shop: Design -/6*, Calls -/2*"},
		"a day was corrected, known by the entry's ID": {[]string{
			"Username,Time Entry ID,Start,Time Tracked,List Name,Task ID,Task Name\nIda,77,2024-03-14,3600000,A,a1,Logo\n",
			"Username,Time Entry ID,Start,Time Tracked,List Name,Task ID,Task Name\nIda,77,2024-04-14,3600000,A,a1,Logo\n",
		}, "A: Logo -/1*"},
	})
}

func TestIDsThatASpreadsheetHasRoundedTellNothing(t *testing.T) {
	const clickup = "Username,Time Entry ID,Start,Time Tracked,List Name,Task ID,Task Name\n"
	f := newFirm(t)
	f.imports(clickup + "Ida,4.21E+18,2024-03-14,3600000,A,a1,Logo\n")
	f.imports(clickup + "Ida,4.21E+18,2024-03-15,7200000,A,a1,Logo\n")
	f.wants("two days", "A: Logo -/3*")
}

var fullDays = rows(timesheet, "2025-03-17,Site,Build,8", "2025-03-18,Site,Build,8", "2025-03-19,Site,Build,8")

func TestTimesheetsWithoutNames(t *testing.T) {
	ida := "ida.csv|" +
		rows(timesheet, "2025-02-10,Site,Concept,4", "2025-02-11,Site,Concept,3", "2025-02-12,Site,Design,8")
	tom := "tom.csv|" +
		rows(timesheet, "2025-02-10,Site,Concept,5", "2025-02-11,Site,Concept,2", "2025-02-13,Site,Build,7")
	const kickOff = "2025-02-10,Site,Kick-off,2\n"
	run(t, map[string]scenario{
		"two people together": {[]string{ida + "+" + tom}, "Site: Concept -/14*, Design -/8*, Build -/7*"},
		"two people in turn":  {[]string{ida, tom}, "Site: Concept -/14*, Design -/8*, Build -/7*"},
		"both sat in one meeting": {[]string{ida + kickOff + "+" + tom + kickOff},
			"Site: Concept -/14*, Design -/8*, Kick-off -/4*, Build -/7*"},
		"one of them corrects a day": {[]string{ida, tom, strings.Replace(ida, "Design,8", "Design,6", 1)},
			"Site: Concept -/14*, Design -/6*, Build -/7*"},
		"both worked the same full days": {[]string{"ida.csv|" + fullDays + "2025-03-20,Site,Test,3\n+tom.csv|" +
			fullDays +
			"2025-03-20,Site,Build,2\n"}, "Site: Build -/50*, Test -/3*"},
		"one of them goes on": {[]string{ida, tom, ida + "2025-02-14,Site,Design,1\n"},
			"Site: Concept -/14*, Design -/9*, Build -/7*"},
		"a mistyped day": {[]string{strings.Replace(ida, "2025-02-11", "2024-02-11", 1), ida},
			"Site: Concept -/7*, Design -/8*"},
	})
}

func TestWorkbooksAreUpdatedJobByJob(t *testing.T) {
	shop := rows(workbook, "Shop,Acme,2025-01-05,Design,10,12", "Shop,Acme,2025-01-05,Build,20,18",
		"Shop,Acme,2025-01-05,Test,5,7")
	with := func(old, replacement string) []string {
		return []string{shop, strings.ReplaceAll(shop, old, replacement)}
	}
	seven, seventy := rows(workbook, "A,,,One,5,7"), rows(workbook, "A,,,One,5,70")
	run(t, map[string]scenario{
		"7, 70 and 7 again":       {[]string{seven, seventy, seven}, "A: One 5/7"},
		"the date was corrected":  {with("01-05", "01-15"), "Shop: Design 10/12, Build 20/18, Test 5/7"},
		"the year was corrected":  {with("2025", "2024"), "Shop: Design 10/12, Build 20/18, Test 5/7"},
		"a job was renamed":       {with("Build", "Code"), "Shop: Design 10/12, Code 20/18, Test 5/7"},
		"renamed and corrected":   {with("Build,20,18", "Code,20,19"), "Shop: Design 10/12, Test 5/7, Code 20/19"},
		"a job was deleted":       {with("Shop,Acme,2025-01-05,Build,20,18\n", ""), "Shop: Design 10/12, Test 5/7"},
		"the project was renamed": {with("Shop", "Store"), "Store: Design 10/12, Build 20/18, Test 5/7"},
		"the customer was mended": {with("Acme", "Apex"), "Shop: Design 10/12, Build 20/18, Test 5/7"},
		"a file corrects one job": {[]string{shop, rows(workbook, "Shop,Acme,2025-01-05,Build,20,25")},
			"Shop: Design 10/12, Build 20/25, Test 5/7"},
		"an empty cell": {with("20,18", ",19"), "Shop: Design 10/12, Build 20/19, Test 5/7"},
		"next year's namesake": {[]string{shop, rows(workbook, "Shop,Acme,2026-01-05,Design,10,9")},
			"Shop: Design 10/12, Build 20/18, Test 5/7; Shop 2026: Design 10/9"},
		"two years together": {[]string{shop + "+" + rows(workbook, "Shop,Acme,2026-01-05,Design,10,9")},
			"Shop: Design 10/12, Build 20/18, Test 5/7; Shop 2026: Design 10/9"},
		"next year's is corrected": {[]string{shop, rows(workbook, "Shop,Acme,2026-01-05,Design,10,9"),
			rows(workbook, "Shop,Acme,2026-01-05,Design,10,11")},
			"Shop: Design 10/12, Build 20/18, Test 5/7; Shop 2026: Design 10/11"},
		"last year's, and then both": {[]string{shop, rows(workbook, "Shop,Acme,2024-01-05,Design,10,9"),
			shop + "Shop,Acme,2024-01-05,Design,10,9\n"},
			"Shop 2024: Design 10/9; Shop 2025: Design 10/12, Build 20/18, Test 5/7"},
		"one template for two customers": {[]string{rows(quotes, "Site,Acme,2025-01-05,Design,10",
			"Site,Acme,2025-01-05,Build,20"),
			rows(quotes, "Site,Rex,2025-01-05,Design,10", "Site,Rex,2025-01-05,Build,20")},
			"Site: Design 10/-, Build 20/-; Site (Rex): Design 10/-, Build 20/-"},
		"two people's sums together": {[]string{
			"ida.csv|Project,Job,Actual\nA,One,7\nA,Two,8\n+tom.csv|Project,Job,Actual\nA,One,5\nA,Three,7\n",
		},
			"A: One -/12, Two -/8, Three -/7"},
		"a correction in another shape": {[]string{shop, "Project,Job,Actual\nShop,Design,11\n"},
			"Shop: Design 10/11, Build 20/18, Test 5/7"},
		"a program sends job after job": {[]string{rows(keyed, "P1,Shop,Acme,2025-01-05,2025-02-01,Design,10,12"),
			rows(keyed, "P1,Shop,Acme,2025-01-05,2025-02-01,Build,20,18")}, "P1: Design 10/12, Build 20/18"},
		"one key for two customers": {[]string{rows(keyed, "Site,,Bergbahn,2025-01-05,2025-02-01,Design,10,12"),
			rows(keyed, "Site,,Seehotel,2025-03-05,2025-04-01,Design,5,6")},
			"Site: Design 10/12; Site (Seehotel): Design 5/6"},
		"read again with another unit": {[]string{seven, "unit=days|" + seven}, "A: One 40/56"},
		"read again without a column":  {[]string{seven, "column=estimated=|" + seven}, "A: One -/7"},
	})
}

// harvestDays and togglDays are one person's entries on consecutive days, from Monday, 3 June 2024.
func harvestDays(hours ...int) string {
	text := harvest
	for i, h := range hours {
		text += fmt.Sprintf("2024-06-%02d,Acme,Shop,Design,,%d,%[2]d,Ida,Roth\n", 3+i, h)
	}
	return text
}

func togglDays(project, person string, hours ...int) string {
	text := toggl
	for i, h := range hours {
		text += fmt.Sprintf("%s,Acme,%s,Design,,2024-06-%02d,09:00,%d:00\n", person, project, 3+i, h)
	}
	return text
}

func TestTwoSourcesReportTheSameWork(t *testing.T) {
	const odooEntries = "Date,Employee,Project,Task,Description,Quantity\n" +
		"2026-01-05,Ida,Site,Test,/,2\n2026-01-07,Ida,Site,Fix,/,1\n"
	tracked := rows(toggl, idaMonday, idaTuesday, tomWednesday)
	quote := rows(quotes, "Shop,Acme AG,2024-05-02,Design,4", "Shop,Acme AG,2024-05-02,Build,8")
	ticket := rows(jira, "Cart,WEB-1,Task,,,2024-01-10,2024-02-01,14400,10800")
	worklogs := rows(tempo, "WEB-1,Cart,1,2024-01-11,Ida", "WEB-1,Cart,2,2024-01-12,Ida")
	run(t, map[string]scenario{
		"estimates, then entries": {[]string{quote, tracked}, "Shop: Design 4/5*, Build 8/6*"},
		"entries, then estimates": {[]string{tracked, quote}, "Shop: Design 4/5*, Build 8/6*"},
		"worded differently": {[]string{strings.Replace(quote, "Design", "Entwurf", 1), tracked},
			"Shop: Entwurf 4/-*, Build 8/6*, Design -/5?*"},
		"both have all hours": {[]string{
			rows(workbook, "Shop,Acme,2024-06-01,Entwurf,4,4", "Shop,Acme,2024-06-01,Bau,8,7"), tracked,
		},
			"Shop: Entwurf 4/4*, Bau 8/7*"},
		"the tracker has more": {[]string{
			rows(workbook, "Shop,Acme,2024-06-01,Design,4,4", "Shop,Acme,2024-06-01,Build,8,2"), tracked,
		},
			"Shop: Design 4/5*, Build 8/6*"},
		"another customer's namesake": {[]string{strings.ReplaceAll(quote, "Acme AG", "Bergbahn"), tracked},
			"Shop: Design 4/-, Build 8/-; Shop (Acme): Design -/5*, Build -/6*"},
		"a namesake of years ago": {[]string{rows(workbook, "Shop,Acme,2021-06-01,Design,4,4"), tracked},
			"Shop: Design 4/4; Shop (Acme): Design -/5*, Build -/6*"},
		"a freelancer's own tracker": {[]string{tracked, rows(harvest, "2024-06-18,Acme,Shop,Design,,7,7,Eva,Frei")},
			"Shop: Design -/12*, Build -/6*"},
		"one person in two trackers": {[]string{tracked, rows(harvest, "2024-06-17,Acme,Shop,Design,,3,3,Ida,Sample",
			"2024-06-18,Acme,Shop,Design,,2,2,Ida,Sample")},
			"Shop: Design -/5*, Build -/6*"},
		"a new tracker took over": {[]string{tracked, rows(harvest, "2024-07-01,Acme,Shop,Design,,7,7,Ida,Sample")},
			"Shop: Design -/12*, Build -/6*"},
		"one person changed trackers": {[]string{
			tracked + "Tom,Acme,Shop,Build,,2024-07-10,09:00,2:00\n",
			rows(harvest, "2024-07-01,Acme,Shop,Design,,7,7,Ida,Sample"),
		}, "Shop: Design -/12*, Build -/8*"},
		"a day in both trackers": {[]string{tracked, rows(harvest, "2024-06-18,Acme,Shop,Design,,2,2,Ida,Sample",
			"2024-06-19,Acme,Shop,Build,,6,6,Tom,Sample", "2024-06-25,Acme,Shop,Launch,,1,1,Tom,Sample")},
			"Shop: Design -/5*, Build -/6*, Launch -/1*"},
		"the same entries under a nickname and another project": {[]string{
			harvestDays(1, 2, 3, 4, 2, 1), togglDays("Store", "ib77", 1, 2, 3, 4, 2, 1),
		}, "Shop: Design -/13*"},
		"two people of one first name": {[]string{
			harvestDays(1, 2, 3, 4, 2, 1), togglDays("Shop", "Ida Koch", 4, 5, 1, 1, 6, 3),
		}, "Shop: Design -/33*"},
		"two people's full days": {[]string{harvestDays(8, 8, 8), togglDays("Shop", "Tom", 8, 8, 8)},
			"Shop: Design -/48*"},
		"a week's sum on its Friday": {[]string{
			harvestDays(8, 7, 6), rows(toggl, "Ida,Acme,Shop,Design,,2024-06-07,09:00,21:00"),
		}, "Shop: Design -/21*"},
		"a folder for each customer": {[]string{
			"Task ID,Task Name,Status,Date Created,List Name,Folder Name,Space Name,Time Estimated,Time Spent\n" +
				"a1,Design,complete,1717400000000,Shop,Acme,Clients,14400000,18000000\n",
			rows(toggl, idaMonday, idaTuesday),
		}, "Acme / Shop: Design 4/5"},
		"entries moved off a task that has no number": {[]string{
			"Title,Project,Parent Task,Stage,Allocated Time,Time Spent\nTest,Site,,Done,4,5\nFix,Site,,Done,6,1\n",
			odooEntries + "2026-01-06,Ida,Site,Test,/,3\n", odooEntries + "2026-01-06,Ida,Site,Fix,/,3\n",
		}, "Site: Test 4/2, Fix 6/4"},
		"a timesheet of other days": {[]string{
			tracked + "Tom,Acme,Shop,Build,,2024-06-28,09:00,2:00\n", rows(timesheet, "2024-06-20,Shop,Photos,4"),
		}, "Shop: Design -/5*, Build -/8*, Photos -/4*"},
		"a worklog was rebooked after the tickets' export": {[]string{
			ticket + "Menu,WEB-2,Task,,,2024-01-10,2024-02-01,3600,3600\n", worklogs + "WEB-2,Menu,1,2024-01-13,Ida\n",
			strings.Replace(worklogs, "WEB-1,Cart,2", "WEB-2,Menu,2", 1) + "WEB-2,Menu,1,2024-01-13,Ida\n",
		}, "WEB: Cart 4/1, Menu 1/3"},
		"one tracked project for every year": {[]string{
			rows(workbook, "Shop,Acme,2024-06-01,Design,4,5"),
			rows(toggl, idaMonday, idaTuesday, "Ida,Acme,Shop,Design,,2025-06-17,09:00,4:00"),
		}, "Shop: Design 4/5; Shop / 2025-06: Design -/4*"},
		"a project that paused": {[]string{
			rows(workbook, "Shop,Acme,2024-06-01,Design,8,9"),
			rows(toggl, idaMonday, idaTuesday, "Ida,Acme,Shop,Design,,2025-06-17,09:00,4:00"),
		}, "Shop: Design 8/9*"},
		"a total and its entries": {[]string{"Project,Planned,Actual\nShop,9,14\n", tracked},
			"Shop: Design -/5*, Build -/6*, Other work -/3*"},
		"Jira, then Tempo": {[]string{ticket, worklogs}, "WEB: Cart 4/3"},
		"Tempo, then Jira": {[]string{worklogs, ticket}, "WEB: Cart 4/3"},
		"two reports of Tempo": {[]string{worklogs,
			",Issue,Key,Logged,12/Jan/24,13/Jan/24\n,Cart,WEB-1,6,2,4\n"}, "WEB: Cart -/7*"},
		"a timer started from Jira": {[]string{ticket, rows(toggl, "Ida,,Shop,,WEB-1 Cart,2024-01-11,09:00,3:00")},
			"WEB: Cart 4/3"},
		"the timer's file came first": {[]string{rows(toggl, "Ida,,Shop,,WEB-1 Cart,2024-01-11,09:00,4:00"), ticket},
			"WEB: Cart 4/4"},
		"entries cannot tell twins apart": {[]string{
			"Title,Project,Parent Task,Stage,Allocated Time,Time Spent\nTest,Site,,Done,4,5\nTest,Site,,Done,6,1\n",
			"Date,Employee,Project,Task,Description,Quantity\n2026-01-05,Ida,Site,Test,/,5\n2026-01-06,Ida,Site,Test,/,9\n",
		}, "Site: Test 10/14"},
		"a quota for each month": {[]string{"Name,Project,Hourly quota,Budget-Type\nDesign,Shop,10:00:00,month\n",
			tracked}, "Shop: Design -/5*, Build -/6*"},
	})
}

func TestTickets(t *testing.T) {
	old := rows(redmine, "1,Alpha,Bug,Closed,Login,10,12,2020-03-14")
	run(t, map[string]scenario{
		"a second installation": {[]string{old, rows(redmine, "1,Beta,Bug,Closed,Shop,40,50,2025-03-14"),
			rows(redmine, "1,Alpha,Bug,Closed,Login,10,13,2020-03-14")},
			"Alpha: Login 10/13; Beta: Shop 40/50"},
		"a second Jira with the same key": {[]string{
			"Summary,Issue key,Issue Type,Project name,Created,Resolved,Time Spent\nCart,WS-1,Task,Webshop,2025-03-13,2025-03-28,7200\n",
			"Summary,Issue key,Issue Type,Project name,Created,Resolved,Time Spent\nPump,WS-1,Task,Water,2024-05-15,2025-03-28,3600\n",
		}, "WS Water: Pump -/1; WS: Cart -/2"},
		"renamed and moved": {[]string{old, rows(redmine, "1,Beta,Bug,Closed,Sign-in,10,12,2020-03-14")},
			"Beta: Sign-in 10/12"},
		"a filtered export": {[]string{old + "2,Alpha,Bug,Closed,Menu,1,2,2020-03-14\n", old},
			"Alpha: Login 10/12, Menu 1/2"},
		"parents in a circle": {[]string{rows(jira, "A,W-1,Task,W-2,,,,3600,3600", "B,W-2,Task,W-1,,,,,3600",
			"C,W-3,Task,W-3,,,,,3600")}, "W: A 1/2, C -/1"},
		"a parent comes later": {[]string{rows(jira, "Part,W-2,Sub-task,W-1,,2024-01-10,2024-02-01,,3600"),
			rows(jira, "Whole,W-1,Task,,,2024-01-10,2024-02-01,7200,")}, "W: Whole 2/1"},
	})
}

func TestATrackerIsCutIntoOffers(t *testing.T) {
	tickets := rows(jira, "Checkout,WEB-1,Epic,,,2024-01-10,2024-02-01,,",
		"Cart,WEB-2,Story,WEB-1,,2024-01-10,2024-02-01,,3600",
		"Menu,WEB-3,Story,,1.0,2024-01-10,2024-02-01,,3600", "Forgotten,WEB-4,Bug,,,2024-01-10,,,3600")
	for i := range 60 {
		tickets += fmt.Sprintf("Fix,WEB-%d,Bug,,,2024-0%d-10,2024-05-01,,3600\n", 10+i, 1+i%2)
	}
	for option, want := range map[string]string{
		"projects=":        "WEB / 1.0 1, WEB / 2024-01 30, WEB / WEB-1 1, WEB / open tickets 1, WEB / 2024-02 30",
		"projects=project": "WEB 64",
		"projects=quarter": "WEB / 2024 Q1 64",
		"jobs=activity":    "WEB / 1.0 1, WEB / 2024-01 1, WEB / WEB-1 1, WEB / open tickets 1, WEB / 2024-02 1",
	} {
		f := newFirm(t)
		f.imports(option + "|" + tickets)
		// A time tracker that has the same hours under the whole project adds none.
		f.imports(rows(toggl, "Ida,,WEB,Fixing,,2024-01-20,09:00,20:00"))
		var sizes []string
		for _, p := range f.projects() {
			sizes = append(sizes, fmt.Sprint(p.Key, " ", len(p.Jobs)))
		}
		if got, hours := strings.Join(sizes, ", "), history.TotalsOf(f.projects()).Actual; hours != 63 || got != want {
			t.Errorf("%s: got %s with %v h, want %s with 63", option, got, hours, want)
		}
	}
}

func TestWhatTheFilesCannotShowIsAskedOnce(t *testing.T) {
	t.Run("further entries or a newer version", func(t *testing.T) {
		f := newFirm(t)
		f.imports(rows(toggl, idaMonday))
		afternoon := rows(toggl, "Ida,Acme,Shop,Build,,2024-06-17,13:00,4:00")
		if option := f.asks(afternoon); option != importer.OverlapOption {
			t.Errorf("asked for %s", option)
		}
		f.imports("overlap=add|" + afternoon)
		f.imports(rows(toggl, "Ida,Acme,Shop,Build,,2024-06-17,18:00,1:00"))
		f.imports(rows(toggl, idaMonday) + "\n")
		f.wants("remembered", "Shop: Design -/3*, Build -/5*")
	})
	t.Run("a customer's short name", func(t *testing.T) {
		for answer, want := range map[string]string{
			"same=Shop":    "Shop: Design 4/3*",
			"distinct=all": "Shop: Design 4/-; Shop (Acme): Design -/3*",
		} {
			f := newFirm(t)
			f.imports(rows(quotes, "Shop,Acme Cycles,2024-05-02,Design,4"))
			if option := f.asks(rows(toggl, idaMonday)); option != importer.SameOption {
				t.Errorf("asked for %s", option)
			}
			f.imports(answer + "|" + rows(toggl, idaMonday))
			f.imports(rows(toggl, idaMonday) + "\n")
			f.wants(answer, want)
		}
	})
	t.Run("the same hours under another name", func(t *testing.T) {
		f := newFirm(t)
		f.imports(rows(workbook, "Online store,Acme,2024-06-01,All,10,11"))
		f.asks(rows(toggl, idaMonday, idaTuesday, tomWednesday))
	})
	var everyDay []string
	for day := 10; day < 30; day++ {
		everyDay = append(everyDay, fmt.Sprintf("2024-03-%d,A,Ad,%s,,1,1,Ida,S", day,
			[]string{"Design", "Build"}[day%2]))
	}
	march := slices.Delete(slices.Clone(everyDay[:6]), 2, 3)
	isBuild := func(row string) bool { return strings.Contains(row, "Build") }
	const undated = "Project,Job,Planned,Actual\nReport,Layout,20,"
	for name, c := range map[string]struct{ first, second, added, replaced string }{
		"another person's full days": {"ida.csv|" + fullDays, "tom.csv|" + fullDays +
			"\n", "Site: Build -/48*", "Site: Build -/24*"},
		"filtered to a task": {rows(harvest, everyDay...),
			rows(harvest, slices.DeleteFunc(slices.Clone(everyDay), isBuild)...),
			"Ad: Design -/10*, Build -/10*", "Ad: Design -/10*, Build -/1*"},
		"an older export": {rows(harvest, everyDay...), rows(harvest, march...),
			"Ad: Design -/10*, Build -/10*", "Ad: Design -/9*, Build -/10*"},
		"another year without dates": {"2024.csv|" + undated + "22\n", "2025.csv|" + undated + "23\n",
			"Report: Layout 40/45", "Report: Layout 20/23"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFirm(t)
			f.imports(c.first)
			f.asks(c.second)
			added := f.imports("overlap=add|" + c.second)
			f.wants("added", c.added)
			if added.ID != 0 {
				f.undo(added)
			}
			f.imports("overlap=replace|" + c.second)
			f.wants("replaced", c.replaced)
		})
	}
	t.Run("an undated ticket of one number", func(t *testing.T) {
		f := newFirm(t)
		f.imports(rows(redmine, "1,Alpha,Bug,Closed,Login,10,12,"))
		other := rows(redmine, "1,Beta,Bug,Closed,Shop,40,50,")
		if option := f.asks(other); option != importer.SourceOption {
			t.Errorf("asked for %s", option)
		}
		f.imports("source=New server|" + other)
		f.imports(strings.Replace(other, "50", "51", 1))
		f.wants("answered", "Alpha: Login 10/12; Beta: Shop 40/51")
	})
}

func TestThePreviewSaysWhatChangesInHours(t *testing.T) {
	f := newFirm(t)
	f.imports(rows(toggl, idaMonday, idaTuesday, idaPoster, tomWednesday, "Tom,Acme,Shop,Build,,2024-06-18,09:00,1:15"))
	newer := rows(toggl, idaMonday, strings.Replace(idaTuesday, "2:00", "2:30", 1),
		"Ida,Acme,Shop,Design,,2024-06-18,13:00,4:00", tomWednesday, "Tom,Acme,Shop,Build,,2024-06-20,09:00,7:00")
	before := f.outline()
	preview, err := f.Preview(t.Context(), []importer.File{file(newer)}, nil)
	if err != nil || f.outline() != before {
		t.Fatal(err, f.outline())
	}
	got := []float64{
		preview.Added.Actual, preview.Changed.Actual, preview.Moved.Actual, preview.Removed.Actual,
		preview.Unchanged.Actual, preview.Before.Actual, preview.After.Actual,
	}
	if want := []float64{7, 0.5, 4, 1.25, 9, 16.25, 22.5}; fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestIDsStayWithTheirRecords(t *testing.T) {
	f := newFirm(t)
	bergbahn := rows(workbook, "Website,Bergbahn,2024-01-10,Design,10,12", "Website,Bergbahn,2024-01-10,Build,5,7")
	first := f.imports(bergbahn)
	original := f.projects()[0]
	sameIDs := func(step string, p history.Project) {
		if p.ID != original.ID || p.Jobs[0].ID != original.Jobs[0].ID || p.Jobs[1].ID != original.Jobs[1].ID {
			t.Errorf("%s: %+v became %+v", step, original, p)
		}
	}
	f.undo(first)
	f.imports(rows(workbook, "Website,Seehotel,2025-01-10,Design,3,4"))
	if other := f.projects()[0]; other.ID == original.ID || other.Jobs[0].ID == original.Jobs[0].ID {
		t.Errorf("Seehotel's project has taken the IDs of Bergbahn's: %+v", other)
	}
	f.imports(bergbahn)
	sameIDs("imported again", f.projects()[0])
	f.imports(strings.ReplaceAll(bergbahn, "Website", "Portal"))
	sameIDs("renamed", f.projects()[0])
	f.imports(rows(toggl, "Ida,Bergbahn,Portal,Design,,2024-01-20,09:00,15:00",
		"Ida,Bergbahn,Portal,Build,,2024-01-21,09:00,8:00"))
	sameIDs("joined by a tracker", f.projects()[0])
	f.wants("in the end", "Portal: Design 10/15*, Build 5/8*; Website: Design 3/4")
}

func TestAProjectRunsUntilItIsDeclaredFinishedOrOthersGoOn(t *testing.T) {
	f := newFirm(t)
	declared, err := f.Import(t.Context(), []importer.File{file(rows(toggl, idaMonday))}, []string{"Shop"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	f.wants("declared", "Shop: Design -/3")
	f.imports(rows(toggl, idaMonday, idaPoster))
	f.undo(declared)
	f.wants("the declaration undone", "Shop: Design -/3*; Poster: Layout -/4*")
	later := f.imports(rows(toggl, "Ida,Rex,Film,Cut,,2024-07-18,09:00,1:00"))
	f.wants("31 and 30 days later", "Shop: Design -/3; Poster: Layout -/4*; Film: Cut -/1*")
	f.undo(later)
	f.wants("that undone", "Shop: Design -/3*; Poster: Layout -/4*")
}

func TestTheSameBookingsUnderAnotherNameAreAskedAbout(t *testing.T) {
	ida := rows(harvest, "2024-03-04,A,Ad,Design,,4,4,Ida,Roth", "2024-03-05,A,Ad,Design,,5,5,Ida,Roth",
		"2024-03-06,A,Ad,Design,,3,3,Ida,Roth")
	other := strings.ReplaceAll(ida, "Roth", "Keller")
	for answer, want := range map[string]string{"same": "Ad: Design -/12*", "distinct": "Ad: Design -/24*"} {
		f := newFirm(t)
		f.imports(ida)
		f.asks(other)
		f.imports(answer + "=Ida Keller|" + other)
		f.wants(answer, want)
		f.imports(other + "\n")
		f.wants("a later export", want)
	}
}

func TestATicketNumberMayHaveBeenSavedAsAFloat(t *testing.T) {
	const ticket = ",Shop,Bug,Closed,Login,10,12,2024-03-14"
	run(t, map[string]scenario{
		"1.0": {[]string{rows(redmine, "1"+ticket), rows(redmine, "1.0"+ticket)}, "Shop: Login 10/12"},
	})
}

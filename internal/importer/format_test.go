package importer_test

import (
	"slices"
	"strings"
	"testing"

	"precedent/internal/history/historytest"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
)

// The totals are worked out by hand from the rows.
var toolCases = []struct{ format, file, want string }{
	{"history", "project,title,finished,job,estimated_hours,actual_hours,notes\nP1,Flyer,2024-03-01,Layout,1.125,3,secret\nP1,Flyer,,Layout,1.125,,secret\n",
		"P1: Layout 1.125/3, Layout 1.125/-*"},
	{"jira", `Summary,Issue key,Issue id,Parent,Status,Created,Resolved,Original Estimate,Time Spent,Σ Time Spent,Comment
Cart,WEB-1,11,,Done,20/août/24 8:07 AM,28/nov./24 10:18,36000,3600,10800,secret
Styles,WEB-2,12,11,Done,20/août/24 8:07 AM,28/nov./24 10:18,,7200,7200,
Search,WEB-3,13,,Reopened,20/août/24 8:07 AM,28/nov./24 10:18,0,1800,1800,`, "WEB: Cart 10/3, Search -/0.5*"},
	{"jira", "Zusammenfassung;Vorgangsschlüssel:;Erledigt;Arbeit protokollieren;Arbeit protokollieren\nLogo;CD-1;23.10.2024 11:02;\"a; b;03/May/22;x;3600\";\";03/May/22;x;1800\"\n",
		"CD: Logo -/1.5"},
	{"asana", `Task ID,Created At,Completed At,Name,Notes,Projects,Estimated time,Actual time
7,2024-03-01,2024-03-15,Sand,secret,Hull,2:00,3:30
8,2024-03-01,,Paint,,Hull,4:00,`, "Hull: Sand 2/3.5, Paint 4/-*"},
	{"youtrack", "Issue Id,Summary,State,Resolved,Estimation,Spent time\nYD-1,Sand,Fixed,2024-04-02,1d 1h,90\n",
		"YD: Sand 9/1.5"},
	{"ms-project", `Name,Outline Level,% Complete,Baseline Work,Work,Actual Work
Hull,1,60%,9 hrs,12 hrs,5 hrs
Sand,2,100%,2 hrs,3 hrs,3 hrs
Paint,2,20%,4 hrs,9 hrs,2 hrs`, "Hull: Sand 2/3, Paint 4/2*"},
	{"clockify", "Proyecto,Tarea,Usuario,Fecha de inicio,Duración (h)\nCasco,Lijar,Ida,14/04/2023,01:30:00\n",
		"Casco: Lijar -/1.5*"},
	{"tempo", `Issue Key,Issue summary,Hours,Work date,Full name,Issue Status,Project Key,Work Description,Billed Hours,Issue Original Estimate
WEB-1,Cart,1.5,2016-8-1 14:33,Ida,Done,WEB,secret,9,8
WEB-1,Cart,2,2016-8-2 14:33,Ida,Done,WEB,,9,8
Total,,3.5,,,,,,18,`, "WEB: Cart 8/3.5"},
	{"tempo-grid", ",Issue,Key,Logged,01/Feb/25,02/Feb/25\nIda,,,3,1,2\n,Cart,WEB-1,3,1,2\nTotal,,,3,1,2\n", "WEB: Cart -/3*"},
	{"redmine", "#;Projekt;Tracker;Status;Thema;Geschätzter Aufwand;Summe des geschätzten Aufwands;Aufgewendete Zeit\n7;Shop;Feature;Erledigt;Kasse;2,50;9,00;3,25\n8;Shop;Fehler;Neu;Suche;;;0,00\n",
		"Shop: Kasse 2.5/3.25, Suche -/0*"},
	{"redmine-time", "Projet;Date;Utilisateur;Activité;Demande;Commentaire;Heures\nSite;25/03/2024;Ida;Conception;Evolution #12: Accueil;secret;1,50\nSite;26/03/2024;Ida;Gestion;;;2,00\n",
		"Site: Gestion -/2*, Accueil -/1.5*"},
	{"openproject", `id,Subject,Type,Status,Project,Parent,Work,Spent time
1,Design,Phase,Closed,Site,,8h · Σ 15h,12 h
2,Icons,Task,Closed,Site,Phase #1: Design,7.0 h (7.0 h),1d 1h
2,Icons,Task,Closed,Site,Phase #1: Design,7.0 h (7.0 h),1d 1h`, "Site: Design 8/3, Icons 7/9"},
	{"kimai", "Date,From,To,Duration,Name,Customer,Project,Activity,Description\n2024-03-12,08:00,09:30,1.5,Ida,Tal,Box,Design,secret\n2024-03-13,08:00,08:30,0:30,Ida,Tal,Box,Design,\n,,,2:00,,,,,\n",
		"Box: Design -/2*"},
	{"kimai-activities", "ID,Name,Project,Budget,Hourly quota\n1,Design,Box,5000,30:00:00\n2,Meeting,,0,0\n", "Box: Design 30/-"},
	{"toggl", "User,Email,Project,Task,Description,Start date,Start time,Duration\n\"Tom,secret@example.com,Shop,,\"\"Cart, part 1\"\",2024-06-18,09:00:00,18:00 min\"\n", "Shop: Cart, part 1 -/0.3*"},
	{"clockify", "Projekt;Beschreibung;Aufgabe;Startdatum;Dauer (h);Dauer (dezimal)\nBericht;secret;Satz;31.01.2025;0:45;0,8\n", "Bericht: Satz -/0.75*"},
	{"clockify-projects", "Project,Client,Tracked (h),Estimated (h)\nReport,Nord,12.5,10\n", "Report: Report 10/12.5"},
	{"harvest", "Date,Project,Task,Notes,Hours,Hours Rounded,First Name,Last Name\n2024-02-05,Ad,Design,secret,\"2.000,0\",0,Ida,S\n2024-02-05,Ad,Design,,\"-1,5\",0,Ida,S\n", "Ad: Design -/1998.5*"},
	{"harvest-projects", "Client,Project,Total Hours,Budget By,Budget\nA,Ad,12,Hours,10\nA,Film,30,Cost,5000\n", "Ad: Ad 10/12; Film: Film -/30"},
	{"odoo", `Projet,Titre,Étape,Étiquettes,Heures passées,Heures prévues initialement,Tâche parente
Site,Refonte,Terminé,a,1.0,12.0,
,,,b,,,
Site,'-10% variante,Terminé,,4.0,10.0,Refonte`, "Site: Refonte 2/1, -10% variante 10/4"},
	{"odoo-timesheets", "Date,Employee,Project,Task,Description,Quantity\n2024-01-05,Ida,Site,Menu,secret,2.5\n", "Site: Menu -/2.5*"},
	{"gitlab", "Title,Issue ID,URL,State,Time Estimate,Time Spent\nLogin,1,https://git.example.com/a/web/-/issues/1,Closed,7200,9000\nIcon,1,https://git.example.com/a/app/-/issues/1,Open,1mo,1w 30m\n",
		"a/web: Login 2/2.5; a/app: Icon 160/40.5*"},
	{"clickup", `Task ID, Task Name,Status,Date Created,Date Created Text,Parent ID,List Name,Folder Name,Time Estimated,Time Spent,Rolled Up Time
a1,Logo,complete,1.72666E+12,"9/18/2024, 4:21:13 PM GMT+5:30",null,Brand,hidden,NaN," ""24300000""",99000000
a2,Fonts,to do,1.72666E+12,"9/18/2024, 4:21:13 PM GMT+5:30",null,Brand,hidden,3600000, "",null`, "Brand: Logo -/6.75, Fonts 1/-*"},
	{"clickup-time", "Username,Start,Time Tracked,Task ID,Task Name,List Name,Task Time Estimated,Task Time Spent\nIda,1726660000000,1800000,a1,Logo,Brand,7200000,5400000\nIda,1726760000000,3600000,a1,Logo,Brand,7200000,5400000\n",
		"Brand: Logo 2/1.5*"},
	{"azure-devops", "ID,Work Item Type,Title 1,Title 2,State,Area Path,Original Estimate,Completed Work\n1,Story,Cart,,Closed,Shop,5h,1h\n2,Task,,API,Closed,Shop,5h,6h\n", "Shop: Cart -/1, API 5/6"},
	{"sheet", "Projet;Tâche;Prévu (j);Réalisé;Coût réel\nSite;Maquette;1,5;0,5 jour;900\n", "Site: Maquette 12/4"},
}

func TestEachToolIsRecognisedAndSummed(t *testing.T) {
	for _, c := range toolCases {
		t.Run(c.format, func(t *testing.T) {
			if got := readText(t, c.file).Main().Format.Name; got != c.format {
				t.Fatalf("recognised as %s", got)
			}
			projects := buildTexts(t, c.file)
			if got := historytest.Outline(projects); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			exported := exportText(t, projects)
			if strings.Contains(exported, "secret") {
				t.Errorf("a comment or an address was kept:\n%s", exported)
			}
			for name, files := range map[string][]string{"its export": {exported}, "its export on top": {c.file, exported}, "a copy on top": {c.file, c.file + "\n\n"}} {
				if again := exportText(t, buildTexts(t, files...)); again != exported {
					t.Errorf("importing %s gives\n%s\nnot\n%s", name, again, exported)
				}
			}
		})
	}
}

func TestEveryFormatHasACase(t *testing.T) {
	for _, format := range importer.Formats() {
		// A tool that has only points is refused, and has a test of its own.
		isCase := func(c struct{ format, file, want string }) bool { return c.format == format.Name }
		if format.Points == nil && !slices.ContainsFunc(toolCases, isCase) {
			t.Errorf("%s has no case", format.Name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range toolCases {
		f.Add(c.file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		if reading := readText(t, file); reading.Err() == nil {
			projects, _ := reconcile.Projects(t.Context(), today, reading.Batch, reading.Batch) // it may ask
			exportText(t, projects)
		}
	})
}

func TestLinearsPointsAreHoursOnlyIfTheUserSaysSo(t *testing.T) {
	const file = "ID,Team,Title,Status,Estimate,Cycle Number\nYD-1,Yard,Sand,Done,3,\n"
	if err := readText(t, file).Err(); err == nil || !strings.Contains(err.Error(), "holds points") {
		t.Errorf("got %v", err)
	}
	projects := build(t, batchOfText(t, file, "column estimated=Estimate", "unit days"))
	if got, want := historytest.Outline(projects), "Yard: Sand 24/-"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

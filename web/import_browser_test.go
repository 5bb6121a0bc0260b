package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const handKeptSheet = `Hours of the studio;;;;;;
Project;Client;Date;Task;Planned;Stunden lt. Rapport;Team
Trade fair stand;Alpenvelo;03/04/2024;Concept;12,5;15;Print
;;;Graphics;20;26,25;
;;;<b>Build</b>-up;4;most of a day;
;;;Total;36,5;41,25;
Newsletter;Café Zoë;05/06/2024;Template;8;7,5;Web
`

const timeEntries = `User,Email,Client,Project,Task,Description,Billable,Start date,Start time,End date,End time,Duration,Tags
Tom,tom@example.com,Alpenvelo,Web shop,,Checkout,Yes,2024-06-18,09:00:00,2024-06-18,10:30:00,01:30:00,
Ida,ida@example.com,Stadtwerke,Catalogue,,Layout,Yes,2024-06-20,09:00:00,2024-06-20,12:00:00,03:00:00,
`

func importFixture(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	must(tb, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// pickImportOption chooses from a select by typing the start of an option, as a keyboard does.
func (b *browser) pickImportOption(selector, typed string) {
	b.site.tb.Helper()
	b.waitUntil(element(selector) + ` && !document.querySelector(".htmx-request")`)
	evaluate[bool](b, element(selector)+".focus() ?? true")
	b.keys(typed)
}

func TestImportInTheBrowser(t *testing.T) {
	site := newSite(t)
	b := site.newBrowser()
	b.open("/imports")
	b.look("import-empty")
	sheet := importFixture(t, "studio.csv", handKeptSheet)
	b.upload("#import-drop input", sheet, importFixture(t, "toggl.csv", timeEntries))
	b.waitFor("#import-file-0 .notice", "may hold the actual hours")
	b.waitFor("#import-file-1 h2", "Toggl Track")
	b.look("import-question")

	b.pickImportOption(`#import-file-0 [data-role=actual]`, "S")
	b.waitFor("#import-file-0 .notice", "day or the month first")
	b.pickImportOption(`#import-file-0 [name=dates]`, "D")
	b.waitFor("#import-file-0 .notice", `Line 5, column "Stunden lt. Rapport": "most of a day"`)
	b.press("Skip the rows")
	b.waitFor("#import-totals", "53.25")
	b.press("Web shop")
	b.look("import-preview")
	if got := site.get("/imports/export").Body; strings.Count(got, "\n") != 1 {
		t.Fatalf("the preview stored something:\n%s", got)
	}

	b.click("#import-confirm .primary")
	b.waitFor("#import-records", "4 projects")
	b.look("import-list")
	exported := site.get("/imports/export").Body
	for _, want := range []string{"Alpenvelo,,,2024-04-03,2024-04-03,Graphics,,20,26.25", "2024-06-18,2024-06-18,Checkout", "2024-06-20,,Layout"} {
		if !strings.Contains(exported, want) {
			t.Errorf("the export lacks %q:\n%s", want, exported)
		}
	}

	b.press("Undo")
	b.waitFor(".notice", "undone")
	if got := site.get("/imports/export").Body; strings.Count(got, "\n") != 1 {
		t.Errorf("the undo left something:\n%s", got)
	}

	b.upload("#import-drop input", sheet)
	b.waitFor("#import-file-0 h2", "Saved mapping")
	b.waitFor("#import-file-0 .notice", "most of a day")
}

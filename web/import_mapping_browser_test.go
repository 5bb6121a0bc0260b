package web

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// worksheet has its rows on lines, and its cells between semicolons.
type worksheet struct{ name, rows string }

func workbookFixture(tb testing.TB, name string, sheets ...worksheet) string {
	tb.Helper()
	book := excelize.NewFile()
	must(tb, book.SetSheetName("Sheet1", sheets[0].name))
	for _, sheet := range sheets {
		_, err := book.NewSheet(sheet.name)
		must(tb, err)
		for i, line := range strings.Split(sheet.rows, "\n") {
			cells := strings.Split(line, ";")
			must(tb, book.SetSheetRow(sheet.name, fmt.Sprint("A", i+1), &cells))
		}
	}
	path := filepath.Join(tb.TempDir(), name)
	must(tb, book.SaveAs(path))
	return path
}

func (b *browser) wantImportForms(want int) {
	b.site.tb.Helper()
	b.waitUntil(fmt.Sprintf(`document.querySelectorAll(".import-file form[hx-post]").length === %d`, want))
}

func TestImportFifteenOffersWithOneForm(t *testing.T) {
	site := newSite(t)
	b := site.newBrowser()
	var offers []string
	for i := 1; i <= 15; i++ {
		rows := fmt.Sprintf("Pos;Task;Hours;Price\n1;Concept;%d;900\n2;Design;8;960\n3;Build;20;2400", i)
		offers = append(offers, workbookFixture(t, fmt.Sprintf("Offer %d.xlsx", 100+i), worksheet{"Sheet1", rows}))
	}
	b.open("/imports")
	b.upload("#import-drop input", offers...)
	b.waitFor("#import-file-0 h2", "15 files with the same header")
	b.wantImportForms(1)
	b.press("These are offers")
	b.waitFor("#import-totals .stat:nth-child(3)", "540") // 1 + … + 15 + 15 × 28
	b.look("import-offers")
	if height := evaluate[int](b, "document.documentElement.scrollHeight"); height > 2500 {
		t.Errorf("the page is %d pixels high", height)
	}

	b.click("#import-member-1 summary")
	b.click("#import-member-1 [name=apart]")
	b.wantImportForms(2)
	b.pickImportOption("#import-file-1 [name=unit]", "D")
	b.waitFor("#import-totals", "750") // its 30 hours are now 240
	b.click("#import-file-0 [name=like]")
	b.wantImportForms(1)
	b.waitFor("#import-totals", "540")

	b.click("#import-confirm .primary")
	b.waitFor("#import-records", "540 h estimated")
	b.upload("#import-drop input", offers[2])
	b.waitFor("#import-file-0 .notice", "read with the mapping that it had")
	b.waitFor("#import-confirm", "changes nothing")
}

func TestImportMapsEachWorksheetByItself(t *testing.T) {
	site := newSite(t)
	b := site.newBrowser()
	const long = "Zeit gemäss unterschriebenem Rapport der Monteure vor Ort"
	book := workbookFixture(t, "studio.xlsx",
		worksheet{"Web", "Project;Task;Planned;Actual\nShop;Design;4;6"},
		worksheet{"Fairs", "Project;Task;Planned;" + long + "\nStand;Build;2;3"},
		worksheet{"Phones", "Name;Phone\nIda;none"})
	b.open("/imports")
	b.upload("#import-drop input", book)
	b.pickImportOption("#import-file-0-1 [data-role=actual]", "Z")
	b.waitFor("#import-file-0-1 .import-column", long)
	b.waitFor("#import-totals .stat:nth-child(4)", "9")
	b.pickImportOption("#import-file-0-1 [name=unit]", "D")
	b.waitFor("#import-totals", "30") // 6 hours and 3 days
	b.look("import-worksheets")
	b.click("#import-confirm .primary")
	b.waitFor("#import-records", "20 h estimated")

	b.upload("#import-drop input", book)
	b.waitFor("#import-confirm", "changes nothing")
	b.look("import-again")
}

func TestImportReadsUnlikeFilesAsOffersAtOnce(t *testing.T) {
	b := newSite(t).newBrowser()
	b.open("/imports")
	b.upload("#import-drop input",
		importFixture(t, "shop.csv", "Task,Hours\nDesign,5\nBuild,6\n"),
		importFixture(t, "blog.csv", "Task,Hours\nText,1\nPhotos,2\nTotal,9\n"),
		importFixture(t, "fair.csv", "Aufgabe,Stunden\nAufbau,20\n"),
		importFixture(t, "toggl.csv", timeEntries))
	b.waitFor("#import-member-1 summary", "Have a look") // its total is wrong
	b.press("These are offers")
	b.waitFor("[name=all-offers]", "the other sheet")
	b.click("[name=all-offers]")
	b.waitFor("#import-totals .stat:nth-child(3)", "34")
	b.waitFor("#import-totals .stat:nth-child(4)", "4.5") // a tool's export is no offer
	b.look("import-unlike")
}

func TestTheAPIsImportTakesOffers(t *testing.T) {
	t.Parallel()
	newSite(t).api("", http.MethodPost, "/api/import?offers=true", "Project,Task,Hours\nShop,Design,5\n").
		want(t, http.StatusOK, `"estimated_hours":5,"actual_hours":0`)
}

func TestImportAddsColumnsNamesAProjectAndLeavesOutAVersion(t *testing.T) {
	b := newSite(t).newBrowser()
	const header = "Werft: Quay\nStand: 06.05.2024\nJob;Planned;Actual;Overtime\n"
	b.open("/imports")
	b.upload("#import-drop input", workbookFixture(t, "jetty.xlsx",
		worksheet{"Costing", header + "Sand;2;3;0.5\nOil;4;6;1.5"},
		worksheet{"Costing (2)", header + "Sand;2;1;0.5\nOil;4;2;"}))
	b.waitFor("#import-file-0 > .notice", "or tick the columns to add")
	b.look("import-plus")
	b.click("[data-plus=actual] input")
	b.waitFor("#import-file-0 > .notice", "older version")
	b.look("import-versions")
	b.click("#import-file-0 > form [name=read][value=false]")
	b.waitFor("#import-totals .stat:nth-child(4)", "3.5")          // the first sheet was asked about
	b.pickImportOption("#import-file-0 [data-role=customer]", "T") // the first line; a key submits the form
	b.waitFor("#import-file-0 > :not(.import-members) .import-examples", "Quay")
	b.fill("#import-file-0 > form [name=project-name]", "Pier")
	b.click("#import-file-0 > form .import-project button")
	b.waitFor("#import-largest", "Pier")
	b.look("import-named")
}

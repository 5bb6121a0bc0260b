package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"precedent/internal/history/historytest"
	"precedent/internal/store"
	"precedent/internal/testenv"
	"precedent/views/ui"
)

func unpack(tb testing.TB, name string) []byte {
	packed, err := os.ReadFile(filepath.Join("testdata", name))
	must(tb, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	must(tb, err)
	content, err := io.ReadAll(reader)
	must(tb, err)
	return content
}

// openStored starts a site on a database that an earlier release wrote, and signs in its admin.
func openStored(t *testing.T, name string) (*site, *visitor) {
	database := unpack(t, name)
	site := newTeamSite(t)
	site.restart(func() {
		must(t, os.RemoveAll(site.config.Dir))
		must(t, os.Mkdir(site.config.Dir, 0o700))
		must(t, os.WriteFile(filepath.Join(site.config.Dir, store.FileName), database, 0o600))
	})
	admin := site.stranger()
	if got := admin.signIn("ada.admin@firm.example", testPassword); got.Path != "/" {
		t.Fatalf("signing in: %s", got.Text("main"))
	}
	return site, admin
}

// The fixture holds invented data, entered through the product. What is expected here is what was entered.
func TestADatabaseOfTheFirstFormatOpensWhole(t *testing.T) {
	t.Parallel()
	site, admin := openStored(t, "format-1.db.gz")
	records, err := site.app.Snapshots.Records(site.ctx())
	must(t, err)
	// An agency of 120, two projects from each of two files, and a closed offer.
	if len(records.Projects) != 125 {
		t.Errorf("%d projects, want 125", len(records.Projects))
	}
	for path, wanted := range map[string][]string{
		"/":                      {"Fair stand", "Website relaunch", "Templates", "Mistake"},
		"/imports":               {"sheet.csv", "entries.csv", `value="8.4"`},
		"/catalogue?show=edited": {"Plakat"},
		"/history/left-out":      {"Pro bono", "Defined anew"},
		"/history/spellings":     {"Mueller"},
		"/offers/1?open=1:5":     {"Ask about the floor", `value="22"`, "Optional"},
		"/offers/1/review":       {"Approved", "Signs take longer"},
		"/offers/1/actuals":      {"Floor repair", "Measure the hall first", "25\u00a0h"},
		"/offers/1/changes":      {"Ben Lead", "Closed the project at 29"},
		"/offers/2":              {"Ignored for this offer", `value="90"`, "Undo: Set own hours of “Concept”"},
		"/offers/2/changes":      {"On the former Savings tab, accepted the proposal to"},
		"/tables/1/plan":         {"complexity"},
		"/accuracy":              {"SVR"},
		"/settings":              {"Invented Studio", `value="8.1"`},
		"/settings/rates":        {`value="150"`},
		"/settings/logo":         {"PNG"},
		"/settings/estimates":    {"The new weights won"},
		"/settings/people":       {"ben.lead@firm.example"},
		ui.ProjectURL(historytest.ProjectID("offer-2027-01-02-1")): {"Measure the hall first"},
	} {
		page := admin.get(path)
		for _, want := range wanted {
			if page.Status != http.StatusOK || !strings.Contains(page.Body, want) {
				t.Errorf("%s (%d) lacks %q: %s", path, page.Status, want, page.Text("main"))
			}
		}
	}
	var exported strings.Builder
	must(t, site.app.Sources.Export(site.ctx(), &exported, false))
	for _, row := range []string{"Kirmes,Müller & Söhne,,,2024-03-14,", ",Plakat,,4,5.5,", ",Print", ",Sauna sketch,", ",19.5,", ",Stand design,"} {
		if !strings.Contains(exported.String(), row) {
			t.Errorf("the export lacks %q", row)
		}
	}
	// 22 + 8 hours and a tenth of that, at 150.
	if pdf := testenv.PDFText(t, []byte(admin.get("/offers/1/revisions/1/pdf").Body)); !strings.Contains(pdf, "4,950.00") {
		t.Errorf("the sent offer says: %s", pdf)
	}
}

// The fixture holds invented data, entered through the product: a quote, time entries, the same with a correction,
// a pair, merges, and two closed offers, of which one took 6 h of a retainer.
func TestADatabaseOfTheSecondFormatOpensWhole(t *testing.T) {
	t.Parallel()
	site, admin := openStored(t, "format-2.db.gz")
	site.exports("format-2.csv.gz")
	expectText(t, admin.get("/projects/21"), "main", "Design counts with Entwurf", "Done twice by mistake")
	expectText(t, admin.get(ui.CustomerURL("Thal")), "main", "Spring banner", "All work at 99.00", "Dorfplatz 1")
	expectText(t, admin.get("/catalogue?show=edited"), "main", "Plakat")
	expectText(t, admin.get("/history/changes"), "main", "Merged the project “Clip” into “Film”")
	expectText(t, admin.get("/offers/1/actuals"), "#link", "6 h came from “Retainer”")

	must(t, site.app.Sources.Undo(site.ctx(), 4))
	_, err := site.app.Offers.Reopen(site.ctx(), 1)
	must(t, err)
	const want = "Film: Cut -/7, Sound -/2; Shop: Entwurf 10/12, Test 4/3; Retainer: Support -/35, Banner -/6; " +
		"offer-2027-01-04-2: Layout 8/9"
	if got := site.outlineOf(); got != want {
		t.Errorf("without the correction and the first closing:\ngot  %s\nwant %s", got, want)
	}
}

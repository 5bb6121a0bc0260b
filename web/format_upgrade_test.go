package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/history"
	"precedent/internal/history/historytest"
	"precedent/internal/source"
	"precedent/internal/testenv"
	"precedent/views/ui"
)

// exports compares the export with the one that the release of the fixture's format wrote for it.
func (s *site) exports(name string) {
	s.tb.Helper()
	var exported strings.Builder
	must(s.tb, s.app.Sources.Export(s.ctx(), &exported, false))
	if diff := cmp.Diff(string(unpack(s.tb, name)), exported.String()); diff != "" {
		s.tb.Errorf("the export differs from %s:\n%s", name, diff)
	}
}

// outlineOf returns the history without the invented agency, whose keys begin with P20.
func (s *site) outlineOf() string {
	records, err := s.app.Snapshots.FreshRecords(s.ctx())
	must(s.tb, err)
	var own []history.Project
	for _, project := range records.Projects {
		if !strings.HasPrefix(project.Key, "P20") {
			own = append(own, project)
		}
	}
	return historytest.Outline(own)
}

func TestTheImportsOfTheFirstFormatCanBeUndone(t *testing.T) {
	t.Parallel()
	site, admin := openStored(t, "format-1.db.gz")
	site.exports("format-1.csv.gz")
	if notice := admin.get("/imports").Text("#import-recount"); notice != "" {
		t.Errorf("nothing was miscounted, yet the page says: %s", notice)
	}
	for _, id := range []source.ImportID{2, 1, 3} {
		must(t, site.app.Sources.Undo(site.ctx(), id))
	}
	if got := site.outlineOf(); !strings.HasPrefix(got, "offer-2027-01-02-1: Stand design") || strings.Contains(got, ";") {
		t.Errorf("without its imports the history is %s, want the closed offer alone", got)
	}
}

// The fixture holds invented data, entered through the release. Its imports were a sheet of estimates, time entries
// of March, the same rebooked, one that was undone, Jira's tickets, and December's entries. Then Seehotel's offer
// "Website" took its hours from a file that was never imported, and was closed in the place of Bergbahn's project.
// "Spring banner" took 6 h of Tal's retainer of 41 h, and was closed in its place too.
func TestWhatTheFirstFormatMiscountedIsCountedAnew(t *testing.T) {
	t.Parallel()
	site, admin := openStored(t, "format-1-closed.db.gz")
	site.exports("format-1-closed.csv.gz")
	keepsItsLinks := func() {
		t.Helper()
		expectText(t, admin.get("/projects/6569566959494369397"), "main", "Shop", "Done twice by mistake")
		expectText(t, admin.get("/projects/2901582888430375551"), "main", "Website", "Seehotel")
		expectText(t, admin.get("/projects/8495067373146147512"), "main", "Spring banner")
		expectText(t, admin.get("/offers/4/actuals"), "#link", "Catalogue", "11 h")
		expectText(t, admin.get(ui.CustomerURL("Tal")), "main", "Spring banner", "All work at 99.00", "Dorfplatz 1")
		expectText(t, admin.get("/catalogue?show=edited"), "main", "Sound")
		rated := admin.get("/accuracy/ratings/5510836008227697473")
		if rated.Find(`[name="6569566959494369397"][value=similar][checked]`).Length() != 1 {
			t.Errorf("the rating is gone: %s", rated.Text("main"))
		}
		if pdf := testenv.PDFText(t, []byte(admin.get("/offers/2/revisions/1/pdf").Body)); !strings.Contains(pdf, "495") {
			t.Errorf("5 h at 99 were sent as: %s", pdf)
		}
	}
	keepsItsLinks()

	// 20 h of Bergbahn and 35 h of the retainer come back.
	expectText(t, admin.get("/imports"), "#import-recount", "29 projects with 3,953 h", "27 with 3,898 h",
		"Website · Bergbahn: 0 h becomes 20 h")
	must(t, site.app.Sources.Recount(site.ctx()))
	const counted = "Shop: Konzept 10/12, Design 20/18; Website (Bergbahn): Design -/20; %s; " +
		"APP: Login 8/10, Search 4/3; Retainer (Tal): Support -/35; Catalogue: Layout -/11; Poster: Layout 8/9; " +
		"Retainer: Banner 5/6; Website: Design 10/12, Build 5/6"
	if got, want := site.outlineOf(), fmt.Sprintf(counted, "Film: Edit -/7, Sound -/2"); got != want {
		t.Errorf("counted anew:\ngot  %s\nwant %s", got, want)
	}
	keepsItsLinks()
	must(t, site.app.Sources.Undo(site.ctx(), 4))
	if got, want := site.outlineOf(), fmt.Sprintf(counted, "Film: Cut -/7, Sound -/2"); got != want {
		t.Errorf("without the rebooking:\ngot  %s\nwant %s", got, want)
	}
}

// This fixture is the one above with two more closed offers. One of them took another 10 h of the retainer.
func TestASecondOfferOnARetainerOfTheFirstFormatCountsOnce(t *testing.T) {
	t.Parallel()
	site, _ := openStored(t, "format-1-retainer.db.gz")
	must(t, site.app.Sources.Recount(site.ctx()))
	for _, want := range []string{"Retainer (Tal): Support -/25~;", "Retainer: Banner 5/6;", ": Help 9/10;"} {
		if got := site.outlineOf(); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", got, want)
		}
	}
}

package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"precedent/internal/table/tabletest"
)

// messyTable has two strays, a slipped decimal, a near spelling, a duplicate and a total.
func messyTable() string {
	text := tabletest.InventedCSV(60, 0)
	return text + strings.Join([]string{
		"Kiosk,50,low,site,#DIV/0!,north,3290", "Booth,40,low,site,tbd,norht,270", strings.Split(text, "\n")[5],
		"Total 2024,,,,,,51000",
	}, "\n")
}

func TestBrowserMendsAMessyTable(t *testing.T) {
	s := newSite(t)
	b := s.newBrowser()
	b.open(s.addTable(messyTable()) + "/check")
	b.waitFor("#strays", "2 cells cannot be read")
	b.look("table-strays")
	b.press("Treat them as not known")
	b.waitFor("main", "counts as not known: lines 62, 63")
	b.press("Save and check")
	b.waitFor("#doubts", "effort is 3,290")
	b.waitFor("#doubts", "It repeats line 6")
	b.waitFor("#findings", "Left out as totals of other rows: line 65")
	b.look("table-doubts")

	b.click(`[aria-label="Leave out: Kiosk (line 62)"]`)
	b.waitFor("#mended", "Kiosk (line 62) is left out")
	b.press("Count as one")
	b.waitFor("#mended", "“norht” counts as “north”")
	b.waitFor(".page-head", "62 projects · 1 left out")
	if doubts := b.text("#doubts"); strings.Contains(doubts, "Kiosk") || strings.Contains(doubts, "norht") {
		t.Errorf("still in doubt: %s", doubts)
	}
	b.look("table-mended")
	b.press("Count again")
	b.waitFor("#doubts", "Kiosk")
}

func TestARowOfTheHistoryIsLeftOutByItsProject(t *testing.T) {
	s := newSite(t).withAgency(80)
	estimate := "/tables/history/estimate?" + url.Values{"value.Estimated hours": {"120"}}.Encode()
	nearest := s.get(estimate).Find(`#nearest a[href^="/projects/"]`).AttrOr("href", "")
	s.post("/tables/history/rows", url.Values{"rows": {strings.TrimPrefix(nearest, "/projects/")}})
	s.restart(func() {})
	link := `a[href="` + nearest + `"]`
	if s.get(estimate).Find(link).Length() != 0 || s.get("/tables/history/check").Find("#mended "+link).Length() != 1 {
		t.Errorf("%s was not left out", nearest)
	}
	for rows, status := range map[string]int{"999999": http.StatusConflict, "x": http.StatusUnprocessableEntity} {
		if got := s.post("/tables/history/rows", url.Values{"rows": {rows}}).Status; got != status {
			t.Errorf("leaving out %s got status %d", rows, got)
		}
	}
}

// correct changes the use, kind and levels of one column.
func (s *site) correct(path, column, use, kind, levels string) {
	s.tb.Helper()
	s.post(path, url.Values{
		"version": {s.get(path).Find("[name=version]").AttrOr("value", "")}, "effort": {"effort"}, "size": {"size"},
		"use-" + column: {use}, "kind-" + column: {kind}, "levels-" + column: {levels},
	})
}

func TestARatingWithoutLevelsIsAskedFor(t *testing.T) {
	s := newSite(t)
	path := s.addTable(tabletest.InventedCSV(200, 0))
	s.correct(path, "3", "attribute", "rating", "")
	s.get(path+"/estimate").mustSay(t, ".notice.bad", "List its levels from low to high; it has app, shop, site.")
	s.correct(path, "3", "attribute", "rating", "site, shop, app")
	s.get(path+"/check").mustSay(t, "#findings", "A higher platform goes with more effort")
}

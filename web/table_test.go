package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"precedent/internal/table/tabletest"
)

func (s *site) addTable(content string) string {
	s.tb.Helper()
	id, err := s.app.Tables.Upload(s.ctx(), "projects.csv", []byte(content))
	must(s.tb, err)
	return "/tables/" + id
}

func TestTablePagesAnswerOrNameTheCause(t *testing.T) {
	s := newSite(t)
	good, tiny := s.addTable(tabletest.InventedCSV(40, 0)), s.addTable("size,effort\n1,10\n3,20")
	slip := s.addTable(tabletest.InventedCSV(20, 0) + "Late,12,low,app,3,north,<b>9o</b>\n")
	for path, want := range map[string]string{
		"/tables/history/check":                       "No finished projects yet",
		"/tables/99":                                  "no such table",
		good + "/estimate":                            "Describe the new project",
		good + "/estimate?value.size=12,5":            "8 times in 10",
		good + "/estimate?value.size=1.250":           "can be read in two ways",
		good + "/estimate?value.size=0":               "size must be above zero",
		good + "/estimate?value.size=9&method=oracle": `no method "oracle"`,
		good + "/estimate?value.size=9&method=mswr":   "effort = ",
		good + "/estimate?value.platform=kiosk":       "No past project has this platform",
		good + "/compare":                             "Which method suits this table?",
		tiny + "/check":                               "at least 6",
		tiny + "/estimate?value.size=2":               "at least 3",
		slip + "/check":                               "<b>9o</b>",
	} {
		if got := s.get(path).Text("main"); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q: %s", path, want, got)
		}
	}
	if got := s.post(tiny+"/compare", nil).Text(".notice.bad"); !strings.Contains(got, "too few") {
		t.Errorf("comparing on two rows: %s", got)
	}
	if s.post(good+"/delete", nil); s.get(good).Status != http.StatusNotFound {
		t.Error("the deleted table is still there")
	}
}

func TestCorrectedColumnsLastAndAreNotOverwritten(t *testing.T) {
	s := newSite(t)
	path := s.addTable(tabletest.InventedCSV(40, 0))
	form := url.Values{
		"version": {s.get(path).Find("[name=version]").AttrOr("value", "")}, "effort": {"effort"}, "size": {"size"},
		"use-4": {"out"}, "kind-4": {"number"}, "use-5": {"attribute"}, "kind-5": {"rating"}, "levels-5": {"south, north"},
	}
	if saved := s.post(path, form); saved.Path != path+"/check" {
		t.Fatalf("ended at %s: %s", saved.Path, saved.Text("main"))
	}
	form.Set("use-4", "attribute")
	if stale := s.post(path, form); stale.Status != http.StatusConflict {
		t.Errorf("a stale form got status %d", stale.Status)
	}
	s.restart(func() {})
	page := s.get(path + "/estimate")
	if page.Find(`[name="value.team"]`).Length() != 0 || page.Text(`[name="value.region"] option`) != "Not knownsouthnorth" {
		t.Errorf("the form is %s", page.Text("main form"))
	}
}

func TestTheHistoryIsATable(t *testing.T) {
	s := newSite(t).withAgency(80)
	page := s.get("/tables/history/estimate?" + url.Values{"value.Estimated hours": {"120"}}.Encode())
	if links := page.Find(`#nearest a[href^="/projects/"]`); links.Length() != 5 {
		t.Errorf("want five past projects: %s", page.Text("main"))
	}
}

func TestALargeTableIsPreparedAsATask(t *testing.T) {
	s := newSite(t)
	path := s.addTable(tabletest.InventedCSV(2100, 0))
	for address, want := range map[string]string{"/check": "size explains", "/estimate?value.size=50": "8 times in 10"} {
		page := s.get(path + address)
		for strings.HasPrefix(page.Path, "/tasks/") && page.Find("progress").Length() > 0 {
			page = s.get(page.Path)
		}
		if page.Path != path+address || !strings.Contains(page.Text("main"), want) {
			t.Errorf("%s ended at %s: %s", address, page.Path, page.Text("main"))
		}
	}
}

func TestTheNearestProjectsSayHowTheyDiffer(t *testing.T) {
	// The geometric mean of effort per size is 12 for a site and 24 for an app, and only three projects are apps.
	text := "project,size,platform,effort\nKiosk,20,app,480\nTill,50,app,1200\nMap,35,app,840\n"
	for size := 10; size <= 60; size += 5 {
		text += fmt.Sprintf("Site A%d,%[1]d,site,%d\nSite B%[1]d,%[1]d,site,%[3]d\n", size, 9*size, 16*size)
	}
	s := newSite(t)
	page := s.get(s.addTable(text) + "/estimate?value.size=30&value.platform=app&method=mswr")
	const want = "Unlike here, platform was site (−50%)."
	if got := page.Text("#nearest"); strings.Count(got, want) != strings.Count(got, "Site ") || !strings.Contains(got, want) {
		t.Errorf("want %q with each site in %s", want, got)
	}
}

func TestAnotherEffortSaysWhyTheCheckWaits(t *testing.T) {
	s := newSite(t)
	path := s.addTable(tabletest.InventedCSV(40, 0))
	form := url.Values{"version": {s.get(path).Find("[name=version]").AttrOr("value", "")}, "effort": {"effort"}}
	s.post(path, form).mustSay(t, "main", "were judged anew")
	if strings.Contains(s.get(path).Text("main"), "were judged anew") {
		t.Error("the notice stays")
	}
}

package web

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/internal/app"
	"precedent/internal/history"
	"precedent/internal/history/historytest"
	"precedent/internal/store"
	"precedent/views/ui"
)

// pastProject has a job for each "title estimated actual", with "-" for unknown hours and "open" for a running job.
func pastProject(key, title, customer string, jobs ...string) history.Project {
	day := history.NewDate(2024, time.March, 1)
	project := history.Project{Key: key, Title: title, Customer: customer, Lead: "Ada Fern", Date: day}
	for _, line := range jobs {
		parts := strings.Fields(line)
		job := history.Job{Title: parts[0], Type: parts[0], Finished: day + 10}
		for i, hours := range []*history.Hours{&job.Estimated, &job.Actual} {
			_, err := fmt.Sscan(parts[i+1], &hours.Value)
			hours.Known = err == nil
		}
		if parts[2] == "open" {
			job.Finished = 0
		}
		project.Jobs = append(project.Jobs, job)
	}
	return project
}

// smallHistory has 30 ordinary projects and a few that each rule is about.
func smallHistory() []history.Project {
	projects := []history.Project{
		pastProject("logo", "Logo Design <b>", "Bergmühle", "Sketches 10 15", "Artwork 10 8", "Changes - 5"),
		pastProject("shop", "Web shop", "Bergmuehle AG", "Sketch 20 22"),
		pastProject("open", "Annual report", "Bergmühle", "Layout 40 90", "Print 5 open"),
		pastProject("odd", "Trade fair", "Quay", "Stand 10 400"),
	}
	for i := range 30 {
		projects = append(projects, pastProject(fmt.Sprint("usual", i), "Flyer", "Quay", fmt.Sprint("Layout 20 ", 19+i%5), "Sketches 5 5"))
	}
	return projects
}

func historySite(tb testing.TB, projects []history.Project) *site {
	s := newSite(tb)
	must(tb, s.app.Sources.Seed(s.ctx(), "history", projects))
	return s
}

// past returns the project of the history that has a key.
func (s *site) past(key string) *history.Project {
	s.tb.Helper()
	records, err := s.app.Snapshots.FreshRecords(s.ctx())
	must(s.tb, err)
	i := slices.IndexFunc(records.Projects, func(p history.Project) bool { return p.Key == key })
	if i < 0 {
		s.tb.Fatalf("the history has no %q: %s", key, historytest.Outline(records.Projects))
	}
	return &records.Projects[i]
}

func (s *site) pastURL(key string) string { return ui.ProjectURL(s.past(key).ID) }

// searchFor asks as the page does: again, while the index is catching up.
func (s *site) searchFor(query string) reply {
	for deadline := time.Now().Add(stepLimit); ; time.Sleep(20 * time.Millisecond) {
		found := s.fragment(http.MethodGet, "/history?"+query, nil)
		if found.Find("[hx-trigger^=load]").Length() == 0 || time.Now().After(deadline) {
			return found
		}
	}
}

func (r reply) shows(t *testing.T, selector string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got := r.Text(selector); !strings.Contains(got, text) {
			t.Errorf("%s (%d): %s says %q, want %q in it", r.Path, r.Status, selector, got, text)
		}
	}
}

func TestHistorySearch(t *testing.T) {
	s := historySite(t, smallHistory())
	for query, want := range map[string]string{
		"":                          "34 projects",
		"q=logodesign":              "1 project",
		"q=sketching&customer=quay": "30 projects",
		"q=artwrok":                 "1 project with a similar spelling",
		"q=flyer&year=2023":         "No project matches",
		"q=title:*+OR+(":            "No project matches",
		"q=flyer&page=2":            "26 to 30 of 30",
		"page=99999999999999":       "34 projects",
	} {
		s.searchFor(query).shows(t, "body", want)
	}
	found := s.searchFor("q=logos+artwork")
	if marked := found.Text("mark"); marked != "LogoArtwork" || found.Find("b").Length() > 0 {
		t.Errorf("marked %q in %s", marked, found.Body)
	}
	if refused := s.get("/history?q=" + strings.Repeat("a", 501)); refused.Status != http.StatusUnprocessableEntity {
		t.Errorf("a long search gets %d", refused.Status)
	}
	if name, _ := s.get("/completions?kind=customer&typed=qu").Find("li").Attr("data-value"); name != "Quay" {
		t.Errorf("completed to %q", name)
	}
}

func TestEmptyHistorySaysWhatToDo(t *testing.T) {
	s := newSite(t)
	for _, path := range []string{"/history?q=logo", "/customers", crossBookedPath, leftOutPath, spellingsPath} {
		s.get(path).shows(t, ".empty", "Import your history")
	}
	for _, path := range []string{"/projects/1", "/projects/x", "/customers?name=Quay"} {
		if status := s.get(path).Status; status != http.StatusNotFound {
			t.Errorf("%s gets %d", path, status)
		}
	}
}

func TestProjectAndCustomerPages(t *testing.T) {
	s := historySite(t, smallHistory())
	// 15 + 8 + 5 hours were worked against 20 estimated.
	page := s.get(s.pastURL("logo"))
	page.shows(t, ".stats", "Estimated20 h", "Actual28 h", "Overrun+40%", "not quoted5 h")
	page.shows(t, "tbody", "+50%", "−20%", "Not quoted")
	if width, _ := page.Find("tbody .fill-plain").Attr("width"); width != "66.7%" {
		t.Errorf("10 of at most 15 hours are %s wide", width)
	}
	s.get(s.pastURL("open")).shows(t, "main .notice", "Still running")
	// The running project is listed, but its 90 hours are not in the record.
	customer := s.get(ui.CustomerURL("BERGMÜHLE"))
	customer.shows(t, ".stats", "Overrun+40%", "1 of 1")
	customer.shows(t, "main", "2 projects", "Annual report")
	s.fragment(http.MethodGet, "/customers?q=quay", nil).shows(t, "tbody", "31 projects", "750 h", "780 h", "+4%")
}

func TestSearchSurvivesTheLossOfItsIndex(t *testing.T) {
	s := historySite(t, smallHistory())
	s.searchFor("q=shop").shows(t, "body", "1 project")
	folder := filepath.Join(s.config.Dir, store.IndexFolder)
	s.restart(func() { must(t, os.WriteFile(filepath.Join(folder, "store", "root.bolt"), []byte("broken"), 0o600)) })
	s.searchFor("q=shop").shows(t, "body", "1 project")
	s.restart(func() { must(t, os.RemoveAll(folder)) })
	s.searchFor("q=shop").shows(t, "body", "1 project")
}

func TestServerNoticesAnImportByAnotherProcess(t *testing.T) {
	s := historySite(t, smallHistory())
	other, err := app.Open(t.Context(), s.config)
	must(t, err)
	must(t, other.Sources.Seed(s.ctx(), "more", []history.Project{pastProject("new", "Podcast", "Quay", "Sound 1 2")}))
	must(t, other.Close())
	for deadline := time.Now().Add(stepLimit); ; time.Sleep(20 * time.Millisecond) {
		snapshot, err := s.app.Snapshots.Current(t.Context())
		must(t, err)
		if slices.ContainsFunc(snapshot.Projects, func(p history.Project) bool { return p.Key == "new" }) {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("the server never learned from the import")
		}
	}
	s.searchFor(url.Values{"q": {"podcast"}}.Encode()).shows(t, "body", "1 project")
}

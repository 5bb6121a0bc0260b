package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/source"
	"precedent/views/catalogueview"
)

// quote is a sheet of estimates. Each line is a customer, a project, a job and hours.
func quote(lines ...string) string {
	text := "Customer,Project,Job,Planned\n"
	for _, line := range lines {
		text += line + "\n"
	}
	return text
}

func TestMergingCustomersJoinsTheirProjects(t *testing.T) {
	s := newSite(t)
	s.imports(quote("Alpha,Shop,Design,10"), entries(0, "Beta,Shop,Design,12", "Gamma,Film,Cut,1"))
	const apart, joined = "Film: Cut -/1; Shop (Beta): Design -/12; Shop: Design 10/-", "Film: Cut -/1; Shop: Design 10/12"
	s.wantsHistory("imported", apart)
	change := func(path string, names ...string) {
		s.post(spellingsPath+"/customers"+path, url.Values{"spelling": names[:1], "name": names[1:]})
	}
	change("", "Beta", "Alpha")
	s.wantsHistory("merged", joined)
	change("", "Alpha", "Gamma")
	change("/remove", "Alpha")
	s.wantsHistory("the second merge undone", joined)
	if got := s.learned().Rules.Customers.Name("Beta"); got != "Alpha" {
		t.Errorf("Beta counts as %s", got)
	}
	change("/remove", "Beta")
	s.wantsHistory("the first undone", apart)
}

func TestMergingJobsJoinsTheirHours(t *testing.T) {
	s := newSite(t)
	s.imports(quote("Tal,Shop,Entwurf,10"), entries(0, "Tal,Shop,Design,12", "Tal,Film,Design,1", "Tal,Film,Entwurf,2"))
	const apart = "Film: Design -/1, Entwurf -/2; Shop: Entwurf 10/-, Design -/12?"
	s.wantsHistory("imported", apart)
	s.addWording("Design", "Entwurf")
	s.wantsHistory("merged", "Film: Design -/3; Shop: Design 10/12")
	s.changeWording("Design", "Entwurf", catalogueview.Split)
	s.wantsHistory("undone", apart)
}

func TestMergedProjectsKeepTheirLinksAndComeApartOneByOne(t *testing.T) {
	s := newSite(t)
	s.imports(quote("Tal,A,Design,10"), entries(0, "Tal,B,Design,12", "Tal,C,Design,3"))
	a, b, c := s.past("A").ID, s.past("B").ID, s.past("C").ID
	address := s.pastURL("B")
	must(t, s.app.History.Exclude(s.ctx(), b, s.past("B").Jobs[0].ID, "Pro bono"))
	merge := func(id, into history.ProjectID) {
		s.post(fmt.Sprintf("/projects/%d/merge", id), url.Values{"into": {fmt.Sprint(into)}})
	}
	merge(b, a)
	s.wantsHistory("B into A", "A: Design 10/12; C: Design -/3")
	expectText(t, s.get(address), "main", "Excluded: Pro bono", "Calls it “B”")
	merge(a, c)
	s.wantsHistory("A into C", "C: Design 10/15")
	must(t, s.app.History.SeparateProject(s.ctx(), a))
	s.wantsHistory("the second undone", "A: Design 10/12; C: Design -/3")
	must(t, s.app.History.SeparateProject(s.ctx(), b))
	s.mustLearnFrom("A", 1)
	s.mustLearnFrom("B", 0)
	expectText(t, s.get("/history/changes"), "main", "Merged the project “B” into “A”",
		"Imported “file1.csv, file2.csv”", "+15 h worked")
}

func TestTheFirmChoosesWhichSourceGivesTheHours(t *testing.T) {
	s := newSite(t)
	s.imports("Customer,Project,Job,Planned,Actual\nTal,Shop,Design,10,11\n", entries(0, "Tal,Shop,Design,12"))
	for _, c := range []struct {
		from *source.ID
		want string
	}{{new(source.ID(1)), "10/11"}, {new(source.AllSources), "10/23"}, {nil, "10/12"}} {
		must(t, s.app.History.TakeHoursFrom(s.ctx(), s.past("Shop").ID, c.from))
		s.wantsHistory(c.want, "Shop: Design "+c.want)
	}
	expectText(t, s.get(s.pastURL("Shop")), "#origin", "file1.csv The same work", "Toggl Track Gives the hours")
}

func TestPairingInTheBrowser(t *testing.T) {
	s := newSite(t)
	s.imports(quote("Tal Reisen,Shop,Konzept,40", "Tal Reisen,Shop,Entwurf,60", "Tal Reisen,Shop,Programmierung,160",
		"Tal Reisen,Shop,Test,50"))
	b := s.newBrowser()
	b.open("/imports")
	worked := entries(40, "Tal,Shop,Concept,44", "Tal,Shop,Design,57", "Tal,Shop,Development,171", "Tal,Shop,Test,37",
		"Tal,Shop,Hosting,3")
	b.upload("#import-drop input", importFixture(t, "toggl.csv", worked))
	b.waitFor("#import-questions", "Is “Shop” for Tal (312 h worked")
	b.look("import-asks")
	b.press("It is the same work")
	b.waitFor("#effect-added", "+312 h")
	b.press("Shop")
	b.look("import-effect")
	b.click("#import-confirm .primary")
	b.waitFor("#import-unpaired", "1 project")

	// 312 h on an estimate of 310, though only Test has both figures.
	page := s.get(s.pastURL("Shop"))
	expectText(t, page, "[aria-label=Outcome]", "Overrun+1%")
	if text := page.Text("main"); strings.Contains(text, "quoted") {
		t.Errorf("unpaired hours look forgotten: %s", text)
	}
	s.mustLearnFrom("Shop", 4)

	b.press("Pair the jobs")
	b.look("pairs")
	b.click("#unpaired .button")
	b.waitFor("main", "Say which estimate")
	b.pickImportOption(`[aria-label="The estimate for Design"]`, "E")
	b.pickImportOption(`[aria-label="The estimate for Development"]`, "P")
	b.pickImportOption(`[aria-label="The estimate for Hosting"]`, "N")
	b.look("pairing")
	b.press("Pair them")
	b.waitFor("#pairs", "Design counts with Entwurf")
	b.look("project-paired")
	s.wantsHistory("paired", "Shop: Konzept 40/44, Entwurf 60/57, Programmierung 160/171, Test 50/37, Hosting -/3")

	s.imports(quote("Rex,Film,Entwurf,5"), entries(30, "Rex,Film,Design,6", "Rex,Film,Hosting,1"))
	const shop = "Shop: Konzept 40/44, Entwurf 60/%s, Programmierung 160/171, Test 50/37, %sHosting -/3"
	s.wantsHistory("remembered", "Film: Entwurf 5/6, Hosting -/1; "+fmt.Sprintf(shop, "57", ""))
	b.click(`[aria-label="Undo: Design"]`)
	b.waitFor("#unpaired", "57 h")
	s.wantsHistory("undone", "Film: Entwurf 5/-, Design -/6?, Hosting -/1; "+fmt.Sprintf(shop, "-", "Design -/57?, "))

	for name, path := range map[string]string{
		"changes": "/history/changes", "merge": s.pastURL("Film") + "/merge", "customer": "/customers?name=Rex",
	} {
		b.open(path)
		b.look("history-" + name)
	}
}

func TestThePreviewShowsWhatIsRemovedAndCanKeepIt(t *testing.T) {
	s := newSite(t)
	s.imports(entries(0, "Tal,Shop,Design,4", "Tal,Shop,Build,5", "Tal,Shop,Calls,1"))
	b := s.newBrowser()
	b.open("/imports")
	b.upload("#import-drop input", importFixture(t, "newer.csv", entries(0, "Tal,Shop,Design,3", "Tal,Shop,Test,5")))
	for row, want := range map[string]string{"changed": "−1 h", "moved": "5 h", "removed": "−1 h", "after": "8 h"} {
		b.waitFor("#effect-"+row, want)
	}
	b.look("import-removes")
	b.press("Keep them")
	b.waitFor("#effect-after", "9 h")
	b.press("Answer again")
	b.waitFor("#effect-after", "8 h")
}

func TestTheAPIAsksAndTakesAnswers(t *testing.T) {
	s := newSite(t)
	s.imports(quote("Tal Reisen,Shop,Design,4"))
	file := entries(0, "Tal,Shop,Design,5")
	if got := s.api("", "POST", "/api/import", file); got.Status != 422 || !strings.Contains(got.Body, "same=Shop or distinct=Shop") {
		t.Errorf("got %d %s", got.Status, got.Body)
	}
	if got := s.api("", "POST", "/api/import?"+importer.SameOption+"=Shop", file); !strings.Contains(got.Body, `"added":{"count":1,"estimated_hours":0,"actual_hours":5}`) {
		t.Errorf("got %d %s", got.Status, got.Body)
	}
}

package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/service"
	"precedent/views/catalogueview"
	"precedent/views/ui"
)

// service returns the service that a title means.
func (s *site) service(title string) *service.Service {
	s.tb.Helper()
	found := s.learned().Catalogue().Find(title)
	if found == nil {
		s.tb.Fatalf("%q means no service", title)
	}
	return found
}

// editService posts names and values in turn about the service that a title means.
func (s *site) editService(title, path string, pairs ...string) {
	s.tb.Helper()
	form := url.Values{"key": {string(s.service(title).Key)}}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	answer := s.post(ui.CatalogueURL+path, form)
	if answer.Status != http.StatusOK {
		s.tb.Fatalf("POST %s %q: %d %s", path, pairs, answer.Status, answer.Text("main"))
	}
}

func (s *site) addWording(title, wording string) {
	s.tb.Helper()
	s.editService(title, "/wordings", "wording", wording)
}

func (s *site) changeWording(title, wording, do string) {
	s.tb.Helper()
	s.editService(title, "/wordings/change", "wording", wording, "do", do)
}

// wantsServices checks which titles mean one service: those that are not parted by a bar.
func (s *site) wantsServices(step, want string) {
	s.tb.Helper()
	var keys []curation.ServiceKey
	for group := range strings.SplitSeq(want, " | ") {
		titles := strings.Split(group, ", ")
		key := s.service(titles[0]).Key
		for _, title := range titles {
			if got := s.service(title).Key; got != key || slices.Contains(keys, got) {
				s.tb.Errorf("%s: %q means %s, want %s", step, title, got, want)
			}
		}
		keys = append(keys, key)
	}
}

// relaunches has a training in each project, under two wordings, and migrations of 30 to 120 pages.
func relaunches() (projects []history.Project) {
	for i := range 12 {
		project := pastProject(fmt.Sprint("web", i), "Website", "Quay", "Teaching 4 5", "Content 20 20", "Zither 8 8", "Yodel 3 3")
		pages := 30 * (1 + i%4)
		project.Jobs[0].Title = []string{"Editor training", "Editor training", "Redaktionsschulung"}[i%3]
		project.Jobs[1].Title = fmt.Sprintf("Content migration (%d pages)", pages)
		project.Jobs[1].Estimated, project.Jobs[1].Actual = history.HoursOf(float64(pages/3)), history.HoursOf(float64(pages/3))
		project.Jobs[3].Title, project.Jobs[3].Type = []string{"Yodel", "Alphorn"}[i%2], []string{"Song", "Wind"}[i%2]
		projects = append(projects, project)
	}
	return projects
}

func TestAWordingInAnotherLanguageFindsPrecedentsAndProjects(t *testing.T) {
	s := historySite(t, relaunches())
	d := s.draft("Website", "Schulung", "Formation au CMS")
	s.get(d.url("?open=1:1")).shows(t, ".precedents", "Editor training")
	s.get(d.url("?open=2:1")).shows(t, ".precedents", "Editor training", "Redaktionsschulung")
	if job := d.stored().Jobs[0]; job.Type != "Teaching" {
		t.Errorf("the job has the type %q", job.Type)
	}
	s.searchFor("q=Schulung").shows(t, "tbody", "Editor training")
	s.searchFor("q=Einweisung+ins+CMS").shows(t, "body", "12 projects")
	s.get(ui.CatalogueURL+"?q=schul&show=history").shows(t, "#services", "1 service", "Editor training")
	s.get("/completions?kind=job&typed=schul").shows(t, "li", "Editor training")
}

func TestAFirmWithoutHistoryStartsFromTheStarterServices(t *testing.T) {
	s := newSite(t)
	s.get("/completions?kind=job&typed=hosti").shows(t, "li", "Hosting")
	hosting := s.service("Hosting")
	s.editService("Hosting", "/service/hide")
	if got := s.get("/completions?kind=job&typed=hosti").Text("body"); strings.Contains(got, hosting.Title) {
		t.Errorf("a hidden service is offered: %s", got)
	}
	s.get(ui.CatalogueURL+"?show=hidden").shows(t, "#services", "1 service", hosting.Title)
	s.post(ui.CatalogueURL+"/service/show", url.Values{"key": {string(hosting.Key)}})
	if edits := s.learned().Rules.Services; len(edits) > 0 || s.service("Hosting").Key != hosting.Key {
		t.Errorf("after showing it again, %+v is stored", edits)
	}
}

func TestWordingsMoveSplitAndMerge(t *testing.T) {
	s := historySite(t, relaunches())
	s.wantsServices("found", "Editor training, Redaktionsschulung, CMS-Schulung | Yodel | Alphorn | Zither")
	s.changeWording("CMS-Schulung", "Editor training", catalogueview.Split)
	s.wantsServices("its title split off", "Editor training | Redaktionsschulung, CMS-Schulung")
	s.editService("Editor training", "/service/merge", "into", "CMS-Schulung")
	s.wantsServices("merged again", "Editor training, Redaktionsschulung, CMS-Schulung")

	s.editService("Alphorn", "/service/merge", "into", "Yodel")
	s.addWording("Yodel", "Juchzer")
	s.editService("Yodel", "/wordings/change", "wording", "Yodel", "do", catalogueview.Move, "into", "Zither")
	s.restart(func() {})
	s.wantsServices("its title moved", "Alphorn, Juchzer | Zither, Yodel")
	s.changeWording("Zither", "Yodel", catalogueview.Remove)
	s.changeWording("Alphorn", "Juchzer", catalogueview.Entitle)
	s.changeWording("CMS-Schulung", "CMS-Schulung", catalogueview.Remove)
	s.wantsServices("taken back", "Alphorn, Juchzer | Zither | Yodel")
	if s.service("Alphorn").Title != "Juchzer" || s.learned().Catalogue().Find("CMS-Schulung") != nil {
		t.Errorf("the title is %q, and the removed wording means %+v", s.service("Alphorn").Title, s.learned().Catalogue().Find("CMS-Schulung"))
	}
	s.get("/history/changes").shows(t, "main", "Split “Editor training” off “Redaktionsschulung”", "Made “Juchzer” a wording of “Yodel”")
}

func TestAMergedStarterServiceComesBackWithItsWordings(t *testing.T) {
	s := historySite(t, relaunches())
	hosting := s.service("Hosting")
	s.editService("Hosting", "/service/merge", "into", "CMS-Schulung")
	s.wantsServices("merged", "Editor training, "+hosting.Name.FR)
	s.post(ui.CatalogueURL+"/service/show", url.Values{"key": {string(hosting.Key)}})
	s.wantsServices("shown", "Editor training | Hosting, "+hosting.Name.FR)

	s.editService("Hosting", "/service/merge", "into", "Zither")
	if zither := s.service("Zither"); zither.Text != hosting.Text || zither.Type != "Zither" {
		t.Errorf("a service without a starter entry did not take the one merged into it: %+v", zither.Details)
	}
}

func TestAServiceGivesANewJobItsTypeUnitAndText(t *testing.T) {
	s := historySite(t, relaunches())
	s.post(ui.CatalogueURL, url.Values{"title": {"Glazing"}}).shows(t, "h1", "Glazing")
	s.editService("Glazing", "/service", "type", "Craft", "unit", "windows", "text-en", "We <b>glaze</b>.", "text-de", "Wir verglasen.")
	d := s.draft("House", "Glazing")
	if job := d.stored().Jobs[0]; job.Type != "Craft" || job.Quantity != (history.Quantity{Unit: "windows"}) || job.Text != "" {
		t.Errorf("the new job is %+v", job)
	}
	placeholder := func() string { return s.get(d.url("?open=1:1")).Find("#field-1-text").AttrOr("placeholder", "") }
	english := placeholder()
	s.post("/customers/address", url.Values{"name": {"Quay"}, "language": {"de"}})
	d.set(0, "customer", "Quay")
	if german := placeholder(); english != "We <b>glaze</b>." || german != "Wir verglasen." {
		t.Errorf("the texts are %q and %q", english, german)
	}
}

func TestATypedJobIsChargedAsOftenAsItsService(t *testing.T) {
	s := historySite(t, append(relaunches(), pastProject("care", "Care", "Quay", "Maintenance 8 8")))
	s.editService("Zither", "/service", "period", "monthly")
	d := s.draft("Website", "Webhosting\t4\nYodel\t3")
	for _, title := range []string{"Hosting", "Zither", "Maintenance"} {
		d.do("/jobs", "title", title)
	}
	var got []offer.Period
	for _, job := range d.stored().Jobs {
		got = append(got, job.Period)
	}
	if want := []offer.Period{offer.Once, offer.Once, offer.Yearly, offer.Monthly, offer.Once}; !slices.Equal(got, want) {
		t.Errorf("the jobs are charged %q, want %q", got, want)
	}
}

func TestOnlyWhatTheFirmChangesIsStored(t *testing.T) {
	s := historySite(t, relaunches())
	training := s.service("CMS-Schulung")
	form := url.Values{}
	fields := s.get(ui.ServiceURL(training.Key)).Find("#details [name]:not(select)")
	for _, field := range fields.EachIter() {
		form.Set(field.AttrOr("name", ""), field.AttrOr("value", field.Text()))
	}
	form.Set("type", "Coaching")
	s.post(ui.CatalogueURL+"/service", form).shows(t, ".notice", "Saved")
	edit := s.learned().Rules.Services[training.Key]
	if *edit.Type != "Coaching" || edit.Unit != nil || edit.Period != nil || len(edit.Names)+len(edit.Texts)+len(edit.Wordings) > 0 {
		t.Errorf("%+v is stored", edit)
	}
	if got := s.learned().TypeOf("Editor training", s.learned().Model); got != "Coaching" {
		t.Errorf("a new job gets the type %q", got)
	}
	if stale := s.post(ui.CatalogueURL+"/service", form); stale.Status != http.StatusConflict {
		t.Errorf("a form that showed the old type got %d", stale.Status)
	}
}

func TestAddedWordingsReachSearchSimilarityAndForgottenJobs(t *testing.T) {
	s := historySite(t, smallHistory())
	missesSketches := func() bool {
		draft := &recommend.Draft{Title: "Flyer", Jobs: []recommend.DraftJob{{Title: "Layout"}, {Title: "Doodles"}}}
		return slices.ContainsFunc(s.learned().Advise(draft).Missing, func(m recommend.Missing) bool { return m.Title == "Sketches" })
	}
	if !missesSketches() {
		t.Fatal("sketches are not proposed to begin with")
	}
	s.addWording("Sketches", "doodle")
	if missesSketches() {
		t.Error("sketches are proposed to an offer that has doodles")
	}
	s.post(ui.CatalogueURL, url.Values{"title": {"Virtual bazaar"}})
	s.addWording("Virtual bazaar", "web shop")
	if best := s.learned().Similar(&recommend.Draft{Title: "Virtual bazaar"}, 1); len(best) == 0 || best[0].Project.Key != "shop" {
		t.Errorf("a virtual bazaar is like %+v", best)
	}
	s.searchFor("q=virtual+bazaars").shows(t, "tbody", "Web shop")
	s.editService("Virtual bazaar", "/service/hide")
	s.searchFor("q=virtual+bazaars").shows(t, "body", "No project matches")
}

func TestMisspeltTitlesAreSuggested(t *testing.T) {
	s := historySite(t, append(relaunches(), pastProject("a", "A", "Quay", "Zithre 8 8"), pastProject("b", "B", "Quay", "Alphron 8 8")))
	s.get(ui.CatalogueURL).shows(t, "#misspelt", "Zithre", "Alphron")
	s.post(ui.CatalogueURL+"/misspelt", url.Values{"spelling": {"Zithre"}, "name": {"Zither"}, "do": {catalogueview.Move}})
	page := s.post(ui.CatalogueURL+"/misspelt", url.Values{"spelling": {"Alphron"}, "name": {"Alphorn"}, "do": {catalogueview.KeepApart}})
	s.wantsServices("settled", "Zither, Zithre | Alphorn | Alphron")
	if left := page.Text("#misspelt"); left != "" {
		t.Errorf("still suggested: %s", left)
	}
}

func TestBadEditsOfTheCatalogueAreRefused(t *testing.T) {
	s := historySite(t, relaunches())
	version, zither := s.learned().Version, "key=own:zither&"
	for _, bad := range [][3]string{
		{"", "title=+", "Type a wording"},
		{"", "title=cms-schulung", "a wording of “Editor training”"},
		{"/wordings", zither + "wording=" + strings.Repeat("x", 501), "500 characters"},
		{"/wordings", "key=gone&wording=x", "no longer in the catalogue"},
		{"/wordings/change", zither + "wording=Zither&do=split", "of its own already"},
		{"/wordings/change", zither + "wording=Zither&do=remove", "the service’s title"},
		{"/wordings/change", zither + "wording=Yodel&do=split", "Choose one of the wordings"},
		{"/wordings/change", zither + "wording=Zither&do=move&into=Qwertz", "no service “Qwertz”"},
		{"/wordings/change", zither + "wording=Zither", "Choose what to do"},
		{"/service/merge", zither + "into=Zither", "this very service"},
		{"/service/hide", zither, "Past projects had"},
		{"/service", zither + "period=hourly", "once, each month or each year"},
		{"/service", zither + "unit=3)", "one or two words"},
		{"/service", zither + "text-fr=" + strings.Repeat("x", 5001), "at most"},
	} {
		form, err := url.ParseQuery(bad[1])
		must(t, err)
		got := s.fragment(http.MethodPost, ui.CatalogueURL+bad[0], form)
		if got.Status/100 != 4 || !strings.Contains(got.Body, bad[2]) {
			t.Errorf("%s with %.60s: %d %q, want %q", bad[0], bad[1], got.Status, got.Body, bad[2])
		}
	}
	if s.learned().Version != version {
		t.Error("a refused edit was stored")
	}
}

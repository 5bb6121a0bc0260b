package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/internal/app/sales"
	"precedent/internal/app/sources"
	"precedent/internal/history"
	"precedent/internal/history/historytest"
	"precedent/internal/importer"
	"precedent/internal/sheet"
	"precedent/views/offerview"
	"precedent/views/ui"
)

const togglHeader = "User,Client,Project,Task,Description,Start date,Start time,Duration\n"

// entries is a time tracker's export. Each line is a customer, a project, a task and hours, booked some days ago.
func entries(daysAgo int, lines ...string) string {
	text := togglHeader
	for i, line := range lines {
		cells := strings.Split(line, ",")
		day := history.DateOf(time.Now()) - history.Date(daysAgo)
		text += fmt.Sprintf("Ida,%s,%s,%s,,%s,%d:00,%s:00\n", cells[0], cells[1], cells[2], day, 6+i, cells[3])
	}
	return text
}

func (s *site) imports(contents ...string) *sources.ImportResult {
	s.tb.Helper()
	var files []importer.File
	for i, content := range contents {
		files = append(files, importer.File{Name: fmt.Sprintf("file%d.csv", i+1), Content: sheet.ContentOf(content)})
	}
	result, err := s.app.Sources.Import(s.ctx(), files, []string{importer.All}, nil)
	must(s.tb, err)
	return result
}

// wantsHistory compares the history with an outline, in which a closed offer's key is "offer".
func (s *site) wantsHistory(step, want string) {
	s.tb.Helper()
	records, err := s.app.Snapshots.FreshRecords(s.ctx())
	must(s.tb, err)
	var lines []string
	for _, project := range records.Projects {
		if strings.HasPrefix(project.Key, "offer-") {
			project.Key = "offer"
		}
		lines = append(lines, historytest.Outline([]history.Project{project}))
	}
	slices.Sort(lines)
	if got := strings.Join(lines, "; "); got != want {
		s.tb.Errorf("%s:\ngot  %s\nwant %s", step, got, want)
	}
}

// won returns an offer that its customer has ordered.
func (s *site) won(title, customer string, jobs ...string) drafting {
	s.tb.Helper()
	d := s.draft(title, jobs...)
	d.winFor(customer)
	return d
}

func (d drafting) winFor(customer string) {
	d.site.tb.Helper()
	d.set(0, "customer", customer)
	d.ordered()
}

// ordered sends a draft, and records that its customer has ordered it.
func (d drafting) ordered() drafting {
	s := d.site
	s.tb.Helper()
	must(s.tb, s.app.Sales.Send(s.ctx(), d.id, ""))
	must(s.tb, s.app.Sales.Win(s.ctx(), d.id, "", sales.Order{}))
	return d
}

// link links the offer to a project, and returns the page that follows.
func (d drafting) link(key string) reply {
	d.site.tb.Helper()
	return d.site.post(d.url("/actuals/link"), url.Values{"project": {fmt.Sprint(d.site.past(key).ID)}})
}

// take links a project and saves its matches as the page proposes, but for the fields in pairs, which name tracked
// jobs by title.
func (d drafting) take(key string, pairs ...string) reply {
	d.site.tb.Helper()
	project := d.site.past(key)
	d.link(key)
	form := formOf(d.site.get(offerview.MatchesURL(d.id, true)), "#match")
	for i := 0; i < len(pairs); i += 2 {
		field := pairs[i]
		for _, job := range project.Jobs {
			field = strings.Replace(field, "-"+job.Title, fmt.Sprint("-", job.ID), 1)
		}
		form.Set(field, pairs[i+1])
	}
	return d.site.post(offerview.MatchesURL(d.id, false), form)
}

func TestAnOfferLeavesAnotherCustomersNamesakeAlone(t *testing.T) {
	s := newSite(t)
	s.imports(entries(90, "Bergbahn,Website,Design,20"))
	d := s.won("Website", "Seehotel", "Design\t10", "Build\t5")
	file := entries(0, "Seehotel,Website,Design,12", "Seehotel,Website,Coding,6")
	s.imports(file)
	expectText(t, d.take("Website (Seehotel)", "job-Coding", "2"), "#closing-effects", "enters the history with 18 h",
		"stay at 38 h")
	d.do("/actuals/close")
	const want = "Website: Design -/20; offer: Design 10/12, Build 5/6"
	s.wantsHistory("closed", want)
	s.imports(file + "\n")
	s.wantsHistory("the file again", want)

	s.imports(entries(0, "Seehotel,Website,Design,12", "Seehotel,Website,Coding,6", "Seehotel,Website,Coding,2"))
	s.wantsHistory("booked late", "Website: Design -/20; offer: Design 10/12, Build 5/8")
	d.do("/actuals/reopen")
	s.wantsHistory("reopened", "Website (Seehotel): Design -/12, Coding -/8; Website: Design -/20")
}

func TestAnOfferTakesOnlyItsHoursOfARetainer(t *testing.T) {
	for name, c := range map[string]struct {
		fields []string
		want   string
	}{
		"one job": {[]string{"job-Support", "-1"}, "Retainer: Support -/35; offer: Banner 5/6"},
		"part of a job": {[]string{"job-Banner", "-1", "job-Support", "1", "hours-Support", "6"},
			"Retainer: Support -/29~, Banner -/6; offer: Banner 5/6"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.imports(entries(0, "Tal,Retainer,Support,35", "Tal,Retainer,Banner,6"))
			d := s.won("Spring banner", "Tal", "Banner\t5")
			page := d.take("Retainer", c.fields...)
			expectText(t, page, "#link", "Retainer", "6 h of its 41 h")
			expectText(t, page, "#closing-effects", "stays in the history with its other 35 h", "stay at 41 h")
			d.do("/actuals/close")
			s.wantsHistory("closed", c.want)
			expectText(t, s.get(s.pastURL("Retainer")), "#origin",
				"6 h of these count under the closed offer Spring banner")
			d.do("/actuals/reopen")
			s.wantsHistory("reopened", "Retainer: Support -/35, Banner -/6")
		})
	}
}

func TestARetainerThatGrowsLaterIsNotTheOffers(t *testing.T) {
	s := newSite(t)
	s.imports(entries(1, "Tal,Retainer,Support,6"))
	retainer := s.pastURL("Retainer")
	d := s.won("Spring banner", "Tal", "Banner\t5")
	d.take("Retainer", "job-Support", "1", "whole", "false")
	d.do("/actuals/close")
	if got, want := s.get(retainer).Path, ui.ProjectURL(d.stored().Outcome.Project); got != want {
		t.Errorf("the retainer's address leads to %s, want %s", got, want)
	}
	s.imports(entries(0, "Tal,Retainer,Support,35"))
	s.wantsHistory("later", "Retainer: Support -/35~; offer: Banner 5/6")
}

func TestTwoOffersCannotTakeTheSameHours(t *testing.T) {
	s := newSite(t)
	s.imports(entries(0, "Tal,Retainer,Support,10"))
	first, second := s.won("Banner", "Tal", "Banner\t5"), s.won("Flyer", "Tal", "Flyer\t5")
	if got := first.take("Retainer", "job-Support", "1", "hours-Support", "11"); got.Status != http.StatusUnprocessableEntity {
		t.Errorf("taking more than is booked: %d", got.Status)
	}
	first.take("Retainer", "job-Support", "1", "hours-Support", "6")
	second.take("Retainer", "job-Support", "1", "hours-Support", "7")
	first.do("/actuals/close")
	expectText(t, s.get(second.url("/actuals")), "#link", "4 h of its 4 h")
}

func TestALinkThatWasAMistakeCanBeRemoved(t *testing.T) {
	s := newSite(t)
	s.imports(entries(0, "Rex,Poster,Layout,9"))
	d := s.won("Flyer", "Tal", "Layout\t5", "Print\t1")
	d.do("/actuals/field", "job", "2", "field", "actual", "value", "2")
	d.take("Poster")
	if page := d.do("/actuals/unlink"); page.Find("#link").Length() > 0 || page.Find("#worked dd").First().Text() != "2\u00a0h" {
		t.Errorf("after removing the link: %s", page.Text("#actuals"))
	}
	d.do("/actuals/close")
	s.wantsHistory("closed", "Poster: Layout -/9; offer: Layout 5/-, Print 1/2")
}

func TestTypedHoursMeetTheirTrackedProjectByName(t *testing.T) {
	typed := func(s *site) drafting {
		d := s.won("Annual report", "Tal", "Layout\t5")
		d.do("/actuals/field", "job", "1", "field", "actual", "value", "8")
		return d
	}
	others := entries(365, "Tal,Annual report,Layout,3")
	t.Run("imported later", func(t *testing.T) {
		s := newSite(t)
		typed(s).do("/actuals/close")
		s.imports(entries(0, "Tal,Annual report,Layout,8", "Rex,Annual report,Layout,4"))
		s.wantsHistory("imported", "Annual report: Layout -/4; offer: Layout 5/8")
	})
	t.Run("last year's", func(t *testing.T) {
		s := newSite(t)
		s.imports(others)
		typed(s).do("/actuals/close")
		s.wantsHistory("closed", "Annual report: Layout -/3; offer: Layout 5/8")
	})
	t.Run("said to be other work", func(t *testing.T) {
		s := newSite(t)
		s.imports(entries(0, "Tal,Annual report,Layout,7"))
		d := typed(s)
		page := s.get(d.url("/actuals"))
		expectText(t, page, "#closing-effects", "is the same work", "Its 7 h do not count again", "from 7 h to 8 h")
		expectText(t, d.press(page, "#refuse-likes"), "#closing-effects", "from 7 h to 15 h")
		d.do("/actuals/close")
		s.wantsHistory("closed", "Annual report: Layout -/7; offer: Layout 5/8")
	})
}

func TestACustomerIsOneRecord(t *testing.T) {
	s := newSite(t)
	s.imports(entries(0, "Tal AG,Care,Support,3"))
	s.post("/settings/rates", settingsForm(s.get("/settings/rates"), "customer-name", "Thal", "customer-price", "99"))
	first := s.draft("Banner", "Layout\t10")
	first.set(0, "customer", "Thal")
	first.setOn("/send", "address", "Dorfplatz 1")
	first.setOn("/send", "language", "de")
	must(t, s.app.Sales.Send(s.ctx(), first.id, ""))
	s.post(spellingsPath+"/customers", url.Values{"spelling": {"Thal"}, "name": {"Tal AG"}})

	page := s.get(ui.CustomerURL("thal"))
	expectText(t, page, "main", "Tal AG", "1 project", "Banner", "All work at 99.00", "Dorfplatz 1",
		"Also spelled Thal")
	s.post("/customers/address", url.Values{"name": {"Tal AG"}, "address": {"Seeweg 2"}, "language": {"fr"}})
	second := s.draft("Flyer", "Layout\t10")
	second.set(0, "customer", "Tal AG")
	send := s.get(second.url("/send"))
	if got := send.Text("#field-0-address") + send.Find("#field-0-language [selected]").AttrOr("value", ""); got != "Seeweg 2fr" {
		t.Errorf("the next offer goes to %q", got)
	}
	expectText(t, s.get(second.url("/price")), "main", "99.00", "1,039.50") // 10 h and 0.5 h of reserve
}

func TestAClosedOfferFollowsItsTracker(t *testing.T) {
	const design, build, other = "Tal,Portal,Design,6", "Tal,Portal,Build,8", "Rex,Film,Cut,1"
	s := newSite(t)
	first := s.imports(entries(0, design, build, other))
	d := s.won("Booking site", "Tal", "Design\t5", "Build\t5")
	d.take("Portal", "whole", "true")
	d.do("/actuals/unplanned", "title", "Photos", "hours", "4")
	d.do("/actuals/close")
	wants := func(step, film, build string) {
		t.Helper()
		s.wantsHistory(step, film+"offer: Design 5/6, Build 5/"+build+", Photos -/4")
	}
	wants("closed", "Film: Cut -/1; ", "8")
	must(t, s.app.Sources.Undo(s.ctx(), first.ID))
	wants("its import undone", "", "8")
	s.imports(entries(0, design, build, other, "Tal,Portal,Build,9"))
	wants("imported again, with more", "Film: Cut -/1; ", "17")
	expectText(t, s.get(d.url("/actuals")), "#link", "the history counts 27 h")
	s.imports(entries(0, design, "Tal,Portal,Build,3", other, "Rex,Film,Cut,9"))
	wants("corrected and rebooked", "Film: Cut -/10; ", "3")
}

func TestAnOffersHoursOnARetainerMayMove(t *testing.T) {
	s := newSite(t)
	s.imports(entries(0, "Tal,Retainer,Design,8", "Tal,Retainer,Design,7", "Tal,Retainer,Build,6"))
	d := s.won("Careers page", "Tal", "Design\t5", "Build\t5")
	d.take("Retainer", "hours-Design", "7")
	d.do("/actuals/close")
	s.imports(entries(0, "Tal,Retainer,Design,8", "Tal,Retainer,Design,7", "Tal,Retainer,Build,4"))
	s.wantsHistory("corrected", "Retainer: Design -/8~; offer: Design 5/7, Build 5/4")
	moved := entries(0, "Tal,Retainer,Design,8", "Tal,Careers page,Design,7", "Tal,Careers page,Build,4")
	if got := s.api("", "POST", "/api/import", moved); got.Status != http.StatusUnprocessableEntity {
		t.Errorf("a project of the offer's name is not asked about: %s", got.Body)
	}
	if got := s.api("", "POST", "/api/import?same=all", moved); got.Status != http.StatusOK {
		t.Fatal(got.Body)
	}
	s.wantsHistory("moved to a project of its own", "Retainer: Design -/8; offer: Design 5/7, Build 5/4")
}

func TestTwoOffersCannotCloseOnOneWholeProject(t *testing.T) {
	s := newSite(t)
	s.imports(entries(0, "Tal,Portal,Design,6"))
	first, second := s.won("Portal", "Tal", "Design\t5"), s.won("Portal", "Rex", "Design\t4")
	expectText(t, second.link("Portal"), "#other-customer", "Tal’s")
	first.take("Portal")
	second.take("Portal")
	first.do("/actuals/close")
	expectText(t, s.get(second.url("/actuals")), "#closing-effects", "has all hours of “Portal”")
	if got := second.try("/actuals/close"); got.Status != http.StatusConflict {
		t.Errorf("closing the second: %d", got.Status)
	}
	s.wantsHistory("refused", "offer: Design 5/6")
}

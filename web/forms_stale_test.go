package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"precedent/internal/auth"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/views/ui"
)

func TestAProposalIsAcceptedOnlyAsItWasShown(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	d, ada := team.draft("Concept\t7", "Layout\t6"), team.ada
	team.benSets("1", "own", "76")
	ada.click("#job-1 [data-accept]")
	ada.waitFor("#toast", "is 76 h now, and not 7")
	ada.waitFor("#job-1 .job-figure", "76 h")

	ada.fill("#field-2-own", "60")
	ada.click("#accept-all")
	ada.waitFor("#toast", "is 60 h now, and not 6")
	if ada.saved(); d.stored().Jobs[0].Settled.Known || d.stored().Jobs[1].Settled.Known {
		t.Fatalf("jobs: %+v", d.stored().Jobs)
	}
	ada.click("#accept-all")
	if ada.waitFor("#job-2", "Accepted"); d.stored().PlannedTotal() != 136 {
		t.Errorf("jobs: %+v", d.stored().Jobs)
	}
}

func TestAForgottenJobIsAcceptedOnlyAtTheHoursShown(t *testing.T) {
	t.Parallel()
	d := websiteDraft(t)
	button := d.page().Find(`.forgotten button:contains("Accept")`).First()
	d.set(0, "size", "2000")
	got := d.try(strings.TrimPrefix(button.AttrOr("data-post", ""), d.url("")), "seen", button.AttrOr("data-seen", ""))
	if got.Status != http.StatusConflict || len(d.stored().Jobs) != 3 {
		t.Errorf("%d %s", got.Status, got.Body)
	}
}

func TestADragDoesNotOverwriteAColleaguesSize(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t).withAgency(60))
	d, ada := team.draft("Concept", "Testing"), team.ada
	team.benSets("0", "size", "123")
	x, y := ada.centre(element("#field-0-slider"))
	ada.drag(x, y, x+60, y, func() { ada.waitUntil(element("#field-0-size") + `.value === "123"`) })
	ada.waitUntil(`document.body.dataset.saving === "failed"`)
	if ada.waitFor("#size", "changed elsewhere to “123”"); d.stored().Size.Value != 123 {
		t.Fatalf("the size is %v", d.stored().Size)
	}
	ada.press("Save mine")
	if ada.saved(); d.stored().Size.Value == 123 {
		t.Errorf("after saving hers, the size is %v", d.stored().Size)
	}
}

func TestAConflictInALongTextShowsTheDifference(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	d, ada := team.draft("Concept\t4"), team.ada
	start := strings.Repeat("We hold a workshop with your team. ", 12)
	team.benSets("1", "text", start+"It takes two days.")
	ada.open("/offers/1?open=1:1")
	ada.fill("#field-1-text", "One workshop.")
	team.benSets("1", "text", start+"It takes three days.")
	ada.keys(kb.Tab)
	ada.waitUntil(element("#job-1 .difference"))
	if gone, added := ada.text("#job-1 del"), ada.text("#job-1 ins"); gone != "two" || added != "three" {
		t.Errorf("the difference is %q to %q", gone, added)
	}
	ada.look("offer-text-conflict")
	ada.press("Save mine")
	if ada.saved(); d.stored().Jobs[0].Text != "One workshop." {
		t.Errorf("stored: %q", d.stored().Jobs[0].Text)
	}
}

func TestUndoTakesBackOnesOwnChangesAndRedoBringsThemBack(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	d, ada := team.draft("Concept\t4", "Layout\t6", "Print\t2"), team.ada
	wantOwn := func(after string, want ...float64) {
		t.Helper()
		ada.saved()
		var own []float64
		for _, job := range d.stored().Jobs {
			own = append(own, job.Own.Value)
		}
		if !slices.Equal(own, want) {
			t.Fatalf("after %s, the own hours are %v, want %v", after, own, want)
		}
	}
	ada.click("#field-1-own")
	ada.paste("10\n20")
	wantOwn("the paste", 10, 20, 2)
	team.benSets("3", "own", "30")
	ada.keys("z", chromedp.ModifierCtrl)
	ada.waitFor("#undone", "Undid: Pasted 2 values")
	wantOwn("undoing", 4, 6, 30)
	ada.keys("z", chromedp.ModifierCtrl)
	wantOwn("undoing with nothing of hers left", 4, 6, 30)
	ada.keys("Z", chromedp.ModifierCtrl)
	wantOwn("redoing", 10, 20, 30)

	ada.click("#job-1 [data-remove]")
	ada.fill("#field-2-own", "21"+kb.Enter)
	wantOwn("two more changes", 21, 30)
	team.benSets("2", "own", "22")
	ada.click("#undo")
	ada.waitFor("#toast", "someone has changed the same since")
	wantOwn("undoing what Ben has changed since", 22, 30)
	ada.click("#undo")
	ada.waitUntil(element("#job-1"))
	wantOwn("undoing the change before that", 10, 22, 30)
}

func TestAnOlderTabDoesNotGiveAPersonTheirRoleBack(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	cy := team.member("Cy Admin", auth.Admin)
	ada, page := team.ada, fmt.Sprint("/settings/people/", cy.ID)
	ada.open(page)
	team.benSaves(page, `form[action="`+page+`"]`, "role", auth.Lead.String())
	ada.fill("[name=name]", "Cyrus Admin"+kb.Enter)
	ada.waitFor(".form-note", "Someone else has changed this")
	if changes := ada.text(".form-note ul"); changes != "Role: AdminLead" {
		t.Errorf("the changes are: %s", changes)
	}
	ada.look("person-conflict")
	ada.press("Save")
	ada.waitUntil(`location.pathname === "/settings/people"`)
	if person, err := team.app.Accounts.Person(team.ctx(), cy.ID); person.Name != "Cyrus Admin" || person.Role != auth.Lead {
		t.Errorf("got %+v, %v", person, err)
	}
}

func TestTwoPeoplesRatesAreBothKept(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	ada := team.ada
	team.benSaves("/settings/rates", "main form", "type-type", "Design", "type-price", "100")
	ada.open("/settings/rates")
	team.benSaves("/settings/rates", "main form", "standard-price", "150", "customer-name", "Acme",
		"customer-price", "90")
	ada.fill("[name=type-price]", "110"+kb.Enter)
	ada.waitFor(".form-note", "150")
	ada.look("rates-conflict")
	ada.press("Save")
	ada.waitFor("main", "Saved.")
	rates, err := team.app.Sales.Rates(team.ctx())
	must(t, err)
	if rates.Standard.Price.Decimal.String() != "150" || rates.Types[0].Price.Decimal.String() != "110" ||
		len(rates.Customers) != 1 {
		t.Errorf("rates: %+v", rates)
	}
}

func TestAPlansDescriptionIsNotOverwrittenUnseen(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page, b := "/tables/"+s.inventedTable(80)+"/plan", s.newBrowser()
	b.onBadLine()
	described := func() string { return s.get(page).Text("[name=query]") }
	b.open(page)
	b.click(`.plan-form [name$="team"][type=checkbox]`)
	b.waitUntil(element("[name=query]") + `.defaultValue.includes("?team")`)
	s.post(page+"/query", formOf(s.get(page), `form[action$="/query"]`, "query",
		"@attribute ?team\n@attribute size 40..120"))
	b.click(`.plan-form [value=shop]`)
	b.waitFor(".form-note", "120")
	if query := described(); strings.Contains(query, "shop") || !strings.Contains(query, "40..120") {
		t.Fatalf("described: %s", query)
	}
	b.press("Save mine")
	b.waitUntil(element("[name=query]") + `.defaultValue.includes("shop")`)
	if query := described(); !strings.Contains(query, "40..120") || !strings.Contains(query, "?team") {
		t.Errorf("described: %s", query)
	}
}

func TestEveryFormOfSeveralSavedValuesRefusesAStalePage(t *testing.T) {
	t.Parallel()
	s := newSite(t).withAgency(200)
	s.seedHistory([]history.Project{finished("A", "Bergbahn", 10, 12)})
	for page, c := range map[string]struct{ form, field, value string }{
		ui.CustomerURL("Bergbahn"): {`form[action="/customers/address"]`, "address", "Talweg 1"},
		"/imports":                 {"#import-workweek", "hours", "7"},
		"/settings/estimates":      {"#rounding", "rounding", "hour"},
		"/settings":                {"main form", "name", "Other Studio"},
	} {
		stale := s.get(page)
		action := stale.Find(c.form).AttrOr("action", "")
		if first := s.post(action, formOf(stale, c.form, c.field, c.value)); first.Status != http.StatusOK {
			t.Errorf("%s: %d %s", page, first.Status, first.Text("main"))
		}
		if second := s.post(action, formOf(stale, c.form)); second.Status != http.StatusConflict {
			t.Errorf("%s: the stale page got %d", page, second.Status)
		}
	}
}

func TestAProjectIsClosedOnlyAtTheHoursShown(t *testing.T) {
	t.Parallel()
	d := newSite(t).won("Flyer", "Acme", "Layout\t8")
	shown := d.do("/actuals/field", "field", "actual", "job", "1", "value", "5").Find("#close").AttrOr("data-was", "")
	d.do("/actuals/unplanned", "title", "Travel", "hours", "2")
	got := d.try("/actuals/close", "was", shown)
	if !strings.Contains(strings.ReplaceAll(got.Body, "\u00a0", " "), "7 h now, and not 5") ||
		d.stored().Status != offer.Won {
		t.Errorf("%d %s", got.Status, got.Body)
	}
}

func TestAnAmountIsNotSavedInACurrencyThatItsPageDidNotShow(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t))
	view := d.site.get(d.url("/price")).Find("#autosave").AttrOr("data-view", "")
	if got := d.try("/price/field?"+view, "field", "budget", "value", "500"); got.Status != http.StatusOK {
		t.Fatalf("in the same currency: %d %s", got.Status, got.Body)
	}
	got := d.try("/price/field?"+strings.Replace(view, "CHF", "EUR", 1), "field", "discount", "value", "500")
	if !strings.Contains(got.Body, "is CHF now, and not EUR") || !d.stored().Pricing.Discount.Amount.IsZero() {
		t.Errorf("%d %s", got.Status, got.Body)
	}
}

package web

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"precedent/internal/offer"
)

func TestTextInAJobThatAColleagueRemovesStaysUntilItIsDropped(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	team.draft("Concept\t4", "Layout\t6")
	ada := team.ada
	ada.click("#open-1")
	ada.fill("#field-1-text", "Two workshops")
	team.ben.post("/offers/1/jobs/1/remove", nil)
	ada.fill("#field-2-own", "7"+kb.Enter)
	ada.waitUntil(element("#job-1.outdated") + ` && document.body.dataset.saving === "failed"`)
	ada.waitFor("#job-1", "has been removed")
	if text := ada.value("#field-1-text"); text != "Two workshops" {
		t.Errorf("the text is %q", text)
	}
	ada.look("offer-job-removed")
	ada.press("Drop mine")
	ada.waitUntil("!" + element("#job-1"))
	ada.saved()
}

func TestAPanelStaysOpenOverTextThatIsNotSaved(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	d, ada := team.draft("Concept\t4"), team.ada
	ada.click("#open-1")
	ada.click("#field-1-text")
	evaluate[bool](ada, `document.execCommand("insertText", false, "x".repeat(5100))`)
	ada.click("#open-1")
	ada.waitFor("#toast", "not saved yet")
	ada.waitFor("#job-1", "at most 5,000")
	if kept := len(ada.value("#field-1-text")); kept != 5100 {
		t.Errorf("%d characters are left", kept)
	}

	team.line.turn(offline)
	ada.fill("#field-1-text", "Short")
	ada.click("#open-1")
	ada.waitFor("#waiting", "Text for the customer, for “Concept”: “Short”")
	team.line.turn(slow)
	ada.waitUntil("!" + element("#panel-1"))
	if ada.saved(); d.stored().Jobs[0].Text != "Short" {
		t.Errorf("stored: %q", d.stored().Jobs[0].Text)
	}
}

func TestChangesMadeOfflineAreSentInOrderOnceTheLineIsBack(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	d, ada := team.draft("Concept\t4"), team.ada
	team.line.turn(offline)
	ada.fill("#add-title", "Compile"+kb.Tab+kb.Tab+"2"+kb.Enter)
	ada.waitFor("#waiting", "Compile · 2")
	ada.keys("Postmortem" + kb.Tab + kb.Tab + "3" + kb.Enter)
	ada.click("#job-1 [data-accept]")
	ada.waitFor("#waiting", "Accept, for “Concept”")
	ada.waitFor(".save-state", "Not saved")
	ada.look("offer-offline")
	team.line.turn(slow)
	ada.saved()
	o := d.stored()
	if !slices.Equal(jobTitles(o), []string{"Concept", "Compile", "Postmortem"}) || o.Jobs[2].Own.Value != 3 ||
		o.Jobs[0].Decision != offer.Accepted {
		t.Errorf("jobs: %+v", o.Jobs)
	}

	team.line.turn(offline)
	ada.fill("#field-2-own", "9"+kb.Enter)
	ada.press("Drop them")
	team.line.turn(slow)
	if ada.saved(); ada.value("#field-2-own") != "2" || d.stored().Jobs[1].Own.Value != 2 {
		t.Errorf("after dropping, the field has %s and the job %v", ada.value("#field-2-own"), d.stored().Jobs[1].Own)
	}
}

func TestAPasteLeavesWhatIsTypedInTheAddRow(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	d, ada := team.draft(), team.ada
	ada.fill("#add-title", "Half a tit")
	ada.paste("Concept\t4\nLayout\t6")
	ada.waitUntil(element("#job-2"))
	if ada.saved(); ada.text(".save-state") != "Editing" {
		t.Errorf("over typed text, the header says %q", ada.text(".save-state"))
	}
	if typed := ada.value("#add-title"); typed != "Half a tit" || len(d.stored().Jobs) != 2 {
		t.Errorf("the row has %q, and the offer %q", typed, jobTitles(d.stored()))
	}
}

// endSignIns ends Ada's sign-ins from the server's side, as their expiry would.
func (t team) endSignIns() {
	t.tb.Helper()
	evaluate[bool](t.ada, `(r => (r.open("POST", "/account/sign-out", false), r.send(), true))(new XMLHttpRequest())`)
}

func TestANewOffersTextOutlastsLeavingThePageAndTheSignIn(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t).withAgency(60))
	ada := team.ada
	wantTyped := func(when string) {
		t.Helper()
		ada.waitFor(".form-note", "is back")
		if title, text := ada.value("[name=title]"), ada.value("[name=briefing]"); title != "Website" || text != "No shop" {
			t.Fatalf("%s, the form has %q and %q", when, title, text)
		}
	}
	ada.open("/offers/new")
	ada.fill("[name=briefing]", "No shop")
	ada.fill("[name=title]", "Website")
	ada.waitFor("#starts", "Website")
	ada.click("#starts a.title-link")
	ada.waitUntil(`location.pathname.startsWith("/projects/")`)
	evaluate[bool](ada, "history.back() ?? true")
	wantTyped("after Back")
	ada.waitFor("#starts", "Start from this")
	ada.look("offer-new-restored")

	team.endSignIns()
	ada.click("#create")
	ada.waitFor(".form-note", "sign-in has ended")
	ada.signIn("Ada Admin")
	ada.open("/offers/new")
	wantTyped("after signing in again")
	ada.click("#create")
	ada.waitFor("h1", "Website")
	ada.open("/offers/new")
	if title := ada.value("[name=title]"); title != "" || (drafting{team.site, 1}).stored().Briefing != "No shop" {
		t.Errorf("once the offer is made, the form has %q", title)
	}
	ada.open("/offers/new?copy=1")
	if briefing := ada.value("[name=briefing]"); briefing != "No shop" {
		t.Errorf("a copy has the briefing %q", briefing)
	}
}

func TestChangesWaitForANewSignIn(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	d, ada := team.draft("Concept\t4"), team.ada
	team.endSignIns()
	ada.fill("#field-1-own", "5"+kb.Enter)
	ada.waitFor("#waiting", "sign-in has ended")
	team.openTab(ada.ctx).signIn("Ada Admin")
	if ada.saved(); d.stored().Jobs[0].Own.Value != 5 {
		t.Errorf("stored: %v", d.stored().Jobs[0].Own)
	}
}

func TestALogoOutlastsARefusalForAnotherField(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	ada, file := team.ada, filepath.Join(t.TempDir(), "logo.png")
	var logo bytes.Buffer
	must(t, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 80, 40))))
	must(t, os.WriteFile(file, logo.Bytes(), 0o600))
	ada.open("/settings")
	ada.fill("[name=name]", "Invented Studio")
	ada.fill("[name=vat]", "lots")
	ada.upload("[name=logo]", file)
	ada.press("Save")
	ada.waitFor("main [role=alert]", "VAT")
	ada.fill("[name=vat]", "19"+kb.Enter)
	ada.waitFor("main", "Saved.")
	if saved, err := team.app.Sales.Logo(team.ctx()); len(saved) == 0 {
		t.Errorf("there is no logo: %v", err)
	}
}

func TestAFormKeepsItsTextWhateverGoesWrong(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	team.draft("Concept\t4")
	ada, comment := team.ada, `form[action$="/comment"] textarea`
	ada.open("/offers/1/review")
	ada.fill(comment, "Too tight")
	team.line.turn(offline)
	ada.click(`form[action$="/comment"] button`)
	ada.waitFor(".form-note", "cannot be reached")
	team.line.turn(slow)
	evaluate[bool](ada, "("+element(comment)+`).removeAttribute("maxlength") ?? true`)
	ada.click(comment)
	evaluate[bool](ada, `document.execCommand("insertText", false, "x".repeat(5100))`)
	ada.click(`form[action$="/comment"] button`)
	ada.waitFor("main", "at most 5,000")
	if text := ada.value(comment); !strings.Contains(text, "Too tight") || len(text) != 5109 {
		t.Errorf("%d characters are left", len(text))
	}
}

func TestTakingTimeEntriesKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.imports(saunaEntries)
	d := s.won("Sauna", "Nordbad", "Sauna sketch\t12")
	d.do("/actuals/field", "field", "actual", "job", "1", "value", "5")
	d.do("/actuals/unplanned", "title", "Steam tests", "hours", "3")
	d.do("/actuals/unplanned", "title", "Travel", "hours", "2")
	for range 2 {
		d.take("NB sauna")
		if worked := d.stored().ActualTotal().Value; worked != 19.5+4+2 {
			t.Fatalf("with the entries, %v h are worked: %+v", worked, d.stored().Outcome)
		}
	}
	d.do("/actuals/unlink")
	if o := d.stored(); o.ActualTotal().Value != 5+3+2 || len(o.Outcome.Unplanned) != 2 {
		t.Errorf("without them: %v h, and %+v", o.ActualTotal(), o.Outcome.Unplanned)
	}
}

func TestUnsavedTextOfAnOfferIsBackWhenItsPageIs(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	d, ada := team.draft("Concept\t4"), team.ada
	team.ben.post(d.url("/delete"), nil)
	ada.fill("#add-title", "Half a tit")
	ada.fill("#field-1-title", "Concept and plan"+kb.Enter)
	ada.waitFor("#job-1", "has been deleted")
	ada.open(d.url(""))
	ada.waitFor("main", "Title, for “Concept”: Concept and plan")
	ada.press("Restore it")
	ada.waitFor("#job-1", "You typed this earlier")
	ada.press("Save mine")
	if ada.saved(); d.stored().Jobs[0].Title != "Concept and plan" || ada.value("#add-title") != "Half a tit" {
		t.Errorf("jobs: %q, and the row has %q", jobTitles(d.stored()), ada.value("#add-title"))
	}
}

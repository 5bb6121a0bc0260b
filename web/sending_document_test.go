package web

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"precedent/internal/history"
)

// setText saves the text of a job on the Send tab.
func (d drafting) setText(job, text string) {
	was := d.site.get(d.url("/send")).Find("#field-"+job+"-text").AttrOr("data-saved", "")
	d.do("/send/field", "field", "text", "job", job, "value", text, "was", was)
}

func TestJobsSpeakTheOffersLanguageUnlessTheLeadTypedThem(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Site", "CMS setup\tDesign\t10", "Front-end development (6 templates)\tOther\t20", "Zorblat\tOther\t4")
	d.set(0, "customer", "Alpenvelo")
	d.expectPreview([]string{"CMS setup", "We install and configure", "Front-end development (6 templates)"})

	d.setOn("/send", "language", "de")
	d.expectPreview([]string{"CMS-Einrichtung", "Wir installieren", "Frontend-Entwicklung", "6 ", "Zorblat"}, "templates")
	d.setText("1", "Mit **TYPO3**.")
	d.setText("2", "")
	d.setOn("/send", "language", "fr")
	d.expectPreview([]string{"Mise en place du CMS", "Mit TYPO3."}, "Nous installons", "Nous réalisons")
	for range 2 {
		d.do("/send/undo", "was", d.site.get(d.url("/send")).Find("#undo").AttrOr("data-was", ""))
	}
	d.expectPreview([]string{"Mit TYPO3.", "Wir setzen das freigegebene Design"})
}

func TestATranslatedTitleKeepsItsRemark(t *testing.T) {
	t.Parallel()
	past := pastProject("a", "Site", "Quay", "Design 8 8")
	past.Jobs[0].Title = "Screen design (home page)"
	d := historySite(t, []history.Project{past}).draft("Site", "Screen design (home page)\t10")
	d.set(0, "customer", "Alpenvelo")
	d.setOn("/send", "language", "de")
	d.expectPreview([]string{"Screendesign (home page)"})
}

func TestATypedSalutationNeverReachesAnotherPerson(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t))
	d.set(0, "contact", "Frau Ines Roth")
	d.expectPreview([]string{"Dear Ms Roth,"})
	d.setOn("/send", "salutation", "Hi Ines,")
	d.expectPreview([]string{"Hi Ines,"}, "Dear")
	d.set(0, "contact", "Luc Favre")
	d.expectPreview([]string{"Dear Luc Favre,"}, "Ines")
	d.set(0, "contact", "Frau Ines Roth")
	d.do("/send/usual", "field", "salutation", "was", "Hi Ines,")
	d.expectPreview([]string{"Dear Ms Roth,"}, "Hi Ines")
}

func TestATimelineThatTheLeadHasNotSeenIsNotSent(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := pricedDraft(site)
	d.set(2, "own", "90") // 100 h take 6 weeks, or 4 if they must
	inDays := func(days history.Date) string { return (history.DateOf(time.Now()) + days).String() }
	page := site.get(d.url("/send"))
	expectText(t, page, "#field-0-timeline", "Review and handover: week 6")

	d.setOn("/send", "deadline", inDays(36))
	expectText(t, d.stepFrom(page, "send"), "[role=alert]", "Nothing was sent", "The timeline has changed")
	d.expectPreview([]string{"Week 4", "we need your order by"}, "Week 6")

	d.setOn("/send", "deadline", inDays(10))
	expectText(t, site.get(d.url("/send")), "#cautions", "The PDF does not mention the deadline")
	d.expectPreview([]string{"Week 6"}, "we need your order by")

	d.setOn("/send", "timeline", "")
	d.expectPreview(nil, "Timeline")
}

func TestWrongStepsAreRefusedAndTheOthersAddUp(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := pricedDraft(site)
	for field, typed := range map[string]string{"payment": "50% now\n40% later", "timeline": "soon", "deadline": "soon"} {
		got := site.post(d.url("/send/field"), url.Values{"field": {field}, "value": {typed}})
		if got.Status != http.StatusUnprocessableEntity {
			t.Errorf("%s gave %d", field, got.Status)
		}
	}
	// Of 5,026.65, 30% is 1,507.995 and 70% is 3,518.655.
	d.expectPreview([]string{"with the order 1’508.00", "is done 2’010.65", "on acceptance 1’508.00"})
	refused := site.post("/settings", settingsForm(site.get("/settings"), "payment-de", "60% sofort"))
	expectText(t, refused, "[role=alert]", "Texts in German", "add up to 60%")
}

func TestTheSendTabsBadgeFollowsTheStatus(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := pricedDraft(site)
	d.step("send")
	expectText(t, site.fragment(http.MethodGet, d.url("/send"), nil), "h1 .badge", "Sent")
}

func TestTextBlocksAreKeptByLanguage(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	const address = "/settings/texts?language=de"
	earlier := site.get(address)
	site.saveSettings(address, "name", "Garantie", "text", "<b>Zwölf</b> Monate")
	if got := site.post(address, settingsForm(earlier, "text", "Stale")); got.Status != http.StatusConflict {
		t.Errorf("an older page gave %d", got.Status)
	}
	nameless := site.post(address, url.Values{"name": {""}, "text": {"Without a name"}})
	expectText(t, nameless, "main", "Give a name", "Without a name")

	d := pricedDraft(site)
	expectText(t, site.get(d.url("/send")), "#text-blocks", "How we work")
	d.setOn("/send", "language", "de")
	first := site.get(d.url("/send")).Find("#text-blocks button").First()
	if first.Text() != "Garantie" || first.AttrOr("data-block", "") != "<b>Zwölf</b> Monate" {
		t.Errorf("the first block is %q", first.Text())
	}
}

func TestALeadWritesTheLetterInTheBrowser(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := pricedDraft(site)
	d.set(2, "own", "90")
	d.set(0, "contact", "Ines Roth")
	b := site.newBrowser()
	b.open("/settings/texts")
	b.look("text-blocks")
	b.open(d.url("/send"))
	b.fill("#field-0-not-included", "- A shop")
	b.click("[aria-label='Insert a text block into Not included']")
	b.press("Usual exclusions")
	b.waitUntil(element("#field-0-not-included") + ".dataset.saved.startsWith('- A shop\\n- Licences')")
	b.fill("#field-0-timeline", "All of it: 1-9"+kb.Tab)
	b.waitFor("#usual-timeline", "Use the proposal")
	d.expectPreview([]string{"• A shop • Licences", "Weeks 1–9"})
	b.press("Use the proposal")
	b.waitUntil(element("#field-0-timeline") + ".value.startsWith('Kick-off and planning')")
	b.press("The texts of the jobs")
	b.look("send-letter")
}

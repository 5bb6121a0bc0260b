package web

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"

	"precedent/internal/auth"
	"precedent/views/ui"
)

func (d drafting) expectPreview(has []string, lacks ...string) {
	d.site.tb.Helper()
	text := d.files("/preview")[0]
	for _, part := range slices.Concat(has, lacks) {
		if strings.Contains(text, part) != slices.Contains(has, part) {
			d.site.tb.Errorf("%q is wrongly there or missing in: %s", part, text)
		}
	}
}

// sentToInes is a draft again, after it was sent in German with all that can be chosen for one customer.
func sentToInes(site *site) drafting {
	d := pricedDraft(site)
	d.set(0, "contact", "Ines Roth")
	d.setOn("/send", "address", "Seequai 4")
	d.setOn("/send", "language", "de")
	d.setOn("/send", "introduction", "Liebe Ines")
	d.setOn("/price", "discount", "10%")
	d.setOn("/price", "vat", "0")
	d.step("send")
	d.step("revise")
	return d
}

func TestAnotherCustomerGetsNothingOfTheFormerOneUnasked(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	earlier := pricedDraft(site)
	earlier.set(0, "customer", "Bolt")
	earlier.setOn("/send", "address", "Rue du Lac 9")
	earlier.setOn("/send", "language", "fr")
	earlier.step("send")

	d := sentToInes(site)
	d.set(0, "customer", "ALPENVELO")
	d.expectPreview([]string{"Seequai 4", "Angebot"})
	for _, name := range []string{"", "Blot", "Bolt"} {
		d.set(0, "customer", name)
	}
	d.expectPreview([]string{"Bolt", "Rue du Lac 9", "Offre"}, "Seequai")
	expectText(t, d.step("send"), "[role=alert]", "Nothing was sent", "was for “ALPENVELO” before",
		"the contact “Ines Roth”, the discount of 10%, the VAT of 0% and the introduction")

	d.set(0, "customer", "Alpenvelo")
	d.expectPreview([]string{"Seequai 4", "Angebot"}, "Rue du Lac")
	d.set(0, "customer", "Bolt")
	d.set(0, "contact", "Luc Favre")
	d.step("remove-leftovers")
	d.expectPreview([]string{"Luc Favre", "Nous vous remercions"}, "Ines")
	expectText(t, d.step("send"), "#answer", "Revision 2", "CHF 5,026.65")
	expectText(t, site.get(ui.CustomerURL("Bolt")), "main", "Rue du Lac 9")
}

func TestWhatWasChosenForAFormerCustomerCanBeKeptInTheBrowser(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := sentToInes(site)
	d.setOn("/price", "discount", "40%")
	d.set(0, "customer", "Alpenvelo Holding")
	b := site.newBrowser()
	b.open(d.url("/send"))
	b.waitFor("#letter", "For “Alpenvelo” it was: Seequai 4")
	b.look("send-leftovers")
	b.press("Yes, keep them")
	b.waitUntil("!" + element("#obstacles"))
	b.press("Issue revision 2")
	b.waitFor("#answer", "CHF 2,790.00") // 4,650 less 40%, without VAT
}

func TestALeadWhoHasLeftIsNotTheCustomersContact(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := pricedDraft(site)
	d.set(0, "lead", "ben lead")
	d.expectPreview([]string{"Your contact", "ben lead"})
	must(t, site.app.Accounts.MarkAsLeft(site.ctx(), "Ben Lead"))
	d.expectPreview(nil, "Your contact", "ben lead")
	expectText(t, site.get(d.url("/send")), "#cautions", "ben lead has left the firm")
}

func TestALanguageWithoutTheFirmsTermsIsNotSent(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	site.saveSettings("/settings", "terms-fr", "")
	d := pricedDraft(site)
	d.setOn("/send", "language", "fr")
	expectText(t, d.step("send"), "[role=alert]", "Nothing was sent", "no terms in French")
	d.setOn("/send", "terms", "Payable à 30 jours.")
	expectText(t, d.step("send"), "#answer", "awaits an answer")

	// A firm that has no terms at all is only told so.
	site.saveSettings("/settings", "terms-en", "", "terms-de", "")
	d = pricedDraft(site)
	expectText(t, site.get(d.url("/send")), "#cautions", "This offer has no terms")
	expectText(t, d.step("send"), "#answer", "awaits an answer")
}

func TestNoTotalOrOptionOfNothingIsSent(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := pricedDraft(site)
	d.set(3, "own", "0")
	expectText(t, d.step("send"), "[role=alert]", "The option “Blog” would cost nothing")
	d.set(3, "own", "4")
	site.saveSettings("/settings", "rounding", "100.00")
	d.setOn("/price", "discount", "4610") // leaves 43.24 with VAT
	expectText(t, d.step("send"), "[role=alert]", "rounded to nothing")
}

func TestSendTellsALeadOfANegativeMargin(t *testing.T) {
	t.Parallel()
	team := newReviewTeam(t)
	if text := team.ada.get(team.url("/send")).Text("#cautions"); text != "" {
		t.Errorf("with a margin of 400: %s", text)
	}
	team.ada.post(team.url("/price/field"), url.Values{"field": {"discount"}, "value": {"55%"}})
	loss := fmt.Sprint("expect to lose EUR ", math.Round(60*team.advised().Advice.Total.Mean-450))
	for _, tab := range []string{"/send", "/review"} {
		expectText(t, team.ada.get(team.url(tab)), "#cautions", loss)
		if page := team.site.member("Reader"+tab[1:], auth.Reader).get(team.url(tab)); page.Text("#cautions") != "" {
			t.Errorf("a reader sees the margin: %s", page.Text("#cautions"))
		}
	}
}

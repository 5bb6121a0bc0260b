package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"precedent/internal/testenv"
)

// ownTexts returns the pieces of text in what a selector matches, each as it stands between two tags.
func (r reply) ownTexts(selector string) (texts []string) {
	for _, node := range r.Find(selector).Find("*").Contents().EachIter() {
		if goquery.NodeName(node) == "#text" {
			texts = append(texts, node.Text())
		}
	}
	return texts
}

func TestTheCustomersPageShowsOnlyWhatThePDFShows(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := choosable(site)
	d.set(1, "note", "Zyxnote")
	d.set(0, "briefing", "Zyxbriefing")
	d.setPrice(0, "budget", "98765")
	d.setText("2", "With **<i>two</i>** rounds")
	d.setOn("/send", "hide-hours", "on")
	for _, language := range []string{"en", "de", "fr"} {
		d.setOn("/send", "language", language)
		d.step("send")
		link := d.customerLink()
		page := site.stranger().get(link)
		file := site.stranger().get(page.Find("#pdf").AttrOr("href", ""))
		pdf := testenv.PDFText(t, []byte(file.Body))
		// Word by word, since the PDF breaks lines and sets columns side by side.
		offered := strings.Fields(strings.Join(page.ownTexts("head, #paper, .pick"), " "))
		for _, word := range offered {
			if !strings.Contains(pdf, word) {
				t.Errorf("%s: the PDF lacks %q", language, word)
			}
		}
		if len(offered) < 200 || page.Find("html").AttrOr("lang", "") != language {
			t.Errorf("%s: the page has %d words: %s", language, len(offered), page.Text("body"))
		}
		expectText(t, page, "#paper", "With <i>two</i> rounds")
		// Nor is anything internal in an attribute, a comment or a link.
		for _, internal := range []string{"Zyx", "98765", "98,765", "98’765", "/offers", "/history", "app.js", "Precedent"} {
			if strings.Contains(page.Body, internal) {
				t.Errorf("%s: the page has %q", language, internal)
			}
		}
		// What surrounds the offer is the same as for any other, but for its amounts.
		frame := page.Find("body")
		frame.Find("#paper, .pick, #sum, #options, fieldset").Remove()
		if text := strings.Join(strings.Fields(frame.Text()), " "); strings.ContainsAny(text, "0123456789") {
			t.Errorf("%s: the page has figures of its own: %s", language, text)
		}

		d.step("revise")
		d.set(1, "title", "Build "+language+"later")
		if later := site.stranger().get(link); later.Status != http.StatusOK || later.Text("#paper") != page.Text("#paper") {
			t.Errorf("%s: the page follows the draft", language)
		}
	}
}

func TestACustomerChoosesAndAcceptsInTheBrowser(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := choosable(site)
	d.set(0, "contact", "Frau Ines Roth")
	b := site.newBrowser()
	for _, c := range []struct{ language, total, accept, thanks string }{
		{"en", "29’997.75", "Accept the offer", "Thank you for your order"},
		{"de", "997.75", "Angebot annehmen", "Vielen Dank für Ihren Auftrag"},
		{"fr", "997.75", "Accepter l’offre", "Merci pour votre commande"},
	} {
		d.setOn("/send", "language", c.language)
		d.step("send")
		b.open(d.url("/send"))
		b.press("Make a link")
		link := site.pathIn(b.value("#secret"))
		if c.language == "en" {
			b.look("customer-link")
		}
		b.open(link)
		b.fill("[name=name]", "Ines Roth\r") // Enter orders nothing
		b.click("label.choice")
		b.waitFor("#sum", "754")
		b.click("#option-5")
		b.waitFor("#sum", c.total)
		b.look("customer-" + c.language)
		b.press(c.accept)
		b.waitFor("#reply", c.thanks)
		b.waitFor("#sum", c.total)
		b.look("customer-receipt-" + c.language)
		if c.language == "en" {
			b.open("/")
			b.look("customer-answered")
			b.press("Got it")
			b.waitUntil("!" + element("#unseen-replies"))
		}
		d.step("reopen")
		d.step("revise")
	}

	d.step("send")
	b.open(d.customerLink())
	b.fill("[name=name]", "Ines Roth")
	b.fill("[name=remark]", "Trop cher")
	b.press("Vous préférez refuser")
	b.press("Refuser l’offre")
	b.waitFor("#reply", "Ines Roth a refusé cette offre")
	b.open(d.url("/send"))
	b.waitFor("#replies", "Trop cher")
	b.look("customer-declined")
	b.open("/answer?key=mistyped")
	b.look("customer-refused")
}

package web

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/internal/auth"
	"precedent/internal/testenv"
)

var (
	namesAnOffer = regexp.MustCompile(`(?i).{0,40}(offer|angebot|offre).{0,40}`)
	amendedOffer = regexp.MustCompile(`To offer no\.|Zu Angebot Nr\.|À l’offre n°`)
)

func TestACustomerNeverReadsOfAnAddendumAsAnOffer(t *testing.T) {
	t.Parallel()
	for language, want := range map[string]struct{ kind, mail, signed, button string }{
		"en": {"Addendum", "our addendum", "We accept this addendum", "Accept the addendum"},
		"de": {"Nachtrag", "unseren Nachtrag", "Wir nehmen diesen Nachtrag an", "Nachtrag annehmen"},
		"fr": {"Avenant", "notre avenant", "Nous acceptons cet avenant", "Accepter l’avenant"},
	} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			site, pass := siteWithClock(t)
			site.server.options.Origin = "http://firm.example"
			site.signedInAs("Ada", auth.Admin)
			server := site.withMail()
			reads := func(place, text, part string) {
				t.Helper()
				text = strings.Join(strings.Fields(text), " ")
				wrong := namesAnOffer.FindAllString(amendedOffer.ReplaceAllString(text, ""), -1)
				if len(wrong) > 0 || !strings.Contains(strings.ToLower(text), strings.ToLower(part)) {
					t.Errorf("%s says %q, or lacks %q: %s", place, wrong, part, text)
				}
			}
			shop := readyToIssue(site)
			shop.setOn("/send", "language", language)
			d := shop.ordered().addendum("Vouchers")
			d.do("/jobs", "pasted", "Lottery\tDesign\t10")
			d.setPrice(1, "price", "500")
			d.mail("ines@alpenvelo.example")

			covering := server.Next()
			reads("the subject", fmt.Sprint(covering.Header["Subject"]), want.kind)
			reads("the mail", covering.Text, want.mail)
			name := slices.Collect(maps.Keys(covering.Files))[0]
			reads("the file's name", name, want.kind)
			reads("the PDF", testenv.PDFText(t, covering.Files[name]), want.signed)

			link := site.pathIn(covering.Text)
			page := site.stranger().get(link)
			reads("the page", strings.Join(page.ownTexts("html"), " "), want.button)
			stage := func(name string) {
				t.Helper()
				reads(name, site.stranger().get(link).Text("#stage"), want.kind)
			}
			for _, answer := range []string{"accept", "decline"} {
				site.answer(page, answer)
				stage("the receipt after " + answer)
				d.step("reopen")
			}
			d.step("lost")
			stage("the settled page")
			d.step("reopen")
			d.step("revise")
			stage("the page while it is revised")
			d.step("send")
			stage("the replaced page")
			link = d.customerLink()
			pass(90 * 24 * time.Hour)
			stage("the expired page")
		})
	}
}

func TestAnAddendumIsProposedToTheAddressOfItsOffer(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	site.withMail()
	shop := readyToIssue(site)
	shop.mail("ines@alpenvelo.example")
	shop.step("won")
	d := shop.addendum("Vouchers")
	d.do("/jobs", "pasted", "Lottery\tDesign\t10")
	proposed := func() string { return site.get(d.url("/send")).Find("[name=to]").AttrOr("value", "") }
	if got := proposed(); got != "ines@alpenvelo.example" {
		t.Errorf("proposed %q", got)
	}
	d.set(0, "contact", "Urs Frei")
	if got := proposed(); got != "" {
		t.Errorf("proposed %q for another contact", got)
	}
}

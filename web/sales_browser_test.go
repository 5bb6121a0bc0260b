package web

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestPricingSendingAndWinningInTheBrowser(t *testing.T) {
	t.Parallel()
	site := newSite(t).withAgency(300)
	d := site.draft("Website relaunch")
	d.set(0, "customer", "Alpenvelo")
	d.do("/jobs", "title", "Creation", "kind", "section")
	d.do("/jobs", "pasted", "Concept\tConcept\t14\nScreen design\tDesign\t30\nCopywriting\tText\t12\nTraining\tLaunch\t4")
	d.set(5, "optional", "on")
	d.do("/jobs", "title", "Other", "kind", "section")
	d.do("/jobs", "pasted", "Project management\tProject management\t10%")
	d.do("/jobs", "title", "Picture licences "+strings.Repeat("Donaudampfschifffahrt", 4), "kind", "third-party")
	b := site.newBrowser()
	b.open(d.url("/price"))
	b.waitFor("#obstacles", "no amount")
	b.look("price-incomplete")
	d.set(8, "amount", "1180.40")

	b.open(d.url("/price"))
	b.fill("#field-0-discount", "1.250"+kb.Enter)
	b.waitFor(".save-error", "two ways")
	b.fill("#field-0-discount", "5%"+kb.Enter)
	b.waitFor("#sum-discount", "5%")
	x, y := b.centre(element("#field-0-confidence"))
	b.drag(x, y, x+90, y, func() { b.waitUntil(element("#field-0-reserve") + `.value !== ""`) })
	b.saved()
	b.waitFor("#confidence", b.value("#field-0-confidence")+"%")
	b.fill("#field-0-budget", "10000"+kb.Enter)
	b.waitFor("#gap", "over the budget")
	b.look("price")
	b.press("Discount to fit")
	b.waitFor("#sum-net", "10,000.00")

	b.press("Send")
	b.waitFor("#send", "Revision 1")
	b.look("send")
	b.fill("#field-0-address", "Seequai 4") // still unsaved when the button is pressed
	b.press("Issue revision 1")
	b.waitFor("#answer", "awaits an answer")
	if text := d.files("/revisions/1")[0]; !strings.Contains(text, "Seequai 4") || !strings.Contains(text, "Total CHF 10’810.00") {
		t.Errorf("the PDF says: %s", text)
	}
	b.press("Revise")
	b.waitFor("h1", "Draft")
	d.set(3, "own", "24")
	d.do("/jobs", "pasted", "Testing\t6")
	b.press("Send")
	b.press("What changed")
	b.waitFor("#compared-lines", "Hours: 30 → 24")
	b.look("revisions")
	b.press("Send")
	b.press("Issue revision 2")
	b.waitFor("#answer", "Revision 2 awaits")
	b.look("sent")
	b.click("#options-2 input")
	b.press("Mark as won")
	b.waitFor("#sent-lines", "Option, ordered")
	b.look("won")
}

func TestSettingTheLogoAndRatesInTheBrowser(t *testing.T) {
	t.Parallel()
	site := newSite(t).withAgency(60)
	d := pricedDraft(site)
	logo, err := os.Create(filepath.Join(t.TempDir(), "logo.png"))
	must(t, err)
	must(t, png.Encode(logo, image.NewGray16(image.Rect(0, 0, 300, 80))))
	must(t, logo.Close())
	hasLogo := func(path string) bool { return strings.Contains(site.get(d.url(path)).Body, "/Subtype /Image") }

	b := site.newBrowser()
	b.open("/settings")
	b.upload("[name=logo]", logo.Name())
	b.press("Save")
	b.waitUntil(element(".firm-logo") + "?.naturalWidth === 300")
	b.look("firm")
	d.step("send")
	d.step("revise")
	b.press("Remove the logo")
	b.press("Save")
	b.waitUntil("!" + element(".firm-logo"))
	if !hasLogo("/revisions/1/pdf") || hasLogo("/preview/pdf") {
		t.Error("the logo must stay in what was sent, and leave the draft")
	}

	b.press("Rates")
	b.fill("[name=customer-name]", "Alpenvelo")
	b.fill("[name=customer-price]", "100"+kb.Enter)
	b.waitFor("[role=status]", "Saved")
	b.look("rates")
	expectText(t, site.get(d.url("/price")), "#price-lines", "customer's rate", "100.00", "3,000.00")
}

package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"precedent/internal/history"
	"precedent/internal/sample"
	"precedent/internal/testenv"
)

func TestFromAPastedMailToAPDFWithThreeVariantsInTenClicks(t *testing.T) {
	t.Parallel()
	site := newSite(t).withAgency(600)
	b := site.newBrowser()
	clicks := 0
	press := func(text string) { b.press(text); clicks++ }

	b.open("/")
	b.look("briefing-home")
	press("New offer")
	b.waitUntil(`document.activeElement.name === "briefing"`)
	// This agency is cheaper than the demo's, and needs a lower budget for a lean variant.
	mail := strings.Replace(sample.Enquiry(history.DateOf(site.app.Config.Now())), "48,000", "36,000", 1)
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: mail}) // as pasting does
	must(t, err)
	b.waitUntil(element("[name=budget]") + `.value === "36000"`)
	b.look("briefing-read")
	press("Draft the offer")
	b.waitFor("#requests", "tide calendar")
	b.look("briefing-drafted")
	press("Accept")
	b.saved()
	press("Print as “not included”")
	b.waitUntil("!" + element("#exclusions"))
	press("Price")
	press("Make three variants")
	b.waitFor("#variants-net", "CHF")
	b.look("briefing-variants")
	press("Send")
	b.waitUntil(element(`a[href*="/pdf"]`))
	b.look("briefing-send")
	pdf := site.get(evaluate[string](b, element(`a[href*="/pdf"]`)+`.getAttribute("href")`)).Body
	if clicks++; clicks > 10 {
		t.Errorf("it took %d clicks", clicks)
	}

	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		must(t, os.WriteFile(filepath.Join(folder, "briefing.pdf"), []byte(pdf), 0o600))
	}
	text := testenv.PDFText(t, []byte(pdf))
	for _, want := range []string{
		"Heronsgate Sailing School Ltd", "Dear Ida Wrenfield", "Basic", "Standard", "Complete", "70 pages", "Not included",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the PDF lacks %q: %s", want, text)
		}
	}
	if strings.Contains(text, "eleven years old") {
		t.Error("the PDF has the briefing")
	}
}

func TestAMailFileFillsOnlyWhatTheLeadHasLeftAlone(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	file := filepath.Join(t.TempDir(), "Enquiry.EML")
	must(t, os.WriteFile(file, []byte("Subject: Our website\r\n\r\n"+enquiry), 0o600))
	b := site.newBrowser()
	b.open("/offers/new")
	b.fill("[name=customer]", "Oak Holding")
	b.upload("#briefing-file", file)
	b.waitUntil(element("[name=contact]") + `.value === "Ann Lee"`)
	if got := b.value("[name=customer]"); got != "Oak Holding" {
		t.Errorf("the typed customer became %q", got)
	}
	b.fill("[name=briefing]", "We need a logo.")
	b.waitUntil(element("[name=contact]") + `.value === ""`)
}

func TestAfterAReloadFilledFieldsStillFollowTheBriefing(t *testing.T) {
	t.Parallel()
	b := newSite(t).newBrowser()
	b.open("/offers/new")
	b.fill("[name=briefing]", enquiry)
	b.waitUntil(element("[name=contact]") + `.value === "Ann Lee"`)
	b.fill("[name=title]", "Tea site")
	b.open("/offers/new")
	b.waitUntil(element("[name=contact]") + `.value === "Ann Lee"`)
	b.fill("[name=briefing]", "We need a logo.")
	b.waitUntil(element("[name=contact]") + `.value === ""`)
	if got := b.value("[name=title]"); got != "Tea site" {
		t.Errorf("the typed title became %q", got)
	}
}

func TestASuggestedJobIsNotUnsavedText(t *testing.T) {
	t.Parallel()
	d := drafted(newSite(t))
	d.do("/jobs/3/remove")
	b := d.site.newBrowser()
	b.open(d.url(""))
	const suggested = `#requests input[value="Training"]`
	b.waitUntil(element(suggested))
	if evaluate[bool](b, `!dispatchEvent(new Event("beforeunload", {cancelable: true}))`) {
		t.Error("leaving the untouched page asks first")
	}
	b.click(suggested + " + button")
	b.waitUntil("!" + element(suggested))
	b.saved()
}

func TestTitlesAndAmountsAreShownWhole(t *testing.T) {
	t.Parallel()
	d := website(newSite(t))
	d.do("/jobs", "title", "Front-end development", "type", "Other", "hours", "700")
	d.set(7, "quantity", "12 templates")
	d.do("/price/variants/add")
	d.do("/price/variants/add")
	b := d.site.newBrowser()
	for _, width := range []int64{390, 1024, 1440} {
		act(b, "resize", chromedp.EmulateViewport(width, 1000))
		for _, page := range []struct{ path, selector, isCut string }{
			{"", "input.job-title, input.job-quantity", "e.scrollWidth > e.clientWidth"},
			{"/price", ".tick .amount", "e.offsetHeight > 1.5 * parseFloat(getComputedStyle(e).lineHeight)"},
			{"/price", "#variants .scroll", "innerWidth != 1024 && e.scrollWidth > e.clientWidth"},
		} {
			b.open(d.url(page.path))
			b.waitUntil(element(page.selector))
			cut := evaluate[[]string](b, `[...document.querySelectorAll("`+page.selector+`")]
				.filter(e => `+page.isCut+`).map(e => e.value ?? e.innerText)`)
			if len(cut) > 0 {
				t.Errorf("at %d pixels these are cut: %q", width, cut)
			}
		}
	}
}

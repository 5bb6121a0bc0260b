package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestOneClickMakesVariantsThatDiffer(t *testing.T) {
	t.Parallel()
	d := website(newSite(t))
	for budget, want := range map[string][]string{
		"":      {"CHF 24,750.00", "CHF 28,050.00", "CHF 29,700.00"}, // what most such projects had; no coulds; all
		"25000": {"CHF 24,750.00", "CHF 28,050.00", "CHF 29,700.00"},
		"10000": {"CHF 21,780.00", "CHF 28,050.00", "CHF 29,700.00"},
		"90000": {"CHF 24,750.00", "CHF 28,050.00", "CHF 29,700.00"},
	} {
		page := d.press(d.setPrice(0, "budget", budget), "#variants-make")
		expectTexts(t, page, "#variants-net td", want...)
		if got := d.stored().Variants; got.Names != [...]string{"Basic", "Standard", "Complete"} || got.Recommended != 2 {
			t.Errorf("budget %q: got %+v", budget, got)
		}
		expectText(t, d.press(page, "#undo"), "#sum-net", "29,700.00")
	}
	d.setOn("/send", "language", "fr")
	page := d.press(d.fitting(), "#variants-make")
	if got := d.stored().Variants.Names; got != [...]string{"Essentiel", "Standard", "Complet"} {
		t.Errorf("the French names are %q", got)
	}
	d.press(page, "#undo")
	for _, job := range []int{2, 3, 5} {
		d.setPrice(job, "priority", "must")
	}
	page = d.press(d.fitting(), "#variants-make")
	expectTexts(t, page, "#variants-net td", "CHF 28,050.00", "CHF 29,700.00")
	d.press(page, "#undo")
	d.setPrice(4, "priority", "must")
	if answer := d.try("/price/variants/make"); !strings.Contains(answer.Body, "would be the same") {
		t.Errorf("got %d %s", answer.Status, answer.Body)
	}
}

func TestVariantsKeepWhatMostSimilarProjectsHad(t *testing.T) {
	t.Parallel()
	d := website(newSite(t))
	for _, job := range []int{1, 2, 3, 4, 5} {
		d.setPrice(job, "priority", "should")
	}
	// Blog goes first, and then Photos. Build, Design and Training are in each variant.
	page := d.press(d.fitting(), "#variants-make")
	expectTexts(t, page, "#variants-net td", "CHF 24,750.00", "CHF 26,400.00", "CHF 29,700.00")
}

func TestVariantsSpeakTheOffersLanguageUnlessTheLeadNamedThem(t *testing.T) {
	t.Parallel()
	d := website(newSite(t))
	d.press(d.fitting(), "#variants-make")
	d.setOn("/send", "language", "de")
	d.expectPreview([]string{"Basis", "Komplett"}, "Basic", "Complete")
	d.setPrice(0, "variant-1-name", "Komplett")
	d.expectPreview([]string{"Komplett", "Complete"})
}

func TestVariantsAreTickedReducedAndRenamed(t *testing.T) {
	t.Parallel()
	d := website(newSite(t))
	expectText(t, d.do("/price/variants/add"), "#obstacles", "“Basic” and “Standard” are the same")
	d.setPrice(5, "variant-1-has", "")
	expectTexts(t, d.setPrice(2, "variant-1-size", "30"), "#variants-net td", "CHF 24,750.00", "CHF 29,700.00")
	expectTexts(t, d.setPrice(1, "hours", "90"), "#variants-net td", "CHF 23,100.00", "CHF 28,050.00")
	for _, name := range []string{"", " standard", strings.Repeat("x", 41)} {
		if answer := d.tryPrice(0, "variant-1-name", name); answer.Status == http.StatusOK {
			t.Errorf("the name %q was taken", name)
		}
	}
	d.setPrice(0, "variant-1-name", "Start")
	d.setPrice(0, "discount", "7500") // Start then brings in 15,600 for work that costs about 17,000
	expectText(t, d.site.get(d.url("/send")), "#cautions", "With “Start” you can expect to lose")
	d.step("send")
	d.step("revise")
	opened := d.site.get(d.url("/send"))
	d.setPrice(3, "variant-1-has", "")
	expectText(t, d.stepFrom(opened, "send"), "[role=alert]", "The variant “Start” was")
	expectText(t, d.site.get(d.url("/revisions?from=1&to=0")), "main", "Variant", "Start")

	if stale := d.try("/price/variants/remove", "variant", "1", "seen", "Basic"); stale.Status != http.StatusConflict {
		t.Errorf("a variant was removed under its former name: %d", stale.Status)
	}
	if d.do("/price/variants/remove", "variant", "1", "seen", "Start"); d.stored().Variants.Any() {
		t.Error("a single variant is left")
	}
}

func TestTheChosenVariantIsWhatIsWon(t *testing.T) {
	t.Parallel()
	d := website(newSite(t))
	d.press(d.setPrice(0, "budget", "21780"), "#fit-keep")
	published, err := d.site.app.Sales.Published(d.site.ctx(), d.stored())
	must(t, err)
	if got := published.Variants; len(got) != 2 || fmt.Sprint(got[0].Jobs, got[0].Price.Net) != "[1 2 6] 21780" {
		t.Errorf("the API has %+v", got)
	}
	d.step("send")
	expectText(t, d.step("won"), "[role=alert]", "Choose the variant")

	form := hiddenFields(d.site.get(d.url("/send")), "#answer")
	form.Set("step", "won")
	form.Set("variant", "1")
	expectText(t, d.site.post(d.url("/send"), form), "#answer", "The customer chose “Basic”")
	expectText(t, d.site.get(d.url("/price")), "#sum-net", "21,780.00")
	if amount := d.summary().Amount.Decimal.String(); amount != "21780" {
		t.Errorf("the offer's amount is %s", amount)
	}
	if o := d.stored(); o.PlannedTotal() != 145.2 || len(o.Jobs) != 3 {
		t.Errorf("the won offer has %g h in %d lines", o.PlannedTotal(), len(o.Jobs))
	}
	for _, tab := range []string{"", "/price", "/actuals"} {
		page := d.site.get(d.url(tab))
		if text := page.Text("#price-lines, #forgotten, #actuals"); page.Status != http.StatusOK ||
			strings.Contains(text, "Training") {
			t.Errorf("%q (status %d) has a job of another variant: %s", tab, page.Status, text)
		}
	}
	d.step("reopen")
	expectTexts(t, d.fitting(), "#variants-net td", "CHF 21,780.00", "CHF 29,700.00")
	if o := d.stored(); o.PlannedTotal() != 198 || len(o.Outcome.Unplanned) > 0 {
		t.Errorf("after taking it back, the offer is %+v", o)
	}
}

func TestFittingABudgetAndOfferingVariantsInTheBrowser(t *testing.T) {
	t.Parallel()
	site := newSite(t).withAgency(300)
	d := site.draft("Website relaunch", agencyWebsite)
	d.set(0, "customer", "Alpenvelo")
	d.do("/jobs", "title", "Hosting", "kind", "third-party")
	for job, priority := range map[int]string{1: "must", 3: "must", 5: "could", 6: "could"} {
		d.setPrice(job, "priority", priority)
	}
	b := site.newBrowser()
	b.open(d.url("/price"))
	b.fill("#field-10-price", "480"+kb.Enter)
	b.waitFor("#sum-yearly-net", "480.00")
	b.fill("#field-1-hours", "16"+kb.Enter)
	b.waitUntil(`document.activeElement.id === "field-2-hours"`)
	b.fill("#field-0-budget", "18000"+kb.Enter)
	b.waitFor("#gap", "over the budget")
	b.press("Fit the budget")
	b.waitFor("#fit-result", "within the budget")
	b.click("#cut-5 summary")
	b.look("price-fit")
	b.fill("#field-5-cut", "4"+kb.Enter)
	b.waitFor("#fit-decided", "Photography")
	b.press("Undo")
	b.waitFor("#cut-5", "Photography")
	b.press("Close")
	b.waitUntil("!" + element("#cut-5")) // the button below moves up when the steps go
	b.saved()
	b.press("Make three variants")
	b.waitFor("#gap", "“Basic” is within it")
	b.fill("#field-0-variant-3-name", "All in"+kb.Enter)
	b.click("#field-8-variant-3-has")
	b.waitUntil(element("#undo") + `.title.includes("Took “Training” out of the variant “All in”")`)
	b.look("price-variants")
	b.press("Send")
	b.press("Issue revision 1")
	b.waitFor("#quoted-variants", "All in")
	b.look("variants-sent")
	b.click(`#variants-1 [value="3"]`)
	b.press("Mark as won")
	b.waitFor("#chosen", "All in")
	b.look("variants-won")
}

// BenchmarkPricePage draws the Price tab of 60 jobs in three variants, and the steps to 70% of the price.
func BenchmarkPricePage(b *testing.B) {
	site := newSite(b).withAgency(2000)
	var jobs []string
	for _, line := range strings.Split(strings.Repeat(agencyWebsite+"\n", 8), "\n") {
		if len(jobs) < 59 && !strings.HasSuffix(line, "%") {
			jobs = append(jobs, strings.Replace(line, "\t", fmt.Sprintf(", part %c\t", 'A'+len(jobs)/8), 1))
		}
	}
	d := site.draft("Website relaunch", strings.Join(jobs, "\n"), "Project management\t10%")
	for job := 5; job < 60; job += 8 {
		d.setPrice(job, "priority", "could")
	}
	d.press(d.setPrice(0, "budget", "125000"), "#variants-make")
	if page := d.fitting(); len(page.texts("#variants-net td")) != 3 || len(page.texts("#fit-steps > li")) == 0 {
		b.Fatalf("got %q and %s", page.texts("#variants-net td"), page.Text("#fit-result"))
	}
	for name, path := range map[string]string{"variants": "/price", "fitting": "/price?fit=1"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				site.get(d.url(path))
			}
		})
	}
}

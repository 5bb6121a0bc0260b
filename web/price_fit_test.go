package web

import (
	"math"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

func expectTexts(tb testing.TB, page reply, selector string, want ...string) {
	tb.Helper()
	if diff := cmp.Diff(want, page.texts(selector)); diff != "" {
		tb.Errorf("%s:\n%s", selector, diff)
	}
}

const stepTitles = "#fit-steps h3 > :first-child"

func TestStepsToTheBudgetGoByPriorityAndHistory(t *testing.T) {
	t.Parallel()
	d := website(newSite(t))
	const photos, blog = "Make “Photos” optional", "Make “Blog” optional"
	expectTexts(t, d.setPrice(0, "budget", "28500"), stepTitles, photos)

	page := d.setPrice(0, "budget", "25000")
	expectTexts(t, page, stepTitles, photos, blog)
	expectText(t, page, "#cut-5", "8 of 10 similar projects did without it", "CHF 3,300", "CHF 24,750",
		"Chance of a loss")

	// A quarter of the precedents took 32 h or less, and 36 h would do here.
	page = d.setPrice(0, "budget", "24100")
	expectTexts(t, page, stepTitles, photos, blog, "Reduce “Design” from 40 to 36 h")
	expectText(t, page, "#cut-2", "4 of its 10 precedents were done in that time", "CHF 660")

	// Build, Design at 32 h and 10% on top are 21,780, and cost more than 10,000 to do.
	page = d.setPrice(0, "budget", "10000")
	expectTexts(t, page, stepTitles, photos, blog, "Reduce “Design” from 40 to 32 h",
		"Make “Training” optional")
	expectText(t, page, "#fit-result", "cannot be met", "CHF 11,780.00 too much", "A discount cannot close that gap",
		"Nearly all similar projects had “Design”", "from “(Should)”, which is only assumed")
	if page.Find("#discount-to-fit").Length() > 0 {
		t.Error("a discount that makes a loss is proposed")
	}
}

func TestAJobInAnotherLanguageIsFoundInSimilarProjects(t *testing.T) {
	t.Parallel()
	projects := websites()
	for i := range 8 {
		projects[i].Jobs[2].Title = "Editor training"
	}
	d := historySite(t, projects).draft("Website", "Build\t100\nDesign\t40\nSchulung\t10")
	d.set(0, "customer", "Alpenvelo")
	if got := d.advised().DidWithout()[2]; got.Count != 2 || got.Of != 10 {
		t.Errorf("%d of %d projects did without the training, want 2 of 10", got.Count, got.Of)
	}
}

func TestOneProjectInTenDoesNotMakeAJobOptional(t *testing.T) {
	t.Parallel()
	projects := websites()
	projects[0].Jobs = projects[0].Jobs[1:]
	s := newSite(t)
	s.seedHistory(projects)
	d := s.draft("Website", "Build\tOther\t100\nDesign\tOther\t40\nTraining\tOther\t10")
	d.set(0, "customer", "Alpenvelo")
	expectText(t, d.setPrice(0, "budget", "9000"), "#fit-result", "Nearly all similar projects had “Build” and “Design”")
}

func TestStepsAreAcceptedModifiedOrIgnored(t *testing.T) {
	t.Parallel()
	d := website(newSite(t))
	opened := d.setPrice(0, "budget", "25000")
	page := d.do("/price/cuts/ignore?fit=1", "job", "5")
	expectText(t, page, "#fit-decided", "“Blog” stays whole")
	expectTexts(t, page, stepTitles, "Make “Photos” optional", "Reduce “Design” from 40 to 32 h",
		"Make “Training” optional")
	stale := d.try("/price/cuts/accept", "seen", opened.Find("#fit-accept").AttrOr("data-seen", ""))
	if stale.Status != http.StatusConflict || d.stored().PlannedTotal() != 198 {
		t.Errorf("steps that are no longer proposed were taken: %d", stale.Status)
	}
	for _, typed := range []string{"0", "41", "many"} {
		if answer := d.tryPrice(2, "cut", typed); answer.Status != http.StatusUnprocessableEntity {
			t.Errorf("a reduction to %q got status %d", typed, answer.Status)
		}
	}
	page = d.setPrice(2, "cut", "30")
	expectText(t, page, "#sum-net", "28,050.00")
	expectText(t, d.press(page, "#cut-4 .soft"), "#sum-net", "26,400.00")
	page = d.press(d.fitting(), "#fit-accept")
	expectText(t, page, "#sum-net", "24,750.00")
	if design := d.stored().Jobs[1]; design.Own.Value != 40 || design.Fitted != offer.Modified {
		t.Errorf("Design is %+v", design)
	}
	expectText(t, d.press(page, "#undo"), "#sum-net", "26,400.00")
	expectText(t, d.site.get(d.url("/changes")), "#changes", "To fit the budget, reduced “Design” to 30 h",
		"To fit the budget, made “Photos” optional")
}

func TestAJobIsReducedByItsQuantity(t *testing.T) {
	t.Parallel()
	d := website(newSite(t))
	for _, job := range []int{2, 3, 4, 5} {
		d.setPrice(job, "priority", "must")
	}
	d.do("/jobs", "title", "Migration (90 pages)", "type", "Other", "hours", "50")
	d.do("/price/variants/add")
	// Half of the pages take 50 h × 0.5^0.7 = 30.8 h, which is rounded to 31.
	page := d.setPrice(7, "variant-1-size", "45")
	expectTexts(t, page, "#variants-net td", "CHF 34,815.00", "CHF 37,950.00")
	priced, err := d.site.app.Sales.Priced(d.site.ctx(), d.stored())
	must(t, err)
	if less := priced.Variants[0]; less.Quote.Line(7).Title != "Migration (45 pages)" ||
		less.Advice.Total.Mean > priced.Advice.Total.Mean-15 {
		t.Errorf("Basic has %+v, and takes %g h", less.Quote.Line(7), less.Advice.Total.Mean)
	}

	if text := history.Tidy(d.files("/preview")[0]); !strings.Contains(text, "Reduced scope in Basic (45 pages)") {
		t.Errorf("the PDF says: %s", text)
	}
	expectTexts(t, d.setPrice(0, "budget", "35000"), stepTitles, "Reduce “Migration (90 pages)” to 45 pages in 31 h")
	page = d.setPrice(7, "cut", "45")
	expectText(t, page, "#price-lines", "Migration (45 pages)", "34,815.00")
	if job := d.stored().Jobs[6]; job.Own.Value != 31 || job.Quantity.Count != 45 {
		t.Errorf("the job is %+v", job)
	}
}

func TestAReducedQuantityIsARoundFigure(t *testing.T) {
	t.Parallel()
	d := website(newSite(t))
	for _, job := range []int{2, 3, 4, 5} {
		d.setPrice(job, "priority", "must")
	}
	d.do("/jobs", "title", "Migration", "type", "Other", "hours", "50")
	// Half of 75 would be 40, but the milder step from 48 down to 45 meets the budget too.
	for pages, reduced := range map[string]string{"7": "4", "75": "45", "125": "65", "1234": "620"} {
		d.set(7, "quantity", pages+" pages")
		expectText(t, d.setPrice(0, "budget", "35500"), stepTitles, "to "+reduced+" pages")
	}
}

func TestTheLastStepIsWhatTheOfferThenCosts(t *testing.T) {
	t.Parallel()
	site := newSite(t).withAgency(300)
	for _, reserve := range []string{"", "0.8", "fixed"} {
		for _, budget := range []string{"16000", "13000", "11000"} {
			d := site.draft("Website relaunch", agencyWebsite)
			d.set(0, "reserve", reserve)
			d.setPrice(1, "priority", "must")
			page := d.setPrice(0, "budget", budget)
			promised, fits := page.Text("#fit-result"), page.Find("#fit-result.good").Length() > 0
			page = d.press(page, "#fit-accept")
			expectText(t, page, "#gap", map[bool]string{true: "under", false: "over"}[fits])
			if net := page.Text("#sum-net td"); !strings.Contains(promised, net) {
				t.Errorf("reserve %q, budget %s: the price is %s after %q", reserve, budget, net, promised)
			}
		}
	}
}

const agencyWebsite = "Concept\tConcept\t14\nScreen design\tDesign\t30\nFront-end development\tDevelopment\t40\n" +
	"Copywriting\tText\t12\nPhotography\tProduction\t8\nSearch engine optimisation\tLaunch\t6\nTesting\tLaunch\t6\n" +
	"Training\tLaunch\t4\nProject management\tProject management\t10%"

func TestHoursAndPricesAreTypedWhereThePriceIsShown(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t))
	expectText(t, d.setPrice(1, "hours", "12"), "#sum-net", "4,980.00")
	page := d.setPrice(2, "price", "2500")
	expectText(t, page, "#price-lines", "fixed price", "4,480.00")
	cost := (12*115 + 20*105) * d.advised().Advice.Total.Mean / 32
	expectText(t, page, "#at-price", "CHF "+words.Grouped(math.Round(4480-cost)))
	if jobs := d.stored().Jobs; jobs[0].Own.Value != 10 || jobs[1].Planned().Value != 20 {
		t.Errorf("own hours, or those of the fixed price, have changed: %+v", jobs)
	}
	if stale := d.try("/price/field", "job", "2", "field", "price", "value", "1"); stale.Status != http.StatusConflict {
		t.Errorf("a price was overwritten unseen: %d", stale.Status)
	}
	expectText(t, d.setPrice(2, "price", ""), "#sum-net", "4,980.00")
	expectText(t, d.setPrice(1, "hours", ""), "#sum-net", "4,650.00")
}

func TestARecurringLineStaysOutOfTheTotalAndTheHistory(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t))
	d.setPrice(0, "discount", "10%")
	d.set(1, "period", "yearly")
	page := d.fitting()
	expectText(t, page, "#sum-net", "2,700.00")
	expectText(t, page, "#sum-yearly-net", "1,650.00")
	expectText(t, page, "#sum-yearly", "1,783.65")
	d.step("send")
	d.step("won")
	if jobs := d.stored().Project().Jobs; len(jobs) != 1 || jobs[0].Title != "Checkout" {
		t.Errorf("history would get %+v", jobs)
	}
}

package web

import (
	"math"
	"net/http"
	"net/url"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"precedent/internal/auth"
	"precedent/internal/words"
)

// withAmounts is pricedDraft with a fixed price of 1,000, a discount of 200 and a budget of 5,000: 5,450 before VAT.
func withAmounts(site *site) drafting {
	d := pricedDraft(site)
	d.do("/jobs", "title", "Set-up", "kind", "fixed")
	d.set(4, "amount", "1000")
	d.setOn("/price", "discount", "200")
	d.setOn("/price", "budget", "5000")
	return d
}

func (s *site) changeCurrency(currency, rate string) {
	s.tb.Helper()
	asked := s.post("/settings", settingsForm(s.get("/settings"), "currency", currency))
	expectText(s.tb, asked, "[role=alert]", "Nothing was saved yet", "exchange rate to "+currency)
	expectText(s.tb, s.post("/settings", settingsForm(asked, "exchange-rate", rate)), "[role=status]", "Saved")
}

func TestAnotherCurrencyConvertsRatesAndDrafts(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	site.saveSettings("/settings/rates", "customer-name", "Bolt", "customer-price", "99.99")
	d := withAmounts(site)
	asked := site.post("/settings", settingsForm(site.get("/settings"), "currency", "eur"))
	for _, typed := range [][]string{
		{"exchange-rate", "0"}, {"exchange-rate", "much"}, {"exchange-rate", "2", "currency", "USD"},
	} {
		if got := site.post("/settings", settingsForm(asked, typed...)); got.Status != http.StatusUnprocessableEntity {
			t.Errorf("%q: %d", typed, got.Status)
		}
	}
	expectText(t, site.get(d.url("/price")), "#at-price", "CHF 5,450.00")

	site.changeCurrency("EUR", "1,1")
	page := site.get(d.url("/price"))
	expectText(t, page, "#at-price", "EUR 5,995.00")
	expectText(t, page, "#at-budget", "EUR 5,500.00")
	expectText(t, page, "#price-lines", "181.50", "220.00")
	if fixed := page.Find("#field-4-price").AttrOr("value", ""); fixed != "1,100.00" {
		t.Errorf("the fixed price is %q", fixed)
	}
	if page.Find("#undo").AttrOr("data-was", "") != "0" {
		t.Error("Undo could bring back an amount in francs")
	}
	rates := settingsForm(site.get("/settings/rates"))
	if rates.Get("standard-cost") != "115.5" || rates.Get("customer-price") != "109.99" {
		t.Errorf("the rates are %v", rates)
	}
	expectText(t, site.get(d.url("/changes")), "main", "at 1 CHF to 1.1 EUR")
}

func TestWhatWasSentKeepsItsCurrencyUntilItIsRevisedOrCopied(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := withAmounts(site)
	d.step("send")
	site.changeCurrency("EUR", "1.1")
	site.changeCurrency("USD", "2")
	asSent := func() {
		t.Helper()
		page := site.get(d.url("/price"))
		cost := 1000 + (10*115+20*105)*d.advised().Advice.Total.Mean/30 // bought in, and of the hours to be expected
		expectText(t, page, "#at-price", "CHF 5,450.00", "CHF "+words.Grouped(math.Round(5450-cost)))
		expectText(t, page, "#at-budget", "CHF 5,000.00")
		expectText(t, d.page(), "#job-4", "CHF 1,000.00")
	}
	converted := func(d drafting, net string) {
		t.Helper()
		expectText(t, site.get(d.url("/price")), "#at-price", net)
		expectText(t, d.page(), "#job-4", "USD 2,200.00")
	}
	asSent()
	site.post("/offers", url.Values{"copy": {"1"}})
	converted(drafting{site, 2}, "USD 12,430.00") // 5,650 × 2.2, since a copy has no discount
	d.step("revise")
	converted(d, "USD 11,990.00")
	d.step("reopen")
	asSent()
	d.step("revise")
	d.win("1")
	asSent()
	d.step("reopen")
	converted(d, "USD 11,990.00")
}

func TestANewFirmChoosesItsCurrencyUnasked(t *testing.T) {
	t.Parallel()
	admin := newTeamSite(t).member("Ada Admin", auth.Admin)
	saved := admin.post("/settings", settingsForm(admin.get("/settings"), "name", "Real Firm", "currency", "CHF"))
	expectText(t, saved, "[role=status]", "Saved")
}

func TestChangingTheCurrencyInTheBrowser(t *testing.T) {
	t.Parallel()
	b := newSite(t).newBrowser()
	b.open("/settings")
	b.fill("[name=currency]", "EUR"+kb.Enter)
	b.waitFor("#exchange", "What is 1 CHF in EUR?")
	b.look("firm-exchange")
	b.fill("[name=exchange-rate]", "1.07"+kb.Enter)
	b.waitFor("[role=status]", "Saved")
	b.press("Rates")
	if rate := b.value("[name=standard-price]"); rate != "160.5" {
		t.Errorf("150 francs became %s euros", rate)
	}
}

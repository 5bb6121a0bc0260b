package web

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"precedent/internal/app/sales"
	"precedent/internal/auth"
	"precedent/internal/offer"
	"precedent/internal/words"
)

func TestADiscountToFitTheBudgetLeavesTheHours(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t))
	page := d.setOn("/price", "budget", "4'185.–")
	expectText(t, page, "#sum-total", "5,026.65") // 4,650 × 1.081
	expectText(t, page, "#gap", "CHF 465.00 over")
	cost := (10*115 + 20*105) * d.advised().Advice.Total.Mean / 30 // of the hours to be expected
	expectText(t, page, "#at-price", "pays for 30 h", "CHF "+words.Grouped(math.Round(4650-cost)))
	expectText(t, page, "#at-budget", "pays for 27 h", "CHF "+words.Grouped(math.Round(4185-cost)))

	button := page.Find("#discount-to-fit")
	page = d.do(strings.TrimPrefix(button.AttrOr("data-post", ""), d.url("")), "value", button.AttrOr("value", ""))
	expectText(t, page, "#sum-net", "4,185.00")
	expectText(t, page, "#gap", "Exactly")
	expectText(t, d.setOn("/price", "discount", "20 %"), "#sum-net", "3,720.00")
	expectText(t, d.setOn("/price", "vat", "0"), "#sum-total", "3,720.00")
	expectText(t, d.page(), "#quoted", "30 h")
	expectText(t, d.press(d.site.get(d.url("/price")), "#undo"), "#sum-total", "4,021.30") // 4,021.32, rounded

	for value, status := range map[string]int{
		"5%": http.StatusConflict, "1.250": 422, "120%": 422, "-3": 422, "lots": 422,
	} {
		if answer := d.try("/price/field", "field", "discount", "value", value, "was", ""); answer.Status != status {
			t.Errorf("%q from a stale tab: %d %s", value, answer.Status, answer.Body)
		}
	}
	expectText(t, d.site.get(d.url("/price")), "#sum-discount", "20%")
}

func TestConfidenceSetsTheReserveAndADiscountRaisesTheRisk(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t).withAgency(300))
	priced := func() *sales.Priced {
		p, err := d.site.app.Sales.Priced(d.site.ctx(), d.stored())
		must(t, err)
		return p
	}
	asLine := d.setOn("/price", "confidence", "90")
	sure := priced()
	if chance := sure.AtPrice.Unpaid.Chance; chance > 0.1 || chance < 0.08 || sure.Reserve <= 0 {
		t.Errorf("a reserve of %v h leaves a chance of %v", sure.Reserve, chance)
	}
	spread := d.setOn("/price", "spread", "on")
	if asLine.Text("#sum-total") != spread.Text("#sum-total") || asLine.Text("#reserve-line") == "" ||
		spread.Text("#reserve-line") != "" {
		t.Errorf("as a line: %s\nspread: %s", asLine.Text("table"), spread.Text("table"))
	}
	d.setOn("/price", "discount", "25%")
	if cut := priced(); cut.Quoted() != sure.Quoted() || cut.AtPrice.Unpaid.Chance <= 0.1 || cut.AtPrice.Margin.Amount >= sure.AtPrice.Margin.Amount {
		t.Errorf("after the discount: %v h, %+v, %+v", cut.Quoted(), cut.AtPrice.Unpaid, cut.AtPrice.Margin)
	}
	d.step("send")
	if sent := priced(); sent.Offer.Status != offer.Sent || sent.Reserve != sure.Reserve {
		t.Errorf("%s with a reserve of %v, want %v", sent.Offer.Status, sent.Reserve, sure.Reserve)
	}
}

func TestANewFirmIsToldWhatToDoAndCannotSendNothing(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	admin, lead, reader := site.member("Ada Admin", auth.Admin), site.member("Ben Lead",
		auth.Lead), site.member("Cy Reader", auth.Reader)
	at := lead.post("/offers", url.Values{"title": {"Shop"}, "customer": {"Alpenvelo"}}).Path
	send := func() reply { return lead.post(at+"/send", url.Values{"step": {"send"}}) }
	expectText(t, send(), "[role=alert]", "Nothing in this offer has a price")
	lead.post(at+"/jobs", url.Values{"title": {"Layout"}, "hours": {"10"}})
	lead.post(at+"/field", url.Values{"field": {"reserve"}, "value": {"none"}})
	expectText(t, lead.get(at+"/price"), "#obstacles", "no hourly rate for “Layout”", "Ask an admin")
	expectText(t, admin.get(at+"/price"), "#obstacles a", "Set the rates")
	expectText(t, send(), "[role=alert]", "no hourly rate")

	admin.post("/settings/rates", settingsForm(admin.get("/settings/rates"), "standard-price", "100",
		"standard-cost", "61"))
	expectText(t, send(), "[role=alert]", "firm's name")
	admin.post("/settings", settingsForm(admin.get("/settings"), "name", "Real Firm", "vat", "19"))
	expectText(t, send(), "#answer", "awaits an answer", "EUR 1,190.00")

	margin := fmt.Sprint("EUR ", math.Round(1000-61*drafting{site, 1}.advised().Advice.Total.Mean))
	expectText(t, lead.get(at+"/price"), "#at-price", margin)
	if text := reader.get(at + "/price").Text("#at-price"); strings.Contains(text, margin) {
		t.Errorf("a reader sees the margin: %s", text)
	}
}

func TestSettingsKeepWhatWasTypedAndNeverOverwriteSilently(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := pricedDraft(site)
	for _, c := range []struct{ path, field, value, message string }{
		{"/settings", "currency", "FRX", "three letters"}, {"/settings", "currency", "JPY", "smallest unit"},
		{"/settings", "vat", "much", "VAT: Type a percentage"}, {"/settings", "valid-days", "0", "1 to 730"},
		{"/settings", "name", "", "name"}, {"/settings", "address", strings.Repeat("a\n", 9) + "a", "8 lines"},
		{"/settings/rates", "type-price", "1,250", "Concept: “1,250” can be read in two ways"},
		{"/settings/rates", "type-type", "design", "listed twice"},
		{"/settings/rates", "customer-price", "90", "lacks its customer"},
	} {
		answer := site.post(c.path, settingsForm(site.get(c.path), c.field, c.value))
		expectText(t, answer, "[role=alert]", c.message)
		if kept := settingsForm(answer).Get(c.field); kept != c.value {
			t.Errorf("%s: typed %q, and the form holds %q", c.field, c.value, kept)
		}
	}
	for path, field := range map[string]string{"/settings": "vat", "/settings/rates": "standard-price"} {
		stale := site.get(path)
		site.saveSettings(path, field, "10")
		refused := site.post(path, settingsForm(stale, field, "20"))
		if refused.Status != http.StatusConflict || settingsForm(site.get(path)).Get(field) != "10" {
			t.Errorf("%s: a stale save gave %d", path, refused.Status)
		}
		if again := site.post(path, settingsForm(site.get(path), field, "20")); settingsForm(again).Get(field) != "20" || again.Status != http.StatusOK {
			t.Errorf("%s: saving again gave %d", path, again.Status)
		}
	}
	site.saveSettings("/settings/rates", "customer-name", "ALPENVELO", "customer-type", "design",
		"customer-price", "99,50")
	expectText(t, site.get(d.url("/price")), "#sum-total", "1,674.00") // (995 + 20 × 20) × 1.2
}

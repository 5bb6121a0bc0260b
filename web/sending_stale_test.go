package web

import (
	"net/http"
	"strings"
	"testing"

	"precedent/internal/offer"
)

// Each test prices pricedDraft by hand: 1,650 + 3,000 = 4,650, which is 5,026.65 with 8.1% VAT.

func TestAStepFromAnOlderPageIsRefusedAndToldWhatChanged(t *testing.T) {
	t.Parallel()
	secondRevision := func(d drafting) {
		d.step("revise")
		d.set(2, "own", "30") // 1,650 + 4,500 = 6,150, and 6,648.15 with VAT
		d.step("send")
	}
	sentAgain := []string{"Revision 2 has been sent", "The total was CHF 5,026.65 and is CHF 6,648.15 now",
		"“Checkout” was 20 h at CHF 150.00 and is 30 h at CHF 150.00 now"}
	setting := func(path string, pairs ...string) func(drafting) {
		return func(d drafting) { d.site.saveSettings(path, pairs...) }
	}
	for name, c := range map[string]struct {
		before    string // the steps up to the page
		meanwhile func(drafting)
		step      string
		told      []string
	}{
		"send after rates": {"", setting("/settings/rates", "standard-price", "200"), "send",
			[]string{"Nothing was sent", "is CHF 6,107.65 now", "is 20 h at CHF 200.00 now"}}, // 5,650 × 1.081
		"send after VAT": {"", setting("/settings", "vat", "10"), "send",
			[]string{"is CHF 5,115.00 now", "The VAT was 8.1% and is 10% now"}},
		"send after terms": {"", setting("/settings", "terms-en", "Cash only"), "send",
			[]string{"The text of the terms has changed"}},
		"send after letterhead": {"", setting("/settings", "details", "Another bank"), "send",
			[]string{"The letterhead has changed"}},
		"send after a reserve": {"", func(d drafting) { d.do("/price/field", "field", "reserve-hours", "value", "3") },
			"send", []string{"The reserve was 0 h and is 3 h now", "is CHF 5,529.30 now"}}, // 5,115 × 1.081, to 0.05
		"send after a job's text": {"", func(d drafting) { d.set(1, "text", "Ten page types") }, "send",
			[]string{"“Layout” has changed"}},
		"send after an address": {"", func(d drafting) { d.setOn("/send", "address", "Elsewhere 1") }, "send",
			[]string{"The address has changed"}},
		"send after sent and revised": {"", func(d drafting) { d.step("send"); d.step("revise") }, "send",
			[]string{"Revision 1 has been sent"}},
		"win":    {"send", secondRevision, "won", sentAgain},
		"lose":   {"send", secondRevision, "lost", sentAgain},
		"revise": {"send", secondRevision, "revise", sentAgain},
		"win what is being revised": {"send", func(d drafting) { d.step("revise") }, "won",
			[]string{"It is a draft now"}},
		"lose an edited draft": {"send revise", func(d drafting) { d.do("/jobs", "pasted", "Testing\t6") }, "lost",
			[]string{"“Testing” was added"}},
		"stay after won": {"send revise", func(d drafting) { d.win("1") }, "reopen",
			[]string{"It is won now, with revision 1"}},
		"take back another order": {"send won", func(d drafting) { d.step("reopen"); d.step("won", "3") }, "reopen",
			[]string{"is CHF 5,675.25 now"}}, // 5,250 × 1.081
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := pricedDraft(newSite(t))
			for step := range strings.FieldsSeq(c.before) {
				d.step(step)
			}
			page := d.site.get(d.url("/send"))
			c.meanwhile(d)
			version := d.stored().Version
			refused := d.stepFrom(page, c.step)
			expectText(t, refused, "[role=alert]", c.told...)
			if refused.Status != http.StatusConflict || d.stored().Version != version {
				t.Fatalf("status %d, and version %d became %d", refused.Status, version, d.stored().Version)
			}
			if again := d.stepFrom(refused, c.step); again.Status != http.StatusOK {
				t.Errorf("from the page that told of the change: %d %s", again.Status, again.Text("[role=alert]"))
			}
		})
	}
}

func TestAnInternalNoteStopsNoStep(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t))
	page := d.site.get(d.url("/send"))
	d.set(1, "note", "Ask Ines")
	expectText(t, d.stepFrom(page, "send"), "#answer", "awaits an answer")
}

func TestNobodySendsOrWinsWhatTheirPageDidNotShow(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := pricedDraft(site)
	b := site.newBrowser()
	b.open(d.url("/send"))
	site.saveSettings("/settings/rates", "standard-price", "200")
	// The click waits for the address to be saved, and that reply brings the new price.
	b.fill("#field-0-address", "Seequai 4")
	evaluate[bool](b, `(send => {
		const held = new Promise(resolve => window.release = resolve);
		window.fetch = (...request) => held.then(() => send(...request));
		return true })(fetch.bind(window))`)
	b.press("Issue revision 1")
	evaluate[bool](b, "release() ?? true")
	b.waitFor("#overtaken", "changed elsewhere")
	b.waitFor("#quote-total", "6,107.65")
	b.look("send-overtaken")
	if status := d.stored().Status; status != offer.Draft {
		t.Fatalf("the offer is %s, at a price that the page had not shown", status)
	}
	b.press("Issue revision 1")
	b.waitFor("#answer", "Revision 1 awaits")

	d.step("revise")
	d.set(2, "own", "30")
	d.step("send")
	b.press("Mark as won")
	b.waitFor("[role=alert]", "The total was CHF 6,107.65 and is CHF 8,269.65 now") // 7,650 × 1.081
	b.press("Did the customer order revision 1")
	b.click("#options-1 input")
	b.look("won-stale")
	b.press("Mark revision 1 as won")
	b.waitFor("#answer", "Revision 1 was won")
	b.waitFor("#answer", "CHF 6,450.00 before VAT") // with 4 h at 200
	b.look("won-earlier")
}

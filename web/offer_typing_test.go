package web

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"precedent/internal/offer"
	"precedent/internal/words"
	"precedent/views/ui"
)

// whileSaving types while the page's requests are held back, as on a slow line, and then waits for them.
func (b *browser) whileSaving(typing func()) {
	b.site.tb.Helper()
	evaluate[bool](b, `(() => {
		const send = fetch, gate = new Promise((open) => (window.release = () => open(window.fetch = send)));
		window.fetch = (...request) => gate.then(() => send(...request));
		return true;
	})()`)
	typing()
	evaluate[bool](b, "release() ?? true")
	b.waitUntil(`document.body.dataset.saving !== "busy"`)
}

func (b *browser) paste(text string) {
	b.site.tb.Helper()
	evaluate[bool](b, fmt.Sprintf(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %q);
		return document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
	})()`, text))
}

func TestTypingAheadOfTheServerLosesNothing(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Brochure", "Concept\t4", "Layout\t6", "Print\t2")
	b := d.site.newBrowser()
	b.open(d.url(""))
	expectOwn := func(after string, want ...float64) {
		t.Helper()
		b.saved()
		var own []float64
		for _, job := range d.stored().Jobs {
			own = append(own, job.Own.Value)
		}
		if !slices.Equal(own, want) {
			t.Fatalf("after %s, the own hours are %v, want %v", after, own, want)
		}
	}

	b.whileSaving(func() { b.fill("#field-1-own", "1d"+kb.Enter+kb.ArrowUp) })
	b.keys("5" + kb.Enter)
	expectOwn("typing over hours that the reply rewrote", 5, 6, 2)

	b.whileSaving(func() {
		b.keys(kb.ArrowUp, chromedp.ModifierAlt)
		b.fill("#field-3-own", "2")
	})
	b.keys("1" + kb.Enter)
	expectOwn("moving a job and typing elsewhere", 6, 5, 21)

	b.whileSaving(func() {
		b.fill("#add-title", "Proofs"+kb.Tab+kb.Tab+"soon"+kb.Enter+"Delivery"+kb.Tab+kb.Tab+"1"+kb.Enter)
	})
	b.waitFor("#add", "“Proofs · soon” was not added")
	b.press("Correct it")
	b.fill("#add-hours", "3"+kb.Enter)
	expectOwn("correcting a refused line", 6, 5, 21, 1, 3)

	b.click("#field-1-own")
	b.paste("7\r\n1:30\r\n")
	expectOwn("pasting a column", 6, 7, 1.5, 1, 3)

	b.doubleClick("#job-2 [data-remove]")
	b.waitUntil("!" + element("#job-2"))
	expectOwn("a double click on Remove", 7, 1.5, 1, 3)

	d.site.restart(func() {
		b.fill("#field-1-own", "8"+kb.Tab)
		b.waitFor("#waiting", "Not saved")
	})
	b.fill("#field-3-own", "9"+kb.Enter)
	expectOwn("the server's return", 8, 9, 1, 3)
}

// markWon skips pricing and sending.
func (d drafting) markWon() {
	d.site.tb.Helper()
	_, err := d.site.app.Offers.Edit(d.site.ctx(), d.id, func(o *offer.Offer) (offer.Change, error) {
		o.Status = offer.Won
		return offer.Change{Summary: "Won"}, nil
	})
	must(d.site.tb, err)
}

func TestTheLastDayMayBeTypedAsPagesWriteIt(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Brochure", "Concept\t4", "Layout\t6")
	d.markWon()
	today := d.stored().Date
	for _, typed := range []string{"Today", words.Day(today), today.String()} {
		d.do("/actuals/field", "field", "finished", "value", typed)
		if finished := d.stored().Outcome.Finished; finished != today {
			t.Errorf("%q gave %s", typed, finished)
		}
		d.do("/actuals/field", "field", "finished", "value", "", "was", today.String())
	}
	d.do("/actuals/field", "field", "actual", "job", "1", "value", "5")
	d.do("/actuals/close")
	expectText(t, d.site.get(ui.ProjectURL(d.stored().Outcome.Project)), "#unbooked", "estimated at 6")
}

func TestAProjectIsNotClosedOverHoursThatWereRefused(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Brochure", "Concept\t4", "Layout\t6")
	d.markWon()
	b := d.site.newBrowser()
	b.open(d.url("/actuals"))
	b.whileSaving(func() {
		b.fill("#field-1-actual", "5"+kb.Enter+"7o")
		b.click("#close")
	})
	b.waitFor("#toast", "not saved yet")
	if status := d.stored().Status; status != offer.Won {
		t.Errorf("the offer is %s", status)
	}
}

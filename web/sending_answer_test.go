package web

import (
	"fmt"
	"strings"
	"testing"
)

// outline returns an offer's status, its jobs with their planned hours, and its amount as lists show it.
func (d drafting) outline() string {
	o, parts := d.stored(), []string{}
	for i, hours := range o.PlannedHours() {
		parts = append(parts, fmt.Sprintf("%s %g", o.Jobs[i].Title, hours.Value))
	}
	summary := d.summary()
	return fmt.Sprintf("%s: %s; %g h, %s %s",
		o.Status, strings.Join(parts, ", "), summary.Hours, summary.Currency, summary.Amount.Decimal)
}

func (d drafting) expectOutline(want string) {
	d.site.tb.Helper()
	if got := d.outline(); got != want {
		d.site.tb.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWinningAnEarlierRevisionMakesTheOfferThatRevision(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t))
	d.step("send")
	d.step("revise")
	d.set(0, "title", "Smaller shop")
	d.set(1, "own", "6")
	d.set(1, "note", "Ask Ines")
	d.do("/jobs/2/remove")
	d.do("/jobs/3/remove")
	d.do("/jobs", "pasted", "Testing\tOther\t2")
	d.step("send")
	const second = "sent: Layout 6, Testing 2; 8 h, CHF 1290" // 6 × 165 + 2 × 150
	const first = "won: Layout 10, Checkout 20, Blog 4; 34 h, CHF 5250"
	d.expectOutline(second)

	expectText(t, d.win("1", "4"), "[role=alert]", "options are different")
	expectText(t, d.win("1", "3"), "#answer", "Revision 1 was won", "CHF 5,250.00 before VAT")
	d.expectOutline(first)
	if o := d.stored(); o.Title != "Shop" || o.Jobs[0].Own.Value != 10 || o.Jobs[0].Note != "Ask Ines" {
		t.Errorf("%s has %+v", o.Title, o.Jobs[0])
	}
	expectText(t, d.site.get(d.url("/price")), "#sum-net", "5,250.00")
	published, err := d.site.app.Sales.Published(d.site.ctx(), d.stored())
	if must(t, err); published.Price.Net.String() != "5250" || published.Jobs[1].Amount.Decimal.String() != "3000" {
		t.Errorf("the API gives %+v", published)
	}

	// Hours typed on a job that only revision 1 has outlast taking the order back.
	d.do("/actuals/field", "job", "2", "field", "actual", "value", "21")
	d.step("reopen")
	d.expectOutline(second)
	d.win("1", "3")
	d.expectOutline(first)
	if o := d.stored(); o.Jobs[1].Actual.Value != 21 || len(o.Outcome.Unplanned) > 0 {
		t.Errorf("Checkout took %v, and unplanned are %+v", o.Jobs[1].Actual, o.Outcome.Unplanned)
	}

	d.step("reopen")
	d.step("revise")
	d.win("2")
	d.expectOutline("won: Layout 6, Testing 2; 8 h, CHF 1290")
	expectText(t, d.site.get(d.url("/actuals")), "#actual-jobs tr:has(.badge)", "Checkout")
}

func TestARevisedDraftCanBeWonOrLostAndComesBack(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t))
	expectText(t, d.step("lost"), "[role=alert]", "no such revision has been sent")
	d.step("send")
	d.step("revise")
	d.do("/jobs", "pasted", "Testing\tOther\t2")
	const draft = "draft: Layout 10, Checkout 20, Blog 4, Testing 2; 32 h, CHF 4650"

	expectText(t, d.step("lost"), "#answer", "Revision 1 was lost", "brings back the draft")
	d.expectOutline("lost: Layout 10, Checkout 20, Blog 4; 30 h, CHF 4650")
	d.step("reopen")
	d.expectOutline(draft)
	d.win("1", "3")
	d.expectOutline("won: Layout 10, Checkout 20, Blog 4; 34 h, CHF 5250")
	d.step("reopen")
	d.expectOutline(draft)
	if decided := d.summary().Decided; !decided.IsZero() {
		t.Errorf("the draft counts as decided on %v", decided)
	}
}

package web

import (
	"net/http"
	"testing"
)

func TestClosingAsksAboutWorkThatTheHistoryMayHave(t *testing.T) {
	t.Parallel()
	for name, project := range map[string]string{
		"that ended before the offer was written": "T-1,Shop,2027-05-01,2027-05-20",
		"under a tracker's longer name":           "T-1,TAL-77 Shop rebuild,2027-06-06,2027-06-14",
	} {
		for answer, want := range map[string]string{"linked": "Tal 10 h CHF 1,500", "other work": "Tal 20 h CHF 3,000"} {
			t.Run(name+"/"+answer, func(t *testing.T) {
				t.Parallel()
				s := newLedgerSite(t, true)
				s.books("project,title,date,finished,customer,job,estimated_hours,actual_hours\n" +
					project + ",Tal,Checkout,20,30\n")
				d := s.win(9, s.bid(10, "Shop", "Tal", "Checkout\tOther\t20"))
				page := d.do("/actuals/field", "job", "1", "field", "actual", "value", "30")
				expectText(t, page, "#closing-effects", "would then count twice")
				if got := d.try("/actuals/close"); got.Status != http.StatusConflict {
					t.Fatalf("closing without an answer has status %d", got.Status)
				}
				if answer == "linked" {
					d.link("T-1")
				} else {
					d.press(page, "#refuse-likes")
				}
				s.close(0, d)
				expectItems(t, s.get("/business"), "#by-customer li", want)
			})
		}
	}
}

func TestAnOfferAndItsUnlinkedImportAreAtRiskOnce(t *testing.T) {
	t.Parallel()
	s := newLedgerSite(t, true)
	s.books("project,title,date,finished,customer,job,estimated_hours,actual_hours\n" +
		"T-1,Shop,2027-06-07,,Tal,Checkout,25,40\nT-2,Shop,2027-06-07,,Bell,Checkout,5,6\n")
	d := s.win(9, s.bid(10, "Shop", "Tal", "Checkout\tOther\t20"))
	expectBudgets := func(want ...string) {
		t.Helper()
		expectItems(t, s.get("/business/figure?of=at-risk"), "#behind tbody tr:not(.sum) td:first-of-type", want...)
	}
	d.do("/actuals/field", "job", "1", "field", "actual", "value", "30")
	expectBudgets("25 h", "5 h") // the tracker is further on
	d.do("/actuals/field", "job", "1", "field", "actual", "was", "30", "value", "40")
	expectBudgets("20 h", "5 h")
	d.do("/actuals/likes?refused=true")
	expectBudgets("20 h", "25 h", "5 h")
}

package web

import (
	"testing"

	"precedent/internal/auth"
)

func TestAClosedOfferShowsTheMarginThatTheBusinessCounts(t *testing.T) {
	t.Parallel()
	s := newLedgerSite(t, true)
	d := s.win(3, s.bid(5, "Shop", "Tal", "Checkout\tOther\t20"))
	s.finished(1, "T-1,Tal,Ida,Checkout,10,30")
	d.link("T-1")
	expectText(t, d.do("/actuals/close"), "#outcome", "CHF −150")
	expectItems(t, d.progress(), "#actual-total", "Total 20 h 20 h 30 h +50%")
	s.finished(1, "T-1,Tal,Ida,Checkout,10,32") // booked late
	expectItems(t, d.progress(), "#outcome .stat", "Fees CHF 3,000 an hour costs CHF 105.00",
		"Quoted CHF 900 30% of the fees, at 20 h", "Realised CHF −360 −12% of the fees, at 32 h")
	expectText(t, d.progress(), "#progress", "differ by +2 h", "+50%")

	reading := auth.WithActor(t.Context(), auth.Actor{Name: "Rita Read", Role: auth.Reader})
	if outcome, err := s.app.Business.Outcome(reading, d.id); outcome != nil || err != nil {
		t.Errorf("a reader gets %+v, %v", outcome, err)
	}
}

func TestAJobWithUnknownHoursSavesNothing(t *testing.T) {
	t.Parallel()
	s := newLedgerSite(t, true)
	won := func(title string) drafting {
		return s.win(3, s.bid(5, title, title+" Ltd", "Checkout\tOther\t10", "Upkeep\tOther\t10"))
	}
	unknown := won("Unknown")
	s.close(0, unknown, 13)
	s.close(0, won("Skipped"), 12, 0)
	tracked := won("Tracked")
	s.finished(1, "T-1,Tracked Ltd,Ida,Checkout,10,11")
	tracked.link("T-1")
	s.close(0, tracked)

	page := s.get("/business/figure?of=margin")
	// 3,000 less 23 h, 12 h and 11 h at 105.
	expectItems(t, page, "#behind tbody tr:not(.sum) td:last-child", "CHF 585", "CHF 1,740", "CHF 1,845")
	expectText(t, page, "#behind", "jobs without hours count at their planned 10 h")
	expectItems(t, s.get("/business"), "#by-customer li", "Unknown Ltd 3 h CHF 450")
	expectItems(t, unknown.progress(), "#actual-total, #worked", "Total 20 h 20 h 13 h", "13 h") // and not −35%

	s.finished(0, "Unknown,Unknown Ltd,Ida,Checkout,10,13", "Unknown,Unknown Ltd,Ida,Upkeep,10,4")
	expectItems(t, unknown.progress(), "#outcome .stat:last-child", "Realised CHF 1,215 41% of the fees, at 17 h")
}

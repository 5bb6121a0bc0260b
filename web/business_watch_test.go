package web

import (
	"testing"

	"precedent/internal/app/business"
)

func TestNoPeriodReadsTheOffersOnceItIsPrepared(t *testing.T) {
	t.Parallel()
	s := newLedgerSite(t, true)
	s.close(800, s.win(805, s.bid(810, "Shop", "Tal", "Checkout\tOther\t20")), 30)
	a := s.app
	fresh := business.New(a.Snapshots, a.Offers, a.Sales, a.Running, a.Config.Now)
	must(t, fresh.Prepare(s.ctx()))
	_, err := s.database().Exec(`UPDATE offers SET document = 'unreadable'`)
	must(t, err)
	overview, err := fresh.Overview(s.ctx(), business.AllTime)
	must(t, err)
	if got := overview.Overruns.Hours; got != 10 {
		t.Errorf("%v h are unpaid, want 10", got)
	}
}

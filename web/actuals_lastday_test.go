package web

import (
	"testing"

	"precedent/internal/history"
)

func TestAProjectEndsWithItsLastHours(t *testing.T) {
	t.Parallel()
	today := history.NewDate(2027, 6, 15)
	for name, want := range map[string]history.Date{"entries": today - 20, "typed too": today, "given": today - 3} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newLedgerSite(t, true)
			d := s.win(50, s.bid(60, "Shop", "Tal", "Checkout\tOther\t20", "Upkeep\tOther\t5"))
			s.books(togglHeader + "Ida,Tal,T-1,Checkout,,2027-05-16,8:00,8:00:00\nIda,Tal,T-1,Checkout,,2027-05-26,8:00,6:00:00\n" +
				"Ida,Bell,T-2,Upkeep,,2027-06-13,8:00,1:00:00\n")
			d.link("T-1")
			switch name {
			case "typed too":
				d.do("/actuals/field", "job", "2", "field", "actual", "value", "4")
			case "given":
				d.do("/actuals/field", "field", "finished", "value", want.String())
			}
			d.do("/actuals/close")
			if got := d.stored().Outcome.Finished; got != want {
				t.Errorf("it ended on %s, want %s", got, want)
			}
		})
	}
}

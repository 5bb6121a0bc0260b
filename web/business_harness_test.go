package web

import (
	"fmt"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"precedent/internal/app"
	"precedent/internal/app/accounts"
	"precedent/internal/app/sales"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// ledgerSite is a site whose clock can be set back from noon on 15 June 2027.
type ledgerSite struct {
	*site
	daysAgo *atomic.Int64
}

func newLedgerSite(tb testing.TB, demo bool) ledgerSite {
	daysAgo := new(atomic.Int64)
	now := func() time.Time { return time.Date(2027, 6, 15-int(daysAgo.Load()), 12, 0, 0, 0, time.UTC) }
	return ledgerSite{newSiteWith(tb, app.Config{Demo: demo, Now: now}), daysAgo}
}

// on does something a number of days ago.
func (s ledgerSite) on(daysAgo int, do func()) {
	defer s.daysAgo.Store(s.daysAgo.Swap(int64(daysAgo)))
	do()
}

func (s ledgerSite) day(daysAgo int) history.Date { return history.NewDate(2027, 6, 15-daysAgo) }

// bid sends an offer without a reserve. At the demo's rates an hour sells for 150 and costs 105, and one of design
// sells for 165 and costs 115. It is valid for 30 days.
func (s ledgerSite) bid(daysAgo int, title, customer string, jobs ...string) (d drafting) {
	s.on(daysAgo, func() {
		d = s.draft(title, jobs...)
		d.set(0, "customer", customer)
		d.set(0, "lead", accounts.DemoGuest.Name)
		d.set(0, "reserve", "none")
		must(s.tb, s.app.Sales.Send(s.ctx(), d.id, ""))
	})
	return d
}

func (s ledgerSite) change(daysAgo int, of drafting, title, job string) (d drafting) {
	s.on(daysAgo, func() {
		d = of.addendum(title)
		d.do("/jobs", "pasted", job)
		must(s.tb, s.app.Sales.Send(s.ctx(), d.id, ""))
	})
	return d
}

func (s ledgerSite) win(daysAgo int, d drafting) drafting {
	s.on(daysAgo, func() { must(s.tb, s.app.Sales.Win(s.ctx(), d.id, "", sales.Order{})) })
	return d
}

func (s ledgerSite) lose(daysAgo int, d drafting, reason offer.LossReason) {
	s.on(daysAgo, func() { must(s.tb, s.app.Sales.Lose(s.ctx(), d.id, "", offer.Loss{Reason: reason})) })
}

// close types the hours of the offer's jobs in their order, and closes it.
func (s ledgerSite) close(daysAgo int, d drafting, hours ...int) {
	s.on(daysAgo, func() {
		for i, worked := range hours {
			d.do("/actuals/field", "job", strconv.Itoa(i+1), "field", "actual", "value", strconv.Itoa(worked))
		}
		d.do("/actuals/close")
	})
}

// finished imports projects that ended some days ago. A row is project, customer, lead, job, estimate and hours.
func (s ledgerSite) finished(daysAgo int, rows ...string) {
	text := "date,finished,project,customer,lead,job,estimated_hours,actual_hours\n"
	for _, row := range rows {
		text += fmt.Sprintf("%s,%s,%s\n", s.day(daysAgo+5), s.day(daysAgo), row)
	}
	s.books(text)
}

// aYearOfBids has offers in every state. The amounts are in the comments.
func aYearOfBids(tb testing.TB) ledgerSite {
	s := newLedgerSite(tb, true)
	care := s.win(395, s.bid(400, "Care", "Tal", "Upkeep\t10")) // 1,500, still running
	s.lose(8, s.change(9, care, "Backups", "Backups\t2"), offer.TooLate)
	s.change(1, care, "Monitoring", "Monitoring\t1") // 150

	shop := s.win(95, s.bid(100, "Shop", "Alpenvelo", "Layout\tDesign\t10", "Checkout\tOther\t20")) // 4,650
	s.win(80, s.change(82, shop, "Training day", "Training\t4"))                                    // 600
	shop.do("/actuals/unplanned", "title", "Support", "hours", "3")
	s.close(60, shop, 16, 17, 4)
	s.close(20, s.win(45, s.bid(50, "Flyer", "Bell", "Folding\t10")), 8) // 1,500

	s.lose(30, s.bid(35, "App", "Bell", "Screens\t40"), offer.TooExpensive) // 6,000
	s.lose(30, s.bid(35, "Film", "Tal", "Shooting\t30"), offer.Competitor)  // 4,500
	s.lose(3, s.bid(9, "Book", "Tal", "Binding\t2"), offer.TooExpensive)    // 300

	s.bid(120, "Stale", "Tal", "Call\t1")                                               // 150
	s.bid(31, "Expired", "Tal", "Audit\t8")                                             // 1,200
	s.bid(30, "Last day", "Tal", "Poster\t6")                                           // 900
	s.bid(14, "Quiet", "Tal", "Banner\tOther\t5")                                       // 750
	s.bid(13, "Fresh", "Tal", "Icons\t4")                                               // 600
	must(tb, s.app.Sales.Revise(s.ctx(), s.bid(2, "Revised", "Tal", "Menu\t3").id, "")) // 450
	must(tb, s.app.Offers.SetDeleted(s.ctx(), s.bid(2, "Mistake", "Tal", "All\t100").id, true))
	s.draft("Unsent", "Idea\t50")

	s.finished(10, "Report,Alpenvelo,Ida,Proofreading,10,19", "Report,Alpenvelo,Ida,Printing,10,8")
	s.finished(380, "Fair,Bell,Ida,Booth,10,21")
	return s
}

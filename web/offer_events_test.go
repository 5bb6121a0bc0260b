package web

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/app"
	"precedent/internal/offer"
)

// events returns the facts in an offer's log, oldest first.
func (d drafting) events() (events []string) {
	changes, err := d.site.app.Offers.Changes(d.site.ctx(), d.id, 0)
	must(d.site.tb, err)
	for _, c := range slices.Backward(changes) {
		events = append(events, fmt.Sprintf("%s %d %s: %s → %s", c.Action, c.Job, c.Field, c.Before, c.After))
	}
	return events
}

func (d drafting) summary() offer.Summary {
	register, err := d.site.app.Offers.Register(d.site.ctx())
	must(d.site.tb, err)
	summaries := register.Live()
	return *summaries[slices.IndexFunc(summaries, func(s *offer.Summary) bool { return s.ID == d.id })]
}

func TestTheLogHoldsTheFactsOfEachChange(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t))
	d.set(1, "own", "12,5")
	d.do("/undo", "was", fmt.Sprint(d.stored().Version))
	d.do("/jobs/1/move", "places", "1")
	d.do("/jobs/1/move", "places", "1")
	d.do("/field", "field", "slider", "value", "2")
	d.setOn("/price", "discount", "5%")
	d.step("send")
	d.step("won")
	d.do("/actuals/field", "job", "2", "field", "actual", "value", "21")
	want := []string{
		"create 0 :  → ",
		"add-job 1 title:  → Layout",
		"add-job 2 title:  → Checkout",
		"add-job 3 title:  → Blog",
		"set 3 optional:  → on",
		"set 0 reserve:  → none",
		"set 0 customer:  → Alpenvelo",
		"set 1 own: 10 → 12.5",
		"undo 1 own: 12.5 → 10",
		"move-job 1 line: 1 → 3", // the steps of a run are one event
		"set 0 size:  → 100",
		"set 0 discount:  → 5%",
		"send 0 status: draft → sent",
		"win 0 status: sent → won",
		"set 2 actual:  → 21",
	}
	if diff := cmp.Diff(want, d.events()); diff != "" {
		t.Error(diff)
	}
}

func TestAnOffersAmountAndDatesFollowWhatTheCustomerWasSent(t *testing.T) {
	t.Parallel()
	var day atomic.Int64
	day.Store(1)
	now := func() time.Time { return time.Date(2030, 5, int(day.Load()), 12, 0, 0, 0, time.UTC) }
	d := pricedDraft(newSiteWith(t, app.Config{Demo: true, Now: now}))
	dayOf := func(at time.Time) int {
		if at.IsZero() {
			return 0
		}
		return at.UTC().Day()
	}
	// Each check ends its day.
	expect := func(want string) {
		t.Helper()
		s, amount := d.summary(), "none"
		if s.Amount.Valid {
			amount = s.Currency + " " + s.Amount.Decimal.String()
		}
		if got := fmt.Sprintf("%s, sent %d, decided %d", amount, dayOf(s.Sent), dayOf(s.Decided)); got != want {
			t.Errorf("on day %d: %s; want %s", day.Load(), got, want)
		}
		day.Add(1)
	}
	expect("none, sent 0, decided 0")
	d.step("send")
	expect("CHF 4650, sent 2, decided 0")
	d.step("revise")
	d.setOn("/price", "discount", "2.55%")
	expect("CHF 4650, sent 2, decided 0")
	d.step("send")
	expect("CHF 4531.42, sent 4, decided 0")
	d.step("lost")
	expect("CHF 4531.42, sent 4, decided 5")
	d.step("reopen")
	expect("CHF 4531.42, sent 4, decided 0")
	d.step("won", "3")
	expect("CHF 5116.12, sent 4, decided 7") // with the option's 600, less its discount
	d.do("/actuals/field", "job", "2", "field", "actual", "value", "21")
	expect("CHF 5116.12, sent 4, decided 7")
}

func TestTheFirstFormatsOffersGetTheirAmountsAndEvents(t *testing.T) {
	t.Parallel()
	site, _ := openStored(t, "format-1.db.gz")
	closed, draft := drafting{site, 1}, drafting{site, 2}
	sent := time.Date(2027, 1, 2, 16, 0, 40, 0, time.UTC)
	s := closed.summary()
	if s.Amount.Decimal.String() != "4950" || s.Currency != "EUR" || !s.Sent.Equal(sent) || !s.Decided.Equal(sent) {
		t.Errorf("the closed offer: %+v", s)
	}
	if s := draft.summary(); s.Amount.Valid || !s.Sent.IsZero() {
		t.Errorf("the draft: %+v", s)
	}
	events := slices.Concat(closed.events(), draft.events())
	unread := slices.ContainsFunc(events, func(event string) bool { return event[0] == ' ' })
	if unread || !slices.Contains(events, "set 1 planned:  → 22") {
		t.Errorf("the events: %q", events)
	}
}

package document

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"pgregory.net/rapid"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
)

func TestPaymentStepsMustAddUp(t *testing.T) {
	steps := must(ParsePayment("33,3 % at once\n\n- 33.3%: later\n33.4% at last"))
	if got := TypedPayment(steps); got != "33.3% at once\n33.3% later\n33.4% at last" {
		t.Errorf("got %q", got)
	}
	for typed, want := range map[string]string{
		"50% now\n40% later": "add up to 90%", "half now": "is no payment step", "100%": "is no payment step",
		"0% now\n100% later": "above 0", "101% now": "up to 100", strings.Repeat("4% a month\n", 25): "There can be 24",
	} {
		if _, err := ParsePayment(typed); !strings.Contains(fault.Message(err), want) {
			t.Errorf("%q gave %v", typed, err)
		}
	}
}

func TestInstalmentsAddUpExactly(t *testing.T) {
	// 30% of 100.05 is 30.015, and 70% is 70.035. The nearest coins are 30.00 and 70.05.
	francs := &price.Quote{Total: number("100.05"), Terms: price.Terms{Currency: "CHF", Rounding: number("0.05")}}
	if got := fmt.Sprint(Instalments(must(ParsePayment("30% a\n40% b\n30% c")), francs)); got != "[30 40.05 30]" {
		t.Errorf("got %s", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		var steps []PaymentStep
		for left := int64(10_000); left > 0; {
			share := rapid.Int64Range(1, left).Draw(t, "share")
			steps, left = append(steps, PaymentStep{Percent: decimal.New(share, -2)}), left-share
		}
		q := &price.Quote{Total: decimal.New(rapid.Int64Range(1, 1e9).Draw(t, "cents"), -2), Terms: price.Terms{Currency: "EUR"}}
		var sum decimal.Decimal
		for i, amount := range Instalments(steps, q) {
			exact := q.Total.Mul(steps[i].Percent).Shift(-2)
			if amount.IsNegative() || amount.Sub(exact).Abs().GreaterThan(number("0.01")) {
				t.Fatalf("%s stands for %s", amount, exact)
			}
			sum = sum.Add(amount)
		}
		if !sum.Equal(q.Total) {
			t.Fatalf("the steps add up to %s of %s", sum, q.Total)
		}
	})
}

func TestTimelinesAreReadAsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"Phase 1: Design: Woche 1 bis 3\nLaunch: 8":            "Phase 1: Design: weeks 1-3\nLaunch: week 8",
		"Design: 15.2.2027 - 2027-03-01\n\nLaunch: 2027-03-31": "Design: 2027-02-15 to 2027-03-01\nLaunch: 2027-03-31",
	} {
		if got := must(ParseTimeline(typed)).String(); got != want || must(ParseTimeline(got)).String() != want {
			t.Errorf("%q became %q", typed, got)
		}
	}
	for _, typed := range []string{
		"Design", "Design: soon", "A: 3-1", "A: 0", "A: 999", "A: 2027-03-02 to 2027-03-01", "A: 1\nB: 2027-03-01", "A: 2/3/2027",
	} {
		if _, err := ParseTimeline(typed); fault.KindOf(err) != fault.Invalid {
			t.Errorf("%q gave %v", typed, err)
		}
	}
}

func TestProposedTimelines(t *testing.T) {
	today := history.NewDate(2027, time.March, 1)
	work := func(hours float64) offer.Job { return offer.Job{Title: "Work", Own: history.HoursOf(hours)} }
	section := func(title string) offer.Job { return offer.Job{Kind: offer.Section, Title: title} }
	// With the sample's 6.2 h of reserve these are 400 h, and so 0.6·√400 = 12 weeks, or 9 at the least.
	sections := []offer.Job{section("Design"), work(98), section("Build"), work(295), section("Launch"), work(0.8)}
	for _, c := range []struct {
		jobs []offer.Job
		days history.Date // to the deadline
		want string
	}{
		{sections, 0, "Design: weeks 1-3\nBuild: weeks 4-12\nLaunch: week 12"},
		{sections, 200, "Design: weeks 1-3\nBuild: weeks 4-12\nLaunch: week 12"},
		{sections, 70, "Design: weeks 1-2\nBuild: weeks 3-9\nLaunch: week 9"},
		{sections, 69, "Design: weeks 1-3\nBuild: weeks 4-12\nLaunch: week 12"},
		{[]offer.Job{work(250)}, 0, "Kick-off and planning: weeks 1-2\nDelivery: weeks 3-8\nReview and handover: weeks 9-10"},
		{[]offer.Job{work(10)}, 0, ""},
		{[]offer.Job{work(10)}, 14, "Delivery: week 1"},
		{
			[]offer.Job{section("Build"), work(80), section("Lead"), {Kind: offer.Percentage, Percent: 10}},
			0, "Build: weeks 1-6\nLead: weeks 1-6",
		},
	} {
		var deadline history.Date
		if c.days > 0 {
			deadline = today + c.days
		}
		if got := ProposeTimeline(sample(c.jobs, English, "EUR").Quote, English, today, deadline).String(); got != c.want {
			t.Errorf("with %d days: got %q, want %q", c.days, got, c.want)
		}
	}
}

func TestADeadlineIsPrintedOnlyIfItIsMet(t *testing.T) {
	o := sample(threeJobs(), English, "EUR") // of 1 March, and valid until the 31st
	for _, c := range []struct{ timeline, deadline, want string }{
		{"A: 1-4", "2027-03-29", "Weeks count from your order. To finish by 29 March 2027, we need your order by 1 March 2027."},
		{"A: 1-4", "2027-03-28", "Weeks count from your order."},
		{"A: 1-4", "2027-06-30", "Weeks count from your order. This meets your deadline of 30 June 2027."},
		{"A: 2027-04-01", "2027-04-01", "This meets your deadline of 1 April 2027."},
		{"A: 2027-04-02", "2027-04-01", ""},
	} {
		o.Timeline, o.Deadline = must(ParseTimeline(c.timeline)), history.DateOf(must(time.Parse(time.DateOnly, c.deadline)))
		if got := o.Content().timeline().Note; got != c.want {
			t.Errorf("%s by %s: got %q", c.timeline, c.deadline, got)
		}
	}
}

package price

import (
	"flag"
	"math"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/shopspring/decimal"
	"pgregory.net/rapid"

	"precedent/internal/history"
	"precedent/internal/offer"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var number = decimal.RequireFromString

func some(text string) decimal.NullDecimal { return decimal.NewNullDecimal(number(text)) }

func asTyped(name string) string { return name }

var (
	swiss = Terms{Currency: "CHF", VAT: number("8.1"), Rounding: number("0.05")}
	rates = Rates{
		Standard: Rate{Price: some("150"), Cost: some("90")},
		Types:    []Rate{{Type: "Design", Price: some("180"), Cost: some("100")}, {Type: "Text", Price: some("142.5")}},
		Customers: []CustomerRate{
			{Customer: "Acme", Type: "design", Price: number("165")},
			{Customer: "Bolt", Price: number("120")},
			{Customer: "Bolt", Type: "Text", Price: number("110")},
		},
	}
	acme = rates.For("ACME", asTyped)
)

func worked() *offer.Offer {
	o := &offer.Offer{Pricing: offer.Pricing{Discount: offer.Discount{Percent: number("7.5")}}}
	for _, job := range []offer.Job{
		{Kind: offer.Section, Title: "Creation"},
		{Title: "Logo", Type: "Design", Own: history.HoursOf(9), Settled: history.HoursOf(12.5)},
		{Title: "Claim", Type: "Text", Own: history.HoursOf(7.33)},
		{Kind: offer.FixedPrice, Title: "Film", Own: history.HoursOf(20), Amount: number("2800")},
		{Kind: offer.Section, Title: "Other"},
		{Kind: offer.Percentage, Title: "Management", Percent: 10},
		{Kind: offer.ThirdParty, Title: "Print", Amount: number("1234.55")},
		{Title: "Training", Own: history.HoursOf(4), Optional: true},
	} {
		o.Add(job)
	}
	return o
}

func expect(t *testing.T, what string, got []decimal.Decimal, want ...string) {
	t.Helper()
	var texts []string
	for _, figure := range got {
		texts = append(texts, figure.String())
	}
	if diff := cmp.Diff(want, texts); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func amounts(q *Quote) (all []decimal.Decimal) {
	for _, line := range q.Lines {
		all = append(all, line.Amount)
	}
	return all
}

func totals(q *Quote) []decimal.Decimal {
	return []decimal.Decimal{q.Subtotal, q.Discount, q.Net, q.VAT, q.Rounding, q.Total}
}

// The expected figures were worked out apart from this code, in Python's fractions.Fraction with
// floor(x/step + 1/2)·step for each rounding. They are exact. The reserve of 8.7 h divides as 2.5, 1.4, 4 and 0.8.
func TestWorkedExample(t *testing.T) {
	o := worked()
	q := Calculate(o, 8.7, acme, swiss)
	expect(t, "lines", amounts(q), "5907.03", "2062.5", "1044.53", "2800", "1831.55", "597", "1234.55", "600")
	expect(t, "reserve", []decimal.Decimal{q.Reserve.Hours, q.Reserve.Amount, q.Reserve.Absorbed}, "4.7", "732", "4")
	expect(t, "totals", totals(q), "8470.58", "542.7", "7927.88", "642.16", "0.01", "8570.05")

	work := WorkOf(q, acme)
	got := []float64{work.PaidHours(q.Net), work.BreakEven(q.Net), work.Margin(q.Net, 55)}
	for i, want := range []float64{43.74, 72.082438, 1586.217069} {
		if math.Abs(got[i]-want) > 1e-6 {
			t.Errorf("paid hours, break-even and margin: got %v, want %v at %d", got, want, i)
		}
	}

	o.Pricing.SpreadReserve = true
	spread := Calculate(o, 8.7, acme, swiss)
	expect(t, "spread lines", amounts(spread), "6519.03", "2475", "1244.03", "2800", "1951.55", "717", "1234.55", "600")

	o.Jobs[7].Ordered = true
	expect(t, "with the option", totals(q.WithOrders(o)), "9070.58", "587.7", "8482.88", "687.11", "0.01", "9170")
	expect(t, "the quote itself", totals(q), "8470.58", "542.7", "7927.88", "642.16", "0.01", "8570.05")
}

func TestTheMostParticularRateApplies(t *testing.T) {
	merged := func(name string) string {
		if name == "Bolt AG" {
			return "Bolt"
		}
		return name
	}
	for _, c := range []struct{ customer, jobType, want string }{
		{"Other", "", "150"}, {"Other", " DESIGN", "180"}, {"Acme", "Design", "165"}, {"Acme", "Text", "142.5"},
		{"Bolt", "Design", "120"}, {"Bolt AG", "Text", "110"}, {"", "Unknown", "150"},
	} {
		if rate, _ := rates.For(c.customer, merged).Price(c.jobType); Typed(rate) != c.want {
			t.Errorf("%q, %q: got %s, want %s", c.customer, c.jobType, Typed(rate), c.want)
		}
	}
}

func TestLinesSayWhatTheyLack(t *testing.T) {
	card := (&Rates{Types: []Rate{{Type: "Design", Price: some("100")}}}).For("", asTyped)
	for _, c := range []struct {
		job  offer.Job
		want Lack
	}{
		{offer.Job{Type: "Text", Own: history.HoursOf(2)}, NoRate},
		{offer.Job{Type: "Design"}, NoHours},
		{offer.Job{Type: "Design", Kind: offer.Percentage}, NoHours},
		{offer.Job{Kind: offer.ThirdParty}, NoAmount},
		{offer.Job{Type: "Design", Own: history.HoursOf(0)}, ""},
	} {
		q := Calculate(&offer.Offer{Jobs: []offer.Job{c.job}}, 0, card, swiss)
		if q.Lines[0].Lacks != c.want || q.Complete() != (c.want == "") {
			t.Errorf("%+v lacks %q, want %q", c.job, q.Lines[0].Lacks, c.want)
		}
	}
}

func anyOffer(t *rapid.T) *offer.Offer {
	cents := func(name string, most int64) decimal.Decimal {
		return decimal.New(rapid.Int64Range(0, most).Draw(t, name), -2)
	}
	o := &offer.Offer{}
	for range rapid.IntRange(0, 15).Draw(t, "lines") {
		o.Add(offer.Job{
			Kind:     rapid.SampledFrom([]offer.Kind{offer.Hourly, offer.Percentage, offer.FixedPrice, offer.ThirdParty, offer.Section}).Draw(t, "kind"),
			Type:     rapid.SampledFrom([]string{"", "Design", "Text"}).Draw(t, "type"),
			Own:      history.HoursOf(cents("hours", offer.MaxHours*100).InexactFloat64()),
			Percent:  cents("percent", 10000).InexactFloat64(),
			Amount:   cents("amount", MaxAmount*100),
			Optional: rapid.IntRange(0, 4).Draw(t, "optional") == 4,
		})
	}
	if rapid.Bool().Draw(t, "in percent") {
		o.Pricing.Discount.Percent = cents("discount", 10000)
	} else {
		o.Pricing.Discount.Amount = cents("discount", 1e9)
	}
	return o
}

func TestPrintedFiguresAddUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o, reserve := anyOffer(t), float64(rapid.IntRange(0, offer.MaxHours*100).Draw(t, "reserve"))/100
		terms := rapid.SampledFrom([]Terms{swiss, {Currency: "EUR", VAT: number("19")}, {Currency: "JPY", VAT: number("10"), Rounding: number("10")}}).Draw(t, "terms")
		equal := func(what string, a, b decimal.Decimal) {
			if !a.Equal(b) {
				t.Fatalf("%s: %s is not %s", what, a, b)
			}
		}
		places := terms.Currency.Places()
		asLine := Calculate(o, reserve, acme, terms)
		o.Pricing.SpreadReserve = true
		spread := Calculate(o, reserve, acme, terms)
		equal("the total as a line and spread", asLine.Total, spread.Total)
		equal("the hours as a line and spread", asLine.Hours, spread.Hours)
		if o.PlannedTotal() > 0 {
			equal("the reserve", spread.Reserve.Hours.Add(spread.Reserve.Absorbed), decimal.NewFromFloat(reserve))
		}
		for _, q := range []*Quote{asLine, spread} {
			sum := decimal.Zero
			if q.Reserve.IsLine() {
				sum = q.Reserve.Amount
			}
			for _, line := range q.Lines {
				if line.ByTheHour() {
					equal("hours × rate", line.Hours.Mul(line.Rate).Round(places), line.Amount)
				}
				if line.Counted() {
					sum = sum.Add(line.Amount)
				}
			}
			equal("the lines", sum, q.Subtotal)
			equal("the total", sum.Sub(q.Discount).Add(q.VAT).Add(q.Rounding), q.Total)
			for _, figure := range append(amounts(q), totals(q)...) {
				equal("a printed figure", figure.Round(places), figure)
			}
			if terms.Rounding.IsPositive() {
				equal("the remainder", q.Total.Mod(terms.Rounding), decimal.Zero)
			}
			if q.Rounding.Abs().Mul(number("2")).GreaterThan(terms.Rounding) || q.Net.LessThan(q.ThirdParty) {
				t.Fatalf("rounded by %s to a net %s, with %s for third parties", q.Rounding, q.Net, q.ThirdParty)
			}
		}
		o.Pricing.Discount = offer.Discount{}
		if diff := cmp.Diff(Calculate(o, reserve, acme, terms).Lines, spread.Lines); diff != "" {
			t.Fatalf("the discount changed a line:\n%s", diff)
		}
	})
}

func TestTypedAmounts(t *testing.T) {
	for typed, want := range map[string]string{
		"": "", " 1250 ": "1250", "1'250.50": "1250.5", "1.250,50": "1250.5", "1,250.50": "1250.5", "1 250,5": "1250.5",
		"1250.–": "1250", "12,5": "12.5", "1.1250": "1.1250", "999999999999.99": "999999999999.99",
	} {
		if got, err := ParseAmount(typed); err != nil || Typed(got) != want {
			t.Errorf("%q: got %q, %v; want %q", typed, Typed(got), err, want)
		}
	}
	for _, typed := range []string{"1.250", "1,250", "-5", "abc", "1e13", "1e-300", "NaN", "1.2.3"} {
		if got, err := ParseAmount(typed); err == nil {
			t.Errorf("%q was read as %s", typed, Typed(got))
		}
	}
	if got, err := ParsePercent("8,875 %"); err != nil || !got.Decimal.Equal(number("8.875")) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := ParsePercent("101"); err == nil {
		t.Error("101% was taken")
	}
	if got := Currency("CHF").Format(number("-1234567.5")); got != "CHF\u00a0−1,234,567.50" {
		t.Errorf("got %q", got)
	}
}

package web

import (
	"math"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"precedent/internal/app/business"
	"precedent/internal/app/sales"
	"precedent/internal/auth"
	"precedent/internal/offer"
)

// expectItems compares all that a selector matches, with spaces around each element.
func expectItems(tb testing.TB, page reply, selector string, want ...string) {
	tb.Helper()
	var got []string
	for _, found := range page.Find(selector).EachIter() {
		found.Find("*").BeforeHtml(" ").AfterHtml(" ")
		got = append(got, strings.Join(strings.Fields(found.Text()), " "))
	}
	if !slices.Equal(got, want) {
		tb.Errorf("%s on %s:\n got %q\nwant %q", selector, page.Path, got, want)
	}
}

func TestTheOwnersFigures(t *testing.T) {
	t.Parallel()
	s := aYearOfBids(t)
	page := s.get("/business")
	open := []string{
		"Open offers CHF 2,850 4 offers and 1 addendum", // 900 + 750 + 600 + 450 + 150
		"Ordered and running CHF 1,500 1 offer",
	}
	expectItems(t, page, "#pipeline .stat", open[0], open[1], "Heading over budget 0 projects")
	expectItems(t, page, "#pipeline li", "Valid for over a week CHF 1,500 2 offers and 1 addendum",
		"Expiring within a week CHF 900 1 offer", "Being revised CHF 450 1 offer",
		"Expired without an answer CHF 1,350 2 offers")

	// 6,150 / (6,150 + 10,800) = 36%, and 2 / (5 + 2) = 29%.
	expectItems(t, page, "#answers .stat", "Win rate 40% 2 won of 5 answered", "Won CHF 6,150 36% of the amount answered",
		"Lost CHF 10,800 3 offers")
	expectItems(t, page, "#reasons li", "Price too high CHF 6,300 2 offers", "Went to a competitor CHF 4,500 1 offer")
	expectText(t, page, "#answers", "Addenda brought in CHF 600 more", "the win rate would be 29%")
	expectItems(t, page, "#answers svg title", "Won in March 2027: CHF 4,650 from 1 offer",
		"Won in May 2027: CHF 1,500 from 1 offer", "Lost in May 2027: CHF 10,500 from 2 offers",
		"Lost in June 2027: CHF 300 from 1 offer")

	// The shop's 34 h cost 10 × 115 + 24 × 105 = 3,670 of 5,250, and its 40 h worked 3,670 × 40 / 34 = 4,318.
	// The flyer's 10 h cost 1,050 of 1,500, and its 8 h worked 840.
	expectItems(t, page, "#margins .stat", "Quoted CHF 2,030 30% of CHF 6,750 in fees on 2 closed offers",
		"Realised CHF 1,592 24% of the same fees",
		"Less than quoted CHF 438 CHF 648 lost to extra hours CHF 210 gained by fewer")
	expectItems(t, page, "#margins tbody tr", "Shop Alpenvelo CHF 1,580 CHF 932")

	// The shop's 6 h fall on layout and support as 6 to 3, at 165 and 150. The report's 7 h are at 150.
	expectItems(t, page, "#unpaid .stat", "Closed offers, over budget 6 h worth CHF 960 · 1 project",
		"Imported projects, over estimate 7 h worth CHF 1,050 · 1 project", "Together 13 h worth CHF 2,010 · 2 projects",
		"Left over in the others 2 h 1 project")
	expectItems(t, page, "#by-service li", "Proofreading 7 h CHF 1,050", "Layout 4 h CHF 660", "Support 2 h CHF 300")
	expectItems(t, page, "#by-customer li", "Alpenvelo 13 h CHF 2,010")

	// Own hours are 10 + 20 + 4 + 10 = 44, and those jobs took 16 + 17 + 4 + 8 = 45.
	expectText(t, page, "#bias .stat", "+2%", "45 h on 44 h, in 2 projects")
	expectItems(t, s.get("/business/figure?of=own"), "#behind thead th", "Own hours", "Worked", "Change")
	expectText(t, s.get("/business/figure?of=answered"), "#parts", "CHF 6,150 were won and CHF 10,800 lost")

	lastYear := s.get("/business?period=last-year")
	expectItems(t, lastYear, "#answers .stat", "Win rate 100% 1 won of 1 answered",
		"Won CHF 1,500 100% of the amount answered", "Lost CHF 0 0 offers")
	expectItems(t, lastYear, "#by-customer li", "Bell 11 h CHF 1,650")
	expectText(t, s.get("/business?period=all"), "main", "3 won of 6 answered", "24 h")

	expectText(t, s.get("/business/figure?of=won/2027-03-01"), "main", "1 Mar 2027 to 31 Mar 2027")
	expectText(t, s.get("/business/figure?of=lost/2027-06-01"), "main", "1 Jun 2027 to 15 Jun 2027")

	home := s.get("/")
	expectItems(t, home, "#headline .stat", open[0], open[1], "Won in 12 months CHF 6,150 2 offers",
		"Win rate in 12 months 40% 2 won of 5 answered")
	expectItems(t, home, "#chase .number", "CHF 900 Expires today", "CHF 1,200 Expired 14 Jun 2027",
		"CHF 750 No answer for 14 days")
	expectText(t, home, `[aria-label=Sent]`, "CHF 600", "Valid until 2 Jul 2027")
	expectText(t, home, `[aria-label=Lost]`, "Went to a competitor", "Lost 16 May 2027")
	number := regexp.MustCompile(`No\. (\S+)`).FindStringSubmatch(home.Text("#chase"))[1]
	expectItems(t, s.get("/?q="+url.QueryEscape(number)), "#offers .title-link", "Last day")

	s.on(-1, func() {
		expectText(t, s.get("/"), "#headline", "CHF 1,950") // the last day has passed
	})
	t.Run("lead to their rows", func(t *testing.T) { expectFiguresLeadToRows(t, s.site) })
}

var figureInText = regexp.MustCompile(`[−-]?(CHF )?[−-]?[\d,.]*\d`)

func figureIn(tb testing.TB, text string) float64 {
	tb.Helper()
	digits := strings.NewReplacer("CHF ", "", ",", "", "−", "-").Replace(figureInText.FindString(text))
	value, err := strconv.ParseFloat(digits, 64)
	must(tb, err)
	return value
}

// expectFiguresLeadToRows follows each figure of each period. Its page must list different offers or projects that
// add up to its sum, and a bar's amount must be that sum.
func expectFiguresLeadToRows(t *testing.T, s *site) {
	plain := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	opened := map[string]bool{}
	for _, period := range business.Periods {
		for _, link := range s.get("/business?period=" + string(period)).Find(`a[href^="/business/figure"]`).EachIter() {
			page := s.get(link.AttrOr("href", ""))
			sum := page.Find("#behind .sum td")
			if page.Status != http.StatusOK || sum.Length() == 0 {
				t.Fatalf("%s has status %d", page.Path, page.Status)
			}
			if shown := plain(link.Find("b").Text()); !strings.Contains(page.Text("#behind .sum"), shown) {
				t.Errorf("%s sums up to %s, and its bar says %s", page.Path, page.Text("#behind .sum"), shown)
			}
			totals, listed := make([]float64, sum.Length()), map[string]bool{}
			for {
				for _, row := range page.Find("#behind tbody tr:not(.sum)").EachIter() {
					address := row.Find("a").AttrOr("href", "")
					if listed[address] {
						t.Errorf("%s lists %s twice", page.Path, address)
					}
					if len(listed) == 0 && !opened[address] && s.get(address).Status != http.StatusOK {
						t.Errorf("%s leads to %s, which does not open", page.Path, address)
					}
					listed[address], opened[address] = true, opened[address] || len(listed) == 0
					for i, cell := range row.Find("td").EachIter() {
						totals[i] += figureIn(t, plain(cell.Text()))
					}
				}
				next, more := page.Find("[rel=next]").Attr("href")
				if !more {
					break
				}
				page = s.get(next)
			}
			for i, cell := range sum.EachIter() {
				text := plain(cell.Text())
				if !strings.HasSuffix(text, "%") && text != "–" && math.Abs(figureIn(t, text)-totals[i]) > 0.001 {
					t.Errorf("the rows of %s add up to %v, and not to %s", page.Path, totals[i], text)
				}
			}
		}
	}
}

func TestTheFiguresFollowEachChange(t *testing.T) {
	t.Parallel()
	s := newLedgerSite(t, true)
	expectText(t, s.get("/business"), "main", "No offer was won or lost", "No closed offer ended")
	d := s.bid(5, "Shop", "Tal", "Checkout\tOther\t20")
	expectText(t, s.get("/business"), "#pipeline .stat:first-child", "CHF 3,000")
	s.lose(4, d, offer.PoorFit)
	expectText(t, s.get("/business"), "#answers", "0 won of 1", "Did not fit the need")
	must(t, s.app.Sales.Revert(s.ctx(), d.id, ""))
	s.win(3, d)
	expectText(t, s.get("/business"), "#answers", "1 won of 1")

	// The tracker has the same work as finished, with an estimate of its own. It counts once, under the offer.
	s.finished(1, "T-1,Tal,Ida,Checkout,10,30")
	d.link("T-1")
	page := s.get("/business")
	expectText(t, page, "#unpaid", "No project that was finished")
	expectText(t, page, "#pipeline", "1 project", "by 10 h in all")
	s.close(0, d)
	page = s.get("/business")
	expectItems(t, page, "#by-customer li", "Tal 10 h CHF 1,500")
	expectItems(t, page, "#margins tbody tr", "Shop Tal CHF 900 CHF −150") // 3,000 less 20 h and 30 h at 105

	s.finished(1, "T-1,Tal,Ida,Checkout,10,32") // booked late
	expectItems(t, s.get("/business"), "#margins tbody tr", "Shop Tal CHF 900 CHF −360")

	rates, err := s.app.Sales.Rates(s.ctx())
	must(t, err)
	rates.Standard.Cost = decimal.NewNullDecimal(decimal.NewFromInt(50))
	must(t, s.app.Sales.SaveRates(s.ctx(), rates))
	expectItems(t, s.get("/business"), "#margins tbody tr", "Shop Tal CHF 2,000 CHF 1,400")

	s.bid(0, "Blog", "Tal", "Posts\t2")
	must(t, s.app.Sales.Revise(s.ctx(), s.bid(0, "Menu", "Tal", "Card\t1").id, ""))
	s.changeCurrency("EUR", "2")
	page = s.get("/business")
	expectItems(t, page, "#margins tbody tr", "Shop Tal EUR 4,000 EUR 2,800")
	expectText(t, page, "#pipeline .stat:first-child", "EUR 900")
	expectText(t, s.get("/business/figure?of=won"), "#behind", "EUR 6,000", "sent as CHF 3,000")

	d.do("/actuals/reopen")
	expectText(t, s.get("/business"), "#margins", "No closed offer ended")
}

func TestAFirmWithoutOffersOrRatesSeesNoEmptyFigures(t *testing.T) {
	t.Parallel()
	s := newLedgerSite(t, false)
	owner := s.member("Olga Owner", auth.Admin)
	s.finished(10, "Shop,Tal,Ida,Layout,10,15", "Flyer,Tal,Ida,Layout,4,3", "Book,Tal,Ida,Layout,40,35")
	page := owner.get("/business")
	expectItems(t, page, "#pipeline li")
	expectText(t, page, "#unpaid", "They have no selling rate")
	expectItems(t, owner.get("/business/figure?of=unpaid"), "#behind .sum td", "5 h")
	expectItems(t, owner.get("/business/figure?of=within"), "#behind tbody td:last-child", "6 h", "5 h", "1 h")
}

func TestAFewEstimatesAreNotAProjectsBudget(t *testing.T) {
	t.Parallel()
	s := newLedgerSite(t, true)
	s.finished(10, "Retainer,Tal,Ida,Logo,1,1", "Retainer,Tal,Ida,Support,,200",
		"Forgot,Bell,Ida,Layout,10,10", "Forgot,Bell,Ida,Meetings,,10",
		"Overran,Kuhn,Ida,Layout,10,25", "Overran,Kuhn,Ida,Meetings,,12")
	page := s.get("/business")
	expectItems(t, page, "#by-customer li", "Kuhn 27 h CHF 4,050", "Bell 10 h CHF 1,500")
	expectItems(t, s.get(page.Find("#unestimated a").AttrOr("href", "")), "#behind a", "Retainer")
}

func TestALeadSeesOnlyTheirOwnBias(t *testing.T) {
	t.Parallel()
	s := newLedgerSite(t, false)
	admin, ida := s.member("Olga Owner", auth.Admin), s.member("Ida Frei", auth.Lead)
	ben, reader := s.member("Ben Roth", auth.Lead), s.member("Rita Read", auth.Reader)
	s.finished(10, "Shop,Tal,ida frei,Layout,10,15.25", "Shop,Tal,ida frei,Checkout,30,34.75", "Shop,Tal,ida frei,Extra,,9",
		"Flyer,Tal,Ben Roth,Layout,20,18")
	expectText(t, ida.get("/business"), "#bias", "+25%", "50 h on 40 h")
	expectText(t, ben.get("/business"), "#bias", "−10%", "18 h on 20 h")
	expectText(t, admin.get("/business"), "#bias", "No project with estimates that you led")
	expectItems(t, ben.get("/business/figure?of=own&lead=Ida+Frei"), "#behind a", "Flyer")
	for _, path := range []string{"/business", "/business/figure?of=unpaid", "/business/figure?of=within"} {
		if text := admin.get(path).Text("main"); strings.Contains(text, "Roth") || strings.Contains(text, "rei") {
			t.Errorf("%s names a lead: %s", path, text)
		}
	}
	if page := reader.get("/business"); page.Status != http.StatusOK || page.Find("#margins, #bias").Length() > 0 {
		t.Errorf("a reader gets %d: %s", page.Status, page.Text("main"))
	}
	for path, want := range map[string]int{
		"/business/figure?of=margin": http.StatusForbidden, "/business/figure?of=margin/2027-06-01": http.StatusForbidden,
		"/business/figure?of=nothing": http.StatusNotFound, "/business?period=never": http.StatusOK,
		"/business/figure?of=unpaid&page=99": http.StatusOK,
	} {
		if got := reader.get(path).Status; got != want {
			t.Errorf("%s has status %d for a reader, want %d", path, got, want)
		}
	}
}

func TestAnOfferCountsOnceAtWhatWasOrdered(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	variants, option := choosable(s), pricedDraft(s)
	variants.step("send")
	option.step("send")
	must(t, s.app.Sales.Revise(s.ctx(), option.id, ""))
	option.set(2, "own", "30")
	option.step("send")
	// The recommended variant's 26,400, and the second revision's 1,650 + 4,500.
	expectItems(t, s.get("/"), "#headline .stat:first-child", "Open offers CHF 32,550 2 offers")

	must(t, s.app.Sales.Win(s.ctx(), variants.id, "", sales.Order{Variant: 1}))
	must(t, s.app.Sales.Win(s.ctx(), option.id, "", sales.Order{Revision: 1, Options: []offer.JobID{3}}))
	// The basic variant's 24,750, and the first revision's 1,650 + 3,000 with its option of 600.
	expectItems(t, s.get("/"), "#headline .stat", "Open offers CHF 0 0 offers", "Ordered and running CHF 30,000 2 offers",
		"Won in 12 months CHF 30,000 2 offers", "Win rate in 12 months 100% 2 won of 2 answered")
}

// The fixture's closed offer was sent for 4,950 on 33 h. It has 29 h, and none on jobs that were planned at 11 h.
func TestOffersOfTheFirstFormatCountInTheBusiness(t *testing.T) {
	t.Parallel()
	s, admin := openStored(t, "format-1.db.gz")
	s.restart(func() { s.config.Now = func() time.Time { return time.Date(2027, 1, 10, 12, 0, 0, 0, time.UTC) } })
	admin.signIn("ada.admin@firm.example", testPassword)
	expectText(t, admin.get("/"), "[aria-label=Closed]", "No. 2027-", "4,950", "Won 2 Jan 2027")
	expectText(t, admin.get("/business"), "#answers", "4,950", "1 won of 1")
	expectText(t, admin.get("/business/figure?of=unpaid/offers"), "#behind", "Fair stand", "40 h worked on a budget of 33 h")
}

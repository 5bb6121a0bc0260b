package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"precedent/internal/app/running"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// shop is a won offer of 100 h at CHF 150 without a reserve. Its job 3 is 12 h of unplanned work from the tracker.
func (s *site) shop() drafting {
	s.tb.Helper()
	d := s.draft("Shop", "Layout\tOther\t20", "Checkout\tOther\t80")
	d.set(0, "reserve", "none")
	d.winFor("Tal")
	s.books(entries(9, "Tal,SHOP,Layout,20", "Tal,SHOP,Checkout,22", "Tal,SHOP,Prize draw,12"))
	d.take("SHOP", "job-Prize draw", "0")
	return d
}

func (d drafting) addendum(title string, unplanned ...string) drafting {
	d.site.tb.Helper()
	started := d.site.post(d.url("/addenda"), url.Values{"title": {title}, "unplanned": unplanned})
	id, err := strconv.Atoi(strings.TrimPrefix(started.Path, "/offers/"))
	if err != nil {
		d.site.tb.Fatalf("no addendum was started: %d %s", started.Status, started.Text("main"))
	}
	return drafting{d.site, offer.ID(id)}
}

// vouchers is a draft of 14 h for the shop's unplanned job under another title, and 10 h more of its checkout.
func (d drafting) vouchers() drafting {
	d.site.tb.Helper()
	change := d.addendum("Vouchers", "3")
	change.set(1, "title", "Voucher lottery")
	change.set(1, "type", "Other")
	change.set(1, "own", "14")
	change.do("/jobs", "pasted", "checkout\tOther\t10")
	return change
}

func (d drafting) wantsRefused(got reply, text string) {
	d.site.tb.Helper()
	if got.Status < http.StatusBadRequest || !strings.Contains(got.Body, text) {
		d.site.tb.Errorf("want a refusal with %q, got %d %.300s", text, got.Status, got.Text("body"))
	}
}

func TestAnAddendumIsQuotedWorkAndNoOverrun(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.shop()
	change := d.vouchers()
	expectText(t, change.page(), ".page-head", "Addendum to Shop", "Tal")
	change.step("send")
	expectText(t, d.progress(), "#budget", "100 h")
	expectText(t, s.get("/"), "#at-risk", "on a budget of 100 h")
	change.step("won")

	page := s.get(change.url("/actuals"))
	expectText(t, page, "#budget", "124 h", "with an addendum")
	expectText(t, page, "#addenda", "Vouchers", "Won", "24 h planned", "CHF 3,600.00")
	expectText(t, page, "#method", "CHF 18,600")
	expectText(t, page, "#actual-2", "10 h by addendum", "90 h", "22 h")
	expectText(t, page, "#actual-3", "Voucher lottery", "14 h", "12 h")
	if text := page.Text("#actual-jobs, #reasons"); strings.Contains(text, "nplanned") || strings.Contains(text, "not planned") {
		t.Errorf("paid work is called unplanned: %s", text)
	}
	listed, err := s.app.Running.List(s.ctx(), running.Query{})
	must(t, err)
	if today := history.DateOf(time.Now()); len(listed) != 1 || listed[0].BudgetOn(today-1) != 100 || listed[0].BudgetOn(today) != 124 {
		t.Errorf("running: %+v", listed)
	}
	year := time.Now().Year()
	pdf := strings.Join(strings.Fields(change.files("/revisions/1")[0]), " ")
	for _, want := range []string{"Addendum no.", fmt.Sprint(year, "-0002"), "To offer no.", fmt.Sprint(year, "-0001")} {
		if !strings.Contains(pdf, want) {
			t.Errorf("the PDF lacks %q: %s", want, pdf)
		}
	}
	expectText(t, s.api("", "GET", fmt.Sprint("/api/offers/", change.id), ""), "body", `"amends":1`)

	s.books(entries(2, "Tal,SHOP,Checkout,23", "Tal,SHOP,Checkout,23", "Tal,SHOP,Checkout,22", "Tal,SHOP,Prize draw,2"))
	d.do("/actuals/close")
	s.wantsHistory("closed", "offer: Layout 20/20, Checkout 90/90, Voucher lottery 14/14")
	if got := change.stored().Status; got != offer.Closed {
		t.Errorf("after its project was closed, the addendum is %s", got)
	}
	d.do("/actuals/reopen")
	if got := change.stored().Status; got != offer.Won {
		t.Errorf("after its project was reopened, the addendum is %s", got)
	}
	d.do("/actuals/close")
	s.wantsHistory("closed again", "offer: Layout 20/20, Checkout 90/90, Voucher lottery 14/14")
}

func TestACustomerAcceptsAnAddendumOnItsLink(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.shop()
	change := d.vouchers()
	change.step("send")
	page := s.stranger().get(change.customerLink())
	expectText(t, page, "#paper", "Addendum no.", "To offer no.", "Voucher lottery")
	s.answer(page, "accept").want(t, http.StatusOK, "Thank you for your order")
	expectText(t, d.progress(), "#budget", "124 h")
}

func TestTakingAnAddendumBackLosesNoHours(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.shop()
	change := d.vouchers()
	change.do("/jobs", "pasted", "Gift cards\tOther\t8")
	change.do("/jobs", "pasted", "Training\tOther\t4")
	change.ordered()
	s.books(entries(2, "Tal,SHOP,Gift cards,5"))
	expectText(t, d.markDone("1"), "#actual-4", "Gift cards", "8 h", "5 h")

	change.step("reopen")
	page := d.markDone("2")
	expectText(t, page, "#forecast", "59 h", "100 h", "17 h went into work that was not planned")
	if text := page.Text("#actual-jobs"); strings.Contains(text, "Training") || strings.Contains(text, "addendum") {
		t.Errorf("the jobs are %s", text)
	}
	change.step("won")
	if o := d.stored(); len(o.Outcome.Unplanned) != 0 || o.Budget() != 136 || o.ActualTotal().Value != 59 {
		t.Errorf("won again: %+v", o.Outcome)
	}
}

func TestAnAddendumNeedsARunningProject(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.shop()
	d.wantsRefused(d.try("/addenda", "title", " "), "what the customer wants changed")
	d.wantsRefused(d.try("/addenda", "title", "More", "unplanned", "1"), "no longer among the unplanned")
	change, late := d.vouchers(), d.vouchers()
	d.wantsRefused(change.try("/field", "field", "customer", "value", "Berg", "was", "Tal"), "customer of the offer")

	change.step("send")
	d.wantsRefused(d.try("/actuals/close"), "awaits an answer")
	change.step("won")
	d.wantsRefused(d.step("reopen"), "was ordered")
	d.wantsRefused(d.try("/delete"), "was ordered")
	d.wantsRefused(change.try("/addenda", "title", "More"), "Only an offer that is won")
	d.wantsRefused(change.try("/actuals/close"), "as part of")

	d.do("/actuals/close")
	d.wantsRefused(d.try("/addenda", "title", "More"), "Only an offer that is won")
	d.wantsRefused(late.step("send"), "needs a running project")
	d.wantsRefused(change.try("/actuals/reopen"), "needs a running project")
	if copied := change.stored().Copy(); copied.IsAddendum() || copied.Jobs[0].Covers != 0 {
		t.Errorf("a copy still amends the shop: %+v", copied)
	}
}

func TestAnAddendumIsAdvisedOnTheTermsOfItsOffer(t *testing.T) {
	t.Parallel()
	s := newSite(t).withAgency(200)
	d := s.draft("Website", "Concept\t30", "Screen design\t60", "Front-end development\t90", "Project management\t10%")
	d.setOn("/price", "discount", "5%")
	d.winFor("Seehotel")
	change := d.addendum("A second look")
	change.do("/jobs", "pasted", "Screen design")
	change.do("/accept-all")
	draft := change.stored()
	design := draft.Jobs[slices.IndexFunc(draft.Jobs, func(job offer.Job) bool { return job.Title == "Screen design" })]
	if !design.Settled.Positive() || draft.Pricing.Discount.Percent.String() != "5" || len(draft.Jobs) != 2 {
		t.Fatalf("the draft is %+v", draft)
	}
	for _, missing := range change.advised().Advice.Missing {
		if d.stored().HasJob(missing.Title) {
			t.Errorf("%s was ordered already, and is called forgotten", missing.Title)
		}
	}
	change.ordered()
	// Without own hours, the quoted ones count as the estimate. Project management is a tenth of the rest.
	jobs := d.stored().Project().Jobs
	if added := design.Settled.Value; len(jobs) != 4 || jobs[1].Estimated.Value != 60+added ||
		offer.RoundHours(jobs[3].Estimated.Value) != offer.RoundHours(18+added/10) {
		t.Errorf("with %v h added, history would get %+v", added, jobs)
	}
}

func TestTheMarginCountsAnAddendumInTheOffersCurrency(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.shop()
	s.changeCurrency("EUR", "2")
	d.vouchers().ordered()
	progress, err := s.app.Running.OfOffer(s.ctx(), d.stored())
	must(t, err)
	if sold := progress.Sold; sold.Currency != "CHF" || sold.Net.String() != "18600" {
		t.Errorf("sold for %v %v", sold.Currency, sold.Net)
	}
}

func TestQuotingAChangeInTheBrowser(t *testing.T) {
	t.Parallel()
	s := newSite(t).withAgency(60)
	d, b := s.seehotel(), s.newBrowser()
	d.take("SEE-27", "job-Newsletter form", "0")
	b.open(d.url("/actuals"))
	b.fill("#start-addendum [name=title]", "Newsletter sign-up")
	b.click("#start-addendum [name=unplanned]")
	b.look("addendum-start")
	b.press("Draft an addendum")
	b.waitFor("#amends", "Website relaunch")
	b.fill("#field-1-own", "16")
	b.keys("\t")
	b.saved()
	b.look("addendum-draft")
	change := drafting{s, d.id + 1}
	change.step("send")
	b.open(change.url("/send"))
	b.press("Mark as won")
	b.waitFor("#answer-title", "was won")
	b.press("Follow the project")
	b.waitFor("#budget", "with an addendum")
	b.waitFor("#actual-7", "16 h")
	b.look("addendum-won")
}

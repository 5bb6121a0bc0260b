package web

import (
	"regexp"
	"testing"
)

func TestTheDemoHasOffersInEveryState(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	must(t, s.app.SeedDemo(s.ctx()))
	home := s.get("/")
	expectItems(t, home, "#offers h2", "Drafts 3", "Sent 5", "Won 5", "Closed 8", "Lost 7")
	expectText(t, home, "#waiting-reviews", "asked on")
	expectText(t, home, "#unseen-replies", "accepted revision 1")
	expectText(t, home, "#chase", "Expires in 3 days", "Expired", "No answer for 17 days")
	expectText(t, home, "[aria-label=Drafts]", "Being revised")
	expectText(t, home, "[aria-label=Won]", "Addendum")
	if got := home.Find(`#at-risk a[href^="/offers/"]`).Length(); got != 1 {
		t.Errorf("%d offers are at risk: %s", got, home.Text("#at-risk"))
	}
	draft := s.get(home.Find("[aria-label=Drafts] a").AttrOr("href", ""))
	if !regexp.MustCompile(`data-field="quantity" data-saved="\d+ \w+"`).MatchString(draft.Body) {
		t.Error("the guest's draft shows no quantity")
	}
	expectText(t, s.get("/business"), "main", "12 won of 19 answered", "on 8 closed offers", "in 4 projects")

	t.Run("in the browser", func(t *testing.T) {
		b := (&site{tb: t, http: s.http}).newBrowser()
		b.open("/")
		b.look("home")
		b.fill("[name=q]", "french")
		b.waitUntil(`document.querySelectorAll("#offers li").length == 1 && !document.querySelector("#chase").checkVisibility()`)
		b.click(`nav [href="/business"]`)
		b.waitFor("#reasons", "Price too high")
		b.look("business")
		amount := b.text("#reasons li b")
		b.click("#reasons li a")
		b.waitFor("#behind .sum", amount)
		b.look("business-lost")
		b.click("#behind a")
		b.waitFor("#answer", "lost")
		b.open("/business")
		b.press("All time")
		b.waitFor(".periods", "Everything up to")
		b.look("business-all")
		b.click("#margins svg a")
		b.waitFor("#behind", "at a cost of")
		b.look("business-margin")
		realised := b.text("#behind tbody tr:not(.sum) td:last-child")
		b.click("#behind a")
		b.waitFor("#outcome", realised)
		b.look("closed-margin")
		for _, figure := range []string{"answered", "within"} {
			b.open("/business/figure?of=" + figure)
			b.look("business-" + figure)
		}
	})
}

package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b *browser) doubleClick(selector string) {
	b.site.tb.Helper()
	x, y := b.centre(element(selector))
	for clicks := 1; clicks <= 2; clicks++ {
		act(b, "double click", chromedp.MouseClickXY(x, y, chromedp.ClickCount(clicks)))
	}
}

// pressOverALostReply presses a form's button, loses the reply, and presses it again.
func (b *browser) pressOverALostReply(l *line, selector string) {
	b.site.tb.Helper()
	l.turn(losesReplies)
	b.click(selector)
	b.waitFor(".form-note", "cannot be reached")
	l.awaitArrival(b)
	l.turn(slow)
	b.click(selector)
}

func TestAFormActsOnceOnADoubleClickALostReplyOrAHangingLine(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	ada := team.ada
	for title, press := range map[string]func(){
		"Clicked twice": func() { ada.doubleClick("#create") },
		"Reply lost":    func() { ada.pressOverALostReply(team.line, "#create") },
		"Reloaded": func() {
			team.line.turn(losesReplies)
			ada.click("#create")
			ada.waitFor(".form-note", "cannot be reached")
			team.line.turn(slow)
			ada.open("/offers/new")
			ada.waitFor(".form-note", "no answer came")
			ada.click("#create")
		},
		"Hanging": func() {
			team.line.turn(hangs)
			ada.click("#create")
			ada.waitFor(".form-note", "still on its way")
			team.line.turn(slow)
			ada.click("#create")
		},
	} {
		ada.open("/offers/new")
		ada.fill("[name=title]", title)
		ada.waitFor("#starts", "")
		press()
		ada.waitFor("h1", title)
	}
	if offers, err := team.app.Offers.All(team.ctx()); len(offers) != 4 {
		t.Errorf("there are %d offers: %v", len(offers), err)
	}

	ada.open("/offers/1/review")
	ada.fill(`form[action$="/comment"] textarea`, "Too tight")
	ada.pressOverALostReply(team.line, `form[action$="/comment"] button`)
	ada.waitFor(".comment", "Too tight")
	if comments, err := team.app.Offers.Comments(team.ctx(), 1); len(comments) != 1 {
		t.Errorf("there are %d comments: %v", len(comments), err)
	}

	ada.open("/account")
	ada.fill(".token-form [name=name]", "Script")
	ada.pressOverALostReply(team.line, ".token-form button")
	team.api(ada.value("#secret"), http.MethodGet, "/api/offers", "").want(t, http.StatusOK, "offers")
	if tokens := strings.Count(ada.text("main"), "Script"); tokens != 1 {
		t.Errorf("the page lists %d tokens", tokens)
	}
}

func TestAJobIsAddedOnceOverALostReplyAHangingLineAndARestart(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	d, ada := team.draft(), team.ada
	add := func(title string, trouble weather, meanwhile func()) {
		team.line.turn(trouble)
		ada.fill("#add-title", title+kb.Enter)
		team.line.awaitArrival(ada)
		meanwhile()
		team.line.turn(slow)
		ada.waitUntil(element(`.job[aria-label="` + title + `"]`))
		ada.saved()
		team.line.arrived.Store(0)
	}
	add("Lost", losesReplies, func() {})
	add("Hanging", hangs, func() {})
	add("Restarted", losesReplies, func() { team.restart(func() {}) })
	if titles := jobTitles(d.stored()); !slices.Equal(titles, []string{"Lost", "Hanging", "Restarted"}) {
		t.Errorf("jobs: %q", titles)
	}
}

func TestAnInvitationIsTakenUpOverALostReply(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	link, err := url.Parse(team.ada.invite("Cy Lead"))
	must(t, err)
	cy := team.newBrowser()
	line := cy.onBadLine()
	cy.open(link.RequestURI())
	cy.fill("[name=password]", testPassword)
	cy.pressOverALostReply(line, "main form button")
	cy.waitFor(".person", "Cy Lead")
}

func TestReloadingThePageOfAResetLinkResetsNobody(t *testing.T) {
	t.Parallel()
	team := newTeam(newTeamSite(t))
	ada, ben := team.ada, team.stranger()
	ada.open("/settings/people/2")
	ada.click(`form[action$="/reset"] button`)
	const chosen = "otter cabin violet meadow"
	ben.post("/join", url.Values{"key": {keyOf(ada.value("#secret"))}, "password": {chosen}})
	act(ada, "reload", chromedp.Reload())
	ada.waitFor("main", "Ben Admin")
	if got := team.stranger().signIn(emailOf("Ben Admin"), chosen); got.Path != "/" {
		t.Errorf("Ben cannot sign in: %s", got.Text("main"))
	}
}

func TestRequestsWithOneKeyActOnceUnlessTheFirstWasRefused(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Flyer")
	add := func(key, hours string) int {
		request := d.site.request(http.MethodPost, d.url("/jobs"), url.Values{"title": {"Layout"}, "hours": {hours}})
		request.Header.Set("HX-Request", "true")
		request.Header.Set(keyHeader, key)
		return d.site.do(request).Status
	}
	key := strings.Repeat("a1", 16)
	if refused, short := add(key, "soon"), add("a1", "2"); refused != 422 || short != 422 {
		t.Errorf("bad hours got %d, and a short key %d", refused, short)
	}
	statuses := make([]int, 6)
	var senders sync.WaitGroup
	for i := range statuses {
		senders.Go(func() { statuses[i] = add(key, "2") })
	}
	senders.Wait()
	if slices.Sort(statuses); !slices.Equal(statuses, []int{200, 208, 208, 208, 208, 208}) || len(d.stored().Jobs) != 1 {
		t.Errorf("the replies are %v, and the jobs %q", statuses, jobTitles(d.stored()))
	}
}

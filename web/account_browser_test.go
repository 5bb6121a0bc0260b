package web

import (
	"net/http"
	"strings"
	"testing"

	"precedent/internal/auth"
)

func TestFromSetUpToATeamInTheBrowser(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	admin := site.newBrowser()
	admin.open("/")
	admin.waitFor("main", "There is no admin yet")
	admin.open(site.setUpPath())
	admin.look("set-up")
	admin.setUp("Ada Admin")

	link := admin.invite("Zoë Lead")
	admin.press("Copy")
	admin.waitFor(".secret", "Copied")
	admin.look("people")

	lead := site.newBrowser()
	lead.open(link)
	lead.press("Show it")
	lead.waitUntil(element("[name=password]") + `.type === "text"`)
	lead.look("join")
	lead.join(link)

	lead.press("Zoë Lead")
	lead.fill("#tokens [name=name]", "Nightly import")
	lead.press("Make a token")
	token := lead.value("#secret")
	lead.look("account")
	if got := site.api(token, http.MethodGet, "/api/offers", "").Status; got != http.StatusOK {
		t.Errorf("the new token gets status %d", got)
	}
	lead.press("Sign out")
	lead.waitFor("h1", "Sign in")
	lead.look("sign-in")
	lead.signIn("Zoë Lead")

	admin.press("Zoë Lead")
	admin.waitFor("main", "Left the firm?")
	admin.look("person")
	admin.press("Deactivate")
	admin.waitFor("#people", "Deactivated")
	lead.open("/account")
	lead.waitFor("h1", "Sign in")

	admin.press("Backups")
	admin.press("Back up now")
	admin.waitFor("#backups", "On request")
	admin.look("backups")
}

func TestPeopleHoldUpWithLongNamesAndMarkup(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	admin := site.newBrowser()
	admin.setUp("Ada Admin")
	name := `<b id="typed">` + strings.Repeat("W", 150)
	_, err := site.app.Accounts.Invite(site.ctx(), name, strings.Repeat("w", 60)+"@"+strings.Repeat("w", 60)+".example", auth.Lead)
	must(t, err)
	for _, path := range []string{"/settings/people", "/settings/people/2"} {
		admin.open(path)
		admin.waitFor("main", `<b id="typed">`)
		admin.look("long" + strings.ReplaceAll(path, "/", "-"))
	}
}

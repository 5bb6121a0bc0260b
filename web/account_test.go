package web

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"precedent/internal/app"
	"precedent/internal/auth"
)

// siteWithClock returns a team's site, and a function that moves its clock on.
func siteWithClock(t *testing.T) (*site, func(time.Duration)) {
	var passed atomic.Int64
	start := time.Now()
	site := newSiteWith(t, app.Config{Now: func() time.Time { return start.Add(time.Duration(passed.Load())) }})
	return site, func(d time.Duration) { passed.Add(int64(d)) }
}

func (v *visitor) wantSignedIn(want bool, when string) {
	v.site.tb.Helper()
	if got := v.get("/account").Path == "/account"; got != want {
		v.site.tb.Errorf("%s: signed in is %t, want %t", when, got, want)
	}
}

func (r reply) want(tb testing.TB, status int, text string) {
	tb.Helper()
	if got := r.Text("body"); r.Status != status || !strings.Contains(got, text) {
		tb.Errorf("%s: got %d %.400q; want %d with %q", r.Path, r.Status, got, status, text)
	}
}

func keyOf(link string) string { return link[strings.LastIndex(link, "=")+1:] }

func (v *visitor) manageURL(rest string) string {
	return "/settings/people/" + strconv.FormatInt(v.ID, 10) + rest
}

func TestTheSetUpLinkWorksOnceAndForAnHour(t *testing.T) {
	t.Parallel()
	site, pass := siteWithClock(t)
	setUp := func(key, name, password string) reply {
		return site.stranger().post("/set-up", url.Values{"key": {key}, "name": {name}, "email": {emailOf(name)}, "password": {password}})
	}
	setUp("", "Early", testPassword).want(t, http.StatusNotFound, "expired")
	old := keyOf(site.setUpPath())
	setUp("", "Blank", testPassword).want(t, http.StatusNotFound, "expired")
	pass(time.Hour)
	setUp(old, "Late", testPassword).want(t, http.StatusNotFound, "expired")

	key := keyOf(site.setUpPath())
	setUp(key, "Ada", "short").want(t, http.StatusUnprocessableEntity, "at least 12")
	setUp(key, "Ada", testPassword).want(t, http.StatusOK, "Settings")
	setUp(key, "Second", testPassword).want(t, http.StatusNotFound, "expired")
	if again := keyOf(site.setUpPath()); again != "" {
		t.Error("a later start offers set-up again")
	}
}

func TestALinkWorksOnceAndForAWeek(t *testing.T) {
	t.Parallel()
	site, pass := siteWithClock(t)
	admin := site.member("Ada", auth.Admin)
	linkIn := func(r reply) string { return keyOf(r.Find("#secret").AttrOr("value", "")) }
	join := func(key string) reply {
		return site.stranger().post("/join", url.Values{"key": {key}, "password": {testPassword}})
	}

	first := linkIn(admin.post("/settings/people", url.Values{"name": {"Ben"}, "email": {"Ben@firm.example"}, "role": {"lead"}}))
	site.stranger().signIn("ben@firm.example", "").want(t, http.StatusUnprocessableEntity, "wrong")
	site.stranger().get(auth.JoinLink("", first)).want(t, http.StatusOK, "Welcome, Ben")
	pass(7 * 24 * time.Hour)
	join(first).want(t, http.StatusNotFound, "expired")

	replaced := linkIn(admin.post("/settings/people/2/reset", nil))
	newest := linkIn(admin.post("/settings/people/2/reset", nil))
	join(replaced).want(t, http.StatusNotFound, "expired")
	site.api(newest, http.MethodGet, "/api/offers", "").want(t, http.StatusUnauthorized, "token")
	join(newest).want(t, http.StatusOK, "Ben")
	join(newest).want(t, http.StatusNotFound, "expired")

	for name, email := range map[string]string{"BEN": "other@firm.example", "Other": "BEN@firm.example"} {
		admin.post("/settings/people", url.Values{"name": {name}, "email": {email}, "role": {"lead"}}).want(t, http.StatusConflict, "already")
	}
}

func TestSignInsEnd(t *testing.T) {
	t.Parallel()
	site, pass := siteWithClock(t)
	desk, other := site.member("Ada", auth.Lead), site.member("Ben", auth.Lead)
	elsewhere := func(password string) *visitor {
		v := site.stranger()
		v.signIn(" ADA@firm.example", password)
		v.wantSignedIn(true, "after signing in")
		return v
	}

	phone := elsewhere(testPassword)
	id := url.Values{"id": {desk.get("/account").Find("#sign-ins button").AttrOr("value", "")}}
	other.post("/account/revoke", id)
	phone.wantSignedIn(true, "after someone else's revocation")
	desk.post("/account/revoke", id)
	phone.wantSignedIn(false, "after revocation")

	phone = elsewhere(testPassword)
	address, _ := url.Parse(site.http.URL)
	cookies := phone.client.Jar.Cookies(address)
	phone.post("/account/sign-out", nil)
	phone.client.Jar.SetCookies(address, cookies)
	phone.wantSignedIn(false, "with a copy of the cookie after signing out")

	const changed = "another long password"
	phone = elsewhere(testPassword)
	desk.post("/account/password", url.Values{"present": {"wrong"}, "password": {changed}}).want(t, http.StatusUnprocessableEntity, "not your present")
	desk.post("/account/password", url.Values{"present": {testPassword}, "password": {changed}}).want(t, http.StatusOK, "is changed")
	phone.wantSignedIn(false, "after a change of password")
	phone.signIn("ada@firm.example", testPassword).want(t, http.StatusUnprocessableEntity, "wrong")

	phone = elsewhere(changed)
	site.restart(func() { pass(29 * 24 * time.Hour) })
	phone.wantSignedIn(true, "after a restart and 29 days")
	pass(25 * time.Hour)
	phone.wantSignedIn(false, "after 30 days")
}

func TestAResetOrDeactivationShutsEveryDoor(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	admin := site.member("Ada", auth.Admin)
	for _, action := range []string{"reset", "deactivate"} {
		lead := site.member(action, auth.Lead)
		token := lead.token(auth.Lead)
		admin.post(lead.manageURL("/"+action), nil).want(t, http.StatusOK, "People")
		admin.post(lead.manageURL("/activate"), nil) // coming back revives nothing
		lead.wantSignedIn(false, action)
		lead.signIn(emailOf(action), testPassword).want(t, http.StatusUnprocessableEntity, "wrong")
		site.api(token, http.MethodGet, "/api/offers", "").want(t, http.StatusUnauthorized, "token")
	}
}

func TestARoleChangesAtOnceAndTheLastAdminStays(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	ada, ben := site.member("Ada", auth.Admin), site.member("Ben", auth.Reader)
	as := func(v *visitor, role string) url.Values {
		return url.Values{"name": {v.Name}, "email": {emailOf(v.Name)}, "role": {role}}
	}
	ada.post(ada.manageURL(""), as(ada, "lead")).want(t, http.StatusConflict, "only admin")
	ada.post(ada.manageURL("/deactivate"), nil).want(t, http.StatusConflict, "only admin")
	ada.post(ben.manageURL(""), as(ben, "admin"))
	ben.post(ada.manageURL(""), as(ada, "lead")).want(t, http.StatusOK, "Lead · ada@firm.example")
	ada.get("/settings/people").want(t, http.StatusForbidden, "Your role")
}

func TestTheOnlyAdminIsStillTheAdminAfterAReset(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	unused := site.setUpPath()
	ada := site.member("Ada", auth.Admin)
	link, err := site.app.Accounts.Reset(site.ctx(), ada.ID)
	must(t, err)

	page := ada.get("/sign-in").Text("main")
	if !strings.Contains(page, "Password") || strings.Contains(page, "no admin") {
		t.Errorf("the sign-in page says: %s", page)
	}
	site.stranger().get(unused).want(t, http.StatusNotFound, "expired")
	if key := keyOf(site.setUpPath()); key != "" {
		t.Error("a restart offers set-up again")
	}
	if err := site.app.Accounts.Deactivate(site.ctx(), ada.ID); err == nil {
		t.Error("the only admin was deactivated")
	}
	ada.post("/join", url.Values{"key": {link}, "password": {testPassword}}).want(t, http.StatusOK, "Settings")
}

func TestWrongPasswordsAreThrottledWithoutTellingWhoExists(t *testing.T) {
	t.Parallel()
	site, pass := siteWithClock(t)
	site.member("Ada", auth.Lead)
	v := site.stranger()
	for _, email := range []string{"ada@firm.example", "nobody@firm.example"} {
		for range 5 {
			v.signIn(email, "wrong").want(t, http.StatusUnprocessableEntity, "The email address or the password is wrong.")
		}
		v.signIn(email, testPassword).want(t, http.StatusTooManyRequests, "Wait a minute")
	}
	pass(time.Minute)
	v.signIn("ada@firm.example", testPassword)
	v.wantSignedIn(true, "a minute later")
}

func TestSigningInLeadsBackToThisSiteOnly(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	site.member("Ada", auth.Lead)
	v := site.stranger()
	next := v.get("/account?from=a+link").Find("[name=next]").AttrOr("value", "")
	if got := v.post("/sign-in", url.Values{"email": {emailOf("Ada")}, "password": {testPassword}, "next": {next}}); got.Path != "/account?from=a+link" {
		t.Errorf("ended at %s", got.Path)
	}
	for _, address := range []string{"", "https://other.example", "//other.example", `/\other.example`, "/\t/other.example", "javascript:1"} {
		if got := localAddress(address); got != "/" {
			t.Errorf("%q leads to %q", address, got)
		}
	}
}

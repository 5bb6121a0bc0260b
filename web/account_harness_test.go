package web

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"precedent/internal/app"
	"precedent/internal/auth"
)

const testPassword = "plum kettle orbit lantern"

// newTeamSite starts an empty site that requires sign-in, and has no account yet.
func newTeamSite(tb testing.TB) *site { return newSiteWith(tb, app.Config{}) }

func emailOf(name string) string {
	return strings.ToLower(strings.ReplaceAll(name, " ", ".")) + "@firm.example"
}

// setUpPath returns the link that a first start prints.
func (s *site) setUpPath() string {
	s.tb.Helper()
	secret, err := s.app.Accounts.BeginSetUp(s.ctx())
	must(s.tb, err)
	return SetUpLink("", secret)
}

// visitor is someone who uses the site over HTTP, with cookies of their own.
type visitor struct {
	site   *site
	client *http.Client
	auth.Actor
}

// stranger returns a visitor who is not signed in.
func (s *site) stranger() *visitor {
	jar, err := cookiejar.New(nil)
	must(s.tb, err)
	return &visitor{site: s, client: &http.Client{Transport: s.http.Client().Transport, Jar: jar}}
}

// member invites someone, who follows the link and is signed in.
func (s *site) member(name string, role auth.Role) *visitor {
	s.tb.Helper()
	secret, err := s.app.Accounts.Invite(s.ctx(), name, emailOf(name), role)
	must(s.tb, err)
	v := s.stranger()
	if got := v.post("/join", url.Values{"key": {secret}, "password": {testPassword}}); got.Path != "/" {
		s.tb.Fatalf("%s could not join: %s", name, got.Text("main"))
	}
	person, err := s.app.Accounts.Find(s.ctx(), name)
	must(s.tb, err)
	v.Actor = person.Actor
	return v
}

func (v *visitor) do(request *http.Request) reply { return v.site.doWith(v.client, request) }

func (v *visitor) get(path string) reply { return v.do(v.site.request(http.MethodGet, path, nil)) }

func (v *visitor) post(path string, form url.Values) reply {
	return v.do(v.site.request(http.MethodPost, path, form))
}

func (v *visitor) signIn(email, password string) reply {
	return v.post("/sign-in", url.Values{"email": {email}, "password": {password}})
}

// setUp follows the first start's link and becomes the admin.
func (b *browser) setUp(name string) {
	b.site.tb.Helper()
	b.open(b.site.setUpPath())
	b.fill("[name=name]", name)
	b.fill("[name=email]", emailOf(name))
	b.fill("[name=password]", testPassword)
	b.press("Create the account")
	b.waitFor(".person", name)
}

// invite has an admin invite a lead, and returns the path of their link.
func (b *browser) invite(name string) string {
	b.site.tb.Helper()
	b.open("/settings/people")
	b.fill("#invite [name=name]", name)
	b.fill("#invite [name=email]", emailOf(name))
	b.press("Make their link")
	return strings.TrimPrefix(b.value("#secret"), b.origin)
}

// join follows an invitation, and is signed in.
func (b *browser) join(path string) {
	b.site.tb.Helper()
	b.open(path)
	b.fill("[name=password]", testPassword)
	b.press("Save and sign in")
	b.waitUntil(element(".person"))
}

// signIn signs in someone who has joined.
func (b *browser) signIn(name string) {
	b.site.tb.Helper()
	b.open("/sign-in")
	b.fill("[name=email]", emailOf(name))
	b.fill("[name=password]", testPassword+"\r")
	b.waitFor(".person", name)
}

// token returns a new API token of the visitor's.
func (v *visitor) token(role auth.Role) string {
	v.site.tb.Helper()
	secret, err := v.site.app.Accounts.NewToken(auth.WithActor(v.site.ctx(), v.Actor), "Test", role, 30)
	must(v.site.tb, err)
	return secret
}

// api calls the API with a token.
func (s *site) api(token, method, path, body string) reply {
	s.tb.Helper()
	request, err := http.NewRequest(method, s.http.URL+path, strings.NewReader(body))
	must(s.tb, err)
	request.Header.Set("Authorization", "Bearer "+token)
	return s.do(request)
}

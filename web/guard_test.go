package web

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"precedent/internal/auth"
	"precedent/internal/history"
	"precedent/internal/sample"
	"precedent/internal/store"
)

// policy says who may do what, apart from the roles that the routes were added with. The first rule that matches holds.
var policy = []struct {
	routes string
	least  auth.Role
}{
	{`GET /static/:name`, auth.Anyone},
	{`(GET|HEAD) /health`, auth.Anyone},
	{`(GET|POST) /(sign-in|set-up|join)`, auth.Anyone},
	{`(GET|POST) /answer.*`, auth.Anyone},
	{`(GET|POST) /settings.*`, auth.Admin},
	{`POST /(history/cross-booked|imports/workweek|imports/:import/undo)`, auth.Admin},
	{`GET /(offers/new|offers/:offer/actuals/bookings|accuracy/ratings|imports|projects/:project/(merge|pairs)).*`, auth.Lead},
	{`POST /(account/.*|api/recommend|api/draft)`, auth.Reader},
	{`POST .*`, auth.Lead},
	{`GET .*`, auth.Reader},
}

func leastRole(t *testing.T, route Route) auth.Role {
	for _, rule := range policy {
		if regexp.MustCompile("^" + rule.routes + "$").MatchString(route.Method + " " + route.Path) {
			return rule.least
		}
	}
	t.Fatalf("no rule covers %v", route)
	return auth.Admin
}

// walker asks for each route of a team's site that has a history and an offer.
type walker struct {
	*site
	project history.ProjectID
	changes *sql.DB
}

func newWalker(t *testing.T) *walker {
	w := &walker{site: newTeamSite(t)}
	projects := sample.Generate(60, 1, history.NewDate(2030, 1, 1))
	w.project = projects[0].ID
	must(t, w.app.Sources.Seed(w.ctx(), "sample", projects))
	author := w.member("Author", auth.Admin)
	author.post(author.post("/offers", url.Values{"title": {projects[0].Title}}).Path+"/jobs", url.Values{"title": {"Concept"}, "hours": {"8"}})
	var err error
	w.changes, err = sql.Open("sqlite", filepath.Join(w.config.Dir, store.FileName))
	must(t, err)
	w.changes.SetMaxOpenConns(1)
	t.Cleanup(func() { must(t, w.changes.Close()) })
	return w
}

// ask makes one request without following redirects, and reports whether anything was written to the database.
func (w *walker) ask(route Route, header http.Header) (got reply, wrote bool) {
	path := strings.NewReplacer(":project", fmt.Sprint(w.project)).Replace(route.Path)
	request := w.request(route.Method, regexp.MustCompile(`:\w+`).ReplaceAllString(path, "1"), nil)
	for name := range header {
		request.Header.Set(name, header.Get(name))
	}
	version := func() (n int) {
		must(w.tb, w.changes.QueryRow(`PRAGMA data_version`).Scan(&n))
		return n
	}
	before := version()
	got = w.doWith(&http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}, request)
	// What a task writes belongs to the request that started it.
	if task, started := strings.CutPrefix(got.Header.Get("Location"), "/tasks/"); started {
		_, err := w.app.Tasks.Wait(task, stepLimit)
		must(w.tb, err)
	}
	return got, version() != before
}

// credentials returns the headers of someone new, with a sign-in and a token.
func (w *walker) credentials(name string, role auth.Role) http.Header {
	if role == auth.Anyone {
		return http.Header{}
	}
	v := w.member(name, role)
	address, _ := url.Parse(w.http.URL)
	return http.Header{"Cookie": {v.client.Jar.Cookies(address)[0].String()}, "Authorization": {"Bearer " + v.token(role)}}
}

func (r reply) refused() bool {
	return r.Status == http.StatusUnauthorized || r.Status == http.StatusForbidden || strings.HasPrefix(r.Header.Get("Location"), "/sign-in?")
}

func TestEveryRouteWithEveryRoleAndWithNone(t *testing.T) {
	t.Parallel()
	w := newWalker(t)
	if listed, served := len(w.server.Routes()), len(w.server.echo.Routes()); listed != served {
		t.Errorf("%d routes are listed, but %d are served", listed, served)
	}
	// Pages come first, while the offer is still there. Signing out comes last.
	routes := slices.Clone(w.server.Routes())
	rank := func(r Route) int { return len(r.Method) + strings.Count(r.Path, "sign-out") }
	slices.SortStableFunc(routes, func(a, b Route) int { return rank(a) - rank(b) })
	people := map[auth.Role]http.Header{}
	for _, role := range append([]auth.Role{auth.Anyone}, auth.Roles...) {
		people[role] = w.credentials(role.String(), role)
	}
	for _, route := range routes {
		for _, role := range append([]auth.Role{auth.Anyone}, auth.Roles...) {
			got, wrote := w.ask(route, people[role])
			allowed := role >= leastRole(t, route)
			switch what := fmt.Sprintf("%s %s as %s", route.Method, route.Path, role); {
			case got.refused() == allowed:
				t.Errorf("%s: status %d, but allowed is %t", what, got.Status, allowed)
			case got.Status >= http.StatusInternalServerError:
				t.Errorf("%s: status %d", what, got.Status)
			case wrote && (!allowed || route.Method == http.MethodGet || role < auth.Lead && !strings.HasPrefix(route.Path, "/account/")):
				t.Errorf("%s wrote to the database", what)
			case !strings.HasPrefix(got.Header.Get("Content-Security-Policy"), "default-src 'self';"):
				t.Errorf("%s lacks the content security policy", what)
			}
		}
	}
}

func TestNoPostIsTakenFromAnotherSite(t *testing.T) {
	t.Parallel()
	w := newWalker(t)
	admin := w.credentials("Ada", auth.Admin)
	for name, value := range map[string]string{"Sec-Fetch-Site": "same-site", "Origin": "https://other.example"} {
		header := admin.Clone()
		header.Set(name, value)
		for _, route := range w.server.Routes() {
			if route.Method != http.MethodPost {
				continue
			}
			if got, wrote := w.ask(route, header); got.Status != http.StatusForbidden || wrote {
				t.Errorf("%s with %s: status %d, wrote %t", route.Path, name, got.Status, wrote)
			}
		}
	}
	if _, wrote := w.ask(Route{Method: http.MethodPost, Path: "/offers/1/delete"}, admin); !wrote {
		t.Error("the same request from this site wrote nothing, or the write went unnoticed")
	}
}

func TestTokensOpenOnlyTheAPIAndCookiesOnlyPages(t *testing.T) {
	t.Parallel()
	w := newWalker(t)
	both := w.credentials("Ada", auth.Admin)
	cookie := strings.TrimPrefix(both.Get("Cookie"), signInCookie+"=")
	token := strings.TrimPrefix(both.Get("Authorization"), "Bearer ")
	for path, header := range map[string]http.Header{
		"/api/offers": {"Cookie": both["Cookie"], "Authorization": {"Bearer " + cookie}},
		"/account":    {"Authorization": both["Authorization"], "Cookie": {signInCookie + "=" + token}},
	} {
		if got, _ := w.ask(Route{Method: http.MethodGet, Path: path}, header); !got.refused() {
			t.Errorf("%s: status %d", path, got.Status)
		}
	}
}

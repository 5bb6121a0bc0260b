package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"precedent/internal/auth"
)

// handle gives a handler a request as if it came from peer. Nothing crosses a network.
func handle(handler http.Handler, peer, method, address string, form url.Values, header http.Header) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, address, strings.NewReader(form.Encode()))
	request.RemoteAddr = peer + ":40000"
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for name := range header {
		request.Header.Set(name, header.Get(name))
	}
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, request)
	return recorder
}

func TestCookiesAndClientsBehindAProxy(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	site.member("Ada", auth.Admin)
	proxied := Options{Origin: "https://offers.example", Proxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/30")}}
	const forwarded = "203.0.113.9, 198.51.100.7" // the first is what the client claims; the proxy added the second
	for name, test := range map[string]struct {
		options    Options
		peer       string
		header     http.Header
		wantSecure bool
		wantClient string
	}{
		"no proxy":        {Options{}, "127.0.0.1", http.Header{"X-Forwarded-For": {forwarded}}, false, "127.0.0.1"},
		"an unnamed one":  {Options{}, "10.0.0.2", http.Header{"X-Forwarded-For": {forwarded}, "X-Forwarded-Proto": {"https"}}, true, "10.0.0.2"},
		"the named proxy": {proxied, "10.0.0.2", http.Header{"X-Forwarded-For": {forwarded}, "Origin": {proxied.Origin}}, true, "198.51.100.7"},
		"its neighbour":   {proxied, "10.0.0.4", http.Header{"X-Forwarded-For": {forwarded}}, true, "10.0.0.4"},
	} {
		server := New(site.app, test.options)
		answer := handle(server, test.peer, http.MethodPost, "/sign-in", url.Values{"email": {emailOf("Ada")}, "password": {testPassword}}, test.header)
		cookie, err := http.ParseSetCookie(answer.Header().Get("Set-Cookie"))
		must(t, err)
		if cookie.Secure != test.wantSecure || strings.HasPrefix(cookie.Name, "__Host-") != test.wantSecure ||
			!cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Path != "/" {
			t.Errorf("%s: the cookie is %s", name, cookie)
		}
		test.header.Set("Cookie", cookie.Name+"="+cookie.Value)
		page := reply{Body: handle(server, test.peer, http.MethodGet, "/account", nil, test.header).Body.String()}
		if got := page.Text("#sign-ins li:has(.badge) b"); !strings.HasSuffix(got, "from "+test.wantClient) {
			t.Errorf("%s: signed in as %q, want from %s", name, got, test.wantClient)
		}
	}
}

func TestTheDemoAnswersOnlyToLoopbackNames(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	for host, want := range map[string]int{
		"localhost:8080": http.StatusOK, "127.0.0.1": http.StatusOK, "[::1]:8080": http.StatusOK,
		"other.example:8080": http.StatusForbidden, "localhost.other.example": http.StatusForbidden, "127.0.0.1.other.example": http.StatusForbidden,
	} {
		if got := handle(site.server, "127.0.0.1", http.MethodGet, "http://"+host+"/account", nil, nil).Code; got != want {
			t.Errorf("%s: status %d, want %d", host, got, want)
		}
	}
}

func TestPagesAreCompressedOnlyForTheNetwork(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	accepts := http.Header{"Accept-Encoding": {"gzip"}}
	for _, address := range []string{site.setUpPath(), "/static/app.css"} {
		plain := handle(site.server, "192.0.2.1", http.MethodGet, address, nil, nil)
		reader, err := gzip.NewReader(handle(site.server, "192.0.2.1", http.MethodGet, address, nil, accepts).Body)
		must(t, err)
		if unpacked, err := io.ReadAll(reader); err != nil || !bytes.Equal(unpacked, plain.Body.Bytes()) {
			t.Errorf("%s unpacks to something else: %v", address, err)
		}
	}
	if got := handle(site.server, "127.0.0.1", http.MethodGet, "/sign-in", nil, accepts).Header().Get("Content-Encoding"); got != "" {
		t.Errorf("a page on loopback is encoded with %s", got)
	}
	refusal := handle(site.server, "192.0.2.1", http.MethodGet, "/api/offers", nil, accepts)
	if refusal.Code != http.StatusUnauthorized || refusal.Header().Get("Content-Encoding") != "" || !strings.Contains(refusal.Body.String(), "token") {
		t.Errorf("a refusal is %d %v %q", refusal.Code, refusal.Header(), refusal.Body)
	}
}

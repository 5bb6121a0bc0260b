package web

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"precedent/internal/app"
	"precedent/internal/auth"
)

// site is the whole application on a throwaway data folder, behind a real HTTP server on loopback.
type site struct {
	tb     testing.TB
	config app.Config
	app    *app.App
	server *Server
	http   *httptest.Server
}

// newSite starts an empty site without sign-in.
func newSite(tb testing.TB) *site { return newSiteWith(tb, app.Config{Demo: true}) }

func newSiteWith(tb testing.TB, config app.Config) *site {
	tb.Helper()
	config.Dir = tb.TempDir()
	config.Log = slog.New(slog.NewTextHandler(tb.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	s := &site{tb: tb, config: config}
	s.start("127.0.0.1:0")
	tb.Cleanup(s.stop)
	return s
}

func (s *site) start(address string) {
	var err error
	s.app, err = app.Open(context.Background(), s.config)
	must(s.tb, err)
	s.app.Start()
	s.server = New(s.app, Options{})
	listener, err := net.Listen("tcp", address)
	must(s.tb, err)
	s.http = &httptest.Server{Listener: listener, Config: &http.Server{Handler: s.server}}
	s.http.Start()
}

func (s *site) stop() {
	s.http.CloseClientConnections()
	s.http.Close()
	must(s.tb, s.app.Close())
}

// restart stops the application, runs meanwhile, and starts it again on the same folder and address.
func (s *site) restart(meanwhile func()) {
	address := s.http.Listener.Addr().String()
	s.stop()
	meanwhile()
	s.start(address)
}

// ctx is a context for calling the application directly, as an admin.
func (s *site) ctx() context.Context {
	return auth.WithActor(context.Background(), auth.Actor{Name: "Test Admin", Role: auth.Admin})
}

// reply is an answer, after any redirects.
type reply struct {
	Status int
	Header http.Header
	Path   string // where it ended, with the query
	Body   string
}

// Find selects from the reply's HTML.
func (r reply) Find(selector string) *goquery.Selection {
	document, _ := goquery.NewDocumentFromReader(strings.NewReader(r.Body)) // reading a string does not fail
	return document.Find(selector)
}

// Text returns the text of what the selector matches, with single plain spaces.
func (r reply) Text(selector string) string {
	return strings.Join(strings.Fields(r.Find(selector).Text()), " ")
}

func (s *site) get(path string) reply { return s.do(s.request(http.MethodGet, path, nil)) }

func (s *site) post(path string, form url.Values) reply {
	return s.do(s.request(http.MethodPost, path, form))
}

// fragment asks as htmx does.
func (s *site) fragment(method, path string, form url.Values) reply {
	request := s.request(method, path, form)
	request.Header.Set("HX-Request", "true")
	return s.do(request)
}

func (s *site) request(method, path string, form url.Values) *http.Request {
	request, err := http.NewRequest(method, s.http.URL+path, strings.NewReader(form.Encode()))
	must(s.tb, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return request
}

func (s *site) do(request *http.Request) reply { return s.doWith(s.http.Client(), request) }

func (s *site) doWith(client *http.Client, request *http.Request) reply {
	s.tb.Helper()
	response, err := client.Do(request)
	must(s.tb, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(s.tb, err)
	return reply{response.StatusCode, response.Header, response.Request.URL.RequestURI(), string(body)}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

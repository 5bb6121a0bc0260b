package web

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"precedent/internal/auth"
	"precedent/internal/parallel"

	"github.com/labstack/echo/v4"
)

func TestAnUnknownAddressGetsAPageWithAWayBack(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	if got := site.get("/nowhere").Status; got != http.StatusNotFound {
		t.Errorf("status %d, want 404", got)
	}
	browser := site.newBrowser()
	browser.open("/nowhere")
	browser.waitFor("h1", "Not found")
	browser.look("not-found")
	browser.press("Go to the offers")
	browser.waitFor("h1", "Offers")
}

func brokenWorker(int) { panic("odd project") }

func TestAPanicInAWorkerFailsOnlyItsRequest(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	var log strings.Builder
	logged := *site.app
	logged.Config.Log = slog.New(slog.NewTextHandler(&log, nil))
	server := New(&logged, Options{})
	server.get("/broken", auth.Anyone, func(echo.Context) error {
		parallel.For(8, brokenWorker)
		return nil
	})
	ask := func(path string) *httptest.ResponseRecorder {
		reply := httptest.NewRecorder()
		server.ServeHTTP(reply, site.request(http.MethodGet, path, nil))
		return reply
	}
	if reply := ask("/broken"); reply.Code != 500 || strings.Contains(reply.Body.String(), "odd project") {
		t.Errorf("status %d: %s", reply.Code, reply.Body)
	}
	if !strings.Contains(log.String(), "brokenWorker") {
		t.Errorf("the log lacks the worker's stack: %s", &log)
	}
	if reply := ask("/history"); reply.Code != 200 {
		t.Errorf("the next request has status %d", reply.Code)
	}
}

package web

import (
	"net/http"
	"testing"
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

package web

import (
	"strings"
	"testing"
)

func (r reply) mustSay(tb testing.TB, selector string, texts ...string) {
	tb.Helper()
	for _, text := range texts {
		if got := r.Text(selector); !strings.Contains(got, text) {
			tb.Errorf("%s (status %d): no %q in %q", r.Path, r.Status, text, got)
		}
	}
}

func TestCocomoInBrowser(t *testing.T) {
	b := newSite(t).newBrowser()
	b.open("/cocomo")
	b.waitFor("#cocomo-steps", "Tools: high")
	b.look("cocomo")
	b.click(`[name="change:tool"]`)
	b.waitUntil(`!document.querySelector("#cocomo-steps").innerText.includes("Tools")`)
	b.fill(`[name="from:size"]`, "30")
	b.waitFor("#plan-result", "Put the lower end first")
	b.fill(`[name="to:size"]`, "40")
	b.waitUntil(`location.search.includes("size=40") && document.querySelector("#cocomo-forecast")`)
	estimate := b.text("#cocomo-forecast")
	b.open(b.path())
	if got := b.text("#cocomo-forecast"); got != estimate {
		t.Errorf("the address lost the answers: %q, then %q", estimate, got)
	}
}

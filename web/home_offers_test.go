package web

import (
	"net/url"
	"testing"
)

func TestTheHomePageDoesNotRoundPlannedHours(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.draft("Shop", "Layout\t58.75")
	expectText(t, s.get("/"), "#offers", "58.75 h planned")
}

func TestAnOfferIsFoundWithoutItsAccents(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.draft("Café menu", "Card\t1").set(0, "customer", "Müller AG")
	s.draft("Flyer", "Card\t1").set(0, "customer", "Miller")
	for _, sought := range []string{"MÜLLER", "muller", "mueller", "cafe", "café mueller"} {
		expectItems(t, s.get("/?q="+url.QueryEscape(sought)), "#offers .title-link", "Café menu")
	}
}

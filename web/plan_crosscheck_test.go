package web

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/views/ui"
)

// crossCheck asks as the page does, until the answer no longer says to ask again.
func (s *site) crossCheck(o *offer.Offer) reply {
	for {
		if answer := s.fragment(http.MethodGet, ui.OfferURL(o.ID, "/crosscheck"), nil); answer.Find("[hx-get]").Length() == 0 {
			return answer
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func TestCrossCheckFollowsHistoryAndIgnoredProjects(t *testing.T) {
	site := newSite(t)
	o := site.shopOffer()
	if got := site.crossCheck(o); got.Status != http.StatusOK || strings.TrimSpace(got.Body) != "" {
		t.Errorf("without history: %d %q", got.Status, got.Body)
	}
	// The offer's customer took three times the estimate, and everyone else took the estimate.
	projects := shopHistory(70)
	var overrun []history.ProjectID
	for _, project := range projects {
		if project.Customer == o.Customer {
			for j := range project.Jobs {
				project.Jobs[j].Actual.Value *= 3
			}
		}
	}
	site.seedHistory(projects)
	for _, project := range projects {
		if project.Customer == o.Customer {
			overrun = append(overrun, site.past(project.Key).ID)
		}
	}
	expect := func(hours float64, texts ...string) {
		t.Helper()
		answer := site.crossCheck(o)
		answer.mustSay(t, "p", texts...)
		if got, _ := strconv.ParseFloat(strings.TrimSuffix(answer.Text("a ~ b"), " h"), 64); got < 0.8*hours || got > 1.2*hours {
			t.Errorf("want about %v h: %s", hours, answer.Text("p"))
		}
	}
	expect(300, "70 whole projects", "below that range")
	edit := func(change func(*offer.Offer)) {
		_, err := site.app.Offers.Edit(site.ctx(), o.ID, func(o *offer.Offer) (offer.Change, error) {
			change(o)
			return offer.Change{Summary: "Changed"}, nil
		})
		must(t, err)
	}
	edit(func(o *offer.Offer) { o.IgnoredProjects = overrun })
	expect(100, "60 whole projects")
	edit(func(o *offer.Offer) { o.Jobs[0].Own = history.HoursOf(400) })
	expect(400, "None was of this size")
}

func TestCrossCheckArrivesOnTheOfferPage(t *testing.T) {
	site := newSite(t)
	site.seedHistory(shopHistory(70))
	b := site.newBrowser()
	b.open(ui.OfferURL(site.shopOffer().ID, ""))
	b.waitFor("#crosscheck", "70 whole projects")
	b.look("crosscheck")
}

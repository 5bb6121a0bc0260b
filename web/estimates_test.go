package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"precedent/internal/app/accuracy"
	"precedent/internal/app/snapshot"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/recommend/tuning"
	"precedent/internal/similar"
	"precedent/views/accuracyview"
)

func (s *site) estimator() *snapshot.Snapshot {
	s.tb.Helper()
	snapshot, err := s.app.Snapshots.Current(s.ctx())
	must(s.tb, err)
	return snapshot
}

func TestTheMethodChangesProposals(t *testing.T) {
	site := newSite(t).withAgency(80)
	past := site.estimator().Evidence[40]
	draft := &recommend.Draft{Title: past.Title, Jobs: []recommend.DraftJob{{Title: past.Jobs[0].Title, Type: past.Jobs[0].Type, Own: history.HoursOf(8)}}}
	choose := func(method string) float64 {
		if got := site.post("/settings/estimates/method", url.Values{"method": {method}}).Find("#method :checked").AttrOr("value", ""); got != method {
			t.Fatalf("chose %s, and the page shows %q", method, got)
		}
		return site.estimator().Advise(draft).Jobs[0].P50
	}
	if before, svr, after := choose("forest"), choose("svr"), choose("forest"); svr == before || after != before {
		t.Errorf("proposed %v, then %v by SVR, then %v", before, svr, after)
	}
	if got := site.post("/settings/estimates/method", url.Values{"method": {"tarot"}}); got.Status < 400 || site.estimator().Settings.Method == "tarot" {
		t.Errorf("an unknown method got %d", got.Status)
	}
}

// rateByLead rates as a firm would in which only the same lead makes projects alike.
func (s *site) rateByLead(projects int) {
	snapshot := s.estimator()
	for _, project := range snapshot.Evidence[:projects] {
		form := url.Values{}
		for _, other := range tuning.Candidates(snapshot.Model.Index(), &project) {
			form.Set(fmt.Sprint(other.ID), map[bool]string{true: "similar", false: "unlike"}[other.Lead == project.Lead])
		}
		if got := s.post(accuracyview.RatingURL(project.ID), form); got.Status != http.StatusOK || got.Path == accuracyview.RatingURL(project.ID) {
			s.tb.Fatalf("rating got %d at %s", got.Status, got.Path)
		}
	}
}

func TestWeightsAreLearnedFromRatingsAndCanBeTakenBack(t *testing.T) {
	site := newSite(t).withAgency(120)
	learn := func() reply { return site.finish(site.post("/settings/estimates/learn", nil)) }
	use := func(choice accuracy.WeightChoice) int {
		return site.post("/settings/estimates/weights", url.Values{"weights": {string(choice)}}).Status
	}
	if got := learn().Text("#task"); !strings.Contains(got, "Rate some more") || use(accuracy.LearnedWeights) != http.StatusConflict {
		t.Errorf("learning from nothing says: %s", got)
	}
	site.rateByLead(25)
	page := learn()
	learned := site.estimator().Settings.Weights
	if !strings.Contains(page.Text("#weights"), "The new weights won") || learned[similar.Lead] < 0.5 {
		t.Fatalf("learned %v: %s", learned, page.Text("main"))
	}
	if got := learn().Text("#weights"); !strings.Contains(got, "not adopted") || site.estimator().Settings.Weights != learned {
		t.Errorf("learning again from the same ratings: %s", got)
	}
	site.restart(func() {})
	if use(accuracy.PreviousWeights); site.estimator().Settings.Weights != similar.PaperWeights() {
		t.Errorf("going back gave %v", site.estimator().Settings.Weights)
	}
	if got := use(accuracy.LearnedWeights); got != http.StatusConflict {
		t.Errorf("asking for weights that lost got %d", got)
	}
}

func TestWeightsAreLearnedFromOffers(t *testing.T) {
	site := newSite(t).withAgency(120)
	snapshot := site.estimator()
	for i, past := range snapshot.Evidence[:24] {
		o := &offer.Offer{Status: offer.Draft, Title: past.Title, Customer: past.Customer, Lead: snapshot.Evidence[i+50].Lead}
		query := similar.Query{Title: o.Title, Lead: o.Lead}
		own := snapshot.Model.Index().Rank(query, similar.Weights{similar.Lead: 1, similar.TitleTerms: 0.3}).Top(1)[0].Project.ID
		if i%2 == 0 {
			o.StartedFrom = own
		} else {
			o.MarkedSimilar, o.IgnoredProjects = []history.ProjectID{own}, []history.ProjectID{past.ID}
		}
		must(t, site.app.Offers.Create(site.ctx(), o, "Created"))
	}
	page := site.finish(site.post("/settings/estimates/learn", nil))
	if w := site.estimator().Settings.Weights; !strings.Contains(page.Text("#weights"), "24 offers") || w[similar.Lead] <= w[similar.Customer] {
		t.Errorf("learned %v: %s", w, page.Text("#weights"))
	}
}

func TestBadRatingsAreRefused(t *testing.T) {
	site := newSite(t)
	if got := site.get("/accuracy/ratings").Text("main"); !strings.Contains(got, "Nothing to rate") {
		t.Errorf("without history: %s", got)
	}
	evidence := site.withAgency(30).estimator().Evidence
	address, self, other := accuracyview.RatingURL(evidence[0].ID), fmt.Sprint(evidence[0].ID), fmt.Sprint(evidence[1].ID)
	for _, form := range []url.Values{{other: {""}}, {other: {"maybe"}}, {self: {"similar"}}, {other: {"similar"}, "12345": {"unlike"}}} {
		if got := site.post(address, form); got.Status < 400 || got.Text(".rating .notice") == "" {
			t.Errorf("%v got %d: %s", form, got.Status, got.Text(".rating .notice"))
		}
	}
	if round, err := site.app.Accuracy.RatingRound(site.ctx(), evidence[0].ID); err != nil || len(round.Similar) > 0 {
		t.Errorf("refused ratings were stored: %v", err)
	}
	if got := site.get(accuracyview.RatingURL(12345)).Status; got != http.StatusNotFound {
		t.Errorf("an unknown project got %d", got)
	}
}

func TestRatingAndLearningInTheBrowser(t *testing.T) {
	site := newSite(t).withAgency(120)
	b := site.newBrowser()
	b.open(accuracyview.RatingURL(site.estimator().Evidence[100].ID))
	b.click(".rating li:first-child [value=similar]")
	b.click(".rating li:last-child [value=unlike]")
	b.look("rating")
	b.press("Save and rate the next")
	b.waitFor("#rated", "1 project")

	site.rateByLead(25)
	b.press("Learn the weights")
	b.press("Learn weights")
	b.waitFor("#weights", "The new weights won")
	b.look("estimates")
	b.press("Go back to the paper")
	b.waitFor("#weights", "The weights in use are the paper’s")
	b.press("Use the new weights again")
	b.waitFor("#weights", "The weights in use were learned")
}

package web

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"precedent/internal/auth"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// finish follows a task's page to its result.
func (s *site) finish(page reply) reply {
	s.tb.Helper()
	for page.Find("#task progress").Length() > 0 {
		page = s.get(page.Path)
	}
	return page
}

func TestAccuracyNeedsHistory(t *testing.T) {
	site := newSite(t).withAgency(3)
	if page := site.get("/accuracy"); !strings.Contains(page.Text("main"), "Too little history to replay") || page.Find("main form").Length() > 0 {
		t.Errorf("with three projects the page says: %s", page.Text("main"))
	}
	if got := site.finish(site.post("/accuracy/replay", nil)).Text("#task"); !strings.Contains(got, "too little history") {
		t.Errorf("replaying three projects says: %s", got)
	}
}

func TestReplayIsStoredAndGoesStale(t *testing.T) {
	site := newSite(t).withAgency(70)
	page := site.finish(site.post("/accuracy/replay", nil))
	verdict := page.Text("#verdict")
	if !strings.Contains(verdict, "the leads’ own figures") || strings.Contains(verdict, "changed since") {
		t.Fatalf("after a replay the page says: %s", page.Text("main"))
	}
	if !strings.Contains(page.Text(".notice"), "These figures mean nothing") {
		t.Error("the demo does not disown its figures")
	}
	records, err := site.app.Snapshots.Records(site.ctx())
	must(t, err)
	for _, project := range records.Projects {
		if strings.Contains(page.Text("#groups"), project.Lead) {
			t.Fatalf("the page ranks %s", project.Lead)
		}
	}

	site.restart(func() {})
	cancelled, cancel := context.WithCancel(site.ctx())
	if _, err := site.app.Accuracy.Replay(cancelled, func(int, int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled replay ended with %v", err)
	}
	if got := site.get("/accuracy").Text("#verdict"); got != verdict {
		t.Errorf("after a restart and a cancelled replay: %s\nwant: %s", got, verdict)
	}
	site.withAgency(75)
	if got := site.get("/accuracy").Text("#verdict"); !strings.Contains(got, "changed since") {
		t.Errorf("after an import: %s", got)
	}
}

func TestReadersSeeAFirmsAccuracyButDoNotReplay(t *testing.T) {
	reader := newTeamSite(t).withAgency(40).member("Rita Reader", auth.Reader)
	page := reader.get("/accuracy")
	if page.Status != http.StatusOK || page.Find("main form").Length() > 0 ||
		strings.Contains(page.Body, "mean nothing") {
		t.Errorf("a reader gets %d: %s", page.Status, page.Text("main"))
	}
	if got := reader.post("/accuracy/replay", nil).Status; got != http.StatusForbidden {
		t.Errorf("a reader's replay got %d", got)
	}
}

func (s *site) closeDecidedOffer() {
	h := history.HoursOf
	o := &offer.Offer{Title: "Flyer", Outcome: offer.Outcome{ProjectKey: "F1", Finished: history.NewDate(2026, 5, 1)}}
	o.Add(offer.Job{Title: "Concept", Decision: offer.Accepted, Own: h(4), Proposed: h(6), Settled: h(6),
		Actuals: offer.Actuals{Actual: h(7)}})
	o.Add(offer.Job{
		Title: "Layout", Decision: offer.Ignored, Own: h(4), Proposed: h(6), Actuals: offer.Actuals{Actual: h(3)},
	})
	must(s.tb, s.app.Offers.Create(s.ctx(), o, "Created"))
	_, err := s.app.Offers.Edit(s.ctx(), o.ID, func(o *offer.Offer) (offer.Change, error) {
		o.Status = offer.Closed
		return offer.Change{Summary: "Closed"}, nil
	})
	must(s.tb, err)
}

func TestDecisionsAreCountedAtOnce(t *testing.T) {
	site := newSite(t)
	if got := site.get("/accuracy").Text("#decisions"); !strings.Contains(got, "Nothing yet") {
		t.Errorf("without offers: %s", got)
	}
	site.closeDecidedOffer()
	// The cells of a row are its jobs, and how often the proposal, the lead and neither was nearer.
	if got, want := site.get("/accuracy").Text("#decisions tbody"), "Accepted1100Modified0–––Ignored1010"; strings.ReplaceAll(got, " ", "") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAccuracyInTheBrowser(t *testing.T) {
	site := newSite(t)
	b := site.newBrowser()
	b.open("/accuracy")
	b.look("accuracy-empty")
	site.withAgency(200).closeDecidedOffer()
	_, err := site.app.Tasks.Start(site.ctx(), replayTask, "Replaying",
		func(ctx context.Context, progress func(done, total int)) (string, error) {
			progress(1, 3)
			<-ctx.Done()
			return "", ctx.Err()
		})
	must(t, err)
	b.open("/accuracy")
	b.press("Cancel")
	b.waitFor("#task", "Cancelled")
	b.open("/accuracy")
	b.press("Replay")
	b.waitFor("#verdict", "The default method")
	b.look("accuracy")
}

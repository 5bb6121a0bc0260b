package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"precedent/internal/history"
	"precedent/internal/tracker/trackertest"
	"precedent/internal/words"
)

func TestAnAdminConnectsATracker(t *testing.T) {
	s, fake := newSite(t), trackertest.New(t, "harvest", trackertest.Agency())
	b := s.newBrowser()
	b.open("/imports")
	b.press("Connect a tracker")
	b.waitFor("main", "How it works")
	b.look("connections-none")
	b.press("Harvest")
	b.waitFor("#connection-form", "Connect Harvest")
	b.fill("[name=address]", fake.URL)
	if address := b.value("[name=address]"); address != fake.URL {
		t.Fatalf("the form would go to %s", address)
	}
	b.fill("[name=account]", "4711")
	b.fill("[name=email]", "ada@example.com")
	b.fill("[name=token]", "tok-mistyped")
	b.press("Connect and preview")
	b.waitFor("#connection-form", "Harvest does not accept the token")
	b.look("connection-refused")

	b.fill("[name=token]", trackertest.Token)
	b.press("Connect and preview")
	b.waitFor("#connection-came", "Ben Okoro 3 13.75")
	b.waitFor("#import-totals", "26.5")
	b.look("connection-preview")
	if export := s.get("/imports/export").Body; strings.Contains(export, "Shop") {
		t.Errorf("the history has hours before they are confirmed: %s", export)
	}
	b.press("Confirm the first load")
	b.waitFor("#connection-status", "It last worked on")
	b.look("connection-working")

	b.fill("[name=token]", trackertest.WeakToken)
	b.press("Save and read")
	b.waitFor("#connection-missing", "3 time entries with 13.75")
	b.waitFor("#connection-came", "Only the entries of Ada Fern came")
	b.look("connection-held")
	b.press("Keep them and go on")
	b.waitFor("#connection-came", "that the token no longer sees, booked by Ben Okoro")

	fake.Intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusForbidden)
		return true
	}
	b.press("Read now")
	b.waitFor("#connection-status", "Harvest does not let this token read")
	b.open("/settings/connections")
	b.waitFor("#connections", "Not working")
	b.look("connections-failing")
	b.open("/imports")
	b.waitFor("#import-records", "26.5")
	b.look("import-connected")
	if kept := evaluate[string](b, "JSON.stringify([sessionStorage, localStorage])"); strings.Contains(kept, "tok-") {
		t.Errorf("the browser keeps %s", kept)
	}

	b.press("Open the connection")
	b.press("Disconnect")
	b.waitUntil(`location.pathname === "/settings/connections" && !` + element("#connections"))
}

func TestNoPageOrExportHasATrackersToken(t *testing.T) {
	s, fake := newSite(t), trackertest.New(t, "redmine", trackertest.Agency())
	moved := trackertest.New(t, "redmine", trackertest.Agency())
	const page = "/settings/connections/1"
	form := url.Values{"tool": {"redmine"}, "address": {fake.URL}, "token": {trackertest.Token}, "grouped": {"on"}}
	replies := []reply{s.post("/settings/connections", form), s.post("/settings/connections", form)}
	if second := replies[1]; second.Status != http.StatusConflict || !strings.Contains(second.Body, "connected already") {
		t.Errorf("connecting twice gave %d", second.Status)
	}
	preview := s.finished(replies[0])
	stamp := preview.Find("#import-confirm [name=stamp]").AttrOr("value", "")
	replies = append(replies, preview, s.finished(s.post(page+"/confirm", url.Values{"stamp": {stamp}})))

	refused := s.post(page, url.Values{"address": {moved.URL}})
	if !strings.Contains(refused.Text("#connection-form"), "Give the token again") || len(moved.Requests) > 0 {
		t.Errorf("another address without the token gave %d, and the requests %v", refused.Status, moved.Requests)
	}
	if stale := s.post(page, url.Values{"address": {fake.URL}, "version": {"7"}}); stale.Status != http.StatusConflict {
		t.Errorf("a stale form gave %d", stale.Status)
	}
	export := s.get("/imports/export")
	if !strings.Contains(export.Body, "Shop,Acme") {
		t.Errorf("the parent project is not the customer: %s", export.Body)
	}
	for _, reply := range append(replies, refused, export, s.get("/settings/connections"), s.get("/history/changes")) {
		if strings.Contains(reply.Body, "tok-") || strings.Contains(reply.Body, "private remark") {
			t.Errorf("%s has the token or a comment", reply.Path)
		}
	}
}

// finished follows a task's page to its result.
func (s *site) finished(page reply) reply {
	for strings.HasPrefix(page.Path, "/tasks/") && page.Find("progress").Length() > 0 {
		page = s.get(page.Path)
	}
	return page
}

func TestTheProgressTabSaysWhenItsHoursHaveStopped(t *testing.T) {
	t.Parallel()
	s, fake := newSite(t), trackertest.New(t, "redmine", trackertest.Agency())
	const page = "/settings/connections/1"
	form := url.Values{"tool": {"redmine"}, "address": {fake.URL}, "token": {trackertest.Token}}
	preview := s.finished(s.post("/settings/connections", form))
	s.finished(s.post(page+"/confirm", formOf(preview, "#import-confirm")))
	connected, exported := s.relaunch(), s.relaunch()
	connected.link("Shop")
	s.books(entries(9, "Tal,SEE-27,Concept,12"), entries(4, "Tal,SEE-27,Concept,3"))
	exported.link("SEE-27")
	if got := connected.progress().Text(".stalled"); got != "" {
		t.Errorf("while it works: %s", got)
	}

	fake.Intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusForbidden)
		return true
	}
	s.finished(s.post(page+"/sync", nil))
	expectText(t, connected.progress(), ".stalled", "No hours are arriving from Redmine", "too low. It last",
		"does not let this token read")
	other := exported.progress()
	if got := other.Text(".stalled"); got != "" {
		t.Errorf("on a project from another source: %s", got)
	}
	expectText(t, other, "#worked", "last booked on "+words.Day(history.DateOf(time.Now())-4))
}

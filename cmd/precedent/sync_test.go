package main

import (
	"bytes"
	"net/http"
	"slices"
	"strings"
	"testing"

	"precedent/internal/app"
	"precedent/internal/app/connections"
	"precedent/internal/tracker/trackertest"
)

func TestSyncGoesOnAfterAKillAndCountsOnceConfirmed(t *testing.T) {
	dir, fake := t.TempDir(), trackertest.New(t, "jira", trackertest.Agency())
	fake.PageSize = 2
	a, err := app.Open(t.Context(), app.Config{Dir: dir})
	noError(t, err)
	_, err = a.Connections.Connect(t.Context(), fake.Tool, connections.Settings{Access: fake.Access(trackertest.Token)})
	noError(t, err)
	noError(t, a.Close())

	reached, killed := make(chan struct{}), make(chan struct{})
	stall := func(_ http.ResponseWriter, r *http.Request) bool {
		if r.FormValue("nextPageToken") != "" {
			fake.Intercept, fake.Requests = nil, nil
			close(reached)
			<-killed
		}
		return false
	}
	fake.Change(func() { fake.Intercept = stall })
	running := launch(t, nil, "sync", "--data", dir)
	<-reached
	running.kill()
	close(killed)

	sync := func(wantFailure bool, want string, args ...string) {
		t.Helper()
		var said bytes.Buffer
		root := newRoot()
		root.SetOut(&said)
		root.SetErr(&said)
		root.SetArgs(append([]string{"sync", "--data", dir}, args...))
		err := root.ExecuteContext(t.Context())
		if err != nil {
			said.WriteString(err.Error())
		}
		if got := said.String(); (err != nil) != wantFailure || !strings.Contains(got, want) || strings.Contains(got, "tok-") {
			t.Fatalf("sync %v said, and should say %q:\n%s", args, want, got)
		}
	}
	sync(true, "once confirmed: 2 projects, 3 jobs, 22 h estimated, 26.5 h actual")
	if slices.ContainsFunc(fake.Requests, func(path string) bool { return strings.Contains(path, "/project/") }) {
		t.Errorf("it began again: %v", fake.Requests)
	}
	sync(true, "The names are: Jira Cloud", "toggl")
	sync(false, "History: 2 projects, 3 jobs, 22 h estimated, 26.5 h actual", "jira", "--confirm")
	sync(false, "Nothing has changed.")
	sync(true, "Nothing from Jira Cloud is waiting", "Jira Cloud", "--confirm")

	fake.Delete(102, 104, 105)
	sync(true, "missing from Ben Okoro: 3 bookings, 13.75 h")
	sync(false, "22 h estimated, 12.75 h actual", "jira", "--confirm-deleted")
}

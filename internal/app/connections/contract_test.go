package connections_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/internal/app/connections"
	"precedent/internal/fault"
	"precedent/internal/tracker/trackertest"
)

func TestFirstLoadCountsOnlyOnceConfirmed(t *testing.T) {
	eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
		fake.Entries = append(fake.Entries,
			trackertest.Entry{ID: 107, Task: 12, Person: 1, Day: "2026-12-10", Hours: 1, Running: true})
		f.connect(fake.Tool, fake.Access(trackertest.Token))
		f.sync()
		review, stamp := f.review(connections.FirstLoad), f.connection().Stamp()
		if got := fmt.Sprint(review.Read, review.Came.People); got != "{2 3 22 26.5} [{Ben Okoro 3 13.75} {Ada Fern 3 12.75}]" {
			t.Errorf("the preview has %s", got)
		}
		asked := len(fake.Requests)
		f.now = f.now.Add(48 * time.Hour)
		if f.anHourLater(); len(fake.Requests) != asked {
			t.Error("a connection that was never confirmed is read by the hour")
		}
		f.wants("before it is confirmed", "")

		f.sync()
		if _, err := f.Confirm(t.Context(), f.id, connections.Decision{Stamp: stamp}); fault.KindOf(err) != fault.Conflict {
			t.Errorf("confirming a preview of an earlier pass: %v", err)
		}
		f.confirm(false)
		f.wants("confirmed", agency)
		f.staysAsItIs("confirmed")
	})
}

func TestPassesFollowTheTrackerAsOneImport(t *testing.T) {
	eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
		f.load(fake)
		ids := f.ids()
		for _, step := range []struct {
			name   string
			change func()
			want   string
		}{
			{"added", func() {
				fake.Entries = append(fake.Entries,
					trackertest.Entry{ID: 107, Task: 12, Person: 3, Day: "2026-12-09", Hours: 1})
			}, "Brochure: Layout 6/7.5; Shop: Build 6/7.75*, Design 10/12.25"},
			{"edited", func() { fake.Entry(107).Hours = 3 },
				"Brochure: Layout 6/7.5; Shop: Build 6/9.75*, Design 10/12.25"},
			{"rebooked", func() { fake.Entry(107).Task = 21 },
				"Brochure: Layout 6/10.5; Shop: Build 6/6.75*, Design 10/12.25"},
			{"dated back", func() {
				*fake.Entry(107) = trackertest.Entry{ID: 107, Task: 21, Person: 3, Day: "2026-02-01", Hours: 2}
			},
				"Brochure: Layout 6/9.5; Shop: Build 6/6.75*, Design 10/12.25"},
			{"deleted", func() { fake.Delete(105) }, "Brochure: Layout 6/9.5; Shop: Build 6/4.75*, Design 10/12.25"},
			{"estimate erased", func() { fake.Tasks[1].Estimate = 0 },
				"Brochure: Layout 6/9.5; Shop: Build -/4.75*, Design 10/12.25"},
			{"reopened", func() { fake.Tasks[0].Done = false },
				"Brochure: Layout 6/9.5; Shop: Build -/4.75*, Design 10/12.25*"},
			{"renamed", func() { fake.Projects[0].Name, fake.Tasks[1].Title = "Store", "Coding" },
				"Brochure: Layout 6/9.5; Store: Coding -/4.75*, Design 10/12.25*"},
		} {
			step.change()
			f.anHourLater()
			f.wants(step.name, step.want)
			if step.name == "deleted" && !slices.Equal(f.ids(), ids) {
				t.Errorf("the IDs went from %v to %v", ids, f.ids())
			}
		}
		fake.Tasks = slices.Delete(fake.Tasks, 1, 2)
		fake.Delete(106)
		f.anHourLater()
		f.wants("a task deleted", "Brochure: Layout 6/9.5; Store: Design 10/12.25*")
		f.staysAsItIs("after all that")

		imports, err := f.db.Imports(t.Context())
		must(t, err)
		events, _, err := f.db.HistoryEvents(t.Context(), 0, 99)
		must(t, err)
		if len(imports) != 1 || imports[0].Actual != 21.75 || len(events) != 1 || events[0].Actual != 21.75 {
			t.Fatalf("a day of passes has left the imports %v and the events %v", imports, events)
		}
		must(t, f.sources.Undo(t.Context(), imports[0].ID))
		f.anHourLater()
		f.wants("undone", "")
		f.sync()
		f.confirm(false)
		f.wants("loaded anew", "Brochure: Layout 6/9.5; Store: Design 10/12.25*")
	})
}

func TestOldEntriesAreReadOnceADay(t *testing.T) {
	eachTool(t, func(_ *testing.T, f *firm, fake *trackertest.Fake) {
		f.load(fake)
		fake.Entry(101).Hours = 4
		if f.anHourLater(); fake.Tool.Name != "jira" { // whose worklogs come with their issue
			f.wants("after an hour", agency)
		}
		f.now = f.now.Add(22 * time.Hour)
		f.anHourLater()
		f.wants("after a day", strings.Replace(agency, "7.5", "8.5", 1))
	})
}

func TestAWrongTokenIsRefusedAndNeverRepeated(t *testing.T) {
	eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
		_, err := f.Connect(t.Context(), fake.Tool, connections.Settings{Access: fake.Access("tok-wrong")})
		if fault.KindOf(err) != fault.Invalid || !strings.Contains(err.Error(), "does not accept the token") {
			t.Errorf("connecting with a wrong token: %v", err)
		}
		f.load(fake)
		fake.Intercept = func(_ http.ResponseWriter, r *http.Request) bool { // it has been revoked
			r.Header.Del("Authorization")
			r.Header.Del("X-Redmine-API-Key")
			return false
		}
		f.anHourLater()
		f.wants("revoked", agency)
		c := f.connection()
		if !strings.Contains(c.Failure, "does not accept the token") || !c.Worked.Before(c.Tried) {
			t.Errorf("the connection says %q, and worked at %v", c.Failure, c.Worked)
		}
		if said := fmt.Sprintf("%s %s %#v", &f.log, string(c.Token), c); strings.Contains(said, "tok-") {
			t.Errorf("the token shows in %s", said)
		}
		fake.Intercept = nil
		f.staysAsItIs("accepted again")
	})
}

func TestAWeakTokenDoesNotShrinkTheHistory(t *testing.T) {
	eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
		f.load(fake)
		must(t, f.edit(fake.Access(trackertest.WeakToken)))
		fake.Entry(106).Hours++
		f.anHourLater()
		review := f.review(connections.Losses)
		if got := fmt.Sprint(review.Came.People, review.Missing.People); got != "[{Ada Fern 3 13.75}] [{Ben Okoro 3 13.75}]" {
			t.Errorf("came and missing: %s", got)
		}
		f.wants("held back", agency)
		f.confirm(false)
		f.wants("kept", strings.Replace(agency, "6.75", "7.75", 1))
		f.staysAsItIs("kept")
		if came := f.connection().Came; len(came.KeptPeople) != 1 || came.Withheld != (fake.Tool.Name == "kimai") {
			t.Errorf("the connection says %+v", came)
		}

		fake.Delete(105)
		must(t, f.edit(fake.Access(trackertest.Token)))
		f.sync()
		f.review(connections.Losses)
		f.confirm(true)
		f.wants("a strong token again", strings.Replace(agency, "6.75", "5.75", 1))
	})
}

func TestAPassThatLosesSomeoneWaits(t *testing.T) {
	for name, deleted := range map[string][]int{"everywhere": {102, 104, 105}, "in one project": {104, 105}} {
		t.Run(name, func(t *testing.T) {
			f, fake := newFirm(t), trackertest.New(t, "redmine", trackertest.Agency())
			f.load(fake)
			fake.Delete(deleted...)
			f.anHourLater()
			f.review(connections.Losses)
			f.wants("held back", agency)
			fake.Firm, f.now = trackertest.Agency(), f.now.Add(23*time.Hour)
			f.staysAsItIs("they come again")
		})
	}
}

func TestAVanishedProjectStays(t *testing.T) {
	eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
		f.load(fake)
		fake.Projects[1].Hidden = true
		f.anHourLater()
		if missing := f.review(connections.Losses).Missing; fmt.Sprint(missing.Projects) != "[Brochure]" || missing.Removable() {
			t.Errorf("missing: %+v", missing)
		}
		f.confirm(true)
		f.wants("vanished", agency)
		f.staysAsItIs("vanished")

		fake.Projects[1].Hidden, fake.Entry(101).Hours = false, 4
		f.sync()
		f.wants("back again", strings.Replace(agency, "7.5", "8.5", 1))
	})
}

func TestAFailedPassDeletesNothingAndIsTakenUp(t *testing.T) {
	eachTool(t, func(t *testing.T, f *firm, fake *trackertest.Fake) {
		f.load(fake)
		pass := len(fake.Requests) - 1 // connecting took one
		fake.Delete(105)
		fake.Requests = nil
		fake.Intercept = func(w http.ResponseWriter, _ *http.Request) bool {
			if len(fake.Requests) >= pass-1 {
				w.WriteHeader(http.StatusBadGateway)
			}
			return len(fake.Requests) >= pass-1
		}
		if _, err := f.Sync(t.Context(), f.id, nil); err == nil || !strings.Contains(f.connection().Failure, "502") {
			t.Fatalf("got %v, and the connection says %q", err, f.connection().Failure)
		}
		f.wants("failed", agency)
		failed := fake.Requests[len(fake.Requests)-1]
		fake.Intercept, fake.Requests = nil, nil
		f.anHourLater()
		if fake.Requests[1] != failed {
			t.Errorf("after the token it asked for %s, want %s", fake.Requests[1], failed)
		}
		f.wants("taken up", strings.Replace(agency, "6.75", "4.75", 1))
	})
}

// Deleting an entry that has been read moves the first entry of the next page onto a page that has been read too.
func TestAnEntryThatSlipsBetweenPagesIsNotDeleted(t *testing.T) {
	f, fake := newFirm(t), trackertest.New(t, "redmine", trackertest.Agency())
	fake.PageSize = 2
	f.load(fake)
	fake.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/time_entries.json" && r.FormValue("offset") == "4" {
			fake.Delete(103)
		}
		return false
	}
	f.sync()
	f.wants("103 was read, and 105 was passed over", agency)
	f.anHourLater()
	f.wants("the next pass", strings.Replace(agency, "12.25", "7.25", 1))
}

func TestRecurringBudgetsAreNoEstimates(t *testing.T) {
	for _, tool := range []string{"kimai", "harvest", "moco"} {
		f, fake := newFirm(t), trackertest.New(t, tool, trackertest.Agency())
		fake.Projects[1].Monthly, fake.OldKimai = true, true
		f.load(fake)
		f.wants(tool, strings.Replace(agency, "6/7.5", "-/7.5", 1))
		f.staysAsItIs(tool)
	}
}

func TestAPauseThatTheTrackerAsksForIsKept(t *testing.T) {
	f, fake := newFirm(t), trackertest.New(t, "harvest", trackertest.Agency())
	f.load(fake)
	fake.Requests = nil
	fake.Intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Retry-After", "9000")
		w.WriteHeader(http.StatusTooManyRequests)
		return true
	}
	for hour, want := range []int{1, 1, 1, 2} {
		if f.anHourLater(); len(fake.Requests) != want {
			t.Errorf("%d requests after %d hours, want %d", len(fake.Requests), hour+1, want)
		}
	}
}

func TestANewAddressNeedsTheTokenAndAPreview(t *testing.T) {
	f, fake := newFirm(t), trackertest.New(t, "kimai", trackertest.Agency())
	moved := trackertest.New(t, "kimai", trackertest.Agency())
	f.load(fake)
	if err := f.edit(moved.Access("")); fault.KindOf(err) != fault.Invalid || len(moved.Requests) > 0 {
		t.Fatalf("without the token: %v, after the requests %v", err, moved.Requests)
	}
	must(t, f.edit(fake.Access("")))
	f.staysAsItIs("saved with the stored token")
	must(t, f.edit(moved.Access(trackertest.Token)))
	f.sync()
	f.review(connections.NewAddress)
	f.confirm(false)
	f.wants("moved", agency)
	_, err := f.Connect(t.Context(), fake.Tool, connections.Settings{Access: moved.Access(trackertest.Token)})
	if fault.KindOf(err) != fault.Conflict {
		t.Errorf("connecting it twice: %v", err)
	}
}

package connections_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/internal/app/background"
	"precedent/internal/app/connections"
	"precedent/internal/app/snapshot"
	"precedent/internal/app/sources"
	"precedent/internal/history"
	"precedent/internal/history/historytest"
	"precedent/internal/importer"
	"precedent/internal/sheet"
	"precedent/internal/source"
	"precedent/internal/store"
	"precedent/internal/tracker"
	"precedent/internal/tracker/trackertest"
)

// agency is trackertest.Agency as it should stand in the history.
const agency = "Brochure: Layout 6/7.5; Shop: Build 6/6.75*, Design 10/12.25"

// firm is a history in a real database, with a clock that the test sets.
type firm struct {
	*connections.Connections
	tb      testing.TB
	db      *store.Store
	sources *sources.Sources
	now     time.Time
	log     bytes.Buffer
	id      source.ConnectionID // of the newest connection
}

func newFirm(tb testing.TB) *firm {
	f := &firm{tb: tb, now: time.Date(2026, 12, 10, 9, 0, 0, 0, time.UTC)}
	var err error
	f.db, err = store.Open(tb.Context(), tb.TempDir())
	must(tb, err)
	log, now := slog.New(slog.NewTextHandler(&f.log, nil)), func() time.Time { return f.now }
	group := background.NewGroup(tb.Context(), log)
	tb.Cleanup(func() {
		group.Close()
		must(tb, f.db.Close())
	})
	limits := tracker.DefaultLimits
	limits.Retries, limits.FirstPause = 1, time.Millisecond
	snapshots := snapshot.New(f.db, tb.TempDir(), group, log)
	f.Connections, f.sources = connections.New(f.db, snapshots, log, now, limits), sources.New(f.db, snapshots, now)
	return f
}

// eachTool runs a test against a fake of each tracker, which gives two records a page.
func eachTool(t *testing.T, test func(*testing.T, *firm, *trackertest.Fake)) {
	for _, tool := range tracker.Tools {
		t.Run(tool.Name, func(t *testing.T) {
			t.Parallel()
			fake := trackertest.New(t, tool.Name, trackertest.Agency())
			fake.PageSize = 2
			test(t, newFirm(t), fake)
		})
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (f *firm) connect(tool *tracker.Tool, access tracker.Access) {
	f.tb.Helper()
	var err error
	f.id, err = f.Connect(f.tb.Context(), tool, connections.Settings{Access: access})
	must(f.tb, err)
}

// load connects a fake, and confirms its first load.
func (f *firm) load(fake *trackertest.Fake) {
	f.tb.Helper()
	f.connect(fake.Tool, fake.Access(trackertest.Token))
	f.sync()
	f.confirm(false)
}

func (f *firm) connection() *connections.Connection {
	f.tb.Helper()
	c, err := f.Get(f.tb.Context(), f.id)
	must(f.tb, err)
	return c
}

func (f *firm) edit(access tracker.Access) error {
	return f.Edit(f.tb.Context(), f.id, f.connection().Version, connections.Settings{Access: access})
}

func (f *firm) sync() connections.Result {
	f.tb.Helper()
	f.now = f.now.Add(time.Second)
	result, err := f.Sync(f.tb.Context(), f.id, nil)
	must(f.tb, err)
	return result
}

// anHourLater lets the server do what it does by itself.
func (f *firm) anHourLater() {
	f.now = f.now.Add(time.Hour)
	f.SyncDue(f.tb.Context())
}

func (f *firm) confirm(remove bool) {
	f.tb.Helper()
	_, err := f.Confirm(f.tb.Context(), f.id, connections.Decision{Stamp: f.connection().Stamp(), Remove: remove})
	must(f.tb, err)
}

// review returns what the pass would do, which must be waiting for this reason.
func (f *firm) review(reason connections.Reason) *connections.Review {
	f.tb.Helper()
	c := f.connection()
	if c.Waits() != reason {
		f.tb.Fatalf("the pass waits for %q and failed with %q; want it to wait for %q", c.Waits(), c.Failure, reason)
	}
	review, err := f.Review(f.tb.Context(), c)
	must(f.tb, err)
	return review
}

// saysSame answers each question with "the same work", and returns how many there were.
func (f *firm) saysSame() int {
	f.tb.Helper()
	c := f.connection()
	questions := f.review(c.Waits()).Questions
	for _, question := range questions {
		same := connections.Answer{Option: question.Choices[0].Option, Value: question.Choices[0].Value}
		must(f.tb, f.Answer(f.tb.Context(), f.id, c.Stamp(), same))
	}
	return len(questions)
}

func (f *firm) imports(contents ...string) source.ImportID {
	f.tb.Helper()
	var files []importer.File
	for i, content := range contents {
		files = append(files, importer.File{Name: fmt.Sprint(i, ".csv"), Content: sheet.ContentOf(content)})
	}
	result, err := f.sources.Import(f.tb.Context(), files, nil, nil)
	must(f.tb, err)
	return result.ID
}

// projects returns the history under its titles, with projects and jobs in the order of those.
func (f *firm) projects() []history.Project {
	f.tb.Helper()
	projects, _, err := f.db.History(f.tb.Context())
	must(f.tb, err)
	for i := range projects {
		projects[i].Key = projects[i].Title
		slices.SortFunc(projects[i].Jobs, func(a, b history.Job) int { return strings.Compare(a.Title, b.Title) })
	}
	slices.SortStableFunc(projects, func(a, b history.Project) int { return strings.Compare(a.Key, b.Key) })
	return projects
}

func (f *firm) wants(step, outline string) {
	f.tb.Helper()
	if got := historytest.Outline(f.projects()); got != outline {
		f.tb.Fatalf("%s:\ngot  %s\nwant %s\n%s", step, got, outline, &f.log)
	}
}

// ids lists the IDs that offers may link to.
func (f *firm) ids() (ids []int64) {
	for _, p := range f.projects() {
		ids = append(ids, int64(p.ID))
		for _, job := range p.Jobs {
			ids = append(ids, -int64(job.ID))
		}
	}
	slices.Sort(ids)
	return ids
}

// version rises with each change to the history, and snapshots are rebuilt only then.
func (f *firm) version() int64 {
	version, err := f.db.HistoryVersion(f.tb.Context())
	must(f.tb, err)
	return version
}

// staysAsItIs checks that further passes of both kinds work, and store nothing.
func (f *firm) staysAsItIs(step string) {
	f.tb.Helper()
	before := f.version()
	f.anHourLater()
	hourly := f.connection()
	if result := f.sync(); f.version() != before || result.Imported != nil || result.Waits() != "" {
		f.tb.Fatalf("%s: the history went from version %d to %d, and %q waits", step, before, f.version(),
			result.Waits())
	}
	if hourly.Failure != "" || !hourly.Worked.Equal(f.now.Add(-time.Second)) {
		f.tb.Fatalf("%s: the hourly pass last worked at %v: %s", step, hourly.Worked, hourly.Failure)
	}
}

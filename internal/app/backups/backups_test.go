package backups

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/app/background"
	"precedent/internal/store"
)

func TestAServerBacksUpOnceADayAndSaysWhenItCannot(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		db, err := store.Open(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		b := New(db, dir, slog.New(slog.DiscardHandler), time.Now)
		group := background.NewGroup(t.Context(), slog.Default())
		defer group.Close()
		group.Go(b.Watch)
		after := func(pause time.Duration, want int, troubled bool) {
			t.Helper()
			time.Sleep(pause)
			synctest.Wait()
			if backups, _ := b.List(); len(backups) != want || (b.Trouble() != nil) != troubled {
				t.Fatalf("got %d backups and the trouble %v; want %d", len(backups), b.Trouble(), want)
			}
		}
		after(time.Minute, 1, false) // the bubble's clock starts at midnight
		after(23*time.Hour, 1, false)
		after(time.Hour, 2, false)

		folder := filepath.Join(dir, "backups")
		if os.RemoveAll(folder) != nil || os.WriteFile(folder, nil, 0o600) != nil {
			t.Fatal("cannot put a file in the place of the backups")
		}
		after(time.Hour, 0, true)
		if err := os.Remove(folder); err != nil {
			t.Fatal(err)
		}
		after(backupCheckEvery, 1, false)
	})
}

func TestBackupsArePrunedAsTheDaysPass(t *testing.T) {
	dir := t.TempDir()
	db, err := store.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var now time.Time
	b := New(db, dir, slog.New(slog.DiscardHandler), func() time.Time { return now })
	// run has the server check on every so many days of a period.
	run := func(first, last string, step int) {
		t.Helper()
		now, _ = time.Parse(time.DateOnly, first)
		for ; now.Format(time.DateOnly) <= last; now = now.AddDate(0, 0, step) {
			if err := b.daily(t.Context(), false); err != nil {
				t.Fatal(err)
			}
		}
	}
	want := func(when, days string) {
		t.Helper()
		backups, err := b.List()
		var got []string
		for _, backup := range backups {
			got = append(got, backup.Made.Format("06-01-02"))
		}
		if diff := cmp.Diff(strings.Fields(days), got); diff != "" || err != nil {
			t.Errorf("%s: %v %s", when, err, diff)
		}
	}

	run("2031-08-01", "2031-12-19", 14)        // a laptop, on every other Friday
	if err := b.Now(t.Context()); err != nil { // on 2 January
		t.Fatal(err)
	}
	run("2032-02-20", "2032-03-03", 1)
	const monthsEnds = " 32-01-02 31-12-19 31-11-21 31-10-24 31-09-26"
	want("over a new year, a pause and a leap day",
		"32-03-03 32-03-02 32-03-01 32-02-29 32-02-28 32-02-27 32-02-26"+monthsEnds)

	run("2040-01-01", "2040-01-07", 1)
	run("2032-03-04", "2032-03-05", 1)
	want("after a week in which the clock was years ahead",
		"40-01-07 40-01-06 40-01-05 40-01-04 40-01-03 40-01-02 40-01-01 "+
			"32-03-05 32-03-04 32-03-03 32-02-29 32-01-02 31-12-19 31-11-21 31-10-24")
}

package backups

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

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

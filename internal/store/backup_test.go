package store

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestABackupHoldsWhatWasCommittedWhileAWriteIsUnderWay(t *testing.T) {
	dir, file := folderWithNote(t, "older"), filepath.Join(t.TempDir(), "what's 50% #1.db")
	s := openIn(t, dir)
	noError(t, noteSetting.Save(t.Context(), s, "committed"))
	noError(t, s.write(t.Context(), func(tx *sql.Tx) error {
		_, err := tx.ExecContext(t.Context(), `UPDATE settings SET value = '"later"' WHERE name = ?`, noteSetting.Name)
		noError(t, err)
		return BackUp(t.Context(), dir, file)
	}))

	_, err := Restore(t.Context(), dir, file, time.Now())
	wantMessage(t, err, "Stop it")
	noError(t, s.Close())
	setAside, err := Restore(t.Context(), dir, file, time.Now())
	noError(t, err)
	wantNote(t, dir, "committed")

	_, err = Restore(t.Context(), dir, setAside, time.Now().Add(time.Second))
	noError(t, err)
	wantNote(t, dir, "later")
}

func TestABadBackupChangesNothing(t *testing.T) {
	dir, other := folderWithNote(t, "kept"), folderWithNote(t, strings.Repeat("x", 1<<20))
	for name, spoil := range map[string]func(file string){
		"damaged":   func(file string) { damage(t, file) },
		"cut short": func(file string) { noError(t, os.Truncate(file, 500_000)) },
		"empty":     func(file string) { noError(t, os.Truncate(file, 0)) },
		"text":      func(file string) { noError(t, os.WriteFile(file, []byte("project,job\n1,Design\n"), 0o600)) },
		"missing":   func(file string) { noError(t, os.Remove(file)) },
		"foreign":   func(file string) { execOn(t, file, `PRAGMA application_id = 7`) },
		"newer": func(file string) {
			execOn(t, file, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
		},
	} {
		file := filepath.Join(t.TempDir(), name)
		noError(t, BackUp(t.Context(), other, file))
		spoil(file)
		_, err := Restore(t.Context(), dir, file, time.Now())
		wantMessage(t, err, file)
		wantNote(t, dir, "kept")
	}
	wantMessage(t, BackUp(t.Context(), dir, filepath.Join(dir, FileName)), "the database itself")
	wantMessage(t, BackUp(t.Context(), t.TempDir(), filepath.Join(dir, "copy")), "There is no database")
}

func TestRestoringOverADamagedDatabaseKeepsItForMending(t *testing.T) {
	dir := folderWithNote(t, "sound")
	backup, err := Keep(t.Context(), dir, Daily, time.Now())
	noError(t, err)
	noError(t, os.WriteFile(filepath.Join(dir, FileName), []byte(strings.Repeat("wreck", 1000)), 0o600))
	noError(t, os.Mkdir(filepath.Join(dir, IndexFolder), 0o700))
	setAside, err := Restore(t.Context(), dir, backup, time.Now())
	noError(t, err)
	wantNote(t, dir, "sound")
	if content, _ := os.ReadFile(setAside); !strings.HasPrefix(string(content), "wreck") {
		t.Errorf("%s does not hold the damaged database", setAside)
	}
	if backups, _ := Backups(dir); len(backups) != 1 {
		t.Errorf("the damaged database is listed among %+v", backups)
	}
	if _, err := os.Stat(filepath.Join(dir, IndexFolder)); err == nil {
		t.Error("the old index is still there")
	}
}

func TestPruningKeepsAWeekAndTheMonthsEnds(t *testing.T) {
	dir, today := folderWithNote(t, "kept"), time.Date(2030, 10, 3, 4, 0, 0, 0, time.UTC)
	plant := func(occasion Occasion, daysAgo int, suffix string) string {
		path, err := backupPath(dir, occasion, today.AddDate(0, 0, -daysAgo))
		noError(t, err)
		noError(t, os.WriteFile(path+suffix, nil, 0o600))
		return path + suffix
	}
	for daysAgo := 1; daysAgo < 300; daysAgo++ {
		plant(Daily, daysAgo, "")
	}
	plant(BeforeUpgrade, 365, "")
	someones, abandoned, underWay := plant(Daily, 20, ".gz"), plant(Daily, 2, partial), plant(Manual, 0, partial)
	noError(t, os.Chtimes(abandoned, time.Time{}, time.Now().Add(-2*time.Hour)))

	_, err := Keep(t.Context(), dir, Daily, today)
	noError(t, err)
	backups, err := Backups(dir)
	noError(t, err)
	var got []string
	for _, backup := range backups {
		got = append(got, backup.Made.Format("06-01-02"))
	}
	want := strings.Fields("30-10-03 30-10-02 30-10-01 30-09-30 30-09-29 30-09-28 30-09-27 30-08-31 30-07-31 30-06-30 30-05-31 29-10-03")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for path, want := range map[string]bool{someones: true, underWay: true, abandoned: false} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: kept is %t, want %t", path, err == nil, want)
		}
	}
}

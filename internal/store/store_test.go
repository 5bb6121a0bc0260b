package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"precedent/internal/fault"
)

var noteSetting = Setting[string]{Name: "a test's note"}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantMessage(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(fault.Message(err), want) {
		t.Fatalf("got %v, want a message with %q", err, want)
	}
}

func openIn(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), dir)
	noError(t, err)
	t.Cleanup(func() { noError(t, s.Close()) })
	return s
}

// folderWithNote returns a closed data folder. Its name has characters that mean something in SQLite's addresses.
func folderWithNote(t *testing.T, note string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "Zoë's 100% #data")
	s := openIn(t, dir)
	noError(t, noteSetting.Save(t.Context(), s, note))
	noError(t, s.Close())
	return dir
}

func wantNote(t *testing.T, dir, want string) {
	t.Helper()
	s := openIn(t, dir)
	got, err := noteSetting.Load(t.Context(), s)
	noError(t, errors.Join(err, s.Close()))
	if got != want {
		t.Errorf("the note is %.40q, want %.40q", got, want)
	}
}

func execOn(t *testing.T, file, statement string) {
	t.Helper()
	noError(t, using(file, writing, func(db *sql.DB) error {
		_, err := db.ExecContext(t.Context(), statement)
		return err
	}))
}

func TestPragmasReadBack(t *testing.T) {
	s := openIn(t, t.TempDir())
	for db, pragmas := range map[*sql.DB]map[string]string{
		s.writer:  {"journal_mode": "wal", "foreign_keys": "1", "synchronous": "2", "busy_timeout": "30000", "journal_size_limit": "33554432"},
		s.readers: {"journal_mode": "wal", "query_only": "1", "busy_timeout": "30000"},
	} {
		for name, want := range pragmas {
			var got string
			noError(t, db.QueryRowContext(t.Context(), "PRAGMA "+name).Scan(&got))
			if got != want {
				t.Errorf("%s is %s, want %s", name, got, want)
			}
		}
	}
}

// A deferred transaction that reads and then writes would fail here, since the other store has written meanwhile.
func TestSeveralStoresCreateAndWriteOneFolderAtOnce(t *testing.T) {
	const stores, writes = 4, 25
	dir := t.TempDir()
	var group errgroup.Group
	for range stores {
		group.Go(func() error {
			s, err := Open(t.Context(), dir)
			if err != nil {
				return err
			}
			for range writes {
				err = errors.Join(err, s.write(t.Context(), func(tx *sql.Tx) error { return readThenRaise(t.Context(), tx) }))
			}
			return errors.Join(err, s.Close())
		})
	}
	noError(t, group.Wait())
	if got, err := openIn(t, dir).HistoryVersion(t.Context()); got != stores*writes {
		t.Errorf("counted to %d, %v; want %d", got, err, stores*writes)
	}
}

func readThenRaise(ctx context.Context, tx *sql.Tx) error {
	var version int
	if err := tx.QueryRowContext(ctx, `SELECT version FROM history_version`).Scan(&version); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `UPDATE history_version SET version = ?`, version+1)
	return err
}

func TestAFullDatabaseSaysSoAndKeepsWhatItHad(t *testing.T) {
	dir := folderWithNote(t, "before")
	s := openIn(t, dir)
	limit := func(pages int) {
		_, err := s.writer.ExecContext(t.Context(), fmt.Sprintf(`PRAGMA max_page_count = %d`, pages))
		noError(t, err)
	}
	large := strings.Repeat("x", 1<<20)
	limit(1) // SQLite raises this to the present size
	wantMessage(t, noteSetting.Save(t.Context(), s, large), "The disk is full")
	wantNote(t, dir, "before")
	limit(1 << 20)
	noError(t, noteSetting.Save(t.Context(), s, large))
	wantNote(t, dir, large)
}

// damage overwrites pages in the second half of a file.
func damage(t *testing.T, file string) {
	t.Helper()
	content, err := os.ReadFile(file)
	noError(t, err)
	copy(content[len(content)*3/4:], strings.Repeat("\xff", 20_000))
	noError(t, os.WriteFile(file, content, 0o600))
}

func TestDamageStopsWritesAndBackups(t *testing.T) {
	dir := folderWithNote(t, strings.Repeat("x", 1<<20))
	damage(t, filepath.Join(dir, FileName))
	s := openIn(t, dir)
	copyFolder := t.TempDir()
	for _, err := range []error{
		s.Verify(t.Context()), s.Health(t.Context()), s.RevokeAll(t.Context()), BackUp(t.Context(), dir, filepath.Join(copyFolder, "copy")),
	} {
		wantMessage(t, err, "restore a backup")
	}
	if left, _ := os.ReadDir(copyFolder); len(left) > 0 {
		t.Errorf("a failed backup left %v", left)
	}
}

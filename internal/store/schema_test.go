package store

import (
	"bytes"
	"database/sql"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// oldFolder returns a data folder that has had only the first migration.
func oldFolder(t *testing.T) string {
	dir := t.TempDir()
	file := filepath.Join(dir, FileName)
	noError(t, create(t.Context(), dir, firmMark))
	noError(t, using(file, writing, func(db *sql.DB) error {
		provider, err := newProvider(db)
		noError(t, err)
		_, err = provider.UpTo(t.Context(), 1)
		return err
	}))
	execOn(t, file, `INSERT INTO settings VALUES ('a test''s note', '"old"')`)
	return dir
}

func TestAnUpgradeIsPrecededByABackup(t *testing.T) {
	dir := oldFolder(t)
	wantNote(t, dir, "old")
	wantNote(t, dir, "old")
	backups, err := Backups(dir)
	if err != nil || len(backups) != 1 || backups[0].Occasion != BeforeUpgrade {
		t.Fatalf("got %+v, %v; want one backup from before the upgrade", backups, err)
	}
	if found, err := inspect(t.Context(), backups[0].Path); found.version != 1 {
		t.Errorf("the backup has format %d, %v; want 1", found.version, err)
	}
	elsewhere := t.TempDir()
	_, err = Restore(t.Context(), elsewhere, backups[0].Path, time.Now())
	noError(t, err)
	wantNote(t, elsewhere, "old")
}

func TestThereIsNoUpgradeWithoutItsBackup(t *testing.T) {
	dir := oldFolder(t)
	noError(t, os.WriteFile(filepath.Join(dir, backupFolder), nil, 0o600)) // a file where the folder should be
	if _, err := Open(t.Context(), dir); err == nil {
		t.Fatal("the folder was opened")
	}
	if found, err := inspect(t.Context(), filepath.Join(dir, FileName)); found.version != 1 {
		t.Errorf("the database has format %d, %v; want 1", found.version, err)
	}
}

func TestWhatMustNotBeOpenedIsRefusedAndLeftAsItIs(t *testing.T) {
	for want, spoil := range map[string]func(t *testing.T, file string){
		"newer Precedent": func(t *testing.T, file string) {
			execOn(t, file, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
		},
		"not a database of Precedent's": func(t *testing.T, file string) { execOn(t, file, `PRAGMA application_id = 0`) },
		"is damaged": func(t *testing.T, file string) {
			noError(t, os.WriteFile(file, bytes.Repeat([]byte("garbage "), 1000), 0o600))
		},
		"missing or empty": func(t *testing.T, file string) {
			_, err := Keep(t.Context(), filepath.Dir(file), Daily, time.Now())
			noError(t, err)
			noError(t, os.Truncate(file, 0))
		},
	} {
		t.Run(want, func(t *testing.T) {
			dir := folderWithNote(t, "kept")
			file := filepath.Join(dir, FileName)
			spoil(t, file)
			before, _ := os.ReadFile(file)
			_, err := Open(t.Context(), dir)
			wantMessage(t, err, want)
			if after, _ := os.ReadFile(file); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestOneServerClaimsAFolderOfItsOwnKind(t *testing.T) {
	firm, demo := folderWithNote(t, "a firm's"), t.TempDir()
	for dir, isDemo := range map[string]bool{firm: false, demo: true} {
		claim, err := Claim(t.Context(), dir, isDemo)
		noError(t, err)
		_, err = Claim(t.Context(), dir, isDemo)
		wantMessage(t, err, "Another server is running")
		noError(t, claim.Close())
	}
	_, err := Claim(t.Context(), firm, true)
	wantMessage(t, err, "holds a firm's data")
	_, err = Claim(t.Context(), demo, false)
	wantMessage(t, err, "invented data")

	backup, err := Keep(t.Context(), firm, Manual, time.Now())
	noError(t, err)
	_, err = Restore(t.Context(), demo, backup, time.Now())
	noError(t, err)
	_, err = Claim(t.Context(), demo, true)
	wantMessage(t, err, "holds a firm's data")
}

func TestTheDataIsPrivateToItsOwner(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such permissions")
	}
	own, home := t.TempDir(), t.TempDir()
	noError(t, os.WriteFile(filepath.Join(home, "letter.txt"), nil, 0o600))
	for _, dir := range []string{own, home} {
		noError(t, os.Chmod(dir, 0o755))
		noError(t, noteSetting.Save(t.Context(), openIn(t, dir), "private"))
		_, err := Keep(t.Context(), dir, Manual, time.Now())
		noError(t, err)
		noError(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
			if err == nil && (info.Mode()&0o077 != 0) != (path == home) {
				t.Errorf("%s has the mode %s", path, info.Mode())
			}
			return err
		}))
	}
}

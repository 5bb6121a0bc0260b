//go:build linux || darwin

package main

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"precedent/internal/store"
	"precedent/internal/testenv"

	"github.com/pressly/goose/v3"
)

// folderOfAnOlderFormat returns a data folder that holds one offer and lacks the later migrations.
func folderOfAnOlderFormat(t *testing.T) string {
	const offersFormat, firmMark = 3, "0x50524346"
	dir := t.TempDir()
	const pragmas = "?_pragma=journal_mode(WAL)&_pragma=application_id(" + firmMark + ")"
	db, err := sql.Open("sqlite", filepath.Join(dir, store.FileName)+pragmas)
	noError(t, err)
	defer db.Close()
	migrations, err := goose.NewProvider(goose.DialectSQLite3, db,
		os.DirFS(filepath.Join(testenv.Root(), "internal", "store", "migrations")))
	noError(t, err)
	_, err = migrations.UpTo(t.Context(), offersFormat)
	noError(t, err)
	_, err = db.Exec(`INSERT INTO offers (version, status, title, customer, lead, jobs, hours, changed, document)
		VALUES (1, 'draft', 'Old', '', '', 1, 0, 0, '{"status": "draft", "jobs": [{"id": 1, "title": "From before"}]}')`)
	noError(t, err)
	return dir
}

func TestKilledDuringMigrations(t *testing.T) {
	killDuringUpgrades(t, folderOfAnOlderFormat, func(dir string) bool {
		return storedJobTitles(t, dir)["From before"] == 1
	})
}

func unpackFixture(t *testing.T, name string) []byte {
	packed, err := os.ReadFile(filepath.Join(testenv.Root(), "web", "testdata", name))
	noError(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	noError(t, err)
	content, err := io.ReadAll(reader)
	noError(t, err)
	return content
}

func TestKilledWhileTheFirstFormatIsConverted(t *testing.T) {
	database, want := unpackFixture(t, "format-1-closed.db.gz"), string(unpackFixture(t, "format-1-closed.csv.gz"))
	newFolder := func(t *testing.T) string {
		dir := t.TempDir()
		noError(t, os.WriteFile(filepath.Join(dir, store.FileName), database, 0o600))
		return dir
	}
	killDuringUpgrades(t, newFolder, func(dir string) bool {
		exported, _, err := run(t, "export", "--data", dir)
		noError(t, err)
		return exported == want
	})
}

// killDuringUpgrades spreads kills over the time that an upgrade takes. The next start must finish it.
func killDuringUpgrades(t *testing.T, newFolder func(*testing.T) string, isWhole func(dir string) bool) {
	// An upgrade begins by making the folder for its backup, and has ended when the address is printed.
	beginUpgrade := func(dir string) *process {
		p := launch(t, nil, serveArgs(dir)...)
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Microsecond) {
			if _, err := os.Stat(filepath.Join(dir, "backups")); err == nil {
				return p
			}
		}
		p.kill()
		t.Fatalf("no upgrade began: %s", &p.log)
		return nil
	}
	whole, began := beginUpgrade(newFolder(t)), time.Now()
	whole.address(t)
	takes := time.Since(began)
	whole.stop(t)

	formats := map[int]int{}
	for round := range *kills {
		dir := newFolder(t)
		p := beginUpgrade(dir)
		time.Sleep(takes * time.Duration(round) / time.Duration(*kills))
		p.kill()
		formats[formatOf(t, dir)]++

		p = launch(t, nil, serveArgs(dir)...)
		p.address(t)
		p.stop(t)
		if backups, _ := store.Backups(dir); len(backups) == 0 || !isWhole(dir) {
			t.Errorf("round %d: data or the backup is missing; the log says %s", round, &p.log)
		}
		checkDatabaseAndBackups(t, dir)
	}
	t.Logf("%d kills, by the format that they left: %v", *kills, formats)
}

// formatOf reads a copy of the folder, so that recovering from the kill is left to the server.
func formatOf(t *testing.T, dir string) (format int) {
	copied := t.TempDir()
	noError(t, os.CopyFS(copied, os.DirFS(dir)))
	db, err := sql.Open("sqlite", filepath.Join(copied, store.FileName))
	noError(t, err)
	defer db.Close()
	noError(t, db.QueryRow(`SELECT max(version_id) FROM goose_db_version`).Scan(&format))
	return format
}

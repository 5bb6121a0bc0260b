//go:build linux || darwin

package main

import (
	"database/sql"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"precedent/internal/app"
	"precedent/internal/store"
	"precedent/internal/testenv"
)

var kills = flag.Int("kills", 3, "how often each TestKilled test kills the server")

const (
	projectsInBatch = 60
	killsPerFolder  = 5 // keeps the history, which is learned again at each start, small
)

// workload keeps a server busy, and notes what it has acknowledged.
type workload struct {
	*firm
	t       *testing.T
	jobs    []string
	batches map[string]bool // each that was sent, and whether it was acknowledged
}

// repeat goes on until the server is gone. A server that answers must not refuse.
func (w *workload) repeat(step func(name string) (answer, error), round int) {
	for i := 0; ; i++ {
		if got, err := step(fmt.Sprintf("R%dN%d", round, i)); err != nil {
			if got.status >= http.StatusBadRequest {
				w.t.Error(err)
			}
			return
		}
	}
}

// edit makes an offer and adds jobs to it.
func (w *workload) edit(name string) (answer, error) {
	created, err := w.post("/offers", url.Values{"title": {name}})
	if err != nil {
		return created, err
	}
	for i := range 10 {
		title := fmt.Sprintf("%s job %d", name, i)
		if got, err := w.post(created.path+"/jobs", url.Values{"title": {title}, "hours": {"3"}}); err != nil {
			return got, err
		}
		w.jobs = append(w.jobs, title)
	}
	return created, nil
}

func (w *workload) importBatch(name string) (answer, error) {
	got, err := w.send(http.MethodPost, "/api/import", batchOfProjects(name, projectsInBatch))
	w.batches[name] = err == nil
	return got, err
}

func (w *workload) backUp(string) (answer, error) { return w.post("/settings/backups", nil) }

func TestKilledDuringEditsImportsAndBackups(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for round := 0; round < *kills; {
		w := &workload{firm: newFirm(t), t: t, batches: map[string]bool{}}
		for end := min(round+killsPerFolder, *kills); round < end; round++ {
			// An import is stored early and spends most of its time on learning, so early kills are made likelier.
			w.killOnce(round, math.Pow(random.Float64(), 3))
		}
		w.stop(t)
		w.checkData(seen)
	}
	t.Logf("%d kills: %v", *kills, seen)
}

// killOnce kills the busy server after a share of the time that an import takes, and starts it again.
func (w *workload) killOnce(round int, share float64) {
	// Every round has an acknowledged edit and import behind it, however slow the machine.
	_, err := w.edit(fmt.Sprintf("R%d", round))
	noError(w.t, err)
	began := time.Now()
	_, err = w.importBatch(fmt.Sprintf("R%d", round))
	noError(w.t, err)
	importTakes := time.Since(began)

	var workers sync.WaitGroup
	for _, step := range []func(string) (answer, error){w.edit, w.importBatch, w.backUp} {
		workers.Go(func() { w.repeat(step, round) })
	}
	time.Sleep(time.Duration(float64(importTakes) * share))
	w.kill()
	workers.Wait()
	w.start(w.t)
}

// checkData checks the folder against what was acknowledged, and counts what the kills have hit.
func (w *workload) checkData(seen map[string]int) {
	titles := storedJobTitles(w.t, w.dir)
	for _, title := range w.jobs {
		if titles[title] != 1 {
			w.t.Errorf("the acknowledged job %q is there %d times", title, titles[title])
		}
	}
	stored := storedJobs(w.t, w.dir)
	for name, acknowledged := range w.batches {
		if got := stored[name]; got != projectsInBatch*batchJobs && (got > 0 || acknowledged) {
			w.t.Errorf("the import %s (acknowledged: %t) has %d jobs", name, acknowledged, got)
		}
		seen[fmt.Sprintf("imports(acknowledged=%t,stored=%t)", acknowledged, stored[name] > 0)]++
	}
	cut, err := filepath.Glob(filepath.Join(w.dir, "backups", "*.partial"))
	noError(w.t, err)
	seen["edits"] += len(w.jobs)
	seen["backups(cut short)"] += len(cut)
	checkDatabaseAndBackups(w.t, w.dir)
}

func storedJobTitles(t *testing.T, dir string) map[string]int {
	a, err := app.Open(t.Context(), app.Config{Dir: dir})
	noError(t, err)
	defer a.Close()
	offers, err := a.Offers.All(t.Context())
	noError(t, err)
	titles := map[string]int{}
	for _, o := range offers {
		for _, job := range o.Jobs {
			titles[job.Title]++
		}
	}
	return titles
}

// checkDatabaseAndBackups restores each, which has SQLite check it whole.
func checkDatabaseAndBackups(t *testing.T, dir string) {
	backups, err := store.Backups(dir)
	noError(t, err)
	for _, backup := range append(backups, store.Backup{Path: filepath.Join(dir, store.FileName)}) {
		_, _, err := run(t, "restore", backup.Path, "--data", t.TempDir())
		noError(t, err)
	}
}

// folderOfAnOlderFormat returns a data folder that holds one offer and lacks the later migrations.
func folderOfAnOlderFormat(t *testing.T) string {
	const offersFormat, firmMark = 3, "0x50524346"
	dir := t.TempDir()
	db, err := sql.Open("sqlite", filepath.Join(dir, store.FileName)+"?_pragma=journal_mode(WAL)&_pragma=application_id("+firmMark+")")
	noError(t, err)
	defer db.Close()
	migrations, err := goose.NewProvider(goose.DialectSQLite3, db, os.DirFS(filepath.Join(testenv.Root(), "internal", "store", "migrations")))
	noError(t, err)
	_, err = migrations.UpTo(t.Context(), offersFormat)
	noError(t, err)
	_, err = db.Exec(`INSERT INTO offers (version, status, title, customer, lead, jobs, hours, changed, document)
		VALUES (1, 'draft', 'Old', '', '', 1, 0, 0, '{"status": "draft", "jobs": [{"id": 1, "title": "From before"}]}')`)
	noError(t, err)
	return dir
}

func TestKilledDuringMigrations(t *testing.T) {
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
	whole, began := beginUpgrade(folderOfAnOlderFormat(t)), time.Now()
	whole.address(t)
	takes := time.Since(began)
	whole.stop(t)

	formats := map[int]int{}
	for round := range *kills {
		dir := folderOfAnOlderFormat(t)
		p := beginUpgrade(dir)
		time.Sleep(takes * time.Duration(round) / time.Duration(*kills))
		p.kill()
		formats[formatOf(t, dir)]++

		p = launch(t, nil, serveArgs(dir)...)
		p.address(t)
		p.stop(t)
		if backups, _ := store.Backups(dir); len(backups) == 0 || storedJobTitles(t, dir)["From before"] != 1 {
			t.Errorf("round %d: the offer or the backup is missing; the log says %s", round, strings.TrimSpace(p.log.String()))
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

//go:build linux || darwin

package main

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"precedent/internal/app"
	"precedent/internal/store"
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

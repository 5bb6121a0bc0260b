//go:build linux || darwin

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"precedent/internal/store"
)

func twoProjects(t *testing.T) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "history.csv")
	noError(t, os.WriteFile(file, []byte(batchOfProjects("P", 2)), 0o600))
	return file
}

// folderWithHistory returns a new data folder of this name, with two projects.
func folderWithHistory(t *testing.T, name string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	_, _, err := run(t, "import", twoProjects(t), "--data", dir)
	noError(t, err)
	return dir
}

func TestAMistypedFolderIsNotCreated(t *testing.T) {
	t.Parallel()
	dir, file := filepath.Join(t.TempDir(), "mistyped"), twoProjects(t)
	for _, args := range [][]string{
		{"user", "list"}, {"user", "invite", "ada@firm.example", "--name", "Ada"}, {"user", "reset", "Ada"},
		{"user", "change", "Ada", "--role", "lead"}, {"user", "deactivate", "Ada"}, {"user", "activate", "Ada"},
		{"export"}, {"backtest"}, {"recommend", file}, {"backup", file + ".db"},
	} {
		_, _, err := run(t, append(args, "--data", dir)...)
		if err == nil || !strings.Contains(err.Error(), "There is no database in "+dir) {
			t.Errorf("%v: got %v", args, err)
		}
	}
	out, said, err := run(t, "import", "--dry-run", file, "--data", dir)
	if err != nil || !strings.Contains(out, "2 projects") || !strings.Contains(said, "There is no database in "+dir) {
		t.Errorf("a dry run gives %q, %q, %v", out, said, err)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder was created")
	}
}

func TestThePrintedRestoreCommandBringsTheDataBack(t *testing.T) {
	t.Parallel()
	self, err := os.Executable()
	noError(t, err)
	programs := t.TempDir()
	noError(t, os.Symlink(self, filepath.Join(programs, "precedent")))

	for trouble, database := range map[string]string{"missing or empty": "", "damaged": strings.Repeat("wreck", 9999)} {
		dir := folderWithHistory(t, "Ada's $firm")
		wanted, err := store.Keep(t.Context(), dir, store.Daily, time.Now().Add(-time.Hour))
		noError(t, err)
		_, _, err = run(t, "restore", wanted, "--data", dir) // sets a newer file aside
		noError(t, err)
		noError(t, os.WriteFile(filepath.Join(dir, store.FileName), []byte(database), 0o600))

		_, _, err = run(t, "export", "--data", dir)
		if err == nil || !strings.Contains(err.Error(), trouble) || !strings.Contains(err.Error(), "_daily.db") {
			t.Fatalf("%s: got %v", trouble, err)
		}
		shell := exec.Command("/bin/sh", "-c", strings.Split(err.Error(), "`")[1])
		shell.Dir, shell.Env = t.TempDir(), []string{"PATH=" + programs, asProgram + "=1"}
		if out, err := shell.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", shell, err, out)
		}
		if got := storedJobs(t, dir)["P"]; got != 2*batchJobs {
			t.Errorf("%s: %d jobs are back", trouble, got)
		}
	}
}

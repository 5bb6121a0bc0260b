// Package testenv finds what some tests need and a plain checkout lacks.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Skip skips a test for want of something, or fails it under CI=true, where nothing may be missing.
func Skip(tb testing.TB, missing string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatalf("CI must have %s", missing)
	}
	// `go test` shows skips only with -v, so `make test` collects them in a file and prints that.
	if log, err := os.OpenFile(os.Getenv("SKIPPED_LOG"), os.O_APPEND|os.O_WRONLY, 0); err == nil {
		fmt.Fprintf(log, "skipped %s: needs %s\n", tb.Name(), missing)
		_ = log.Close()
	}
	tb.Skipf("skipped: needs %s", missing)
}

// root is found before any test changes the working directory, which go test sets to the package's folder.
var root = findRoot()

func findRoot() string {
	dir, _ := os.Getwd()
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// Root returns the folder that holds go.mod.
func Root() string { return root }

// Shared returns the path of a file among the public data sets in ../shared.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Skip(tb, "../shared/"+name)
	}
	return path
}

// Program returns the path of the first of the named programs that is installed.
func Program(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Skip(tb, names[0])
	return ""
}

// Package testenv finds what some tests need and a plain checkout lacks.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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

// Root returns the folder that holds go.mod.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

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

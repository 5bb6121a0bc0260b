package app

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/history"
	"precedent/internal/sample"
)

func openForImports(tb testing.TB, dir string) *App {
	tb.Helper()
	a, err := Open(tb.Context(), Config{Dir: dir})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = a.Close() })
	return a
}

func storedProjects(tb testing.TB, a *App) []history.Project {
	tb.Helper()
	projects, err := a.core.importedHistory(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return projects
}

func TestSeededProjectsComeBackUnchanged(t *testing.T) {
	a := openForImports(t, t.TempDir())
	want := sample.Generate(1100, 1, history.NewDate(2026, 6, 1))
	for range 2 {
		if err := a.Imports.Seed(t.Context(), "sample", want); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(want, storedProjects(t, a)); diff != "" {
		t.Error(diff)
	}
}

package sources

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"precedent/internal/app/background"
	"precedent/internal/app/ledger"
	"precedent/internal/app/snapshot"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/sample"
	"precedent/internal/sheet"
	"precedent/internal/store"
)

func openForImports(tb testing.TB, dir string) *Sources {
	tb.Helper()
	db, err := store.Open(tb.Context(), dir)
	if err != nil {
		tb.Fatal(err)
	}
	group := background.NewGroup(tb.Context(), slog.Default())
	tb.Cleanup(func() {
		group.Close()
		_ = db.Close()
	})
	return New(db, snapshot.New(db, tb.TempDir(), group, slog.New(slog.DiscardHandler)), time.Now)
}

func storedProjects(tb testing.TB, a *Sources) []history.Project {
	tb.Helper()
	projects, _, err := a.store.History(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return projects
}

func TestSeededProjectsComeBackUnchanged(t *testing.T) {
	a := openForImports(t, t.TempDir())
	want := sample.Generate(1100, 1, history.NewDate(2026, 6, 1))
	for range 2 {
		if err := a.Seed(t.Context(), "sample", want); err != nil {
			t.Fatal(err)
		}
	}
	slices.SortStableFunc(want, func(a, b history.Project) int { return int(a.Date - b.Date) })
	if diff := cmp.Diff(want, storedProjects(t, a)); diff != "" {
		t.Error(diff)
	}
}

func importText(ctx context.Context, a *Sources, contents ...string) (*ImportResult, error) {
	var files []importer.File
	for _, content := range contents {
		files = append(files, importer.File{Name: "hours.csv", Content: sheet.ContentOf("Project,Job,Actual\n" + content)})
	}
	return a.Import(ctx, files, nil, nil)
}

func TestAnImportIsWholeRepeatableAndUndoable(t *testing.T) {
	a := openForImports(t, t.TempDir())
	expect := func(step string, err error, hours float64, imports int) {
		t.Helper()
		listed, listErr := a.store.Imports(t.Context())
		if got := history.TotalsOf(storedProjects(t, a)).Actual; err != nil || listErr != nil || got != hours || len(listed) != imports {
			t.Fatalf("%s: %v h in %d imports (%v, %v), want %v in %d", step, got, len(listed), err, listErr,
				hours, imports)
		}
	}
	first, err := importText(t.Context(), a, "A,One,1\nA,Two,2\n")
	expect("first", err, 3, 1)
	second, err := importText(t.Context(), a, "A,One,10\n")
	expect("update", err, 12, 2)
	_, err = importText(t.Context(), a, "A,One,1\nA,Two,2\n")
	expect("the first again", err, 3, 3)
	_, err = importText(t.Context(), a, "A,One,1\nA,Two,2\n")
	expect("and once more", err, 3, 3)
	expect("undo that", a.Undo(t.Context(), second.ID+1), 12, 2)
	if _, err = importText(t.Context(), a, "B,One,5\n", "B,Two,lots\n"); err == nil {
		t.Error("a bad file was accepted")
	}
	expect("one bad file of two", nil, 12, 2)
	expect("undo the first", a.Undo(t.Context(), first.ID), 10, 1)
	expect("undo the second", a.Undo(t.Context(), second.ID), 0, 0)
}

func TestImportsFromTwoProcessesAllArrive(t *testing.T) {
	dir := t.TempDir()
	apps := []*Sources{openForImports(t, dir), openForImports(t, dir)}
	var group errgroup.Group
	for i := range 6 {
		group.Go(func() error {
			_, err := importText(t.Context(), apps[i%2], fmt.Sprintf("P%d,One,1\n", i))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	if got := len(storedProjects(t, apps[0])); got != 6 {
		t.Errorf("got %d projects, want 6", got)
	}
}

func BenchmarkLoadHistory(b *testing.B) {
	for _, projects := range []int{13_000, 130_000} {
		b.Run(fmt.Sprint(projects, " projects"), func(b *testing.B) {
			a := openForImports(b, b.TempDir())
			if err := a.Seed(b.Context(), "sample", sample.Generate(projects, 1, history.NewDate(2026, 6, 1))); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				storedProjects(b, a)
			}
		})
	}
}

func TestATicketThatClosesAfterItsFirstImportIsFinished(t *testing.T) {
	f := newFirm(t)
	for day, resolved := range []string{"", "2026-03-20"} {
		f.ledger = ledger.New(f.store, func() time.Time { return time.Date(2026, 3, 2+20*day, 9, 0, 0, 0, time.UTC) })
		f.imports(jira + "Design,SHOP-1,Task,,,2026-03-01," + resolved + ",3600,7200\n")
	}
	f.wants("closed 18 days after the first import", "SHOP: Design 1/2")
}

func TestAJobThatHasMovedStaysAwayFromItsOldProject(t *testing.T) {
	f := newFirm(t)
	const others = "A,Acme,2026-03-02,Design,5,6\nB,Acme,2026-03-02,Print,1,2\n"
	f.imports(workbook + others + "A,Acme,2026-03-02,Build,8,9\n")
	f.imports(workbook + others + "B,Acme,2026-03-02,Build,8,9\n")
	f.imports(workbook + "A,Acme,2026-03-02,Design,5,7\n")
	f.wants("A alone is counted again", "A: Design 5/7; B: Print 1/2, Build 8/9")
}

package snapshot

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"precedent/internal/app/background"
	"precedent/internal/fault"
	"precedent/internal/recommend"
	"precedent/internal/store"
)

func emptySnapshots(t *testing.T, indexDir string) *Snapshots {
	t.Helper()
	db, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	group := background.NewGroup(t.Context(), slog.Default())
	s := New(db, indexDir, group, slog.Default())
	t.Cleanup(func() {
		group.Close()
		if err := errors.Join(s.Close(), db.Close()); err != nil {
			t.Error(err)
		}
	})
	return s
}

func TestAnotherMethodIsLearnedWithoutTheFirmsOwn(t *testing.T) {
	s := emptySnapshots(t, t.TempDir())
	learned, err := s.LearnBy(t.Context(), recommend.SVR)
	if err != nil || learned.Settings.Method != recommend.SVR || s.snapshots.used() {
		t.Errorf("got %+v, %v; the firm's own was learned too: %v", learned, err, s.snapshots.used())
	}
}

func TestAnUnwritableIndexFailsSearchAlone(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s := emptySnapshots(t, filepath.Join(file, "index"))
	if _, err := s.indexes.atLeast(t.Context(), 0); err == nil {
		t.Fatal("an index was built")
	}
	// These records were read long ago, so the search does not wait for another attempt.
	if _, _, err := s.Index(t.Context(), &Records{}); fault.KindOf(err) != fault.Unavailable {
		t.Errorf("search got %v, want an error for users", err)
	}
	if _, err := s.Current(t.Context()); err != nil {
		t.Errorf("advice got %v", err)
	}
}

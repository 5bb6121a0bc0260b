package snapshot

import (
	"errors"
	"log/slog"
	"testing"

	"precedent/internal/app/background"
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

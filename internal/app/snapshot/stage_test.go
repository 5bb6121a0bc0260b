package snapshot

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"precedent/internal/app/background"
)

func TestStageAnswersFromTheOldValueDuringABuild(t *testing.T) {
	s := &stage[int64]{group: background.NewGroup(t.Context(), slog.Default())}
	defer s.group.Close()
	versions := make(chan int64, 1)
	s.build = func(ctx context.Context) (*int64, int64, error) {
		version := <-versions
		return &version, version, ctx.Err()
	}
	expect := func(asked, want int64) {
		t.Helper()
		if got, err := s.atLeast(t.Context(), asked); err != nil || *got != want {
			t.Fatalf("asked for version %d and got %v, %v; want %d", asked, got, err, want)
		}
	}
	versions <- 1
	expect(0, 1)

	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.atLeast(impatient, 2); !errors.Is(err, context.Canceled) {
		t.Fatalf("a caller who gave up got %v", err)
	}
	expect(0, 1)

	// The build under way began too early for version 3, so another must follow it.
	go func() { versions <- 2; versions <- 3 }()
	expect(3, 3)
}

func TestStageOutlivesAFailedBuild(t *testing.T) {
	s := &stage[string]{group: background.NewGroup(t.Context(), slog.Default())}
	defer s.group.Close()
	s.build = func(context.Context) (*string, int64, error) { panic("odd project") }
	_, err := s.atLeast(t.Context(), 0)
	if err == nil || !strings.Contains(err.Error(), "odd project") {
		t.Fatalf("a panic gave %v", err)
	}
	s.build = func(context.Context) (*string, int64, error) { return new("built"), 0, nil }
	got, err := s.atLeast(t.Context(), 0)
	if err != nil || *got != "built" {
		t.Errorf("the next build gave %v, %v", got, err)
	}
}

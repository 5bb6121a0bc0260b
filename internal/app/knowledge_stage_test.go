package app

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func TestStageAnswersFromTheOldValueDuringABuild(t *testing.T) {
	c, s := &core{lifetime: t.Context()}, &stage[int64]{}
	versions := make(chan int64, 1)
	build := func(ctx context.Context) (*int64, int64, error) {
		version := <-versions
		return &version, version, ctx.Err()
	}
	expect := func(asked, want int64) {
		t.Helper()
		if got, err := s.atLeast(t.Context(), c, asked, build); err != nil || *got != want {
			t.Fatalf("asked for version %d and got %v, %v; want %d", asked, got, err, want)
		}
	}
	versions <- 1
	expect(0, 1)

	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.atLeast(impatient, c, 2, build); !errors.Is(err, context.Canceled) {
		t.Fatalf("a caller who gave up got %v", err)
	}
	expect(0, 1)

	// The build under way began too early for version 3, so another must follow it.
	go func() { versions <- 2; versions <- 3 }()
	expect(3, 3)
}

func TestStageOutlivesAFailedBuild(t *testing.T) {
	c, s := &core{lifetime: t.Context()}, &stage[string]{}
	_, err := s.atLeast(t.Context(), c, 0, func(context.Context) (*string, int64, error) { panic("odd project") })
	if err == nil || !strings.Contains(err.Error(), "odd project") {
		t.Fatalf("a panic gave %v", err)
	}
	got, err := s.atLeast(t.Context(), c, 0, func(context.Context) (*string, int64, error) { return new("built"), 0, nil })
	if err != nil || *got != "built" {
		t.Errorf("the next build gave %v, %v", got, err)
	}
}

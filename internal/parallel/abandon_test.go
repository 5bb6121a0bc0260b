package parallel_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"precedent/internal/parallel"
)

func TestAbandonedWorkIsNotWaitedFor(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	got, err := parallel.Abandonable(ctx, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 1, nil
	})
	if got != 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestAbandonableWorkGivesItsResultOrItsPanic(t *testing.T) {
	if got, err := parallel.Abandonable(t.Context(), func() (int, error) { return 1, nil }); got != 1 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
	err := parallel.Catch(func() error {
		_, _ = parallel.Abandonable(t.Context(), func() (int, error) { panic("slipped") })
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "slipped") {
		t.Errorf("got %v", err)
	}
}

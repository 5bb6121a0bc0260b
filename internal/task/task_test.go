package task

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"precedent/internal/auth"
	"precedent/internal/fault"
)

func TestATaskRunsOnceAndOnlyItsOwnerCancelsIt(t *testing.T) {
	runner := NewRunner(slog.New(slog.DiscardHandler))
	defer runner.Close()
	owner := auth.WithActor(t.Context(), auth.Actor{ID: 1, Role: auth.Lead})
	other := auth.WithActor(t.Context(), auth.Actor{ID: 2, Role: auth.Lead})
	work := func(ctx context.Context, progress func(done, total int)) (string, error) {
		progress(1, 4)
		<-ctx.Done()
		return "", ctx.Err()
	}
	first, _ := runner.Start(owner, "replay", "Replaying", work)
	if second, _ := runner.Start(other, "replay", "Replaying", work); second.ID != first.ID {
		t.Error("the same work was started twice")
	}
	if err := runner.Cancel(other, first.ID); fault.KindOf(err) != fault.Forbidden {
		t.Errorf("cancelling another's task: %v", err)
	}
	if err := runner.Cancel(owner, first.ID); err != nil {
		t.Fatal(err)
	}
	if state, _ := runner.Wait(first.ID, time.Minute); !state.Cancelled || state.Done != 1 || state.Total != 4 {
		t.Errorf("state: %+v", state)
	}
}

func TestAPanicEndsOnlyItsTask(t *testing.T) {
	runner := NewRunner(slog.New(slog.DiscardHandler))
	started, _ := runner.Start(t.Context(), "broken", "Broken", func(context.Context, func(int, int)) (string, error) { panic("broken") })
	if state, _ := runner.Wait(started.ID, time.Minute); !state.Ended || state.Err == nil {
		t.Errorf("state: %+v", state)
	}
}

package task

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/table"
	"precedent/internal/table/sizeline"
	"precedent/internal/table/tabletest"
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

// brokenMethod panics in each of the goroutines that fit it.
type brokenMethod struct{}

func (brokenMethod) Fit(context.Context, *table.Table) (table.Model, error) { panic("broken") }

func TestAPanicInAWorkerEndsOnlyItsTask(t *testing.T) {
	var log strings.Builder
	runner := NewRunner(slog.New(slog.NewTextHandler(&log, nil)))
	defer runner.Close()
	past := tabletest.Invented(t, 30)
	crossValidate := func(method table.Method) State {
		started, _ := runner.Start(t.Context(), "compare", "",
			func(ctx context.Context, _ func(int, int)) (string, error) {
				_, err := table.HoldOut(ctx, method, past, table.EveryNth(len(past.Rows), 6), nil)
				return "", err
			})
		state, _ := runner.Wait(started.ID, time.Minute)
		return state
	}
	state := crossValidate(brokenMethod{})
	if !state.Ended || state.Err == nil || state.Cancelled || strings.Contains(fault.Message(state.Err), "broken") {
		t.Errorf("state: %+v", state)
	}
	if !strings.Contains(log.String(), "brokenMethod.Fit") {
		t.Errorf("the log lacks the worker's stack: %s", &log)
	}
	if state := crossValidate(sizeline.Method{}); !state.Ended || state.Err != nil {
		t.Errorf("the next task: %+v", state)
	}
}

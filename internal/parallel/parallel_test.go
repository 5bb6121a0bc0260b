package parallel_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"precedent/internal/parallel"
)

// indexPastTheEnd is the fault whose name the tests look for in a stack.
func indexPastTheEnd(values []int) int { return values[1] }

func checkPanic(t *testing.T, err error) {
	t.Helper()
	p, ok := errors.AsType[*parallel.Panic](err)
	if !ok || !strings.Contains(p.Message, "index out of range") || !strings.Contains(p.Error(), "indexPastTheEnd") {
		t.Errorf("got %v, want the worker's panic with its stack", err)
	}
}

func TestEveryIndexIsDoneOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2, 1000} {
		counts := make([]int, n)
		count := func(_ context.Context, i int) error {
			counts[i]++
			return nil
		}
		parallel.For(n, func(i int) { counts[i]++ })
		err := errors.Join(parallel.Each(t.Context(), n, count), parallel.EachOn(t.Context(), 0, n, count))
		if err != nil || !slices.Equal(counts, slices.Repeat([]int{3}, n)) {
			t.Errorf("of %d: got %v, %v", n, counts, err)
		}
	}
}

// Both tasks wait until the other has begun, so the one that panics is on either goroutine in turn.
func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	for faulty := range 2 {
		begun := make(chan struct{})
		var otherEnded atomic.Bool
		var tasks [2]func()
		tasks[faulty] = func() {
			begun <- struct{}{}
			indexPastTheEnd(nil)
		}
		tasks[1-faulty] = func() {
			<-begun
			otherEnded.Store(true)
		}
		checkPanic(t, parallel.Catch(func() error {
			parallel.Do(tasks[:]...)
			return nil
		}))
		if !otherEnded.Load() {
			t.Error("the caller went on while a worker was running")
		}
	}
}

func TestANestedPanicKeepsItsStackAndCancelsTheRest(t *testing.T) {
	begun := make(chan struct{})
	checkPanic(t, parallel.Catch(func() error {
		return parallel.All(t.Context(), func(ctx context.Context) error {
			close(begun)
			<-ctx.Done()
			return ctx.Err()
		}, func(context.Context) error {
			<-begun
			parallel.For(100, func(int) { indexPastTheEnd(nil) })
			return nil
		})
	}))
}

func TestTheFirstErrorEndsTheWork(t *testing.T) {
	broken, done := errors.New("broken"), 0
	err := parallel.EachOn(t.Context(), 1, 10, func(_ context.Context, i int) error {
		done++
		if i == 2 {
			return broken
		}
		return nil
	})
	if !errors.Is(err, broken) || done != 3 {
		t.Errorf("got %v after %d calls", err, done)
	}
}

func TestNothingBeginsOnceTheContextIsDone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := parallel.Each(ctx, 10, func(context.Context, int) error { return errors.New("begun") })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPanicInTheBackgroundIsLogged(t *testing.T) {
	var log strings.Builder
	background := parallel.NewBackground(slog.New(slog.NewTextHandler(&log, nil)))
	background.Go(func() { indexPastTheEnd(nil) })
	background.Wait()
	if !strings.Contains(log.String(), "indexPastTheEnd") {
		t.Errorf("the log lacks the stack: %s", &log)
	}
}

// Package parallel is the one place that starts goroutines, so that no panic in one ends the process.
//
// Work that its caller waits for behaves like a plain loop: if a worker panics, the others are
// waited for and the caller panics in its place. Whatever guards the caller, such as a request's
// middleware or Catch, then fails that request or task alone. errgroup and sync.WaitGroup do not
// do this: a panic in their goroutines cannot be recovered from outside.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Do runs a few tasks at once, and waits for them.
func Do(tasks ...func()) {
	run(len(tasks), len(tasks), func(i int) { tasks[i]() }, func() {})
}

// For calls work(0) to work(n−1) on all processors, beginning them in order, and waits for them.
func For(n int, work func(i int)) {
	run(runtime.GOMAXPROCS(0), n, work, func() {})
}

// All is Do for tasks that can fail. See Each.
func All(ctx context.Context, tasks ...func(context.Context) error) error {
	return EachOn(ctx, len(tasks), len(tasks), func(ctx context.Context, i int) error { return tasks[i](ctx) })
}

// Each is For for work that can fail. After an error or a panic, or once ctx is done, it begins no
// more work and cancels the context of that under way. It returns the first error, or else that of ctx.
func Each(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	return EachOn(ctx, runtime.GOMAXPROCS(0), n, work)
}

// EachOn is Each on so many workers, and on at least one.
func EachOn(ctx context.Context, workers, n int, work func(ctx context.Context, i int) error) error {
	working, cancel := context.WithCancel(ctx)
	defer cancel()
	var first atomic.Pointer[error]
	run(workers, n, func(i int) {
		if working.Err() != nil {
			return
		}
		if err := work(working, i); err != nil {
			first.CompareAndSwap(nil, &err)
			cancel()
		}
	}, cancel)
	if err := first.Load(); err != nil {
		return *err
	}
	return ctx.Err()
}

// run shares the indexes below n among workers, of which the caller is one. It calls abort on a panic.
func run(workers, n int, work func(i int), abort func()) {
	var next atomic.Int64
	var first atomic.Pointer[Panic]
	worker := func() {
		defer func() {
			if value := recover(); value != nil {
				first.CompareAndSwap(nil, newPanic(value))
				abort()
			}
		}()
		for first.Load() == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			work(i)
		}
	}
	var others sync.WaitGroup
	for range min(workers, n) - 1 {
		others.Go(worker)
	}
	worker()
	others.Wait()
	if p := first.Load(); p != nil {
		panic(p)
	}
}

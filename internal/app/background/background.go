// Package background runs work that outlives a request and ends with the application.
package background

import (
	"context"
	"log/slog"

	"precedent/internal/parallel"
)

// Group is the goroutines of one application.
type Group struct {
	lifetime   context.Context
	cancel     context.CancelFunc
	goroutines *parallel.Background
}

// NewGroup returns a group whose work has the values of ctx, and ends only at Close.
func NewGroup(ctx context.Context, log *slog.Logger) *Group {
	lifetime, cancel := context.WithCancel(context.WithoutCancel(ctx))
	return &Group{lifetime: lifetime, cancel: cancel, goroutines: parallel.NewBackground(log)}
}

// Go runs work in a goroutine. If it panics, that is logged and the rest goes on.
func (g *Group) Go(work func(context.Context)) {
	g.goroutines.Go(func() { work(g.lifetime) })
}

// Cancel ends the context of all work, present and future.
func (g *Group) Cancel() { g.cancel() }

// Close cancels all work and waits for it to end.
func (g *Group) Close() {
	g.cancel()
	g.goroutines.Wait()
}

package parallel

import (
	"log/slog"
	"sync"
)

// Background runs work that outlives its caller. A panic ends that work alone, and is logged.
type Background struct {
	log     *slog.Logger
	running sync.WaitGroup
}

// NewBackground returns a Background with nothing running.
func NewBackground(log *slog.Logger) *Background { return &Background{log: log} }

// Go begins work in a goroutine of its own.
func (b *Background) Go(work func()) {
	b.running.Go(func() {
		err := Catch(func() error {
			work()
			return nil
		})
		if err != nil {
			b.log.Error("background work failed", "error", err)
		}
	})
}

// Wait returns once all work has ended.
func (b *Background) Wait() { b.running.Wait() }

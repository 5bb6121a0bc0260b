package snapshot

import (
	"context"
	"sync"

	"precedent/internal/app/background"
	"precedent/internal/parallel"
)

// stage holds the newest of something that is built from the history, and builds one at a time.
// Readers never wait for a build, and a caller who gives up does not end it.
type stage[T any] struct {
	group *background.Group
	// build makes the next value from the history as it is now, and says which version that was.
	build func(context.Context) (value *T, version int64, err error)

	mu      sync.Mutex
	value   *T
	version int64
	err     error    // of the last attempt that ended
	attempt *attempt // the latest, which may have ended
}

type attempt struct {
	done  chan struct{}
	ended bool
	err   error
}

// newest returns the value, or nil if there is none yet.
func (s *stage[T]) newest() (*T, int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.value, s.version
}

// failure returns the error of the last build that ended, even while the next is under way.
func (s *stage[T]) failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// used reports whether anything has asked for a value.
func (s *stage[T]) used() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.attempt != nil
}

// atLeast returns a value of at least this version, and waits for it if need be.
func (s *stage[T]) atLeast(ctx context.Context, version int64) (*T, error) {
	for {
		value, running := s.start(version)
		if running == nil {
			return value, nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-running.done:
			if running.err != nil {
				return nil, running.err
			}
		}
	}
}

// start returns the value if it is new enough, and otherwise a build, which it begins if none is under way.
func (s *stage[T]) start(version int64) (*T, *attempt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.value != nil && s.version >= version {
		return s.value, nil
	}
	if s.attempt == nil || s.attempt.ended {
		running := &attempt{done: make(chan struct{})}
		s.attempt = running
		s.group.Go(func(ctx context.Context) { s.run(ctx, running) })
	}
	return nil, s.attempt
}

func (s *stage[T]) run(ctx context.Context, running *attempt) {
	var value *T
	var version int64
	// Otherwise one odd project would leave its callers waiting for ever.
	err := parallel.Catch(func() (err error) {
		value, version, err = s.build(ctx)
		return err
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	running.ended, running.err, s.err = true, err, err
	if err == nil {
		s.value, s.version = value, version
	}
	close(running.done)
}

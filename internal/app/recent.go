package app

import (
	"context"
	"slices"
	"sync"
)

// recentSize is how many results of one kind are kept. Each may hold a whole table or model.
const recentSize = 6

// recent keeps the last few results of costly work, by key. Its zero value is empty.
type recent[T any] struct {
	mutex   sync.Mutex
	entries []*recentEntry[T] // the last used comes last
}

type recentEntry[T any] struct {
	key   string
	ended chan struct{}
	value T
	ok    bool
}

// get returns the result for a key, waiting for it if someone else is at work on it.
// A failure is not kept, so one caller's cancelled context does not fail the others.
func (r *recent[T]) get(ctx context.Context, key string, work func() (T, error)) (T, error) {
	for {
		entry, mine := r.claim(key)
		if mine {
			return r.fill(entry, work)
		}
		select {
		case <-ctx.Done():
			var none T
			return none, ctx.Err()
		case <-entry.ended:
			if entry.ok {
				return entry.value, nil
			}
		}
	}
}

// peek returns the result for a key if it is ready, and otherwise the zero value.
func (r *recent[T]) peek(key string) (value T) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if i := r.index(key); i >= 0 {
		return r.entries[i].value
	}
	return value
}

func (r *recent[T]) index(key string) int {
	return slices.IndexFunc(r.entries, func(entry *recentEntry[T]) bool { return entry.key == key })
}

func (r *recent[T]) claim(key string) (entry *recentEntry[T], mine bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if i := r.index(key); i >= 0 {
		entry = r.entries[i]
		r.entries = append(slices.Delete(r.entries, i, i+1), entry)
		return entry, false
	}
	if len(r.entries) >= recentSize {
		r.entries = slices.Delete(r.entries, 0, 1)
	}
	entry = &recentEntry[T]{key: key, ended: make(chan struct{})}
	r.entries = append(r.entries, entry)
	return entry, true
}

func (r *recent[T]) fill(entry *recentEntry[T], work func() (T, error)) (value T, err error) {
	succeeded := false
	// Deferred, so that those who wait go on even if the work panics.
	defer func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if entry.value, entry.ok = value, succeeded; !succeeded {
			r.entries = slices.DeleteFunc(r.entries, func(e *recentEntry[T]) bool { return e == entry })
		}
		close(entry.ended)
	}()
	value, err = work()
	succeeded = err == nil
	return value, err
}

// Package cache keeps the results of costly work.
package cache

import (
	"context"
	"errors"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
)

// Cache keeps the results that were used last, by key. It is safe for concurrent use.
// Eviction is strictly by age, so a page finds the result that its task has just stored.
type Cache[V any] struct {
	results *lru.Cache[string, V]
	running singleflight.Group
}

// New returns a cache for so many results, and at least one.
func New[V any](size int) *Cache[V] {
	results, _ := lru.New[string, V](max(size, 1)) // fails only on a size below 1
	return &Cache[V]{results: results}
}

// Get returns the result for a key, and does the work unless it is kept or someone else is doing it.
// A failure is not kept, and one caller's cancelled context does not fail the others.
func (c *Cache[V]) Get(ctx context.Context, key string, work func() (V, error)) (V, error) {
	for {
		if value, ok := c.results.Get(key); ok {
			return value, nil
		}
		mine := false
		shared, err, _ := c.running.Do(key, func() (any, error) {
			mine = true
			return c.load(key, work)
		})
		abandoned := errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
		if mine || !abandoned || ctx.Err() != nil {
			value, _ := shared.(V)
			return value, err
		}
	}
}

func (c *Cache[V]) load(key string, work func() (V, error)) (V, error) {
	// Another caller may have finished since Get looked.
	if value, ok := c.results.Get(key); ok {
		return value, nil
	}
	value, err := work()
	if err == nil {
		c.results.Add(key, value)
	}
	return value, err
}

// Memo is Get for work that is quick and cannot fail: callers who miss at once each do it, and none waits.
// Work is given a copy of the key, so that a key cut from a long text does not keep the text alive.
func (c *Cache[V]) Memo(key string, work func(key string) V) V {
	value, ok := c.results.Get(key)
	if !ok {
		key = strings.Clone(key)
		value = work(key)
		c.results.Add(key, value)
	}
	return value
}

// Add keeps a result that was worked out elsewhere.
func (c *Cache[V]) Add(key string, value V) { c.results.Add(key, value) }

// Peek returns the result for a key if it is ready, and otherwise the zero value.
func (c *Cache[V]) Peek(key string) V {
	value, _ := c.results.Peek(key)
	return value
}

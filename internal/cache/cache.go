// Package cache keeps the results of costly work.
package cache

import (
	"context"
	"errors"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
)

// Cache keeps the results that were used last, by key. It is safe for concurrent use.
// Eviction is strictly by age, so a page finds the result that its task has just stored.
type Cache[V any] struct {
	results  *lru.Cache[string, V]
	running  singleflight.Group
	weigh    func(V) int // nil if only their number counts
	heaviest int
}

// New returns a cache for so many results, and at least one.
func New[V any](size int) *Cache[V] {
	results, _ := lru.New[string, V](max(size, 1)) // fails only on a size below 1
	return &Cache[V]{results: results}
}

// NewWeighed is New for results of very different sizes. Their weights add up to at most heaviest, unless the newest
// alone weighs more.
func NewWeighed[V any](size, heaviest int, weigh func(V) int) *Cache[V] {
	c := New[V](size)
	c.weigh, c.heaviest = weigh, heaviest
	return c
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
		c.Add(key, value)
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
		c.Add(key, value)
	}
	return value
}

// Add keeps a result that was worked out elsewhere.
func (c *Cache[V]) Add(key string, value V) {
	c.results.Add(key, value)
	if c.weigh == nil {
		return
	}
	keys, weight := c.results.Keys(), 0
	for i, key := range slices.Backward(keys) {
		if kept, ok := c.results.Peek(key); ok {
			weight += c.weigh(kept)
		}
		if weight > c.heaviest && i < len(keys)-1 {
			c.results.Remove(key)
		}
	}
}

// Peek returns the result for a key if it is ready, and otherwise the zero value.
func (c *Cache[V]) Peek(key string) V {
	value, _ := c.results.Peek(key)
	return value
}

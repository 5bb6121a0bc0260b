package cache

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Sized keeps the newest values, up to a sum of their sizes. It is safe for concurrent use.
type Sized[V any] struct {
	mutex      sync.Mutex
	values     *simplelru.LRU[string, V]
	sizeOf     func(V) int
	size, most int
}

// NewSized returns an empty cache.
func NewSized[V any](most int, sizeOf func(V) int) *Sized[V] {
	s := &Sized[V]{most: most, sizeOf: sizeOf}
	s.values, _ = simplelru.NewLRU(math.MaxInt, func(_ string, value V) { s.size -= sizeOf(value) }) // fails only below 1
	return s
}

// Replace keeps a value under a new key in place of an old one, and returns that, or the zero value if it is gone.
func (s *Sized[V]) Replace(oldKey, key string, value V) V {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	old, _ := s.values.Peek(oldKey)
	s.values.Remove(oldKey)
	s.values.Add(key, value)
	for s.size += s.sizeOf(value); s.size > s.most; {
		s.values.RemoveOldest()
	}
	return old
}

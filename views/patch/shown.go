package patch

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Shown keeps the drawings that browsers show now, by their keys, up to a number of bytes of HTML. A browser whose
// drawing is gone gets the next one whole. It is safe for concurrent use.
type Shown struct {
	mutex      sync.Mutex
	drawings   *simplelru.LRU[string, *Drawing]
	bytes, max int
}

// NewShown returns an empty store.
func NewShown(maxBytes int) *Shown {
	s := &Shown{max: maxBytes}
	s.drawings, _ = simplelru.NewLRU(math.MaxInt, func(_ string, d *Drawing) { s.bytes -= len(d.HTML) }) // fails only below 1
	return s
}

// Replace keeps a drawing in place of another, and returns that one, or nil.
func (s *Shown) Replace(oldKey, key string, drawing *Drawing) *Drawing {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	old, _ := s.drawings.Peek(oldKey)
	s.drawings.Remove(oldKey)
	s.drawings.Add(key, drawing)
	for s.bytes += len(drawing.HTML); s.bytes > s.max; {
		s.drawings.RemoveOldest()
	}
	return old
}

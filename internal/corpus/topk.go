package corpus

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
)

// Scored is a numbered project or job with a score.
type Scored struct {
	Number int32
	Score  float32
}

// before orders by falling score. Ties go to the higher number, which is the newer.
func (s Scored) before(other Scored) bool {
	return s.Score > other.Score || s.Score == other.Score && s.Number > other.Number
}

// TopK keeps the k highest of the scores that it is given.
type TopK struct {
	kept  minHeap // a heap only once it holds k
	k     int
	floor float32 // no lower score can enter
}

// NewTopK returns an empty TopK.
func NewTopK(k int) *TopK {
	return &TopK{kept: make(minHeap, 0, k), k: k, floor: float32(math.Inf(-1))}
}

// Add considers one more score.
func (t *TopK) Add(number int32, score float32) {
	if t.Admits(score) {
		t.keep(Scored{number, score})
	}
}

// Admits reports whether a score could still be among the highest.
func (t *TopK) Admits(score float32) bool { return score >= t.floor }

func (t *TopK) keep(s Scored) {
	if len(t.kept) < t.k {
		t.kept = append(t.kept, s)
		if len(t.kept) == t.k {
			heap.Init(&t.kept)
			t.floor = t.kept[0].Score
		}
	} else if t.k > 0 && s.before(t.kept[0]) {
		t.kept[0] = s
		heap.Fix(&t.kept, 0)
		t.floor = t.kept[0].Score
	}
}

// Sorted returns the scores kept, highest first. Nothing may be added afterwards.
func (t *TopK) Sorted() []Scored {
	slices.SortFunc(t.kept, func(a, b Scored) int {
		switch { // cmp.Compare would look for NaN, which is never admitted
		case a.Score > b.Score:
			return -1
		case a.Score < b.Score:
			return 1
		}
		return cmp.Compare(b.Number, a.Number)
	})
	return t.kept
}

// minHeap implements heap.Interface, with the lowest score first.
type minHeap []Scored

func (h *minHeap) Len() int           { return len(*h) }
func (h *minHeap) Less(i, j int) bool { return (*h)[j].before((*h)[i]) }
func (h *minHeap) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *minHeap) Push(s any)         { *h = append(*h, s.(Scored)) }

func (h *minHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

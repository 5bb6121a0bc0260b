package corpus

import (
	"cmp"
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

// Best keeps the highest of the scores it is offered, in time linear in their number.
type Best struct {
	kept  []Scored
	limit int
	floor Scored // once pruned, what a score must beat
	full  bool
}

// NewBest returns a Best that keeps limit scores.
func NewBest(limit int) *Best { return &Best{kept: make([]Scored, 0, 2*limit+1), limit: limit} }

// Offer considers one more score.
func (b *Best) Offer(number int32, score float32) {
	if b.Takes(score) {
		b.keep(Scored{number, score})
	}
}

// Takes reports whether a score could still be among the best.
func (b *Best) Takes(score float32) bool { return !b.full || score >= b.floor.Score }

func (b *Best) keep(s Scored) {
	if b.kept = append(b.kept, s); len(b.kept) == cap(b.kept) {
		b.prune()
	}
}

// prune moves the best to the front by Hoare's selection and drops the rest.
func (b *Best) prune() {
	if len(b.kept) <= b.limit {
		return
	}
	kept := b.kept
	for low, high := 0, len(kept)-1; low < high; {
		pivot, i, j := kept[b.limit], low, high
		for i <= j {
			for kept[i].before(pivot) {
				i++
			}
			for pivot.before(kept[j]) {
				j--
			}
			if i <= j {
				kept[i], kept[j] = kept[j], kept[i]
				i, j = i+1, j-1
			}
		}
		if j < b.limit {
			low = i
		}
		if b.limit < i {
			high = j
		}
	}
	b.kept, b.floor, b.full = kept[:b.limit], kept[b.limit], true
}

// Unordered returns the best scores in no particular order.
func (b *Best) Unordered() []Scored {
	b.prune()
	return b.kept
}

// Ordered returns the best scores, highest first.
func (b *Best) Ordered() []Scored {
	kept := b.Unordered()
	slices.SortFunc(kept, func(a, b Scored) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Number, a.Number))
	})
	return kept
}

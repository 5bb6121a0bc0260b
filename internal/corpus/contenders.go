package corpus

// Contenders is a TopK that also keeps those that could be among the highest if any score rose by up to a margin.
type Contenders struct {
	best   *TopK
	margin float32
	near   []Scored // those that were within the margin when they came
}

// NewContenders returns an empty selection of the k highest scores.
func NewContenders(k int, margin float32) *Contenders {
	return &Contenders{best: NewTopK(k), margin: margin}
}

// Admits reports whether a score could still contend.
func (c *Contenders) Admits(score float32) bool { return c.best.Admits(score + c.margin) }

// Add considers one more score.
func (c *Contenders) Add(number int32, score float32) {
	if c.margin > 0 && c.Admits(score) {
		c.near = append(c.near, Scored{number, score})
	}
	c.best.Add(number, score)
}

// Best returns the k highest scores, highest first. Nothing may be added afterwards.
func (c *Contenders) Best() []Scored { return c.best.Sorted() }

// Numbers returns all that contend. It needs a margin above 0.
func (c *Contenders) Numbers() []int32 {
	var numbers []int32
	for _, s := range c.near {
		if c.Admits(s.Score) {
			numbers = append(numbers, s.Number)
		}
	}
	return numbers
}

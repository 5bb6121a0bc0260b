package recommend

import (
	"math"
	"slices"
	"sort"
)

// spread is the weighted distribution of some evidence's scaled hours. Its quantile function runs
// through the middle of each value's weight, and is flat beyond the first and the last.
type spread []point

type point struct{ hours, level float64 }

func newSpread(evidence []Evidence) spread {
	s, below := make(spread, len(evidence)), 0.0
	for i, key := range ascending(len(evidence), func(i int) float32 { return float32(evidence[i].Scaled) }) {
		e := &evidence[uint32(key)]
		s[i] = point{e.Scaled, below + e.Weight/2}
		below += e.Weight
	}
	return s
}

// ascending orders indexes by values that are not negative. Each index is the low half of a key,
// because plain integers sort several times faster than anything that needs a comparison function.
func ascending(count int, value func(i int) float32) []uint64 {
	keys := make([]uint64, count)
	for i := range keys {
		keys[i] = uint64(math.Float32bits(value(i)))<<32 | uint64(i)
	}
	slices.Sort(keys)
	return keys
}

func (s spread) quantile(level float64) float64 {
	return s.between(sort.Search(len(s), func(i int) bool { return s[i].level >= level }), level)
}

// between interpolates at a level that lies after the point before this index and not after its own.
func (s spread) between(index int, level float64) float64 {
	if index == 0 || index == len(s) {
		return s[max(index-1, 0)].hours
	}
	low, high := s[index-1], s[index]
	return low.hours + (high.hours-low.hours)*(level-low.level)/(high.level-low.level)
}

// outcomes reads the quantiles at ascending levels.
func (s spread) outcomes(levels *[draws]float64) *outcomes {
	var o outcomes
	index := 0
	for i, level := range levels {
		for index < len(s) && s[index].level < level {
			index++
		}
		o[i] = float32(s.between(index, level))
	}
	return &o
}

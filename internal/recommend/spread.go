package recommend

import (
	"cmp"
	"slices"
	"sort"
)

// spread is a weighted distribution of hours. Its quantile function runs through the middle of
// each value's weight, and is flat beyond the first and the last.
type spread []point

type point struct{ hours, level float64 }

func newSpread(evidence []Evidence) spread {
	s := make(spread, len(evidence))
	for i := range evidence {
		s[i] = point{evidence[i].Scaled, evidence[i].Weight}
	}
	slices.SortFunc(s, func(a, b point) int { return cmp.Or(cmp.Compare(a.hours, b.hours), cmp.Compare(a.level, b.level)) })
	below := 0.0
	for i, p := range s {
		s[i].level = below + p.level/2
		below += p.level
	}
	return s
}

func (s spread) quantile(level float64) float64 {
	return s.between(sort.Search(len(s), func(i int) bool { return s[i].level >= level }), level)
}

// between interpolates at a level that lies before the point at this index and after the one before.
func (s spread) between(index int, level float64) float64 {
	if index == 0 || index == len(s) {
		return s[max(index-1, 0)].hours
	}
	low, high := s[index-1], s[index]
	return low.hours + (high.hours-low.hours)*(level-low.level)/(high.level-low.level)
}

// outcomes returns equally likely hours in ascending order.
func (s spread) outcomes() *outcomes {
	var o outcomes
	index := 0
	for i := range o {
		level := min((float64(i)+0.5)/draws, 1-tCap)
		for index < len(s) && s[index].level < level {
			index++
		}
		o[i] = float32(s.between(index, level))
	}
	return &o
}

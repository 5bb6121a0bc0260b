package recommend

import (
	"sort"

	"precedent/internal/corpus"
)

// distribution is the weighted distribution of some evidence's scaled hours. Its quantile function runs
// through the middle of each value's weight, and is flat beyond the first and the last.
type distribution []point

type point struct{ hours, level float64 }

func newDistribution(evidence []Evidence) distribution {
	buffer := make([]corpus.Scored, 2*len(evidence))
	order := buffer[:len(evidence)]
	for i := range evidence {
		order[i] = corpus.Scored{Number: int32(i), Score: float32(evidence[i].Scaled)}
	}
	corpus.RadixSort(order, buffer[len(evidence):])
	s, below := make(distribution, len(evidence)), 0.0
	for i, place := range order {
		e := &evidence[place.Number]
		s[i] = point{e.Scaled, below + e.Weight/2}
		below += e.Weight
	}
	return s
}

// midDistribution gives equal hours one point in the middle of their joint weight (Parzen's mid-distribution),
// so that its quantiles move with every change of weight. Round figures make such ties common.
func (s distribution) midDistribution() distribution {
	joined := make(distribution, 0, len(s))
	below := 0.0
	for i := 0; i < len(s); {
		hours, upTo := s[i].hours, below
		for ; i < len(s) && s[i].hours <= hours*(1+1e-5); i++ {
			upTo = 2*s[i].level - upTo // a point's level lies half its weight above what came before
		}
		joined = append(joined, point{hours, (below + upTo) / 2})
		below = upTo
	}
	return joined
}

func (s distribution) quantile(level float64) float64 {
	return s.between(sort.Search(len(s), func(i int) bool { return s[i].level >= level }), level)
}

// between interpolates at a level that lies after the point before this index and not after its own.
func (s distribution) between(index int, level float64) float64 {
	if index == 0 || index == len(s) {
		return s[max(index-1, 0)].hours
	}
	low, high := s[index-1], s[index]
	return low.hours + (high.hours-low.hours)*(level-low.level)/(high.level-low.level)
}

// outcomes reads the quantiles at ascending levels.
func (s distribution) outcomes(levels *[draws]float64) *outcomes {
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

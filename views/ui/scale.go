package ui

import (
	"math"

	"precedent/internal/words"
)

// Scale places values along a chart's axis.
type Scale struct {
	Low, High float64
	Log       bool // needs Low above 0
}

// Share returns how far along the axis a value lies, from 0 to 1. Values beyond an end sit at that end.
func (s Scale) Share(value float64) float64 {
	if s.High <= s.Low {
		return 0.5
	}
	value = min(max(value, s.Low), s.High)
	if s.Log {
		return math.Log(value/s.Low) / math.Log(s.High/s.Low)
	}
	return (value - s.Low) / (s.High - s.Low)
}

// At returns a value's position as an SVG percentage.
func (s Scale) At(value float64) string { return words.FinePercent(s.Share(value)) }

// Span returns the distance between two values as an SVG percentage.
func (s Scale) Span(from, to float64) string {
	return words.FinePercent(math.Abs(s.Share(to) - s.Share(from)))
}

// Ticks returns about count round values within the scale: 1, 2 or 5 times a power of ten.
func (s Scale) Ticks(count int) []float64 {
	if !(s.High > s.Low) {
		return nil
	}
	if s.Log && s.High/s.Low > 8 {
		return s.logTicks(count)
	}
	rough := (s.High - s.Low) / float64(count)
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= rough {
			step *= factor
			break
		}
	}
	var ticks []float64
	for i := math.Ceil(s.Low / step); i*step <= s.High && len(ticks) <= count; i++ {
		ticks = append(ticks, i*step)
	}
	return ticks
}

func (s Scale) logTicks(count int) []float64 {
	factors := []float64{1, 2, 5}
	if 3*math.Log10(s.High/s.Low) > float64(count+2) {
		factors = factors[:1]
	}
	var ticks []float64
	for power := math.Pow(10, math.Floor(math.Log10(s.Low))); power <= s.High; power *= 10 {
		for _, factor := range factors {
			if tick := power * factor; tick >= s.Low && tick <= s.High {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

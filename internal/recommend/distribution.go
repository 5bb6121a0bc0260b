package recommend

import (
	"precedent/internal/corpus"
)

// distribution is a quantile function of ln ratios. It is flat beyond its first and its last point.
type distribution []point

type point struct{ logRatio, level float64 }

// distributionOf weighs past jobs' ratios. Its quantile function runs through the middle of each one's weight.
func (e *estimator) distributionOf(jobs []corpus.Scored) distribution {
	buffer := make([]corpus.Scored, 2*len(jobs))
	order := buffer[:len(jobs)]
	for i, job := range jobs {
		order[i] = corpus.Scored{Number: int32(i), Score: e.outcomes[job.Number].ratio}
	}
	corpus.RadixSort(order, buffer[len(jobs):])
	d, below := make(distribution, len(jobs)), 0.0
	for i, place := range order {
		job := jobs[place.Number]
		d[i] = point{float64(e.outcomes[job.Number].logRatio), below + float64(job.Score)/2}
		below += float64(job.Score)
	}
	return d
}

// spread reads the quantiles at ascending levels.
func (d distribution) spread(levels *[draws]float64) *spread {
	var s spread
	next := 0
	for i, level := range levels {
		for next < len(d) && d[next].level < level {
			next++
		}
		if next == 0 || next == len(d) {
			s[i] = float32(d[max(next-1, 0)].logRatio)
			continue
		}
		low, high := d[next-1], d[next]
		s[i] = float32(low.logRatio + (high.logRatio-low.logRatio)*(level-low.level)/(high.level-low.level))
	}
	return &s
}

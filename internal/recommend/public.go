package recommend

import (
	"math"
	"sync"
)

// What estimates do in three public software firms: Jones and Cullum's SiP data set, and two organisations of
// Jones and Nichols' CESAW data set. Each figure is a quantile of actual hours / estimate, as the geometric mean
// over the firms. The medians, 1.01 and 0.90, are replaced by 1: other firms are no reason to change a lead's figure.
var (
	publicLevels = [...]float64{0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99}
	publicSmall  = [...]float64{0.11, 0.24, 0.4, 0.68, 1, 1.55, 3.21, 4.89, 12.99} // for estimates under 1 h
	publicLarge  = [...]float64{0.04, 0.13, 0.24, 0.49, 1, 1.23, 1.91, 2.6, 5.01}  // from 4 h on
)

// The estimates, in hours, up to and from which each table holds. Between them, they blend.
const (
	smallEstimate = 0.5
	largeEstimate = 4
)

// unknownStdDev is the standard deviation of ln(actual / usual hours) in a firm that is not known yet.
const unknownStdDev = 0.9

func spreadOf(ratios [len(publicLevels)]float64) *spread {
	points := make(distribution, len(ratios))
	for i, ratio := range ratios {
		points[i] = point{math.Log(ratio), publicLevels[i]}
	}
	s := points.spread(newCalibration(1, usualCorrelation).levels)
	s[draws/2-1], s[draws/2] = 0, 0 // so that the typical hours are the lead's to the digit
	return s
}

var publicSpreads = sync.OnceValues(func() (small, large *spread) {
	return spreadOf(publicSmall), spreadOf(publicLarge)
})

// priorSpread is what is believed of a job before the firm's own history is asked.
func priorSpread(b basis, base float64) spread {
	if b == fromUsual {
		return normalSpread(unknownStdDev, unknownStdDev)
	}
	small, large := publicSpreads()
	s := *small
	s.blend(large, min(max(math.Log(base/smallEstimate)/math.Log(largeEstimate/smallEstimate), 0), 1))
	return s
}

// halfwayProjects is with how many projects the firm's own history counts as much as the prior.
var halfwayProjects = [bases]float64{fromOwn: 23, fromUsual: 15}

// firmShare is how far so many of the firm's projects have taken over from the prior: n² / (n² + halfway²).
func firmShare(b basis, projects int) float64 {
	n, halfway := float64(max(projects, 0)), halfwayProjects[b]
	return n * n / (n*n + halfway*halfway)
}

package tuning

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/similar"
)

// AveragePrecision ranks a usable case's projects by the weights, and returns the mean, over
// the similar ones, of the share of similar projects at or above their place. An unlike project
// wins a tie, so weights gain nothing by telling no projects apart.
func (c Case) AveragePrecision(weights similar.Weights) float64 {
	var scoreBuffer, aheadBuffer [16]float64 // enough for most cases, without the heap
	scores, ahead := scoreBuffer[:0], aheadBuffer[:0]
	for i := range c.Similar {
		scores = append(scores, dot(&weights, &c.Similar[i]))
		ahead = append(ahead, 0)
	}
	slices.Sort(scores)
	countAhead := func(unlike [][similar.FeatureCount]float64, each float64) {
		for i := range unlike {
			score := dot(&weights, &unlike[i])
			for j := 0; j < len(scores) && scores[j] <= score; j++ {
				ahead[j] += each
			}
		}
	}
	countAhead(c.Unlike, 1)
	countAhead(c.Sampled, c.SampleWeight)
	sum := 0.0
	for j := range scores {
		place := float64(len(scores) - j) // among the similar projects
		sum += place / (place + ahead[j])
	}
	return sum / float64(len(scores))
}

func dot(weights *similar.Weights, scores *[similar.FeatureCount]float64) float64 {
	sum := 0.0
	for f := range weights {
		sum += weights[f] * scores[f]
	}
	return sum
}

func averagePrecisions(cases []Case, weights similar.Weights) []float64 {
	precisions := make([]float64, len(cases))
	for i := range cases {
		precisions[i] = cases[i].AveragePrecision(weights)
	}
	return precisions
}

// MeanAveragePrecision is 1 if the weights put every similar project above every unlike one.
func MeanAveragePrecision(cases []Case, weights similar.Weights) float64 {
	return floats.Sum(averagePrecisions(cases, weights)) / float64(len(cases))
}

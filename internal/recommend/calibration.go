package recommend

import (
	"math"
	"slices"

	"precedent/internal/stats"
)

const (
	trialJobs          = 400 // the newest jobs, which are estimated as if they were still to come
	trialsPerProject   = 8
	fewestTrialSupport = 5 // projects in a trial's evidence

	// What is believed without trials counts for so many jobs, or projects.
	usualCorrelation = 0.25
	scalePrior       = 150
	correlationPrior = 30

	// Trials are optimistic: their trees have seen them, and an offer may lie further ahead of its history.
	scaleAllowance       = 1.06
	correlationAllowance = 0.05

	// highestLevel keeps one freak job in the evidence from setting the mean.
	highestLevel = 0.998
)

// calibration is what replaying the newest jobs shows about the evidence's distributions.
type calibration struct {
	// intervalScale widens the range from P10 to P90 until it holds 8 of 10 of those jobs. The quantile with
	// the normal score z is read at the level Φ(intervalScale·z), so at 1, P10 is the evidence's 10th percentile.
	intervalScale float64
	levels        *[draws]float64 // the level of each outcome
	correlation   float64
}

// calibrate estimates the newest jobs from the projects that were finished when they were offered. A job's
// deviation is |Φ⁻¹(level of its outcome among its evidence)|. The scale that those call for is shrunk to 1:
//
//	(trials·(80th percentile of the deviations) / Φ⁻¹(0.9) + scalePrior) / (trials + scalePrior)
func (m *Model) calibrate(e *estimator, training *examples) calibration {
	var deviations, scores []float64
	var pairs intraclass
	last, attempts := int32(-1), 0
	for row := len(e.jobs) - 1; row >= 0 && len(deviations) < trialJobs && attempts < 2*trialJobs; row-- {
		if project := m.corpus.ProjectOf[e.jobs[row]]; project != last {
			pairs.add(scores)
			last, scores = project, scores[:0]
		}
		if len(scores) == trialsPerProject {
			continue
		}
		attempts++
		if low, high, ok := m.trial(e, e.jobs[row], training.row(row)); ok {
			// A value that many jobs share, such as "as planned", lies within a range that touches it.
			deviations = append(deviations, max(normalScore(low), -normalScore(high), 0))
			scores = append(scores, normalScore((low+high)/2))
		}
	}
	pairs.add(scores)
	slices.Sort(deviations)
	trials := float64(len(deviations))
	intervalScale := (trials*stats.Quantile(deviations, 0.8)/rangeScore + scalePrior) / (trials + scalePrior)
	return newCalibration(min(max(intervalScale, 0.9), 1.4)*scaleAllowance, pairs.correlation()+correlationAllowance)
}

// trial returns the share of the evidence that lay below a past job's outcome, without and with ties.
func (m *Model) trial(e *estimator, job int32, features []float32) (low, high float64, ok bool) {
	c, actual, offered := m.corpus, e.outcomes[job], m.corpus.ProjectOf[job]
	title := c.JobTitle.Numbered(c.JobTitle.Of[job])
	found, projects := m.findNeighbours(e, &search{
		features: features, logBase: actual.logBase, title: title, nearest: m.titleIndex.nearest(&title),
		usable: func(_, project int32) bool { return c.Timeline.KnownBefore(project, offered) },
	})
	for _, other := range found {
		if ratio := e.outcomes[other.Number].ratio / actual.ratio; ratio < 0.999 {
			low += float64(other.Score)
		} else if ratio < 1.001 {
			high += float64(other.Score)
		}
	}
	return low, low + high, len(found) > 0 && projects >= fewestTrialSupport
}

// intraclass measures the intraclass correlation of the normal scores of one project's jobs:
// the mean product of two siblings' scores / the mean square.
type intraclass struct{ products, squares, weight float64 }

func (p *intraclass) add(scores []float64) {
	n := float64(len(scores))
	if n < 2 {
		return
	}
	var sum, squares float64
	for _, score := range scores {
		sum += score
		squares += score * score
	}
	// Each job counts once, with the mean of its products with its siblings.
	p.products += (sum*sum - squares) / (n - 1)
	p.squares += squares
	p.weight++
}

func (p *intraclass) correlation() float64 {
	measured := p.products / max(p.squares, 1e-9)
	shrunk := (p.weight*measured + correlationPrior*usualCorrelation) / (p.weight + correlationPrior)
	return min(max(shrunk, 0.15), 0.8)
}

func newCalibration(intervalScale, correlation float64) calibration {
	c := calibration{intervalScale: intervalScale, levels: new([draws]float64), correlation: correlation}
	for i, score := range drawScores {
		c.levels[i] = c.level(score)
	}
	return c
}

func (c *calibration) level(score float64) float64 {
	return min(math.Erfc(-c.intervalScale*score/math.Sqrt2)/2, highestLevel)
}

// normalScore is the standard normal quantile, kept within the outermost draws.
func normalScore(level float64) float64 {
	return math.Sqrt2 * math.Erfinv(2*min(max(level, 0.5/draws), 1-0.5/draws)-1)
}

// rangeScore is the normal score of P90, and drawScores are those of the outcomes.
var (
	rangeScore = normalScore(0.9)
	drawScores = func() (scores [draws]float64) {
		for i := range scores {
			scores[i] = normalScore((float64(i) + 0.5) / draws)
		}
		return scores
	}()
)

package recommend

import (
	"math"

	"precedent/internal/stats"
)

// The weight that ten precedents have together.
const (
	weightByEstimate = 0.5
	weightBySize     = 0.54
	// Beside a lead's own figure, what other jobs took says little unless their estimates are known too.
	weightUnscaled = 0.1
	// Pinned precedents share this weight, however many they are. The others and the pattern keep their proportions.
	weightPinned = 0.5
)

// forecast is a proposal together with the outcomes that it stands for.
type forecast struct {
	*Proposal
	outcomes    *outcomes
	correlation float64 // with the other jobs of the offer
}

// propose returns the zero forecast for a job that has neither own hours nor precedents.
func (m *Model) propose(q *question, job *askedJob) forecast {
	own := positive(job.Own)
	if own == 0 && !job.known {
		return forecast{}
	}
	evidence := m.evidenceFor(q, job, own)
	general, found := &evidence.pattern, evidence.precedents
	if job.byQuantity() {
		general.follow(job.curve, job.Quantity.Count)
	} else if own == 0 && !general.Regression {
		general.resize(m.sizes, q.size)
	}
	p := &Proposal{FromOwn: own > 0, Quantity: job.Quantity, Pattern: general.Pattern, Doubt: job.doubt}
	p.Precedents = make([]Precedent, len(found))
	for i, past := range found {
		p.Precedents[i] = m.scale(past, job, q.size.Factor)
	}
	p.limitOutliers()
	if !general.Regression {
		p.weigh(found, m.estimatedProjects)
	}
	p.weighPinned(job.OnlyPinned)
	p.Pattern.Weight = 1
	for _, precedent := range p.Precedents {
		p.P50 += precedent.Weight * precedent.Counted
		p.Pattern.Weight -= precedent.Weight
	}
	p.Pattern.Weight = max(p.Pattern.Weight, 0)
	p.P50 += p.Pattern.Weight * p.Pattern.Hours

	o := p.outcomes(general)
	p.P10, p.P90, p.Mean = min(o.quantile(0.1), p.P50), max(o.quantile(0.9), p.P50), o.mean()
	return forecast{p, o, general.correlation}
}

// outcomes spreads a proposal's hours.
func (p *Proposal) outcomes(general *pattern) *outcomes {
	shape := &general.spread
	var weight, pinned float64
	for _, precedent := range p.Precedents {
		if precedent.Pinned {
			weight, pinned = weight+precedent.Weight, pinned+precedent.Weight*precedent.Counted
		}
	}
	switch {
	case weight > 0 && p.Pattern.Weight > 1e-9:
		// The job may go as the pinned ones did, or as the rest say. The range covers both,
		// and the offer's jobs go the same way together.
		rest, pinned := (p.P50-pinned)/(1-weight), pinned/weight
		halfGap := math.Log(pinned/rest) / 2
		general.share(halfGap * halfGap)
		return shape.outcomes(pinned, pinned).mixed(shape.outcomes(rest, rest))
	case weight == 0 && p.FromOwn:
		// A few overruns move the typical hours, but the pattern has seen far more of the disasters.
		return shape.outcomes(p.P50, general.median)
	}
	return shape.outcomes(p.P50, p.P50)
}

// scale works out what a past job's hours are for the job at hand.
func (m *Model) scale(past precedent, job *askedJob, size float64) Precedent {
	c, project := m.corpus, m.corpus.ProjectOf[past.job]
	p := Precedent{
		Project: c.Projects[project], Job: c.Job(past.job), Pinned: past.pinned, Loose: past.likeness < closeLikeness,
	}
	own, estimated := positive(job.Own), positive(p.Job.Estimated)
	switch factor, count := m.quantityFactor(job, past.job); {
	case own > 0 && estimated > 0:
		p.Scaling, p.Factor = ByEstimate, own/estimated
	case count > 0:
		p.Scaling, p.Factor, p.Count = ByQuantity, factor, count
	case own == 0:
		p.Scaling, p.Factor = BySize, size/float64(m.sizes.factors[project])
	default:
		p.Scaling, p.Factor = Unscaled, 1
	}
	p.Scaled = positive(p.Job.Actual) * p.Factor
	p.Counted = p.Scaled
	return p
}

// limitOutliers keeps one disaster, or one job that was dropped, from setting a proposal. A precedent that is not
// pinned counts as twice the pattern at most and, if scaled by its estimate, as half of it at least. Where three or
// more have their median beyond that, it is the limit.
func (p *Proposal) limitOutliers() {
	const reach, fewestToAgree = 2, 3
	low, high := p.Pattern.Hours/reach, p.Pattern.Hours*reach
	scaled := make([]float64, len(p.Precedents))
	for i, precedent := range p.Precedents {
		scaled[i] = precedent.Scaled
	}
	if len(scaled) >= fewestToAgree {
		median := stats.Median(scaled)
		low, high = min(low, median), max(high, median)
	}
	for i := range p.Precedents {
		switch precedent := &p.Precedents[i]; {
		case precedent.Pinned:
		case precedent.Scaling == ByEstimate:
			precedent.Counted = min(max(precedent.Scaled, low), high)
		default:
			precedent.Counted = min(precedent.Scaled, high)
		}
	}
}

// weigh gives weight to the precedents that are not pinned. Those of one scaling have together
//
//	full weight · share of ten · (mean of likeness²)²
//
// which they share by likeness². Without own hours even one precedent says much, so the share of ten enters by its
// root. Overruns count for less in a firm that has estimated little.
func (p *Proposal) weigh(found []precedent, estimatedProjects int) {
	for _, scaling := range []Scaling{ByEstimate, BySize, Unscaled} {
		var group []*Precedent
		sum, enough := 0.0, sameLikeness
		if scaling == BySize {
			enough = closeLikeness
		}
		for i := range p.Precedents {
			if precedent := &p.Precedents[i]; p.weighedAs(precedent) == scaling && !precedent.Pinned {
				likeness := min(float64(found[i].likeness)/enough, 1)
				precedent.Weight = likeness * likeness
				group, sum = append(group, precedent), sum+precedent.Weight
			}
		}
		count := float64(len(group))
		full := [...]float64{
			ByEstimate: weightByEstimate * count / MostPrecedents * math.Sqrt(firmShare(fromOwn, estimatedProjects)),
			BySize:     weightBySize * math.Sqrt(count/MostPrecedents),
			Unscaled:   weightUnscaled * count / MostPrecedents,
		}[scaling]
		for _, precedent := range group {
			precedent.Weight *= full * sum / (count * count)
		}
	}
}

// weighedAs returns the scaling whose weight a precedent has. A quantity makes it neither more nor less telling.
func (p *Proposal) weighedAs(precedent *Precedent) Scaling {
	switch {
	case precedent.Scaling != ByQuantity:
		return precedent.Scaling
	case p.FromOwn:
		return Unscaled
	}
	return BySize
}

// weighPinned gives the pinned precedents their weight.
func (p *Proposal) weighPinned(only bool) {
	pinned := 0
	for _, precedent := range p.Precedents {
		if precedent.Pinned {
			pinned++
		}
	}
	weight := weightPinned
	if only {
		weight = 1
	}
	for i := 0; i < len(p.Precedents) && pinned > 0; i++ {
		if precedent := &p.Precedents[i]; precedent.Pinned {
			precedent.Weight = weight / float64(pinned)
		} else {
			precedent.Weight *= 1 - weight
		}
	}
}

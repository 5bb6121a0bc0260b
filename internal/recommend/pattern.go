package recommend

import (
	"math"

	"precedent/internal/corpus"
	"precedent/internal/history"
)

// pattern is a Pattern with the spread of its outcomes.
type pattern struct {
	Pattern
	spread      spread
	median      float64         // Hours, unless they are held
	correlation float64         // with the other jobs of the offer
	neighbours  []corpus.Scored // the past jobs behind it
}

// LeastOfOwn is how far the pattern can lower a lead's figure for a job without a close precedent. Large estimates
// often come in far under because the work was dropped, which is no ground for an offer.
const LeastOfOwn = 0.7

// patternByForest says what a job takes in general: its base times the median ratio of its neighbours in the
// forest. With few projects, that leans on the prior.
func (m *Model) patternByForest(q *question, job *askedJob, own float64) *pattern {
	s, b := situation{own: own, usual: job.usual, expected: q.expected}, fromOwn
	p := &pattern{Pattern: Pattern{Base: own}, correlation: usualCorrelation}
	if own == 0 {
		b, p.Base = fromUsual, job.usual
	}
	p.spread = priorSpread(b, p.Base)
	if e := m.estimators[b]; e != nil {
		var buffer inputBuffer
		neighbours, _ := m.findNeighbours(e, &search{
			features: e.appendFeatures(make([]float32, 0, len(buffer)), &buffer, &job.categories, &s),
			logBase:  s.logBase(b), title: job.title, nearest: job.nearest, projects: q.likeness(),
			usable: q.usable(),
		})
		m.learnFrom(p, e, neighbours, q, job)
	}
	median := math.Exp(p.spread.median())
	if b == fromOwn {
		p.median, p.Held = own*median, median < LeastOfOwn && !job.closelyKnown
		if p.Hours = p.median; p.Held {
			p.Hours = own * LeastOfOwn
		}
		return p
	}
	p.Base *= median
	return p
}

// resize gives a pattern without own hours its hours in a project of a size.
func (p *pattern) resize(sizes *sizeModel, size Size) {
	if p.Hours = p.Base * sizes.stretch(size); !size.Set {
		p.widen(sizes.uncertainty(size.Figures))
	}
}

func (m *Model) learnFrom(p *pattern, e *estimator, neighbours []corpus.Scored, q *question, job *askedJob) {
	if len(neighbours) < fewestProjects {
		return
	}
	p.neighbours, p.FirmShare = neighbours, firmShare(e.basis, e.projects-len(q.ignoredProjects))
	p.spread.blend(e.distributionOf(neighbours).spread(e.levels), p.FirmShare)
	p.correlation += p.FirmShare * (e.correlation - p.correlation)

	if !q.figuresOnly {
		m.describeNeighbours(p, e, q, job)
	}
}

// describeNeighbours notes what most of a pattern's weight has in common with the job.
func (m *Model) describeNeighbours(p *pattern, e *estimator, q *question, job *askedJob) {
	var customer, lead, jobType float32
	c := m.corpus
	for _, neighbour := range p.neighbours {
		project := e.outcomes[neighbour.Number].project
		if c.Customer.Of[project] == q.labels.Customer {
			customer += neighbour.Score
		}
		if c.Lead.Of[project] == q.labels.Lead {
			lead += neighbour.Score
		}
		if c.JobType.Of[neighbour.Number] == job.jobType {
			jobType += neighbour.Score
		}
	}
	p.SameCustomer = q.labels.Customer > history.Blank && customer > 0.5
	p.SameLead = q.labels.Lead > history.Blank && lead > 0.5
	p.SameType = job.jobType > history.Blank && jobType > 0.5
}

// widen adds a variance that all jobs of the offer share.
func (p *pattern) widen(variance float64) {
	p.share(variance)
	p.spread.widen(variance)
}

// share raises the correlation by a variance that comes on top of the spread's, and is the same for all jobs.
func (p *pattern) share(variance float64) {
	if before := p.spread.variance(); variance > 0 {
		p.correlation = (p.correlation*before + variance) / (before + variance)
	}
}

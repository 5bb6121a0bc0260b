package recommend

import (
	"math"

	"precedent/internal/corpus"
	"precedent/internal/history"
)

// past is a history as it is needed while learning.
type past struct {
	*corpus.Corpus
	groups    *groups
	jobGroups []int32
	// For each job, in hours, with 0 for unknown:
	estimated, actual []float32
	usual             []float32 // what such jobs usually took when it was offered
}

func newPast(c *corpus.Corpus) *past {
	jobs := len(c.ProjectOf)
	p := &past{Corpus: c, estimated: make([]float32, jobs), actual: make([]float32, jobs), usual: make([]float32, jobs)}
	p.groups, p.jobGroups = newGroups(c)
	for number := range int32(jobs) {
		job := c.Job(number)
		p.estimated[number] = float32(positive(job.Estimated))
		p.actual[number] = float32(positive(job.Actual))
	}
	return p
}

// positive returns hours that have a logarithm and keep products finite, or else 0.
func positive(hours history.Hours) float64 {
	if hours.Positive() {
		return min(max(hours.Value, 1e-3), 1e9)
	}
	return 0
}

func (p *past) categories(job int32) categories {
	width := len(p.groups.first)
	return categories{p.jobGroups[int(job)*width : int(job+1)*width], p.JobTitle.Numbered(p.JobTitle.Of[job])}
}

// situations calls visit for each job of a project that can be learned from on a basis, with the
// situation in which a draft would have asked for it.
func (p *past) situations(project int32, b basis, visit func(job int32, s situation)) {
	first, end := p.Jobs(project)
	var full, bare offerSums
	for job := first; job < end; job++ {
		full.add(float64(p.estimated[job]), float64(p.usual[job]))
		bare.add(0, float64(p.usual[job]))
	}
	s := situation{offer: full}
	if b != fromUsual {
		s.size = positive(p.Projects[project].Size)
	}
	if b == fromSize && s.size == 0 {
		if 2*full.owned < full.jobs {
			return // a size made of actual hours would give the answer away
		}
		s.size = full.size()
	}
	for job := first; job < end; job++ {
		s.own, s.usual = float64(p.estimated[job]), float64(p.usual[job])
		if p.actual[job] == 0 || b == fromOwn && s.own == 0 {
			continue
		}
		if b != fromOwn {
			s.own, s.offer = 0, p.partlyFilled(b, bare, first, job)
		}
		visit(job, s)
	}
}

// filledJobs is how many of a training job's siblings are shown with own hours. Jobs take the entries in turn,
// so that the model sees offers at every stage of being written. A lead who has set the size has mostly given none.
var filledJobs = [bases][]int32{
	fromSize:  {0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 12},
	fromUsual: {0, 1, 0, 1, 2, 1, 0, 12, 1},
}

// partlyFilled shows a job in an offer that is being written: filled in from the top, but not as far as itself.
func (p *past) partlyFilled(b basis, offer offerSums, first, job int32) offerSums {
	filled := filledJobs[b][int(job)%len(filledJobs[b])]
	for sibling := first; sibling < min(first+filled, job); sibling++ {
		offer.fill(float64(p.estimated[sibling]), float64(p.usual[sibling]))
	}
	return offer
}

// hintSlope is how much the lead's own hours for some jobs say about the others: the ridge regression
// through the origin of y = ln(actual / usual) on the hint, in the newest projects, kept within 0 and 1.
//
//	Σ hint·y / (penalty + Σ hint²)
func (p *past) hintSlope() float64 {
	const projects, penalty = 3000, 5.0
	products, squares := 0.0, penalty
	for project := max(len(p.Projects)-projects, 0); project < len(p.Projects); project++ {
		p.situations(int32(project), fromUsual, func(job int32, s situation) {
			hint := s.logFeatures(fromUsual, 0).hint
			products += hint * math.Log(float64(p.actual[job])/s.usual)
			squares += hint * hint
		})
	}
	return min(max(products/squares, 0), 1)
}

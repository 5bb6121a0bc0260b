package recommend

import (
	"math"

	"precedent/internal/catalog"
	"precedent/internal/history"
	"precedent/internal/learn"
	"precedent/internal/stats"
)

// past is a history as it is needed while learning.
type past struct {
	*catalog.Catalog
	groups   *groups
	timeline *timeline
	// For each job, in hours, with 0 for unknown:
	estimated, actual []float32
	usual             []float32 // what such jobs were usually given when it was offered
}

func newPast(c *catalog.Catalog, groups *groups) *past {
	jobs := len(c.Owner)
	p := &past{Catalog: c, groups: groups, timeline: newTimeline(c),
		estimated: make([]float32, jobs), actual: make([]float32, jobs), usual: make([]float32, jobs)}
	for j := range int32(jobs) {
		p.estimated[j], p.actual[j] = float32(positive(c.Job(j).Estimated)), float32(positive(c.Job(j).Actual))
	}
	return p
}

// positive returns hours that have a logarithm, or 0.
func positive(hours history.Hours) float64 {
	if hours.Positive() {
		return min(max(hours.Value, 1e-3), 1e9)
	}
	return 0
}

// usualHours knows what a job is usually given: its estimate or, in a history without, its actual hours.
type usualHours struct {
	groups   *groups
	additive *learn.Additive
	centre   float64 // ln hours
}

func (p *past) given(job int32) float64 {
	if p.estimated[job] > 0 {
		return float64(p.estimated[job])
	}
	return float64(p.actual[job])
}

// learnUsualHours also fills in what was usual for each past job in its day.
func (p *past) learnUsualHours() *usualHours {
	u := &usualHours{groups: p.groups, additive: learn.NewAdditive(p.groups.effects(), tDrift)}
	var first []float64
	for job := int32(0); int(job) < len(p.Owner) && len(first) < 200; job++ {
		if hours := p.given(job); hours > 0 {
			first = append(first, math.Log(hours))
		}
	}
	u.centre = stats.Median(first)
	var inputs []learn.Input
	p.timeline.replay(func(project int32) {
		for job, end := p.Jobs(project); job < end; job++ {
			traits := p.groups.pastTraits(job)
			inputs = p.groups.appendInputs(inputs[:0], &traits)
			p.usual[job] = float32(u.of(inputs))
		}
	}, func(project int32) {
		for job, end := p.Jobs(project); job < end; job++ {
			if hours := p.given(job); hours > 0 {
				traits := p.groups.pastTraits(job)
				inputs = p.groups.appendInputs(inputs[:0], &traits)
				u.additive.Learn(inputs, float32(math.Log(hours)-u.centre))
			}
		}
	})
	return u
}

func (u *usualHours) of(inputs []learn.Input) float64 {
	effect, _ := u.additive.Predict(inputs)
	return math.Exp(u.centre + float64(effect))
}

// situations calls visit for each job of a project that can be learned from on a basis, with the
// situation in which a draft would have asked for it.
func (p *past) situations(project int32, b basis, visit func(job int32, s *situation)) {
	first, end := p.Jobs(project)
	var full, bare figures
	for job := first; job < end; job++ {
		full.add(float64(p.estimated[job]), float64(p.usual[job]))
		bare.add(0, float64(p.usual[job]))
	}
	s := situation{day: p.timeline.days[project], offer: full}
	if b != fromUsual {
		s.size = positive(p.Projects[project].Size)
	}
	if b == fromSize && s.size == 0 {
		if 2*full.owned < full.jobs {
			return // a size made of actual hours would give the answer away
		}
		s.size = full.hours
	}
	for job := first; job < end; job++ {
		s.own, s.usual = float64(p.estimated[job]), float64(p.usual[job])
		if p.actual[job] == 0 || b == fromOwn && s.own == 0 {
			continue
		}
		if b != fromOwn {
			s.own, s.offer = 0, p.partlyFilled(bare, job, first, end)
		}
		visit(job, &s)
	}
}

// partlyFilled gives some of a job's fellows their own hours, as in an offer that is being written.
func (p *past) partlyFilled(bare figures, job, first, end int32) figures {
	filled := [...]int32{0, 1, 0, 2, 0, 1, 0, 6}[uint32(job)*2654435769>>29]
	for i := range min(filled, end-first-1) {
		fellow := first + (job-first+1+i)%(end-first)
		bare.jobs, bare.hours = bare.jobs-1, bare.hours-float64(p.usual[fellow])
		bare.add(float64(p.estimated[fellow]), float64(p.usual[fellow]))
	}
	return bare
}

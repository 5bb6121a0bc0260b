package recommend

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/corpus"
)

// precedent is a past job with how alike its title is.
type precedent struct {
	job      int32
	likeness float32
	pinned   bool
}

// findPrecedents returns the pinned jobs, and then those most like a job. They do not depend on the size or on
// the other jobs of the offer, so that neither makes a proposal jump.
func (m *Model) findPrecedents(q *question, job *askedJob, neighbours []corpus.Scored) []precedent {
	var found []precedent
	for _, pinned := range job.pinned {
		found = append(found, precedent{pinned, 1, true})
	}
	if job.OnlyPinned && len(found) > 0 {
		return found
	}
	work := m.scratch.Get().(*scratch)
	defer m.scratch.Put(work)
	defer work.clear()
	c, list := m.corpus, newShortlist(q, job, work)
	list.fill(neighbours)
	chosen, siblings := corpus.NewTopK(MostPrecedents-len(found)), map[int32]float32{}
	for _, candidate := range list.best.Sorted() {
		project := c.ProjectOf[candidate.Number]
		chosen.Add(candidate.Number, candidate.Score+rankBySibling*siblings[project])
		siblings[project]++
	}
	listed := chosen.Sorted()
	// A service's other wordings must not crowd out every job of this very title.
	named := func(past corpus.Scored) bool { return c.JobTitle.Of[past.Number] == job.title.Number }
	if first := list.namesake.Sorted(); len(first) > 0 && len(listed) > 0 && !slices.ContainsFunc(listed, named) {
		listed[len(listed)-1] = first[0]
	}
	for _, candidate := range listed {
		found = append(found, precedent{job: candidate.Number, likeness: list.likeness(candidate.Number)})
	}
	slices.SortStableFunc(found, func(a, b precedent) int { return cmp.Compare(b.likeness, a.likeness) })
	return found
}

// facts are what precedents are ranked by, worked out once.
type facts struct {
	age         []float32 // of each project: ln(1 + quarters before the newest)
	logEstimate []float32 // of each job; −∞ without one
	worked      []bool    // whether a job has actual hours
}

func (p *past) facts() facts {
	const quarter = 90
	f := facts{make([]float32, len(p.Projects)), make([]float32, len(p.actual)), make([]bool, len(p.actual))}
	for project, day := range p.Timeline.Days {
		f.age[project] = float32(math.Log(1 + float64(p.Timeline.Last()-day)/quarter))
	}
	for job, estimated := range p.estimated {
		f.logEstimate[job], f.worked[job] = float32(math.Log(float64(estimated))), p.actual[job] > 0
	}
	return f
}

package recommend

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/corpus"
	"precedent/internal/history"
)

// A past job with a like title is ranked by the sum of these, each times its feature.
const (
	rankByTitle    = 6   // its title's likeness
	rankByProject  = 2   // its project's similarity, without the jobs and the size
	rankByLead     = 1.5 // the same lead
	rankByType     = 0.5 // the same type
	rankByForest   = 0.5 // ln(1 + 300·its weight in the pattern), without own hours
	rankByAge      = -0.1
	rankByEstimate = -0.4 // ln²(own hours / its estimate), as far as it exceeds ln² 2
	rankBySibling  = -0.7 // for each better job of its project

	// noEstimate is what a job loses for lacking an estimate, and at most for one of another size.
	noEstimate = -3
)

// The candidates are the newest jobs of each like title, and those of the most similar projects.
const (
	newestOfTitle     = 1000
	mostCandidates    = 3000
	candidateProjects = 100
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
	defer work.jobs.Clear()
	m.addCandidates(work.jobs, q, job, neighbours)

	c, logOwn := m.corpus, float32(math.Log(positive(job.Own)))
	best, namesake := corpus.NewTopK(4*MostPrecedents), corpus.NewTopK(1)
	for number, weight := range work.jobs.All() {
		project := c.ProjectOf[number]
		if similarity := q.likenessOf(number, project); similarity >= 0 && !slices.Contains(job.pinned, number) {
			score := m.rank(q, job, number, logOwn, weight) + rankByProject*similarity
			best.Add(number, score)
			if c.JobTitle.Of[number] == job.title.Number {
				namesake.Add(number, score)
			}
		}
	}
	chosen, siblings := corpus.NewTopK(MostPrecedents-len(found)), map[int32]float32{}
	for _, candidate := range best.Sorted() {
		project := c.ProjectOf[candidate.Number]
		chosen.Add(candidate.Number, candidate.Score+rankBySibling*siblings[project])
		siblings[project]++
	}
	listed := chosen.Sorted()
	// A service's other wordings must not crowd out every job of this very title.
	named := func(past corpus.Scored) bool { return c.JobTitle.Of[past.Number] == job.title.Number }
	if first := namesake.Sorted(); len(first) > 0 && len(listed) > 0 && !slices.ContainsFunc(listed, named) {
		listed[len(listed)-1] = first[0]
	}
	for _, candidate := range listed {
		found = append(found, precedent{job: candidate.Number, likeness: job.alike.of(c.JobTitle.Of[candidate.Number])})
	}
	slices.SortStableFunc(found, func(a, b precedent) int { return cmp.Compare(b.likeness, a.likeness) })
	return found
}

// addCandidates lists past jobs with like titles, each with its weight in the pattern or next to none.
func (m *Model) addCandidates(to *corpus.Accumulator, q *question, job *askedJob, neighbours []corpus.Scored) {
	const nextToNone = 1e-9
	if job.byQuantity() { // what the others took cannot be set against a quantity
		for _, number := range job.counted {
			to.Add(number, nextToNone)
		}
		return
	}
	c, budget, complete := m.corpus, mostCandidates, true
	for _, title := range job.alike.titles {
		jobs := m.titleIndex.jobs.Of(title.Number)
		taken := min(len(jobs), newestOfTitle, budget)
		for _, number := range jobs[len(jobs)-taken:] {
			to.Add(number, nextToNone)
		}
		budget, complete = budget-taken, complete && taken == len(jobs)
	}
	for _, neighbour := range neighbours {
		if to.Sum(neighbour.Number) > 0 || !complete && job.alike.of(c.JobTitle.Of[neighbour.Number]) > 0 {
			to.Add(neighbour.Number, neighbour.Score)
		}
	}
	if complete {
		return
	}
	for _, project := range q.likeProjects() {
		first, end := c.Jobs(project.Number)
		for number := first; number < min(end, first+newestOfTitle); number++ {
			if job.alike.of(c.JobTitle.Of[number]) > 0 {
				to.Add(number, nextToNone)
			}
		}
	}
}

func (m *Model) rank(q *question, job *askedJob, number int32, logOwn, patternWeight float32) float32 {
	const slight = 1e-6
	c, project := m.corpus, m.corpus.ProjectOf[number]
	score := rankByTitle*job.alike.of(c.JobTitle.Of[number]) + rankByAge*m.facts.age[project]
	// The pattern's neighbours change with every figure typed, and the precedents must not.
	if patternWeight > slight && !job.Own.Positive() {
		score += rankByForest * float32(math.Log(float64(1+300*patternWeight)))
	}
	if q.labels.Lead > history.Blank && q.labels.Lead == c.Lead.Of[project] {
		score += rankByLead
	}
	if job.jobType > history.Blank && job.jobType == c.JobType.Of[number] {
		score += rankByType
	}
	if job.Own.Positive() {
		// Estimates of about the same size tie, so that a small change of the own hours keeps the list.
		distance := logOwn - m.facts.logEstimate[number]
		score += max(rankByEstimate*max(distance*distance-math.Ln2*math.Ln2, 0), noEstimate)
	}
	return score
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

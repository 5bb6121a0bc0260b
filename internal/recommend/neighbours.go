package recommend

import (
	"slices"
	"sync"

	"precedent/internal/corpus"
	"precedent/internal/service"
	"precedent/internal/similar"
	"precedent/internal/stats"
)

// How the forest's weights are sharpened. A past job counts
//
//	(1 + titleBoost·cosine²) · exp(similarityBoost·project similarity − distanceCost·ln²(base / its base))
//
// times.
const (
	titleBoost      = 2
	similarityBoost = 2
	distanceCost    = 0.7
	// The jobs of one project go well or badly together, so a project with this share of the weight counts half.
	halvingShare = 1.0 / 30

	readFromLeaf   = 64
	mostNeighbours = 600
)

// search describes a job whose neighbours are sought.
type search struct {
	features []float32
	logBase  float32
	title    service.Title
	nearest  []corpus.Scored               // past titles
	usable   func(job, project int32) bool // nil if all are
	projects *similar.Ranking              // nil if their similarity does not count
}

// scratch is the memory for one search.
type scratch struct {
	jobs, projects, titles *corpus.Accumulator
	found, spare           []corpus.Scored
	outcomes               []outcome // of those found
}

func newScratchPool(c *corpus.Corpus) *sync.Pool {
	jobs, projects, titles := len(c.ProjectOf), len(c.Projects), c.JobTitle.Count()
	return &sync.Pool{New: func() any {
		return &scratch{
			jobs: corpus.NewAccumulator(jobs), projects: corpus.NewAccumulator(projects), titles: corpus.NewAccumulator(titles),
		}
	}}
}

func (s *scratch) clear() {
	s.jobs.Clear()
	s.projects.Clear()
	s.titles.Clear()
}

// findNeighbours returns the past jobs that say most about a job, the heaviest first, with weights
// that sum to 1, and how many projects of equal weight they amount to.
func (m *Model) findNeighbours(e *estimator, s *search) (neighbours []corpus.Scored, projects float64) {
	work := m.scratch.Get().(*scratch)
	defer m.scratch.Put(work)
	defer work.clear()

	e.addLeaves(work.jobs, s.features)
	m.titleIndex.add(work.jobs, s.nearest, e.outcomes)
	found, outcomes := m.sharpen(e, s, work)
	projects = dampProjects(found, outcomes, work.projects)
	work.spare = slices.Grow(work.spare[:0], len(found))
	corpus.RadixSort(found, work.spare[:len(found)])

	neighbours = slices.Clone(found[max(len(found)-mostNeighbours, 0):])
	slices.Reverse(neighbours)
	var sum float32
	for _, job := range neighbours {
		sum += job.Score
	}
	for i := range neighbours {
		neighbours[i].Score /= sum
	}
	return neighbours, projects
}

// sharpen returns the usable jobs that have weight, each with its weight times its boosts, and their outcomes.
func (m *Model) sharpen(e *estimator, s *search, work *scratch) ([]corpus.Scored, []outcome) {
	// The jobs lie all over the history. In a loop that does nothing else, the processor fetches many at once.
	found, outcomes := work.found[:0], work.outcomes[:0]
	for job, weight := range work.jobs.All() {
		found, outcomes = append(found, corpus.Scored{Number: job, Score: weight}), append(outcomes, e.outcomes[job])
	}
	work.found, work.outcomes = found, outcomes
	kept := 0
	for i, job := range found {
		past := outcomes[i]
		if s.usable != nil && !s.usable(job.Number, past.project) {
			continue
		}
		if work.titles.Sum(past.title) == 0 {
			cosine := m.corpus.JobTitle.CosineTo(&s.title, past.title)
			work.titles.Add(past.title, 1+titleBoost*cosine*cosine)
		}
		distance := s.logBase - past.logBase
		boost := -distanceCost * distance * distance
		if s.projects != nil {
			boost += similarityBoost * s.projects.Score(past.project)
		}
		job.Score *= work.titles.Sum(past.title) * kernel(boost)
		found[kept], outcomes[kept] = job, past
		kept++
	}
	return found[:kept], outcomes[:kept]
}

// addLeaves shares each tree's weight among the jobs in the leaf that these features lead to.
func (e *estimator) addLeaves(weights *corpus.Accumulator, features []float32) {
	row := make([]float64, len(features))
	for i, value := range features {
		row[i] = float64(value)
	}
	tree := 0
	for rows := range e.forest.Leaves(row) {
		// A leaf of jobs that cannot be told apart may be of any size. Each tree reads other ones of them.
		step := 1 + len(rows)/readFromLeaf
		weight := float32(step) / float32(len(rows)*e.forest.Trees())
		for i := tree % step; i < len(rows); i += step {
			weights.Add(e.jobs[rows[i]], weight)
		}
		tree++
	}
}

// kernel is eˣ, kept above zero however far a job is, so that weights can always be scaled to a sum of 1.
func kernel(x float32) float32 { return stats.Exp32(float64(max(x, -16))) }

// dampProjects multiplies each project's weight by 1 / (1 + its share of all weight / halvingShare).
// It returns Kish's effective number of projects, (Σ weight)² / Σ weight².
func dampProjects(found []corpus.Scored, outcomes []outcome, projects *corpus.Accumulator) float64 {
	var before, after, squares float32
	for i, job := range found {
		projects.Add(outcomes[i].project, job.Score)
		before += job.Score
	}
	damping := func(weight float32) float32 { return 1 / (1 + weight/(before*halvingShare)) }
	for _, weight := range projects.All() {
		weight *= damping(weight)
		after += weight
		squares += weight * weight
	}
	for i := range found {
		found[i].Score *= damping(projects.Sum(outcomes[i].project))
	}
	return float64(after) * float64(after) / float64(squares)
}

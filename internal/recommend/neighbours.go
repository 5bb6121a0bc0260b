package recommend

import (
	"math"
	"slices"
	"sync"

	"precedent/internal/corpus"
	"precedent/internal/service"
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
	nearest  []corpus.Scored // past titles
	// similarity gives a past job's project's score, or a negative number if the job is not to be used.
	similarity func(job, project int32) float32
}

// scratch is the memory for one search.
type scratch struct {
	jobs, projects *corpus.Accumulator
	found, spare   []corpus.Scored
}

func newScratchPool(jobs, projects int) *sync.Pool {
	return &sync.Pool{New: func() any {
		return &scratch{jobs: corpus.NewAccumulator(jobs), projects: corpus.NewAccumulator(projects)}
	}}
}

// findNeighbours returns the past jobs that say most about a job, the heaviest first, with weights
// that sum to 1, and how many projects of equal weight they amount to.
func (m *Model) findNeighbours(e *estimator, s *search) (neighbours []corpus.Scored, projects float64) {
	work := m.scratch.Get().(*scratch)
	defer m.scratch.Put(work)
	defer work.jobs.Clear()

	e.addLeaves(work.jobs, s.features)
	m.titleIndex.add(work.jobs, s.nearest, e.outcomes)
	found, titles := work.found[:0], m.corpus.JobTitle
	for job, weight := range work.jobs.All() {
		if similarity := s.similarity(job, m.corpus.ProjectOf[job]); similarity >= 0 {
			distance := s.logBase - e.outcomes[job].logBase
			cosine := titles.CosineTo(&s.title, titles.Of[job])
			weight *= (1 + titleBoost*cosine*cosine) * kernel(similarityBoost*similarity-distanceCost*distance*distance)
			found = append(found, corpus.Scored{Number: job, Score: weight})
		}
	}
	projects = m.dampProjects(found, work.projects)
	work.found = found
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
func kernel(x float32) float32 { return float32(math.Exp(float64(max(x, -16)))) }

// dampProjects multiplies each project's weight by 1 / (1 + its share of all weight / halvingShare).
// It returns Kish's effective number of projects, (Σ weight)² / Σ weight².
func (m *Model) dampProjects(found []corpus.Scored, projects *corpus.Accumulator) float64 {
	defer projects.Clear()
	var before, after, squares float32
	for _, job := range found {
		projects.Add(m.corpus.ProjectOf[job.Number], job.Score)
		before += job.Score
	}
	damping := func(weight float32) float32 { return 1 / (1 + weight/(before*halvingShare)) }
	for _, weight := range projects.All() {
		weight *= damping(weight)
		after += weight
		squares += weight * weight
	}
	for i, job := range found {
		found[i].Score *= damping(projects.Sum(m.corpus.ProjectOf[job.Number]))
	}
	return float64(after) * float64(after) / float64(squares)
}

package recommend

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/service"
)

// The forest sees a title only through numbers, so jobs of like titles also join the evidence directly.
const (
	comparedTitles = 300 // the newest titles that share a term, beginning with the rarest term
	nearestTitles  = 10

	rareTitleJobs   = 60   // if no more jobs than this have a title, all of them join
	rareTitleWeight = 0.04 // each with this weight · cosine² / √jobs, against the forest's 1

	nearestTitleWeight = 0.1 // the nearest title, if it is commoner, is made up to this weight
	sampledJobs        = 24  // with so many of its jobs
)

// titleIndex finds past jobs by their titles.
type titleIndex struct {
	corpus *corpus.Corpus
	jobs   corpus.Lists // of each title, oldest first
	titles corpus.Lists // that have each term, oldest first
}

func newTitleIndex(c *corpus.Corpus) *titleIndex {
	titles := c.JobTitle
	return &titleIndex{
		corpus: c,
		jobs: corpus.NewLists(titles.Count(), func(yield func(int32, int32) bool) {
			for job, title := range titles.Of {
				yield(title, int32(job))
			}
		}),
		titles: corpus.NewLists(titles.TermCount(), func(yield func(int32, int32) bool) {
			for title := range int32(titles.Count()) {
				for term := range service.Distinct(titles.Terms(title)) {
					yield(term, title)
				}
			}
		}),
	}
}

// nearest returns the past titles most like a title with their cosines, the nearest first.
func (n *titleIndex) nearest(title *service.Title) []corpus.Scored {
	titles, best := n.corpus.JobTitle, corpus.NewTopK(nearestTitles)
	if title.Number > history.Blank {
		best.Add(title.Number, 1)
	}
	terms := slices.Compact(slices.Clone(title.Terms))
	slices.SortStableFunc(terms, func(a, b int32) int { return cmp.Compare(titles.IDF(b), titles.IDF(a)) })
	budget := comparedTitles
	for i, term := range terms {
		with := n.titles.Of(term)
		with = with[max(len(with)-budget, 0):]
		budget -= len(with)
		for _, other := range with {
			cosine := titles.CosineTo(title, other)
			compared := func(earlier int32) bool { return slices.Contains(titles.Terms(other), earlier) }
			if best.Admits(cosine) && other != title.Number && !slices.ContainsFunc(terms[:i], compared) {
				best.Add(other, cosine)
			}
		}
	}
	return best.Sorted()
}

// add gives weight to the usable jobs that have the nearest titles.
func (n *titleIndex) add(weights *corpus.Accumulator, nearest []corpus.Scored, outcomes []outcome) {
	give := func(job int32, weight float32) {
		if outcomes[job].ratio > 0 {
			weights.Add(job, weight)
		}
	}
	for i, title := range nearest {
		jobs, closeness := n.jobs.Of(title.Number), title.Score*title.Score
		if len(jobs) <= rareTitleJobs {
			for _, job := range jobs {
				give(job, rareTitleWeight*closeness/float32(math.Sqrt(float64(len(jobs)))))
			}
		} else if i == 0 {
			lacking := nearestTitleWeight*closeness - n.weightOf(title.Number, weights)
			for k := 0; k < sampledJobs && lacking > 0; k++ {
				give(jobs[len(jobs)-1-k*len(jobs)/sampledJobs], lacking/sampledJobs)
			}
		}
	}
}

func (n *titleIndex) weightOf(title int32, weights *corpus.Accumulator) (sum float32) {
	for job, weight := range weights.All() {
		if n.corpus.JobTitle.Of[job] == title {
			sum += weight
		}
	}
	return sum
}

// likelyType returns the type that jobs of the nearest titles mostly had of late, or history.Blank.
func (n *titleIndex) likelyType(nearest []corpus.Scored) int32 {
	const looked, leastCosine = 5, 0.4
	likeliest, most := history.Blank, float32(0)
	votes := map[int32]float32{}
	for _, title := range nearest {
		if title.Score < max(leastCosine, nearest[0].Score*0.8) {
			break
		}
		jobs := n.jobs.Of(title.Number)
		for _, job := range jobs[max(len(jobs)-looked, 0):] {
			jobType := n.corpus.JobType.Of[job]
			votes[jobType] += title.Score
			if votes[jobType] >= most {
				likeliest, most = jobType, votes[jobType]
			}
		}
	}
	return likeliest
}

package recommend

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/cache"
	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/service"
)

const (
	comparedTitles = 600 // the newest titles that share a term, beginning with the rarest term
	nearestTitles  = 12
)

// The forest sees a title only through numbers, which say little of a rare one. So its jobs join the neighbours
// directly, each with rareTitleWeight · cosine² / √jobs against the forest's 1.
const (
	rareTitleJobs   = 10
	rareTitleWeight = 0.04
)

// titleIndex finds past jobs by their titles.
type titleIndex struct {
	corpus   *corpus.Corpus
	jobs     corpus.Lists // of each title, oldest first
	titles   corpus.Lists // that have each term, oldest first
	wordings corpus.Lists // the titles of each service
	matches  *cache.Cache[titleMatch]
}

func newTitleIndex(c *corpus.Corpus) *titleIndex {
	titles := c.JobTitle
	return &titleIndex{
		corpus: c, wordings: newWordings(c), matches: cache.New[titleMatch](keptMatches),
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

// add gives weight to the usable jobs of those nearest titles that are rare.
func (n *titleIndex) add(weights *corpus.Accumulator, nearest []corpus.Scored, outcomes []outcome) {
	for _, title := range nearest {
		jobs := n.jobs.Of(title.Number)
		for i := 0; i < len(jobs) && len(jobs) <= rareTitleJobs; i++ {
			if outcomes[jobs[i]].ratio > 0 {
				weights.Add(jobs[i], rareTitleWeight*title.Score*title.Score/float32(math.Sqrt(float64(len(jobs)))))
			}
		}
	}
}

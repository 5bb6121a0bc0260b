// Package forgotten finds the jobs that an offer may lack. It is a weighted vote of nearest neighbours: past
// projects vote for their further services, by how nearly they are this offer plus one job, and by similarity,
// customer, lead and age. The weights of the votes, and what probability they amount to, are learned from the history.
package forgotten

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/learn"
	"precedent/internal/service"
	"precedent/internal/similar"
)

// Model is what a history says about which jobs go together. It never changes, and is safe for concurrent use.
type Model struct {
	corpus       *corpus.Corpus
	services     *service.Catalogue
	logEstimates []float32 // of each job; NaN without
	cooccurrence *cooccurrence
	weights      voteWeights
	classifier   learn.Logistic // the probability that a candidate is missing
	counts       *sync.Pool     // of *[]uint16, for counting the services that each project shares with a query
}

// Offer is what the search needs to know of an offer.
type Offer struct {
	Jobs        []Job
	Declined    []string // titles not to propose, under any wording
	Labels      corpus.Labels
	Ranking     *similar.Ranking // also says which projects are ignored
	IgnoredJobs map[int32]bool
}

// Job is a job that the offer has.
type Job struct {
	Title string
	Own   history.Hours
}

// Fit learns from a history and its index.
func Fit(ctx context.Context, c *corpus.Corpus, index *similar.Index, weights similar.Weights) (*Model, error) {
	m := &Model{corpus: c, services: c.Services(), cooccurrence: newCooccurrence(c.Services())}
	m.counts = &sync.Pool{New: func() any { return new([]uint16) }}
	m.logEstimates = make([]float32, 0, len(c.ProjectOf))
	for _, project := range c.Projects {
		for i := range project.Jobs {
			m.logEstimates = append(m.logEstimates, logHours(project.Jobs[i].Estimated))
		}
	}
	return m, m.learn(ctx, index, weights)
}

// read returns an offer as a query, and the wordings of its jobs.
func (m *Model) read(offer *Offer) (q *query, present []*service.Wording) {
	q = &query{
		labels: offer.Labels, day: m.corpus.Timeline.Last(), ranking: offer.Ranking,
		end: int32(len(m.corpus.Projects)), ignoredJobs: offer.IgnoredJobs,
		eligible: func(project int32) bool { return !offer.Ranking.Ignores(project) },
	}
	present = make([]*service.Wording, len(offer.Jobs))
	for i, job := range offer.Jobs {
		present[i] = m.services.Read(job.Title)
		q.add(present[i].Service, job.Own)
	}
	return q, present
}

// Contenders returns the projects that could vote on an offer, whatever its own hours, if any similarity rose by up
// to a margin. A ranking that is narrowed to them gives the same suggestions.
func (m *Model) Contenders(offer *Offer, margin float32) []int32 {
	q, _ := m.read(offer)
	buffer := m.counts.Get().(*[]uint16)
	defer m.counts.Put(buffer)
	return m.nearest(q, m.countShared(buffer, q), priorWeights[similarity]*margin+rounding).Numbers()
}

// Suggest returns the likeliest missing jobs, the likeliest first.
func (m *Model) Suggest(offer *Offer, limit int) []Suggestion {
	q, present := m.read(offer)
	unwanted := slices.Clone(present)
	for _, title := range offer.Declined {
		unwanted = append(unwanted, m.services.Read(title))
	}
	excluded := func(id service.ID) bool {
		usual := m.services.Usual(id)
		return slices.ContainsFunc(unwanted, func(w *service.Wording) bool { return m.services.Same(w, usual) })
	}
	voters := m.voters(q)
	m.weights.weigh(voters)
	slices.SortStableFunc(voters, func(a, b voter) int { return cmp.Compare(b.weight, a.weight) })

	var suggestions []Suggestion
	discount := q.discount(voters)
	for _, c := range candidates(voters, m.cooccurrence.predict(q), excluded) {
		suggestion := m.suggest(c.service, m.classifier.Probability(c.features), voters)
		suggestion.Probability *= discount
		suggestion.Overlaps = m.firstOverlap(present, suggestion.Title)
		suggestions = append(suggestions, suggestion)
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return cmp.Compare(b.Probability, a.Probability) })
	return suggestions[:min(len(suggestions), limit)]
}

// firstOverlap returns the title of the first present job that overlaps a suggested one, or "".
func (m *Model) firstOverlap(present []*service.Wording, title string) string {
	suggested := m.services.Read(title)
	for _, job := range present {
		if m.services.Overlap(job, suggested) {
			return job.Text
		}
	}
	return ""
}

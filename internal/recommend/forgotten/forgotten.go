// Package forgotten finds the jobs that an offer may lack. Past projects vote for their further
// jobs, by how nearly they are this offer plus one job, and by similarity, customer, lead and age.
// The weights of the votes, and what probability they amount to, are learned from the history.
package forgotten

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/learn"
	"precedent/internal/similar"
)

// Model is what a history says about which jobs go together. It never changes, and is safe for concurrent use.
type Model struct {
	corpus   *corpus.Corpus
	wordings *wordings
	kinds    corpus.Lists // each project's distinct kinds of job
	having   corpus.Lists // the projects that have each kind, ascending
	company  *company
	weights  voteWeights
	judge    learn.Logistic
}

// Offer is what the search needs to know of an offer.
type Offer struct {
	Jobs     []Job
	Declined []string // titles not to propose, under any wording
	Parties  corpus.Parties
	Ranking  *similar.Ranking // also says which projects are ignored
}

// Job is a job that the offer has.
type Job struct {
	Title string
	Own   history.Hours
}

// Fit learns from a history and its index.
func Fit(ctx context.Context, c *corpus.Corpus, index *similar.Index, weights similar.Weights) (*Model, error) {
	m := &Model{corpus: c, wordings: newWordings(c)}
	pairs := func(yield func(project, kind int32) bool) {
		lastSeen := make([]int32, c.JobTitle.Count())
		for job, project := range c.Owner {
			if kind := m.kindOfJob(int32(job)); kind != corpus.Blank && lastSeen[kind] != project+1 {
				lastSeen[kind] = project + 1
				yield(project, kind)
			}
		}
	}
	m.kinds = corpus.NewLists(len(c.Projects), pairs)
	m.having = corpus.NewLists(c.JobTitle.Count(), func(yield func(kind, project int32) bool) {
		pairs(func(project, kind int32) bool { return yield(kind, project) })
	})
	m.company = newCompany(m.having, c.JobTitle.Count())
	return m, m.learn(ctx, index, weights)
}

func (m *Model) kindOfJob(job int32) int32 { return m.wordings.kindOf[m.corpus.JobTitle.Of[job]] }

// add takes in one of the offer's jobs, unless history has none of its kind.
func (b *ballot) add(kind int32, own history.Hours) {
	if i, found := slices.BinarySearch(b.kinds, kind); !found && kind > corpus.Blank {
		b.kinds, b.hours = slices.Insert(b.kinds, i, kind), slices.Insert(b.hours, i, logHours(own))
	}
}

// Suggest returns the likeliest missing jobs, the likeliest first.
func (m *Model) Suggest(offer *Offer, limit int) []Suggestion {
	b := &ballot{
		parties: offer.Parties, day: m.corpus.Timeline.Last(), similarity: offer.Ranking.Score, end: int32(len(m.corpus.Projects)),
		may: func(project int32) bool { return !offer.Ranking.Ignores(project) },
	}
	present := make([]namedJob, len(offer.Jobs))
	for i, job := range offer.Jobs {
		present[i] = m.name(job.Title)
		b.add(present[i].kind, job.Own)
	}
	named := slices.Clone(present)
	for _, title := range offer.Declined {
		named = append(named, m.name(title))
	}
	voters := m.voters(b)
	m.weights.weigh(voters)
	slices.SortStableFunc(voters, func(a, b voter) int { return cmp.Compare(b.weight, a.weight) })

	var suggestions []Suggestion
	trust := b.trust(voters, offer.Ranking)
	for _, c := range count(voters, m.company.expect(b), func(kind int32) bool { return m.among(named, kind) }) {
		suggestion := m.suggest(c.kind, m.judge.Chance(c.features), voters)
		suggestion.Probability *= trust
		suggestion.Overlaps = m.overlap(present, m.name(suggestion.Title))
		suggestions = append(suggestions, suggestion)
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return cmp.Compare(b.Probability, a.Probability) })
	return suggestions[:min(len(suggestions), limit)]
}

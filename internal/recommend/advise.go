package recommend

import (
	"slices"
	"sync"

	"precedent/internal/history"
	"precedent/internal/parallel"
	"precedent/internal/recommend/forgotten"
	"precedent/internal/service"
	"precedent/internal/similar"
)

// similarShown is how many similar projects advice names.
const similarShown = 10

// Advise returns all advice for a draft. The same draft always gets the same advice.
func (m *Model) Advise(draft *Draft) *Advice {
	q := m.read(draft)
	defer q.release()
	advice := &Advice{Size: q.size}
	contenders := sync.OnceValue(func() *similar.Ranking { return m.contendersFor(q) })
	m.proposeHours(q, advice, func() {
		advice.Missing = m.missing(q, contenders())
		for i, missing := range advice.Missing {
			job := m.askJob(q, DraftJob{Title: missing.Title, Type: missing.Type})
			advice.Missing[i].Proposal = m.propose(q, &job).Proposal
		}
	}, func() {
		ranking := contenders()
		ranked := ranking.Best(reviewerProjects)
		advice.Similar = ranking.Explain(ranked[:min(len(ranked), similarShown)])
		advice.Reviewers = m.reviewers(q, ranking, ranked)
	})
	return advice
}

// Hours returns only the Size, Jobs and Total of a draft's advice. What only explains them may be left out.
func (m *Model) Hours(draft *Draft) *Advice {
	q := m.read(draft)
	q.figuresOnly = true
	defer q.release()
	advice := &Advice{Size: q.size}
	m.proposeHours(q, advice)
	return advice
}

// Missing returns only the missing jobs of a draft's advice, without their proposals.
func (m *Model) Missing(draft *Draft) []Missing {
	q := m.read(draft)
	defer q.release()
	return m.missing(q, q.ranking())
}

// proposeHours fills in the jobs and the total, side by side with other tasks.
func (m *Model) proposeHours(q *question, advice *Advice, tasks ...func()) {
	advice.Jobs, advice.forecasts = make([]*Proposal, len(q.jobs)), make([]forecast, len(q.jobs))
	for i := range q.jobs {
		if q.jobs[i].Share <= 0 {
			tasks = append(tasks, func() {
				advice.forecasts[i] = m.propose(q, &q.jobs[i])
				if advice.Jobs[i] = advice.forecasts[i].Proposal; advice.Jobs[i] == nil {
					advice.forecasts[i] = m.forecastPlanned(q, &q.jobs[i])
				}
			})
		}
	}
	parallel.For(len(tasks), func(i int) { tasks[i]() })
	advice.Total = total(q.draft.Jobs, advice.forecasts)
}

func (q *question) offer(ranking *similar.Ranking) *forgotten.Offer {
	offer := &forgotten.Offer{
		Declined: q.draft.NotMissing, Labels: q.labels, Ranking: ranking, IgnoredJobs: q.ignoredJobs,
	}
	for i := range q.jobs {
		job := forgotten.Job{Title: q.jobs[i].Title}
		if !q.jobs[i].Quantity.Known() { // hours that follow a quantity say nothing of the project's size
			job.Own = q.jobs[i].Own
		}
		offer.Jobs = append(offer.Jobs, job)
	}
	return offer
}

func (m *Model) missing(q *question, ranking *similar.Ranking) []Missing {
	var missing []Missing
	for _, s := range m.forgotten.Suggest(q.offer(ranking), Shown) {
		overlaps := func(present askedJob) bool { return s.Overlaps != "" && present.Title == s.Overlaps }
		if i := slices.IndexFunc(q.jobs, overlaps); i >= 0 {
			s.Overlaps = q.draft.Jobs[i].Title // as the lead typed it
		}
		missing = append(missing, Missing{
			Title: s.Title, Type: s.Type, Probability: s.Probability, Having: s.Having, Voters: s.Voters,
			Overlaps: s.Overlaps,
		})
	}
	return missing
}

// Similar returns the projects most like a draft, best first.
func (m *Model) Similar(draft *Draft, limit int) []similar.Match {
	return m.read(draft).ranking().Top(limit)
}

// Compare returns how the given projects resemble a draft, ignored or not, in the same order.
// It skips those that the model has not learned from.
func (m *Model) Compare(draft *Draft, ids ...history.ProjectID) []similar.Match {
	return m.read(draft).ranking().Compare(ids...)
}

// Index returns the index by which the model ranks projects.
func (m *Model) Index() *similar.Index { return m.index }

// Services returns the services of the history that the model has learned from.
func (m *Model) Services() *service.Catalogue { return m.corpus.Services() }

// Query returns what a draft asks of the index, with the automatic size filled in.
func (m *Model) Query(draft *Draft) similar.Query { return m.read(draft).query() }

package recommend

import (
	"precedent/internal/history"
	"precedent/internal/recommend/paper"
)

// proposer proposes hours for the jobs of one question. It is safe for concurrent use.
type proposer func(job *askedJob) forecast

// proposerFor uses the firm's method.
func (m *Model) proposerFor(q *question) proposer {
	if m.paper == nil {
		return func(job *askedJob) forecast { return m.proposeByForest(q, job) }
	}
	ranked := q.ranking.Best(paper.Neighbours)
	similar := make([]*history.Project, len(ranked))
	for i, project := range ranked {
		similar[i] = m.corpus.Projects[project.Number]
	}
	draft := q.draft
	query := m.paper.Query(paper.Offer{
		Customer: draft.Customer, Contact: draft.Contact, Lead: draft.Lead, Date: draft.Date,
		Size: q.size(), Similar: similar, IgnoredJobs: draft.IgnoredJobs,
	})
	return func(job *askedJob) forecast { return forecastOf(query.Propose(job.Title, job.Type, job.Own)) }
}

func forecastOf(e *paper.Estimate) forecast {
	if e == nil {
		return forecast{}
	}
	evidence := make([]Evidence, len(e.Evidence))
	for i := range evidence {
		evidence[i] = Evidence(e.Evidence[i])
	}
	outcomes := newDistribution(evidence).outcomes(uncalibrated().levels)
	return forecast{&Proposal{
		P10: e.P10, P50: e.P50, P90: e.P90, Mean: outcomes.mean(), FromOwn: e.FromOwn, Thin: e.Thin, Evidence: evidence,
	}, outcomes, uncalibrated().copula}
}

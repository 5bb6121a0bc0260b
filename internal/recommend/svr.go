package recommend

import (
	"math"

	"precedent/internal/history"
	"precedent/internal/recommend/paper"
)

// patternFor uses the firm's method. Where the paper's finds too few jobs, the prior stands in for it.
func (m *Model) patternFor(q *question, job *askedJob, own float64) *pattern {
	var estimate *paper.Estimate
	if m.paper != nil {
		estimate = q.regression().Propose(job.Title, job.Type, history.Hours{Value: own, Known: own > 0})
	}
	if estimate == nil {
		return m.patternByForest(q, job, own)
	}
	below, above := math.Log(estimate.P50/estimate.P10), math.Log(estimate.P90/estimate.P50)
	return &pattern{
		Pattern: Pattern{Hours: estimate.P50, Base: own, FirmShare: estimate.OwnShare, Regression: true},
		median:  estimate.P50,
		spread:  normalSpread(below/rangeScore, above/rangeScore), correlation: usualCorrelation,
	}
}

func (m *Model) regressionFor(q *question) *paper.Query {
	ranked := q.ranking().Best(paper.Neighbours)
	draft := q.draft
	offer := paper.Offer{
		Customer: draft.Customer, Contact: draft.Contact, Lead: draft.Lead, Date: draft.Date, Size: q.size.Hours,
	}
	for _, project := range ranked {
		offer.Similar = append(offer.Similar, project.Number)
	}
	for _, past := range draft.IgnoredJobs {
		offer.IgnoredJobs = append(offer.IgnoredJobs, past.Job)
	}
	return m.paper.Query(offer)
}

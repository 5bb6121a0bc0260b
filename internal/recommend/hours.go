package recommend

import (
	"cmp"
	"math"
	"slices"
)

// forecast is a proposal together with the outcomes that it stands for.
type forecast struct {
	*Proposal
	outcomes *outcomes
}

// estimatorFor picks the best basis that both the job and the history allow.
func (m *Model) estimatorFor(s *situation) *estimator {
	switch {
	case s.own > 0 && m.estimators[fromOwn] != nil:
		return m.estimators[fromOwn]
	case s.size > 0 && m.estimators[fromSize] != nil:
		return m.estimators[fromSize]
	}
	return m.estimators[fromUsual]
}

func (m *Model) proposeByForest(q *question, job *askedJob) forecast {
	s := q.situationOf(job)
	e := m.estimatorFor(&s)
	if e == nil {
		return forecast{}
	}
	features := e.appendFeatures(nil, &job.traits, job.inputs, &s)
	found := m.findEvidence(q, job, e, features)
	if len(found) == 0 {
		return forecast{}
	}
	c, base, sum := m.catalog, math.Exp(s.logBase(e.basis)), 0.0
	for _, past := range found {
		sum += float64(past.Score)
	}
	evidence := make([]Evidence, len(found))
	adjust := tAdjust
	if e.basis == fromOwn {
		adjust = tAdjustOwn
	}
	for i, past := range found {
		evidence[i] = Evidence{
			Project: c.Projects[c.Owner[past.Number]], Job: c.Job(past.Number),
			Scaled: base * float64(e.ratio[past.Number]), Weight: float64(past.Score) / sum,
		}
		if adjust > 0 {
			evidence[i].Scaled *= math.Exp(adjust * float64(features[0]-e.expected[past.Number]))
		}
	}
	slices.SortFunc(evidence, func(a, b Evidence) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(a.Job.ID, b.Job.ID))
	})
	spread := newSpread(evidence)
	outcomes := spread.outcomes()
	return forecast{&Proposal{
		P10: spread.quantile(tTail), P50: spread.quantile(0.5), P90: spread.quantile(1 - tTail), Mean: outcomes.mean(),
		FromOwn: e.basis == fromOwn, Evidence: evidence,
	}, outcomes}
}

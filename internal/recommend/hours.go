package recommend

import (
	"math"

	"precedent/internal/corpus"
)

// forecast is a proposal together with the outcomes that it stands for.
type forecast struct {
	*Proposal
	outcomes *outcomes
	copula   *copula // how jobs estimated this way go together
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
	// The size of a project of one job is an estimate of that job.
	if s.own == 0 && s.size > 0 && s.offer.jobs == 1 && m.estimators[fromOwn] != nil {
		s.own = s.size
		s.offer.fill(s.own, s.usual)
	}
	e := m.estimatorFor(&s)
	if e == nil || e.basis != fromOwn && !job.known() {
		return forecast{}
	}
	var room inputRoom
	measured := s.measure(e.basis, e.heed)
	found, projects := m.findEvidence(e, &search{
		features: e.appendFeatures(make([]float32, 0, len(room)), &room, &job.traits, &s, &measured),
		logBase:  float32(measured.base), title: job.title, nearest: job.nearest, jobType: job.jobType,
		similarity: func(job, project int32) float32 {
			if q.ranking.Ignores(project) || len(q.ignoredJobs) > 0 && q.ignoredJobs[m.corpus.Job(job).ID] {
				return -1
			}
			return q.ranking.Score(project)
		},
	})
	if len(found) < fewestProjects {
		return forecast{}
	}
	evidence := m.scale(found, e, measured.base)
	spread := newSpread(evidence)
	typical, ends := spread.quantile(0.5), spread.untied()
	f := forecast{&Proposal{
		P10: min(ends.quantile(e.level(-rangeScore)), typical), P50: typical, P90: max(ends.quantile(e.level(rangeScore)), typical),
		FromOwn: e.basis == fromOwn && job.Own.Positive(), Evidence: evidence,
	}, spread.outcomes(e.levels), e.copula}
	if doubt := e.doubt(projects, measured.base); doubt > 0 {
		f.widen(doubt)
	}
	f.Mean = f.outcomes.mean()
	return f
}

// scale turns past jobs into evidence: each one's ratio times this job's base.
func (m *Model) scale(found []corpus.Scored, e *estimator, logBase float64) []Evidence {
	c, base := m.corpus, math.Exp(logBase)
	evidence := make([]Evidence, len(found))
	for i, job := range found {
		evidence[i] = Evidence{
			Project: c.Projects[c.Owner[job.Number]], Job: c.Job(job.Number),
			Scaled: base * float64(e.outcomes[job.Number].ratio), Weight: float64(job.Score),
		}
	}
	return evidence
}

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
	var buffer inputBuffer
	logs := s.logFeatures(e.basis, e.hintSlope)
	found, projects := m.findEvidence(e, &search{
		features: e.appendFeatures(make([]float32, 0, len(buffer)), &buffer, &job.categories, &s, &logs),
		logBase:  float32(logs.base), title: job.title, nearest: job.nearest, jobType: job.jobType,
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
	evidence := m.scale(found, e, logs.base)
	distribution := newDistribution(evidence)
	typical, ends := distribution.quantile(0.5), distribution.midDistribution()
	f := forecast{&Proposal{
		P10:      min(ends.quantile(e.level(-rangeScore)), typical),
		P50:      typical,
		P90:      max(ends.quantile(e.level(rangeScore)), typical),
		FromOwn:  e.basis == fromOwn && job.Own.Positive(),
		Evidence: evidence,
	}, distribution.outcomes(e.levels), e.copula}
	if extraVariance := e.extraVariance(projects, logs.base); extraVariance > 0 {
		f.widen(extraVariance)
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
			Project: c.Projects[c.ProjectOf[job.Number]], Job: c.Job(job.Number),
			Scaled: base * float64(e.outcomes[job.Number].ratio), Weight: float64(job.Score),
		}
	}
	return evidence
}

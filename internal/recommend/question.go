package recommend

import (
	"cmp"

	"precedent/internal/history"
	"precedent/internal/learn"
	"precedent/internal/similar"
)

// question is a draft in the model's numbers.
type question struct {
	draft       *Draft
	names       names
	day         history.Date
	jobs        []askedJob
	figures     figures
	ranking     *similar.Ranking
	ignoredJobs map[history.JobID]bool
}

type askedJob struct {
	DraftJob
	traits
	jobType int32
	inputs  []learn.Input
	usual   float64
}

func (m *Model) ask(draft *Draft) *question {
	c := m.catalog
	q := &question{
		draft: draft, day: cmp.Or(draft.Date, m.lastDay), jobs: make([]askedJob, len(draft.Jobs)),
		names: names{
			customer: c.Customer.Number(draft.Customer), lead: c.Lead.Number(draft.Lead),
			contact: c.Contact.Number(draft.Contact), attributes: c.AttributeValues(draft.Attributes),
		},
		ignoredJobs: make(map[history.JobID]bool, len(draft.IgnoredJobs)),
	}
	for _, id := range draft.IgnoredJobs {
		q.ignoredJobs[id] = true
	}
	titles := make([]string, len(draft.Jobs))
	for i, job := range draft.Jobs {
		q.jobs[i], titles[i] = m.askJob(q, job), job.Title
		if !job.Optional && job.Share <= 0 {
			q.figures.add(positive(job.Own), q.jobs[i].usual)
		}
	}
	q.ranking = m.index.Rank(similar.Query{
		Title: draft.Title, Customer: draft.Customer, Contact: draft.Contact, Lead: draft.Lead, Briefing: draft.Briefing,
		Jobs: titles, Date: draft.Date, Size: q.size(), Attributes: draft.Attributes, Ignored: draft.IgnoredProjects,
	}, m.settings.Weights)
	return q
}

func (m *Model) askJob(q *question, job DraftJob) askedJob {
	asked := askedJob{DraftJob: job, jobType: m.catalog.JobType.Number(job.Type)}
	asked.traits = m.groups.traitsOf(&q.names, asked.jobType, m.titles.read(job.Title))
	asked.inputs = m.groups.appendInputs(make([]learn.Input, 0, len(asked.groups)+len(asked.title.Terms)), &asked.traits)
	asked.usual = m.usual.of(asked.inputs)
	return asked
}

// with returns the question as it will be once a job without own hours is added. Its jobs stay as they are.
func (q *question) with(job *askedJob) *question {
	next := *q
	next.figures.add(0, job.usual)
	next.ranking = q.ranking.WithJob(job.Title, next.size())
	return &next
}

func (q *question) size() float64 { return cmp.Or(positive(q.draft.Size), q.figures.hours) }

func (q *question) situationOf(job *askedJob) situation {
	s := situation{own: positive(job.Own), usual: job.usual, size: positive(q.draft.Size), day: q.day, offer: q.figures}
	if job.Optional {
		s.offer.add(s.own, s.usual)
		if q.figures.jobs > 0 { // it comes on top of the size, at the same stretch as the others
			s.size *= s.offer.hours / q.figures.hours
		}
	}
	return s
}

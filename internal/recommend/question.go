package recommend

import (
	"cmp"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/similar"
)

// question is a draft in the model's numbers.
type question struct {
	draft       *Draft
	labels      corpus.Labels
	titleTerms  []int32
	jobs        []askedJob
	offerSums   offerSums
	ranking     *similar.Ranking
	ignoredJobs map[history.JobID]bool
}

type askedJob struct {
	DraftJob
	categories
	nearest []corpus.Scored // past titles
	jobType int32
	usual   float64
}

// known reports whether history has any job of this title, type or with one of its words.
func (j *askedJob) known() bool {
	return len(j.nearest) > 0 || j.jobType > history.Blank
}

func (m *Model) ask(draft *Draft) *question {
	q := m.read(draft)
	q.ranking = m.index.Rank(q.query(), m.settings.Weights)
	return q
}

// read returns a question that still lacks its ranking.
func (m *Model) read(draft *Draft) *question {
	c := m.corpus
	q := &question{
		draft: draft, jobs: make([]askedJob, len(draft.Jobs)),
		labels: corpus.Labels{
			Title:      c.Title.Number(draft.Title),
			Customer:   c.Customer.Number(draft.Customer),
			Lead:       c.Lead.Number(draft.Lead),
			Contact:    c.Contact.Number(draft.Contact),
			Attributes: c.AttributeValues(draft.Attributes),
		},
		titleTerms: c.Title.Read(draft.Title).Terms, ignoredJobs: make(map[history.JobID]bool, len(draft.IgnoredJobs)),
	}
	for _, id := range draft.IgnoredJobs {
		q.ignoredJobs[id] = true
	}
	for i, job := range draft.Jobs {
		q.jobs[i] = m.askJob(q, job)
		if m.sizes(&q.jobs[i]) {
			q.offerSums.add(positive(job.Own), q.jobs[i].usual)
		}
	}
	return q
}

// sizes reports whether a job is part of the automatic size. Without history, only own hours are.
func (m *Model) sizes(job *askedJob) bool {
	return !job.Optional && job.Share <= 0 && (m.usual.known || job.Own.Positive())
}

func (m *Model) askJob(q *question, job DraftJob) askedJob {
	var buffer inputBuffer
	asked := askedJob{DraftJob: job, jobType: m.corpus.JobType.Number(job.Type)}
	title := m.corpus.JobTitle.Read(job.Title)
	asked.nearest = m.titleIndex.nearest(&title)
	if asked.jobType <= history.Blank {
		asked.jobType = m.titleIndex.likelyType(asked.nearest)
	}
	asked.categories = m.usual.groups.categoriesOf(&q.labels, asked.jobType, title)
	asked.usual = m.usual.of(&buffer, &asked.categories, q.titleTerms)
	return asked
}

func (q *question) query() similar.Query {
	d := q.draft
	query := similar.Query{
		Title: d.Title, Customer: d.Customer, Contact: d.Contact, Lead: d.Lead, Briefing: d.Briefing,
		Jobs: make([]string, len(d.Jobs)), Date: d.Date, Size: q.size(), Attributes: d.Attributes,
		Ignored: d.IgnoredProjects,
	}
	for i := range d.Jobs {
		query.Jobs[i] = d.Jobs[i].Title
	}
	return query
}

// with returns the question as it will be once a job without own hours is added, but for its list of jobs.
func (q *question) with(job *askedJob) *question {
	next := *q
	next.offerSums.add(0, job.usual)
	next.ranking = q.ranking.WithJob(job.Title, next.size())
	return &next
}

func (q *question) size() float64 { return cmp.Or(positive(q.draft.Size), q.offerSums.size()) }

func (q *question) situationOf(job *askedJob) situation {
	s := situation{own: positive(job.Own), usual: job.usual, size: positive(q.draft.Size), offer: q.offerSums}
	if job.Optional {
		s.offer.add(s.own, s.usual)
		if q.offerSums.jobs > 0 { // it comes on top of the size, stretched like the others
			s.size *= s.offer.size() / q.offerSums.size()
		}
	}
	return s
}

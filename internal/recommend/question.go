package recommend

import (
	"slices"
	"sync"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/recommend/paper"
	"precedent/internal/service"
	"precedent/internal/similar"
)

// question is a draft in the model's numbers.
type question struct {
	model    *Model
	draft    *Draft
	key      string // see projectKey
	labels   corpus.Labels
	jobs     []askedJob
	usual    *usualHours // without what the draft ignores
	expected float64     // the size of such projects, as a factor
	size     Size
	// figuresOnly says that nobody will read what explains the figures, such as precedents without weight.
	figuresOnly bool

	ignoredProjects map[int32]bool
	ignoredJobs     map[int32]bool

	ranking func() *similar.Ranking // of the projects, by all that the draft has
	// likeness ranks them by its title, customer and so on alone, which do not change with every line.
	likeness     func() *similar.Ranking
	made         [2]*similar.Ranking // the rankings to release
	likeProjects func() []corpus.Scored
	regression   func() *paper.Query
}

type askedJob struct {
	DraftJob
	categories
	titleMatch
	pinned       []int32
	known        bool // it has precedents
	closelyKnown bool // one of them is pinned or closely alike
	jobType      int32
	usual        float64
	doubt        *Doubt
	curve        *Curve  // nil unless it has a quantity, and like jobs have one in the same unit
	counted      []int32 // those jobs
}

// release ends a question.
func (q *question) release() {
	for _, ranking := range q.made {
		if ranking != nil {
			ranking.Release()
		}
	}
}

// read returns a question with its jobs and its size.
func (m *Model) read(draft *Draft) *question {
	q := m.begin(draft)
	q.jobs = make([]askedJob, len(draft.Jobs))
	for i, job := range draft.Jobs {
		q.jobs[i] = m.askJob(q, job)
	}
	m.settleSize(q)
	return q
}

// begin returns a question that has only what the draft says of the project as a whole.
func (m *Model) begin(draft *Draft) *question {
	c := m.corpus
	q := &question{model: m, draft: draft, key: projectKey(draft), labels: corpus.Labels{
		Title:      c.Title.Number(draft.Title),
		Customer:   c.Customer.Number(draft.Customer),
		Lead:       c.Lead.Number(draft.Lead),
		Contact:    c.Contact.Number(draft.Contact),
		Attributes: c.AttributeValues(draft.Attributes),
	}}
	q.readIgnored()
	q.usual = m.usual.without(q.ignoredProjects, q.ignoredJobs)
	var buffer inputBuffer
	anyJob := q.usual.groups.categoriesOf(&q.labels, history.Blank, c.JobTitle.Read(""))
	q.expected = q.usual.expected(&buffer, &anyJob, c.Title.Read(draft.Title).Terms)

	byProject := sync.OnceValue(func() *similar.Ranking {
		q.made[0] = m.index.Rank(q.projectQuery(), m.settings.Weights)
		return q.made[0]
	})
	q.ranking = sync.OnceValue(func() *similar.Ranking {
		query := q.query()
		q.made[1] = byProject().WithWork(query.Jobs, query.Size)
		return q.made[1]
	})
	q.likeness = sync.OnceValue(func() *similar.Ranking {
		if len(c.Projects) > (len(q.jobs)+Shown)*mostCandidates { // most scores would never be asked for
			return byProject()
		}
		return byProject().Precomputed()
	})
	q.likeProjects = sync.OnceValue(func() []corpus.Scored {
		return m.likeProjects.Memo(q.key, func(string) []corpus.Scored { return q.likeness().Best(candidateProjects) })
	})
	q.regression = sync.OnceValue(func() *paper.Query { return m.regressionFor(q) })
	return q
}

func (q *question) readIgnored() {
	q.ignoredProjects, q.ignoredJobs = map[int32]bool{}, map[int32]bool{}
	for _, id := range q.draft.IgnoredProjects {
		if project, found := q.model.corpus.Number(id); found {
			q.ignoredProjects[project] = true
		}
	}
	for _, past := range q.draft.IgnoredJobs {
		if job, found := q.model.corpus.JobNumber(past); found {
			q.ignoredJobs[job] = true
		}
	}
}

// admits reports whether a past job has hours, and the draft does not ignore it.
func (q *question) admits(job, project int32) bool {
	return !q.ignores(job, project) && q.model.facts.worked[job]
}

// usable returns whether the draft lets a past job count, or nil if it ignores nothing.
func (q *question) usable() func(job, project int32) bool {
	if len(q.ignoredProjects)+len(q.ignoredJobs) == 0 {
		return nil
	}
	return func(job, project int32) bool { return !q.ignores(job, project) }
}

func (q *question) ignores(job, project int32) bool {
	return len(q.ignoredProjects) > 0 && q.ignoredProjects[project] || len(q.ignoredJobs) > 0 && q.ignoredJobs[job]
}

func (m *Model) askJob(q *question, job DraftJob) askedJob {
	c := m.corpus
	stated, bare := service.SplitQuantity(job.Title)
	if job.Title = c.Services().Familiar(bare); !job.Quantity.Known() {
		job.Quantity = stated
	}
	title := c.JobTitle.Read(job.Title)
	asked := askedJob{DraftJob: job, jobType: c.JobType.Number(job.Type), titleMatch: m.titleIndex.match(job.Title)}
	if asked.jobType <= history.Blank {
		asked.jobType = asked.likelyType
	}
	var buffer inputBuffer
	asked.categories = q.usual.groups.categoriesOf(&q.labels, asked.jobType, title)
	asked.usual = q.usual.of(&buffer, &asked.categories)

	admitted := func(job int32) bool { return q.admits(job, c.ProjectOf[job]) }
	for _, past := range job.Pinned {
		number, found := c.JobNumber(past)
		if found && admitted(number) && len(asked.pinned) < MostPrecedents && !slices.Contains(asked.pinned, number) {
			asked.pinned = append(asked.pinned, number)
		}
	}
	hasAdmitted := func(title corpus.Scored) bool {
		jobs := m.titleIndex.jobs.Of(title.Number)
		return slices.ContainsFunc(jobs[max(len(jobs)-newestOfTitle, 0):], admitted)
	}
	best := slices.IndexFunc(asked.alike, hasAdmitted)
	asked.known = len(asked.pinned) > 0 || best >= 0
	asked.closelyKnown = len(asked.pinned) > 0 || best >= 0 && asked.alike[best].Score >= closeLikeness
	if job.Quantity.Known() && m.paper == nil {
		asked.curve, asked.counted = m.fitCurve(q, &asked)
	}
	return asked
}

func (q *question) projectQuery() similar.Query {
	d := q.draft
	return similar.Query{
		Title: d.Title, Customer: d.Customer, Contact: d.Contact, Lead: d.Lead,
		Date: d.Date, Attributes: d.Attributes, Ignored: d.IgnoredProjects,
	}
}

func (q *question) query() similar.Query {
	query := q.projectQuery()
	query.Size, query.Jobs = q.size.Hours, slices.Clone(q.draft.Expected)
	for i := range q.jobs {
		query.Jobs = append(query.Jobs, q.jobs[i].Title)
	}
	return query
}

package similar

import (
	"slices"

	"precedent/internal/corpus"
	"precedent/internal/history"
)

// Query is an offer as far as similarity depends on it. What is left empty does not count.
type Query struct {
	Title      string
	Customer   string
	Contact    string
	Lead       string
	Jobs       []string // their titles
	Date       history.Date
	Size       float64 // hours
	Attributes []history.Attribute
	Ignored    []history.ProjectID // never ranked; the others' scores stay as they are
}

// Ranking scores all projects against one query. It never changes, and is safe for concurrent use.
type Ranking struct {
	index   *Index
	query   Query
	weights Weights
	ignored map[int32]bool

	title, jobs             textScores
	customer, contact, lead int32
	contacts, size, year    proximity
	attributes              []attributeValue

	counted    [FeatureCount]bool
	normalised [FeatureCount]float32 // the weights of the counted features, scaled to a sum of 1
	scores     []float32             // nil unless precomputed
	only       []int32               // nil unless narrowed
}

type attributeValue struct {
	column []int32
	value  int32
}

// Rank prepares the scores of all projects for a query. The zero Weights are the paper's.
func (x *Index) Rank(query Query, weights Weights) *Ranking {
	return x.rank(query, weights, span{0, int32(len(x.facts))})
}

// RankAmong prepares the scores of only the projects numbered from first up to, but without, end.
// Its work does not grow with the rest of the history. The ranking is good for Score alone.
func (x *Index) RankAmong(query Query, weights Weights, first, end int32) *Ranking {
	return x.rank(query, weights, span{first, end})
}

func (x *Index) rank(query Query, weights Weights, among span) *Ranking {
	if weights == (Weights{}) {
		weights = PaperWeights()
	}
	c := x.corpus
	r := &Ranking{
		index: x, query: query, weights: weights, ignored: make(map[int32]bool, len(query.Ignored)),
		customer: c.Customer.Number(query.Customer), contact: c.Contact.Number(query.Contact),
		lead: c.Lead.Number(query.Lead), year: x.years.proximity(year(query.Date)),
	}
	for _, id := range query.Ignored {
		if project, found := c.Number(id); found {
			r.ignored[project] = true
		}
	}
	r.contacts = x.contactCounts.proximity(0)
	if r.customer != history.Unseen {
		r.contacts = x.contactCounts.proximity(x.contactsOf[r.customer])
	}
	for a, value := range c.AttributeValues(query.Attributes) {
		if value != history.Blank {
			r.attributes = append(r.attributes, attributeValue{c.Attributes[a].Of, value})
		}
	}
	title := c.Title.Read(query.Title)
	r.title = x.titles.score(among, title.Terms, len(title.Unseen))
	r.scoreWork()
	return r
}

// scoreWork takes in the query's jobs and size.
func (r *Ranking) scoreWork() {
	x := r.index
	var terms []int32
	unseen := 0
	for _, job := range r.query.Jobs {
		text := x.corpus.JobTitle.Read(job)
		terms = append(terms, text.Terms...)
		unseen += len(text.Unseen)
	}
	r.jobs, r.size = x.jobs.score(r.title.span, terms, unseen), x.sizes.proximity(logSize(r.query.Size))
	r.weigh()
}

// WithWork returns the ranking for the same query with other jobs and another size. It borrows this one's scores
// for the title, so it ends with this one's Release.
func (r *Ranking) WithWork(jobs []string, size float64) *Ranking {
	next := r.borrowed()
	next.query.Jobs, next.query.Size = jobs, size
	next.scoreWork()
	return next
}

// borrowed returns a copy that has nothing to release, and nothing precomputed.
func (r *Ranking) borrowed() *Ranking {
	next := *r
	next.title.buffer, next.jobs.buffer, next.scores = nil, nil, nil
	return &next
}

// Release ends a ranking, and lets later ones use its memory, which is a megabyte in a large history.
// Without the call, that is left to the garbage collector.
func (r *Ranking) Release() {
	r.index.titles.release(&r.title)
	r.index.jobs.release(&r.jobs)
}

// weigh leaves out the features that the offer, or the whole history, lacks.
func (r *Ranking) weigh() {
	x, c := r.index, r.index.corpus
	r.counted = [FeatureCount]bool{
		TitleTerms:       !r.title.empty() && len(x.titles.postings) > 0,
		Customer:         r.customer != history.Blank && c.Customer.Count() > 1,
		CustomerContacts: r.contacts.known,
		JobTerms:         !r.jobs.empty() && len(x.jobs.postings) > 0,
		Size:             r.size.known,
		Contact:          r.contact != history.Blank && c.Contact.Count() > 1,
		Year:             r.year.known,
		Lead:             r.lead != history.Blank && c.Lead.Count() > 1,
		Attributes:       len(r.attributes) > 0,
	}
	sum := 0.0
	for f, counted := range r.counted {
		if counted {
			sum += r.weights[f]
		}
	}
	for f, counted := range r.counted {
		r.normalised[f] = 0
		if counted && sum > 0 {
			r.normalised[f] = float32(r.weights[f] / sum)
		}
	}
}

// Score returns the similarity, from 0 to 1, of the project with this number in the corpus.
func (r *Ranking) Score(project int32) float32 {
	if r.scores != nil {
		return r.scores[project]
	}
	return r.weighted(project, r.place(project), &r.normalised)
}

// Precomputed returns the same ranking with all scores worked out, for a caller that will ask for more than there are
// projects. It ends with this one's Release.
func (r *Ranking) Precomputed() *Ranking {
	next := r.borrowed()
	next.scores = make([]float32, len(r.index.facts))
	for project := range next.scores {
		next.scores[project] = r.weighted(int32(project), project, &r.normalised)
	}
	return next
}

func (r *Ranking) weighted(project int32, place int, w *[FeatureCount]float32) float32 {
	f := &r.index.facts[project]
	score := w[TitleTerms]*r.title.at(place) + w[JobTerms]*r.jobs.at(place) +
		w[Customer]*same(f.customer, r.customer) + w[Contact]*same(f.contact, r.contact) +
		w[Lead]*same(f.lead, r.lead) +
		w[CustomerContacts]*r.contacts.at(f.contacts) + w[Size]*r.size.at(f.size) + w[Year]*r.year.at(f.year)
	for _, attribute := range r.attributes {
		score += w[Attributes] * same(attribute.column[project], attribute.value) / float32(len(r.attributes))
	}
	return score
}

func same(a, b int32) float32 {
	var is int32
	if a == b {
		is = 1
	}
	return float32(is)
}

// Ignores reports whether the query ignores the project with this number.
func (r *Ranking) Ignores(project int32) bool { return len(r.ignored) > 0 && r.ignored[project] }

// Best returns the numbers and scores of the most similar projects, best first and newer before
// older. It leaves out those that are ignored or score nothing.
func (r *Ranking) Best(limit int) []corpus.Scored {
	ranked := slices.DeleteFunc(r.selectBest(limit, 0).Best(), func(s corpus.Scored) bool {
		return s.Score <= 0 || r.Ignores(s.Number)
	})
	return ranked[:min(len(ranked), max(limit, 0))]
}

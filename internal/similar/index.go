package similar

import (
	"math"
	"slices"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/parallel"
	"precedent/internal/service"
)

// Index holds what projects are compared by. It never changes, and is safe for concurrent use.
type Index struct {
	corpus       *corpus.Corpus
	titles, jobs field
	facts        []facts
	contactsOf   []float32 // for each customer, how many contacts the history knows

	contactCounts, sizes, years scale
}

// facts are a project's names and numbers, side by side for a fast scan.
type facts struct {
	customer, contact, lead int32
	contacts, size, year    float32 // size is ln hours; each may be unknown
}

// unknown is so far from any number that it scores 0.
const unknown = -1e15

// New indexes projects. The index keeps pointers into the slice.
func New(projects []history.Project, analyzer service.Analyzer) *Index {
	return NewFromCorpus(corpus.New(projects, analyzer))
}

// NewFromCorpus indexes a history that has been numbered already.
func NewFromCorpus(c *corpus.Corpus) *Index {
	x := &Index{corpus: c}
	parallel.Do(x.indexJobs, func() {
		x.indexTitles()
		x.countContacts()
		x.gatherFacts()
	})
	return x
}

func (x *Index) indexJobs() {
	c := x.corpus
	x.jobs = newField(len(c.Projects), c.JobTitle.TermCount(), func(terms []int32, p int32) []int32 {
		for job, end := c.Jobs(p); job < end; job++ {
			terms = append(terms, c.JobTitle.Terms(c.JobTitle.Of[job])...)
		}
		return terms
	})
}

func (x *Index) indexTitles() {
	c := x.corpus
	x.titles = newField(len(c.Projects), c.Title.TermCount(), func(terms []int32, p int32) []int32 {
		return append(terms, c.Title.Terms(c.Title.Of[p])...)
	})
}

func (x *Index) countContacts() {
	c := x.corpus
	x.contactsOf = make([]float32, c.Customer.Count())
	seen := map[[2]int32]bool{}
	for p := range c.Projects {
		if pair := [2]int32{c.Customer.Of[p], c.Contact.Of[p]}; pair[1] != history.Blank && !seen[pair] {
			seen[pair] = true
			x.contactsOf[pair[0]]++
		}
	}
	x.contactsOf[history.Blank] = unknown
}

func (x *Index) gatherFacts() {
	c := x.corpus
	x.facts = make([]facts, len(c.Projects))
	for p, project := range c.Projects {
		x.facts[p] = facts{
			customer: c.Customer.Of[p], contact: c.Contact.Of[p], lead: c.Lead.Of[p],
			contacts: x.contactsOf[c.Customer.Of[p]], size: logSize(corpus.SizeOf(project)),
			year: year(c.Timeline.Days[p]),
		}
	}
	x.sizes = newScale(x.facts, func(f facts) float32 { return f.size })
	x.years = newScale(x.facts, func(f facts) float32 { return f.year })
	if c.Contact.Count() > 1 {
		x.contactCounts = newScale(x.facts, func(f facts) float32 { return f.contacts })
	}
}

func logSize(hours float64) float32 {
	if hours <= 0 {
		return unknown
	}
	return float32(math.Log(hours))
}

func year(day history.Date) float32 {
	if day.IsZero() {
		return unknown
	}
	return float32(day.Year())
}

// scale is the distinct known values of a numeric feature, ascending.
type scale []float32

func newScale(all []facts, value func(facts) float32) scale {
	var values scale
	for _, f := range all {
		if v := value(f); v != unknown {
			values = append(values, v)
		}
	}
	slices.Sort(values)
	return slices.Clone(slices.Compact(values))
}

// proximity scores a value by 1 − z(|value − from|), where z is min-max scaling over all projects.
type proximity struct {
	from, nearest, unit float32
	known               bool
}

func (s scale) proximity(from float32) proximity {
	if len(s) == 0 || from == unknown {
		return proximity{}
	}
	above, _ := slices.BinarySearch(s, from)
	nearest := min(abs(s[max(above-1, 0)]-from), abs(s[min(above, len(s)-1)]-from))
	farthest := max(abs(s[0]-from), abs(s[len(s)-1]-from))
	return proximity{from: from, nearest: nearest, unit: 1 / max(farthest-nearest, 1e-6), known: true}
}

func (n *proximity) at(value float32) float32 {
	if score := 1 - (abs(value-n.from)-n.nearest)*n.unit; score > 0 {
		return score
	}
	return 0
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

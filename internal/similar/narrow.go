package similar

import (
	"slices"

	"precedent/internal/corpus"
)

// rounding is more than single precision can move a score by.
const rounding = 1e-5

// WithSize returns the ranking for the same query with another size. It borrows this one's memory.
func (r *Ranking) WithSize(size float64) *Ranking {
	next := r.borrowed()
	next.query.Size, next.size = size, r.index.sizes.proximity(logSize(size))
	next.weigh()
	return next
}

// AtWorstSize returns the ranking in which no project scores for its size, and by how much a score can be higher at
// any size. That holds among the sizes above 0, or else among the others. It borrows this one's memory.
func (r *Ranking) AtWorstSize() (worst *Ranking, margin float32) {
	worst = r.borrowed()
	worst.size.nearest, worst.size.unit = -1, 1
	return worst, r.normalised[Size] + rounding
}

// Contenders returns the projects that could be among the Best if any score rose by up to a margin.
func (r *Ranking) Contenders(limit int, margin float32) []int32 {
	return r.selectBest(limit, margin).Numbers()
}

// Narrowed returns a ranking that has only some projects, with the same scores. It is small, and outlives this one.
func (r *Ranking) Narrowed(projects []int32) *Ranking {
	next := r.borrowed()
	next.only = append([]int32{}, slices.Compact(slices.Sorted(slices.Values(projects)))...)
	next.title.bm25, next.jobs.bm25 = make([]float32, len(next.only)), make([]float32, len(next.only))
	for i, project := range next.only {
		place := r.place(project)
		next.title.bm25[i], next.jobs.bm25[i] = r.title.bm25[place], r.jobs.bm25[place]
	}
	return next
}

// Only returns the projects of a narrowed ranking, ascending, and otherwise nil. Callers must not change them.
func (r *Ranking) Only() []int32 { return r.only }

// place is where a project's text scores are.
func (r *Ranking) place(project int32) int {
	if r.only == nil {
		return int(project - r.title.first)
	}
	place, _ := slices.BinarySearch(r.only, project)
	return place
}

// selectBest has room for the ignored projects besides the limit.
func (r *Ranking) selectBest(limit int, margin float32) *corpus.Contenders {
	best := corpus.NewContenders(min(max(limit, 0), len(r.index.facts))+len(r.ignored), margin)
	// The words and the customer alone rule out most projects, even if all else were a perfect match.
	w, customers := &r.normalised, r.index.corpus.Customer.Of
	titles, jobs := r.title.bm25, r.jobs.bm25[:len(r.title.bm25)]
	byTitle, byJobs, byCustomer := w[TitleTerms]*r.title.unit, w[JobTerms]*r.jobs.unit, w[Customer]
	rest := 1 + rounding - w[TitleTerms] - w[JobTerms] - byCustomer
	for place := len(titles) - 1; place >= 0; place-- {
		project := int32(place)
		if r.only != nil {
			project = r.only[place]
		}
		byWords := byTitle*(titles[place]-r.title.low) + byJobs*(jobs[place]-r.jobs.low)
		if best.Admits(byWords + byCustomer*same(customers[project], r.customer) + rest) {
			best.Add(project, r.weighted(project, place, w))
		}
	}
	return best
}

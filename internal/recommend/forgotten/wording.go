package forgotten

import (
	"math"
	"slices"
	"strings"

	"precedent/internal/corpus"
)

const (
	commonTitles = 400 // the titles whose company is studied

	sameWords   = 0.8  // the cosine from which two titles read as one
	nearWords   = 0.3  // the cosine from which they are related
	nearCompany = 0.75 // how alike the company of related titles must be
	sameCompany = 0.88 // and that of unrelated ones
	enoughSeen  = 8    // the projects that it takes to judge a title's company
	rarely      = 0.03 // the share of a title's projects that counts as never
)

// wordings groups the titles that are names for one job. A kind of job has the number of its commonest title.
//
// Titles that occur together in projects are different jobs, however alike they read. Titles that
// do not are one job if they read the same, or if they have the same type and keep the same company.
type wordings struct {
	titles *corpus.Vectors
	kindOf []int32 // for each title

	common   []int32         // commonest first
	place    map[int32]int   // a title's index in common
	together [][]float32     // for two common titles, the projects that have both
	byTerm   map[int32][]int // the common titles that have a term
}

func newWordings(c *corpus.Corpus) *wordings {
	w := &wordings{titles: c.JobTitle, kindOf: make([]int32, c.JobTitle.Count()), place: map[int32]int{}, byTerm: map[int32][]int{}}
	uses, types := make([]float32, len(w.kindOf)), make([]int32, len(w.kindOf))
	for job, title := range w.titles.Of {
		uses[title]++
		types[title] = c.JobType.Of[job]
	}
	best := corpus.NewTopK(commonTitles)
	for title := int32(1); int(title) < len(uses); title++ {
		best.Add(title, uses[title])
	}
	for i, title := range best.Sorted() {
		w.common, w.place[title.Number] = append(w.common, title.Number), i
		for term := range corpus.Distinct(w.titles.Terms(title.Number)) {
			w.byTerm[term] = append(w.byTerm[term], i)
		}
	}
	w.countCompany(c)
	w.groupCommon(types)
	for title := int32(1); int(title) < len(uses); title++ {
		if w.kindOf[title] == corpus.Blank {
			vector := w.titles.Numbered(title)
			w.kindOf[title] = w.readAs(w.titles.Spelling(title), &vector)
		}
	}
	return w
}

func (w *wordings) countCompany(c *corpus.Corpus) {
	w.together = make([][]float32, len(w.common))
	for i := range w.together {
		w.together[i] = make([]float32, len(w.common))
	}
	var places []int
	for p := range int32(len(c.Projects)) {
		places = places[:0]
		for job, end := c.Jobs(p); job < end; job++ {
			if i, found := w.place[w.titles.Of[job]]; found && !slices.Contains(places, i) {
				places = append(places, i)
			}
		}
		for _, i := range places {
			for _, j := range places {
				w.together[i][j]++
			}
		}
	}
}

// groupCommon lets each common title join the commoner kind that suits it best, or found its own.
func (w *wordings) groupCommon(types []int32) {
	members := make([][]int, len(w.common))
	for i, title := range w.common {
		vector := w.titles.Numbered(title)
		head, bestFit := i, float32(0)
		plain := w.unqualified(w.titles.Spelling(title))
		for h := range i {
			if members[h] == nil || slices.ContainsFunc(members[h], func(member int) bool { return w.meet(i, member) }) {
				continue
			}
			if fit := w.fit(&vector, i, h, types) + 2*is(plain == w.common[h]); fit > bestFit {
				head, bestFit = h, fit
			}
		}
		w.kindOf[title], members[head] = w.common[head], append(members[head], i)
	}
}

func (w *wordings) meet(i, j int) bool {
	return w.together[i][j] > rarely*min(w.together[i][i], w.together[j][j])
}

// fit is positive if the common title i, which never meets h, is another name for it.
func (w *wordings) fit(title *corpus.Vector, i, h int, types []int32) float32 {
	cosine := w.titles.Cosine(title, w.common[h])
	if cosine > 0 && w.addsAJob(w.titles.Spelling(title.Number), title, w.common[h]) {
		return 0
	}
	if cosine >= sameWords {
		return 1 + cosine
	}
	jobType := types[title.Number]
	if jobType != types[w.common[h]] || w.together[i][i] < enoughSeen || cosine < nearWords && jobType == corpus.Blank {
		return 0
	}
	if company := w.company(i, h); company >= sameCompany || cosine >= nearWords && company >= nearCompany {
		return company
	}
	return 0
}

// company is the cosine of how often two common titles occur with each of the others.
func (w *wordings) company(i, j int) float32 {
	var dot, squaresI, squaresJ float64
	for other := range w.common {
		if other != i && other != j {
			a, b := float64(w.together[i][other]), float64(w.together[j][other])
			dot, squaresI, squaresJ = dot+a*b, squaresI+a*a, squaresJ+b*b
		}
	}
	return float32(dot / math.Sqrt(max(squaresI*squaresJ, 1)))
}

// addsAJob reports whether one title names the other's job and a further one, as "Concept and design" does.
func (w *wordings) addsAJob(spelling string, title *corpus.Vector, other int32) bool {
	return joined(spelling) != joined(w.titles.Spelling(other)) && (title.Novel > 0 || !slices.Equal(title.Terms, w.titles.Terms(other)))
}

// joined reports whether a title lists several things.
func joined(title string) bool {
	return slices.ContainsFunc(strings.Fields(title), func(word string) bool {
		switch strings.ToLower(word) {
		case "and", "und", "et", "&", "+", "/":
			return true
		}
		return false
	})
}

// unqualified returns the kind of a title without its remark in brackets, as in "Screen design
// (home page)". It is corpus.Blank if there is no remark, or no such kind.
func (w *wordings) unqualified(spelling string) int32 {
	plain, _, qualified := strings.Cut(spelling, "(")
	if !qualified {
		return corpus.Blank
	}
	return w.kindOf[max(w.titles.Number(plain), corpus.Blank)]
}

// readAs returns the kind of the common title that a rare one reads as, or else its own number.
func (w *wordings) readAs(spelling string, title *corpus.Vector) int32 {
	if kind := w.unqualified(spelling); kind != corpus.Blank {
		return kind
	}
	kind, best := title.Number, float32(sameWords)
	for term := range corpus.Distinct(title.Terms) {
		// A title that reads the same shares at least one of the weightier terms.
		if weight := w.titles.IDF(term) * title.Scale; weight*weight*float32(len(title.Terms)) < sameWords*sameWords {
			continue
		}
		for _, i := range w.byTerm[term] {
			if cosine := w.titles.Cosine(title, w.common[i]); cosine > best && !w.addsAJob(spelling, title, w.common[i]) {
				kind, best = w.kindOf[w.common[i]], cosine
			}
		}
	}
	return kind
}

// kind returns the kind of any title: corpus.Novel if history has none like it.
func (w *wordings) kind(spelling string, title *corpus.Vector) int32 {
	if title.Number == corpus.Novel {
		return w.readAs(spelling, title)
	}
	return w.kindOf[title.Number]
}

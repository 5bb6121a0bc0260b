package briefing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"precedent/data/catalogue"
	"precedent/internal/briefing/prose"
	"precedent/internal/corpus"
	"precedent/internal/history"
)

const (
	// similarCount is how many similar projects decide what is usual.
	similarCount = 10
	// With fewer than these, nothing is usual.
	fewestSimilar = 3
	// nearestCount is how many projects show which services go together.
	nearestCount = 25
	// The weights of the evidence for a project, beside that of its services.
	kindWeight, titleWeight = 1.0, 0.7
)

// findSimilar scores each project by the services that the text asks for, the kinds of project that it names and the
// words of the project's title, each by its rarity. A briefing leaves most jobs unsaid, so the services of the best
// projects are then added to the question, as in Rocchio's relevance feedback.
func (d *drafting) findSimilar() {
	d.markSideOrders()
	d.weighKinds()
	scores := make([]float64, len(d.projects))
	for s, weight := range d.askedServices() {
		d.addService(scores, s, weight)
	}
	byKind, byTitle := make([]float64, len(scores)), make([]float64, len(scores))
	for kind, weight := range d.kinds {
		d.add(byKind, d.ofKind[kind], kindWeight*weight)
	}
	for _, t := range d.titleTerms() {
		d.add(byTitle, d.byTitleTerm[t.term], titleWeight*t.weight)
	}
	for p := range scores {
		scores[p] += max(byKind[p], byTitle[p]) // mostly they are the same word
	}
	for range 2 {
		scores = d.withFeedback(scores)
	}
	nearest := best(scores, nearestCount)
	d.similar = nearest[:min(len(nearest), similarCount)]
	d.having = d.count(d.similar)
	d.groupAlternatives(nearest)
}

// withFeedback adds to each project's score as much again for having the services of the best projects.
func (d *drafting) withFeedback(scores []float64) []float64 {
	weights := make([]float64, len(d.services))
	for _, p := range best(scores, nearestCount) {
		for _, s := range d.ofProject[p] {
			weights[s] += scores[p] * scores[p]
		}
	}
	feedback := make([]float64, len(scores))
	for s, weight := range weights {
		d.addService(feedback, s, weight)
	}
	if len(scores) > 0 && slices.Max(feedback) > 0 {
		floats.AddScaled(scores, slices.Max(scores)/slices.Max(feedback), feedback)
	}
	return scores
}

// askedServices returns the weight of each service in the question. One that is ruled out has none.
func (d *drafting) askedServices() []float64 {
	const usualWeight = 0.25
	weights := make([]float64, len(d.services))
	for kind, weight := range d.kinds {
		for _, s := range d.usual[kind] {
			weights[s] = max(weights[s], usualWeight*min(weight, 1))
		}
	}
	for _, c := range d.clauses {
		for _, m := range c.mentions {
			weights[m.service] = max(weights[m.service], c.weight()*m.strength*m.strength*m.strength)
		}
	}
	return weights
}

// markSideOrders finds what is wanted "as well", and what a sentence adds to the kind of project that it asks for, as
// in "a website, with a newsletter".
func (d *drafting) markSideOrders() {
	var naming *prose.Sentence
	for i := range d.clauses {
		c := &d.clauses[i]
		c.sideOrder = c.Stance.Asks() && (c.Adds() || c.sentence == naming)
		if c.Stance == prose.Wanted && d.namesKind(c) {
			naming = c.sentence
		}
	}
}

// weight is how much a clause says about the project as a whole.
func (c *clause) weight() float64 {
	if c.sideOrder {
		return stanceWeight(c.Stance) / 2
	}
	return stanceWeight(c.Stance)
}

func stanceWeight(stance prose.Stance) float64 {
	switch stance {
	case prose.Wanted:
		return 1
	case prose.Mentioned, prose.NiceToHave:
		return 0.6
	case prose.Negated, prose.Refused:
		return -0.5
	default:
		return 0
	}
}

// weighKinds counts how often the text names each kind of project, with each further time counting less.
func (d *drafting) weighKinds() {
	d.kinds = make([]float64, len(catalogue.Kinds()))
	count := func(words []string, weight float64) {
		for _, kind := range d.kindsIn(words) {
			d.kinds[kind] += weight
		}
	}
	count(d.vocabulary.wordsOf(d.text.Subject), 1)
	for _, c := range d.clauses {
		count(c.Words, c.weight())
	}
	for kind, times := range d.kinds {
		d.kinds[kind] = math.Log2(1 + max(times, 0))
	}
}

// kindsIn returns the kinds of project that some words name.
func (r *Reader) kindsIn(words []string) (kinds []int) {
	for _, m := range r.kinds.find(r.vocabulary.termsIn(words), 1) {
		for _, t := range m.topics {
			if r.isSpeltOut(m, words) && !slices.Contains(kinds, t.number) {
				kinds = append(kinds, t.number)
			}
		}
	}
	return kinds
}

type weightedTerm struct {
	term   string
	weight float64
}

// titleTerms returns the text's terms that several projects have in their title.
func (d *drafting) titleTerms() []weightedTerm {
	var terms []weightedTerm
	add := func(found []string, weight float64) {
		for _, term := range found {
			if i := slices.IndexFunc(terms, func(t weightedTerm) bool { return t.term == term }); i >= 0 {
				terms[i].weight = min(terms[i].weight+weight, 1)
			} else if len(d.byTitleTerm[term]) > 1 {
				terms = append(terms, weightedTerm{term, weight})
			}
		}
	}
	add(d.vocabulary.termsOf(d.text.Subject), 1)
	for _, c := range d.clauses {
		add(c.terms, c.weight())
	}
	return terms
}

// rarity is ln(all projects / those that have a thing), but at most that of one project in twenty: what few projects
// have is more often met by chance.
func (d *drafting) rarity(having int) float64 {
	return min(math.Log(float64(len(d.projects)+1)/float64(max(having, 1))), math.Log(20))
}

func (d *drafting) add(scores []float64, projects []int32, weight float64) {
	if weight > 0 {
		weight *= d.rarity(len(projects))
		for _, p := range projects {
			scores[p] += weight
		}
	}
}

// addService divides by the root of a project's number of services, or else the largest projects would always win.
func (d *drafting) addService(scores []float64, s int, weight float64) {
	const usualCount = 8
	if weight > 0 {
		weight *= d.rarity(len(d.projectsOf(s)))
		for _, p := range d.projectsOf(s) {
			scores[p] += weight * math.Sqrt(usualCount/float64(len(d.ofProject[p])))
		}
	}
}

// best returns the projects that have at least half of the best score: the best first, and the newer among equals.
func best(scores []float64, limit int) (projects []int32) {
	top := corpus.NewTopK(limit)
	for p, score := range slices.Backward(scores) {
		if score > 0 {
			top.Add(int32(p), float32(score))
		}
	}
	ranked := top.Sorted()
	for _, scored := range ranked {
		if 2*scored.Score >= ranked[0].Score {
			projects = append(projects, scored.Number)
		}
	}
	return projects
}

// count returns for each service how many of some projects had it.
func (r *Reader) count(projects []int32) []int {
	counts := make([]int, len(r.services))
	for _, p := range projects {
		for _, s := range r.ofProject[p] {
			counts[s]++
		}
	}
	return counts
}

func (d *drafting) similarProjects() []*history.Project {
	projects := make([]*history.Project, len(d.similar))
	for i, p := range d.similar {
		projects[i] = d.projects[p]
	}
	return projects
}

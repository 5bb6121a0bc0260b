package briefing

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"precedent/internal/briefing/prose"
)

// drafting is the work on one briefing.
type drafting struct {
	*Reader
	text    *prose.Text
	clauses []clause
	kinds   []float64 // how strongly the text names each kind of project

	similar      []int32
	having       []int   // by service: how many of the similar projects had it
	alternatives [][]int // see groupAlternatives
	found        map[int]*mention
}

type clause struct {
	*prose.Clause
	sentence  *prose.Sentence
	terms     []string
	sideOrder bool
	mentions  []mention
	score     float64 // of the best mention that was believed
	believed  []*mention
	used      []string // the terms that name a service
}

// mention is some words of a clause that may mean a service.
type mention struct {
	service  int
	clause   *clause
	phrase   *phrase
	terms    []string
	strength float64 // from 0 to 1, by the words alone
	score    float64 // the same, given the similar projects
}

func (m mention) isPartOfCue() bool { return m.phrase.whole && len(m.terms) < len(m.phrase.terms) }

// leastCoverage is the share of a job's title that a clause must have.
const leastCoverage = 0.4

// draft finds the services that a text means.
func (r *Reader) draft(text *prose.Text) *drafting {
	d := &drafting{Reader: r, text: text, found: map[int]*mention{}}
	for s := range text.Sentences {
		sentence := &text.Sentences[s]
		for c := range sentence.Clauses {
			d.clauses = append(d.clauses, clause{Clause: &sentence.Clauses[c], sentence: sentence})
		}
	}
	for i := range d.clauses {
		c := &d.clauses[i]
		c.terms = r.vocabulary.termsIn(c.Words)
		c.mentions = r.mentionsIn(c)
	}
	d.findSimilar()
	d.settle()
	return d
}

// mentionsIn rates each phrase that a clause has by how much of it is there, and by how specific that is.
func (r *Reader) mentionsIn(c *clause) []mention {
	var mentions []mention
	for _, m := range r.phrases.find(c.terms, leastCoverage) {
		if m.isByChance() {
			continue
		}
		strength := math.Sqrt(m.coverage) * min(0.55+0.5*m.mass, 1)
		if m.whole && len(m.shared) < len(m.terms) {
			strength *= 0.75
		}
		if !c.sentence.AboutWork {
			strength *= 0.85
		}
		if !r.isSpeltOut(m, c.Words) {
			strength *= 0.7
		}
		for _, t := range m.topics {
			mentions = append(mentions, mention{
				service: t.number, clause: c, phrase: m.phrase, terms: m.shared, strength: strength * t.weight,
			})
		}
	}
	return mentions
}

// isByChance reports whether a clause has just one short word of a longer phrase, as "go" of "go live".
func (m match) isByChance() bool {
	return len(m.shared) == 1 && len(m.terms) > 1 && len(m.shared[0]) < shortestPart
}

// isSpeltOut reports whether a clause has the word of a one-word phrase, and not only its stem: "access" is not
// "accessibility". Several words must stand near each other.
func (r *Reader) isSpeltOut(m match, words []string) bool {
	const ending, widest = 2, 7 // letters; words
	if len(m.terms) == 1 {
		said := strings.Join(words, " ")
		return slices.ContainsFunc(m.words, func(word string) bool {
			return strings.Contains(said, word[:max(len(word)-ending, min(len(word), shortestPart))])
		})
	}
	for first := range words {
		near := r.vocabulary.termsIn(words[first:min(first+widest, len(words))])
		if hasAll(near, m.shared) {
			return true
		}
	}
	return false
}

// leastScore is what a mention needs to be believed.
const leastScore = 0.5

// settle decides which services the text means. In a clause, each word means one service: that with the best score,
//
//	strength · (a + (1 − a)·√min(1, the share of similar projects that had it / ⅓)),
//
// where a is higher if the clause asks for something or rules it out, than if it only tells of it.
func (d *drafting) settle() {
	for i := range d.clauses {
		c := &d.clauses[i]
		for m := range c.mentions {
			c.mentions[m].score = c.mentions[m].strength * d.plausibility(&c.mentions[m])
		}
		slices.SortStableFunc(c.mentions, func(a, b mention) int {
			return cmp.Or(cmp.Compare(b.score, a.score), len(b.terms)-len(a.terms), d.having[b.service]-d.having[a.service])
		})
		for m := range c.mentions {
			d.consider(&c.mentions[m])
		}
	}
	for i := range d.clauses {
		d.settleRefusal(&d.clauses[i])
	}
}

// settleRefusal lets the words alone say what a refusal means, if the similar projects have not. They often lack it:
// a customer who wants no shop is like those who got none. Part of a cue is then too little to go by.
func (d *drafting) settleRefusal(c *clause) {
	if c.Stance != prose.Refused || len(c.believed) > 0 {
		return
	}
	named := slices.DeleteFunc(slices.Clone(c.mentions), mention.isPartOfCue)
	if len(named) == 0 {
		return
	}
	strongest := slices.MaxFunc(named, func(a, b mention) int { return cmp.Compare(a.strength, b.strength) })
	if d.found[strongest.service] == nil && d.share(strongest.service) < usualShare {
		strongest.score = strongest.strength
		d.consider(&strongest)
	}
}

func (d *drafting) plausibility(m *mention) float64 {
	least := 0.4
	switch m.clause.Stance {
	case prose.Wanted, prose.NiceToHave:
		least = 0.55
	case prose.Refused:
		least = 0.65
	case prose.Background:
		return 0
	}
	if len(d.similar) < fewestSimilar || !d.services[m.service].ID.Known() && d.offered[m.service] {
		return (1 + least) / 2 // history says nothing either way
	}
	return least + (1-least)*math.Sqrt(min(3*d.share(m.service), 1))
}

// consider takes a mention, unless its most telling word is spoken for. Of those for one service, the strongest stands, and one
// that refuses it has the benefit of the doubt.
func (d *drafting) consider(m *mention) {
	const doubt = 0.15
	c := m.clause
	if m.score < leastScore || slices.Contains(c.used, d.phrases.mostSpecific(m.terms)) {
		return
	}
	if c.Stance.RulesOut() && m.isPartOfCue() && (hasAny(m.terms, c.used) || 2*len(m.terms) < len(m.phrase.terms)) {
		return // "we write the texts ourselves" is about the texts, and not about "changing texts ourselves"
	}
	c.believed = append(c.believed, m)
	c.used, c.score = append(c.used, m.terms...), max(c.score, m.score)
	rank := func(m *mention) float64 {
		switch m.clause.Stance {
		case prose.Refused:
			return m.score + doubt
		case prose.Negated:
			return m.score - doubt/2
		case prose.Mentioned:
			return m.score - doubt
		default:
			return m.score
		}
	}
	if earlier := d.found[m.service]; earlier == nil || rank(m) > rank(earlier) {
		d.found[m.service] = m
	}
}

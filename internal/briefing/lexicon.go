package briefing

import (
	"math"
	"slices"
	"strings"
)

// phrase is some words that stand for one or more topics, which are numbered by whoever owns the lexicon.
type phrase struct {
	terms  []string // distinct and ascending
	words  []string // of a phrase of one term: the words that it has been learned as
	topics []topic
	whole  bool // it says nothing unless all of its terms are there, as a cue; part of a title may do
}

type topic struct {
	number int
	weight float64 // from 0 to 1: how surely the phrase means it
}

// lexicon finds phrases in clauses.
type lexicon struct {
	phrases  []*phrase
	byKey    map[string]int
	byTerm   map[string][]int
	topicsOf map[string][]int // by term
}

func newLexicon() *lexicon {
	return &lexicon{byKey: map[string]int{}, byTerm: map[string][]int{}, topicsOf: map[string][]int{}}
}

func (l *lexicon) add(w wording, whole bool, meanings ...topic) {
	if len(w.terms) == 0 || len(meanings) == 0 {
		return
	}
	p := l.phraseWith(w.terms)
	p.whole = p.whole && whole
	if w.word != "" && !slices.Contains(p.words, w.word) {
		p.words = append(p.words, w.word)
	}
	for _, meaning := range meanings {
		if known := p.topic(meaning.number); known != nil {
			known.weight = max(known.weight, meaning.weight)
		} else {
			p.topics = append(p.topics, meaning)
		}
	}
	for _, term := range w.terms {
		if !slices.Contains(l.topicsOf[term], meanings[0].number) {
			l.topicsOf[term] = append(l.topicsOf[term], meanings[0].number)
		}
	}
}

func (l *lexicon) phraseWith(terms []string) *phrase {
	key := strings.Join(terms, " ")
	if _, found := l.byKey[key]; !found {
		l.byKey[key] = len(l.phrases)
		for _, term := range terms {
			l.byTerm[term] = append(l.byTerm[term], len(l.phrases))
		}
		l.phrases = append(l.phrases, &phrase{terms: terms, whole: true})
	}
	return l.phrases[l.byKey[key]]
}

func (p *phrase) topic(number int) *topic {
	if i := slices.IndexFunc(p.topics, func(t topic) bool { return t.number == number }); i >= 0 {
		return &p.topics[i]
	}
	return nil
}

// specificity is 1 / √(the topics that use a term). So "set-up" says little, and "firewall" much.
func (l *lexicon) specificity(term string) float64 {
	return 1 / math.Sqrt(float64(max(len(l.topicsOf[term]), 1)))
}

func (l *lexicon) mostSpecific(terms []string) string {
	return slices.MinFunc(terms, func(a, b string) int { return len(l.topicsOf[a]) - len(l.topicsOf[b]) })
}

// match is a phrase that a clause has, whole or in part.
type match struct {
	*phrase
	shared   []string
	coverage float64 // the share of the phrase's specificity that the shared terms have
	mass     float64 // their specificity, added up
}

// find returns the phrases of which some distinct, ascending terms cover at least a share.
func (l *lexicon) find(terms []string, least float64) []match {
	var candidates []int
	for _, term := range terms {
		candidates = append(candidates, l.byTerm[term]...)
	}
	slices.Sort(candidates)
	var matches []match
	for _, i := range slices.Compact(candidates) {
		m, all := match{phrase: l.phrases[i]}, 0.0
		for _, term := range m.terms {
			all += l.specificity(term)
			if _, has := slices.BinarySearch(terms, term); has {
				m.shared, m.mass = append(m.shared, term), m.mass+l.specificity(term)
			}
		}
		if m.coverage = m.mass / all; len(m.shared) == len(m.terms) || m.coverage >= least {
			matches = append(matches, m)
		}
	}
	return matches
}

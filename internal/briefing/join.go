package briefing

import (
	"cmp"
	"math"
	"slices"

	"precedent/data/catalogue"
	"precedent/internal/service"
)

const (
	// leastLikeness is what a firm's service needs to be meant by a starter service's words.
	leastLikeness = 0.4
	// A starter service means only the services that are nearly as like it as the best.
	nearBest = 0.8
	// surest is the weight of a meaning that the catalogue has not joined.
	surest = 0.95
)

// meaningsOfStarters returns, by the key of each starter service, the firm's services that it may mean, the likeliest first.
// That is looser than the catalogue's joining, which needs the very wording: "Storeeinreichung" is in no catalogue,
// but its parts are those of publishing an app.
func (r *Reader) meaningsOfStarters() map[string][]topic {
	profiles, starters := r.starterProfiles(), catalogue.Services()
	meanings := map[string][]topic{}
	for i, s := range r.services {
		if s.Starter != nil && r.offers(i) {
			meanings[s.Starter.Key] = append(meanings[s.Starter.Key], topic{i, 1})
		}
		likeness := profiles.likeness(r.vocabulary, wordingsOf(s))
		best := slices.Max(likeness)
		for starter, like := range likeness {
			if key := starters[starter].Key; like >= leastLikeness && like >= nearBest*nearBest*best {
				meanings[key] = append(meanings[key], topic{i, min(math.Sqrt(like), surest)})
			}
		}
	}
	for key, list := range meanings {
		slices.SortStableFunc(list, func(a, b topic) int { return cmp.Compare(b.weight, a.weight) })
		least := nearBest * list[0].weight
		meanings[key] = slices.DeleteFunc(list, func(t topic) bool { return t.weight < least })
	}
	for i, s := range r.services {
		if s.Starter != nil && len(meanings[s.Starter.Key]) == 0 {
			meanings[s.Starter.Key] = []topic{{i, 1}}
		}
	}
	return meanings
}

// profiles say how typical each term is of each starter service.
type profiles struct {
	phrases *lexicon
	counts  map[string]map[int]float64 // by term and starter service: its titles that have it, and half of its cues
}

func (r *Reader) starterProfiles() *profiles {
	p := &profiles{phrases: newLexicon(), counts: map[string]map[int]float64{}}
	for i := range catalogue.Services() {
		starter := &catalogue.Services()[i]
		for _, text := range service.WordingsOf(starter) {
			p.add(r.vocabulary.phraseOf(text), i, 1)
		}
		for _, text := range starter.Cues.All() {
			p.add(r.vocabulary.phraseOf(text), i, 0.5)
		}
	}
	return p
}

func (p *profiles) add(w wording, starter int, weight float64) {
	p.phrases.add(w, true, topic{starter, math.Sqrt(weight)})
	for _, term := range w.terms {
		if p.counts[term] == nil {
			p.counts[term] = map[int]float64{}
		}
		p.counts[term][starter] += weight
	}
}

// likeness returns how like each starter service a firm's service is, from 0 to 1: by the likest of its wordings.
func (p *profiles) likeness(v *vocabulary, wordings []string) []float64 {
	likeness := make([]float64, len(catalogue.Services()))
	for _, wording := range wordings {
		for starter, like := range p.likenessOf(v.termsOf(wording)) {
			likeness[starter] = max(likeness[starter], like)
		}
	}
	return likeness
}

// likenessOf is the mean over a title's terms, by their specificity, of √(the term's count in a starter service /
// its highest count in any). A title that has a whole phrase of the service is at least as like it as that covers.
// Both are scaled by the root of how much of any one phrase the title has: "Testing" is little of "Penetration test".
func (p *profiles) likenessOf(terms []string) map[int]float64 {
	const unknown, partial = 0.4, 0.85 // the weight of a term that no starter service has; the most without a phrase
	likeness, all := map[int]float64{}, 0.0
	for _, term := range terms {
		if p.counts[term] == nil {
			all += unknown
		} else {
			all += p.phrases.specificity(term)
		}
	}
	for _, term := range terms {
		highest := 0.0
		for _, count := range p.counts[term] {
			highest = max(highest, count)
		}
		for starter, count := range p.counts[term] {
			likeness[starter] += partial * p.phrases.specificity(term) * math.Sqrt(count/highest) / all
		}
	}
	covered := map[int]float64{}
	for _, m := range p.phrases.find(terms, 0) {
		for _, t := range m.topics {
			covered[t.number] = max(covered[t.number], m.coverage)
			if len(m.shared) == len(m.terms) {
				likeness[t.number] = max(likeness[t.number], t.weight*m.mass/all)
			}
		}
	}
	for starter := range likeness {
		likeness[starter] *= math.Sqrt(covered[starter])
	}
	return likeness
}

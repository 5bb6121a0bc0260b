package briefing

import (
	"cmp"
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/service"
)

// Example is a past briefing, with the jobs that the lead kept for it.
type Example struct {
	Briefing string
	Date     history.Date
	Jobs     []KeptJob
}

// KeptJob is a job of an offer that was sent.
type KeptJob struct {
	Title    string
	Sentence string // of the briefing, if the job was made from one
}

// lessons is what the examples show, before it is put into the lexicon.
type lessons struct {
	found, kept map[finding]int
	briefings   map[string]int // by term that named no service
	added       map[termOfService]int
	pairs       []pairOfService
}

type finding struct {
	phrase  *phrase
	service int
}

type termOfService struct {
	term    string
	service int
}

type pairOfService struct {
	wording
	service int
}

// learnFrom reads the firm's past briefings as it would new ones, and compares that with what the leads kept.
//
//   - A phrase is believed as often as its job was kept: (2 + kept) / (2 + found).
//   - If a lead made a job of a request, each two neighbouring words of its sentence become a cue for it.
//   - A word becomes a cue for a job that leads added by hand to most briefings that had it, and to at least three.
func (r *Reader) learnFrom(examples []Example) {
	const prior, fewest, leastShare, belief = 2.0, 3, 0.7, 0.9
	l := &lessons{
		found: map[finding]int{}, kept: map[finding]int{}, briefings: map[string]int{}, added: map[termOfService]int{},
	}
	for i := range examples {
		r.study(&examples[i], l)
	}
	for f, found := range l.found {
		f.phrase.topic(f.service).weight *= (prior + float64(l.kept[f])) / (prior + float64(found))
	}
	for _, pair := range l.pairs {
		r.phrases.add(pair.wording, true, topic{pair.service, belief})
	}
	for _, t := range slices.SortedFunc(maps.Keys(l.added), termOfService.compare) {
		if added := l.added[t]; added >= fewest && float64(added) >= leastShare*float64(l.briefings[t.term]) {
			r.phrases.add(wording{terms: []string{t.term}, word: t.term}, true, topic{t.service, belief})
		}
	}
}

func (t termOfService) compare(other termOfService) int {
	return cmp.Or(cmp.Compare(t.term, other.term), t.service-other.service)
}

func (r *Reader) study(example *Example, l *lessons) {
	kept := make([]int, len(example.Jobs))
	for i, job := range example.Jobs {
		kept[i] = r.serviceOf(job)
	}
	d := r.draft(r.prose.Read(example.Briefing, example.Date))
	for s, m := range d.found {
		isKept := slices.ContainsFunc(d.alternativesOf(s), func(other int) bool { return slices.Contains(kept, other) })
		// The runners-up are judged too, or the next of them would draft the same job.
		for _, same := range m.clause.mentions {
			if m.clause.Stance.Asks() && same.service == s && same.score >= leastScore {
				l.found[finding{same.phrase, s}]++
				if isKept {
					l.kept[finding{same.phrase, s}]++
				}
			}
		}
	}
	unused, usual := d.unusedTerms(), d.usualJobs()
	for _, term := range unused {
		l.briefings[term]++
	}
	for i, s := range kept {
		if s < 0 || d.found[s] != nil || slices.Contains(usual, s) || slices.Contains(kept[:i], s) {
			continue
		}
		for _, term := range unused {
			l.added[termOfService{term, s}]++
		}
		for _, pair := range r.neighbours(example.Jobs[i].Sentence) {
			l.pairs = append(l.pairs, pairOfService{pair, s})
		}
	}
}

// serviceOf returns the number of a kept job's service, or -1. One that a lead made of a request is offered from now
// on, though no finished project has it yet.
func (r *Reader) serviceOf(job KeptJob) int {
	known, title := r.catalogue.Find(job.Title), service.WithoutQuantity(job.Title)
	s := slices.IndexFunc(r.services, func(s *service.Service) bool { return s == known || s.Title == title })
	if s < 0 && job.Sentence != "" {
		s, r.services = len(r.services), append(r.services, &service.Service{ID: service.Unknown, Title: title})
		r.phrases.add(r.vocabulary.phraseOf(title), true, topic{s, 1})
	}
	if s >= 0 {
		r.offered[s] = true
	}
	return s
}

// unusedTerms returns the distinct terms that may ask for something, and name no service.
func (d *drafting) unusedTerms() (terms []string) {
	for _, c := range d.clauses {
		for _, term := range c.terms {
			if c.Stance.Asks() && !slices.Contains(c.used, term) {
				terms = append(terms, term)
			}
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// neighbours returns each two words of a sentence that stand side by side, and are no stop words.
func (r *Reader) neighbours(sentence string) (pairs []wording) {
	words := r.vocabulary.wordsOf(sentence)
	for i := 1; i < len(words); i++ {
		if len(r.vocabulary.terms(words[i-1])) > 0 && len(r.vocabulary.terms(words[i])) > 0 {
			pairs = append(pairs, wording{terms: r.vocabulary.termsIn(words[i-1 : i+1])})
		}
	}
	return pairs
}

package briefing

import (
	"slices"

	"precedent/data/catalogue"
	"precedent/internal/briefing/prose"
	"precedent/internal/history"
	"precedent/internal/service"
)

// Of a tracker's many services, only the commonest are looked for, and only by their commonest wordings.
const mostServices, mostWordings = 1000, 30

// Reader is what has been learned for reading one firm's briefings. It never changes, and is safe for concurrent use.
type Reader struct {
	vocabulary    *vocabulary
	prose         *prose.Reader
	acquaintances *prose.Acquaintances
	catalogue     *service.Catalogue

	services []*service.Service // their indexes are the topics of the phrases
	phrases  *lexicon
	offered  map[int]bool // those that the examples have

	projects    []*history.Project
	ofProject   [][]int // each one's services, in the order of its jobs
	byTitleTerm map[string][]int32

	kinds  *lexicon // its topics are the starter catalogue's kinds of project
	usual  [][]int  // by kind: its services
	ofKind [][]int32
}

// NewReader learns from a firm's catalogue, its history and its past briefings. The analyzer must know no history.
func NewReader(firm *service.Catalogue, examples []Example, analyzer service.Analyzer) *Reader {
	r := &Reader{
		vocabulary: newVocabulary(analyzer), acquaintances: prose.NewAcquaintances(firm.Past()),
		catalogue: firm, phrases: newLexicon(), offered: map[int]bool{}, projects: firm.Past(),
	}
	r.prose = prose.NewReader(r.vocabulary.wordsOf)
	for i, s := range firm.List() {
		if !s.Hidden && (i < mostServices || s.Starter != nil || s.Edited) {
			r.services = append(r.services, s)
		}
	}
	r.learnWords()
	r.learnProjects()
	r.learnServices()
	r.learnKinds()
	r.learnTitles()
	r.learnFrom(examples)
	return r
}

func wordingsOf(s *service.Service) []string {
	var wordings []string
	for _, alias := range s.Wordings {
		if (alias.Jobs > 0 || alias.Assigned) && len(wordings) < mostWordings {
			wordings = append(wordings, alias.Text)
		}
	}
	return wordings
}

func (r *Reader) learnWords() {
	for _, s := range r.services {
		r.vocabulary.learn(wordingsOf(s)...)
	}
	for i := range catalogue.Services() {
		starter := &catalogue.Services()[i]
		r.vocabulary.learn(service.WordingsOf(starter)...)
		r.vocabulary.learn(starter.Cues.All()...)
	}
	for _, kind := range catalogue.Kinds() {
		r.vocabulary.learn(kind.Cues.All()...)
	}
}

// learnServices fills the lexicon of jobs with the firm's wordings, and with the starter catalogue's words for
// whichever services they may mean.
func (r *Reader) learnServices() {
	for i, s := range r.services {
		for _, wording := range wordingsOf(s) {
			r.phrases.add(r.vocabulary.phraseOf(wording), false, topic{i, 1})
		}
	}
	meanings := r.meaningsOfStarters()
	for i := range catalogue.Services() {
		starter := &catalogue.Services()[i]
		for _, text := range slices.Concat(service.WordingsOf(starter), starter.Cues.All()) {
			r.phrases.add(r.vocabulary.phraseOf(text), true, meanings[starter.Key]...)
		}
	}
	for _, kind := range catalogue.Kinds() {
		var usual []int
		for _, key := range kind.Usual {
			if len(meanings[key]) > 0 {
				usual = append(usual, meanings[key][0].number)
			}
		}
		r.usual = append(r.usual, usual)
	}
}

// projectsOf returns the projects that had a service, ascending.
func (r *Reader) projectsOf(s int) []int32 { return r.catalogue.Projects(r.services[s].ID) }

// offers reports whether the firm is known to do a service. One without history does all that it has not hidden.
func (r *Reader) offers(s int) bool {
	const enough = 20 // projects to show what a firm does
	return len(r.projects) < enough || r.services[s].ID.Known() || r.services[s].Edited || r.offered[s]
}

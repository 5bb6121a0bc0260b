// Package search analyses text and finds past projects as the user types.
package search

import (
	"precedent/internal/cache"
	"precedent/internal/curation"
	"precedent/internal/history"
)

// rememberedWords bounds the cache of words that are not in the history.
const rememberedWords = 20_000

// Analyzer turns text into terms: it drops stop words, splits compounds, stems English,
// German and French, and replaces synonyms. It is safe for concurrent use.
type Analyzer struct {
	vocabulary vocabulary
	edits      curation.Services
	synonyms   synonyms
	known      map[string][]string    // the terms of the history's words, as typed; read without a lock
	recent     *cache.Cache[[]string] // the terms of other words
}

// NewAnalyzer learns from the titles of projects and jobs which words a compound may be made of.
// The wordings that the firm has put into one service are synonyms.
func NewAnalyzer(projects []history.Project, edits curation.Services) *Analyzer {
	counts := countWords(projects)
	a := &Analyzer{
		edits:      edits,
		vocabulary: newVocabulary(counts),
		known:      make(map[string][]string, len(counts)),
		recent:     cache.New[[]string](rememberedWords),
	}
	for typed := range counts {
		a.known[typed] = a.analyze(typed)
	}
	a.synonyms = newSynonyms(edits.Synonyms(), a.wordTerms)
	return a
}

// Terms returns the terms of a text in their order, with repeats.
func (a *Analyzer) Terms(text string) []string { return a.synonyms.replace(a.wordTerms(text)) }

// Words returns every word of a text, in lower case and without accents.
func (a *Analyzer) Words(text string) []string { return plainFields(text) }

// Edits returns what the firm has changed in its catalogue.
func (a *Analyzer) Edits() curation.Services { return a.edits }

func (a *Analyzer) wordTerms(text string) []string {
	terms := make([]string, 0, len(text)/6+1)
	for _, typed := range words(text) {
		terms = append(terms, a.cached(typed)...)
	}
	return terms
}

func (a *Analyzer) cached(typed string) []string {
	if terms, ok := a.known[typed]; ok {
		return terms
	}
	if len(typed) > longestWord {
		return a.analyze(typed)
	}
	return a.recent.Memo(typed, a.analyze)
}

func (a *Analyzer) analyze(typed string) []string {
	word := plain(typed)
	if isStopWord(typed, word) {
		return nil
	}
	return a.vocabulary.stems(word)
}

// countWords counts the words, as typed, in the titles of projects and in the titles and types of jobs.
func countWords(projects []history.Project) map[string]int {
	texts := map[string]int{}
	for i := range projects {
		texts[projects[i].Title]++
		for j := range projects[i].Jobs {
			texts[projects[i].Jobs[j].Title]++
			texts[projects[i].Jobs[j].Type]++
		}
	}
	counts := map[string]int{}
	for text, count := range texts {
		for _, typed := range words(text) {
			counts[typed] += count
		}
	}
	return counts
}

package search

import (
	"maps"
	"slices"
	"strings"

	"precedent/internal/service"

	index "github.com/blevesearch/bleve_index_api"
)

// lexicon leads from what is typed to the words in the index.
type lexicon struct {
	vocabulary
	synonyms  synonyms
	sorted    []string
	fields    map[string]fieldSet // in which each word occurs
	forms     map[string][]string // the words with a stem
	compounds map[string][]string // the words that have a stem as one of their parts
}

// fieldSet has a bit for each of the fields.
type fieldSet uint8

func newLexicon(reader index.IndexReader, services []*service.Service) (*lexicon, error) {
	l := &lexicon{fields: map[string]fieldSet{}, forms: map[string][]string{}, compounds: map[string][]string{}}
	counts := map[string]int{}
	for i, field := range fields {
		dictionary, err := reader.FieldDict(field.name)
		if err != nil {
			return nil, err
		}
		err = eachTerm(dictionary, func(entry *index.DictEntry) bool {
			if entry.Count == 0 { // its projects were deleted
				return true
			}
			l.fields[entry.Term] |= 1 << i
			if !hasDigit(entry.Term) {
				counts[entry.Term] += int(entry.Count)
			}
			return true
		})
		if err != nil {
			return nil, err
		}
	}
	l.sorted, l.vocabulary = slices.Sorted(maps.Keys(l.fields)), newVocabulary(counts)
	l.synonyms = serviceSynonyms(services, l.phraseStems)
	for word, whole := range l.stemOf {
		l.forms[whole] = append(l.forms[whole], word)
		if parts := l.stems(word); len(parts) > 1 {
			for _, part := range parts {
				l.compounds[part] = append(l.compounds[part], word)
			}
		}
	}
	return l, nil
}

func (l *lexicon) phraseStems(phrase string) []string {
	var stems []string
	for _, typed := range words(phrase) {
		if word := plain(typed); !isStopWord(typed, word) {
			stems = append(stems, l.stem(word))
		}
	}
	return stems
}

// has reports whether a word is in the index in any form.
func (l *lexicon) has(word string) bool { return l.fields[word] != 0 || len(l.forms[l.stem(word)]) > 0 }

// beginning returns the words that begin with a prefix.
func (l *lexicon) beginning(prefix string) []string {
	from, _ := slices.BinarySearch(l.sorted, prefix)
	to := from
	for to < len(l.sorted) && strings.HasPrefix(l.sorted[to], prefix) {
		to++
	}
	return l.sorted[from:to]
}

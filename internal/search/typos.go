package search

import (
	"unicode/utf8"

	index "github.com/blevesearch/bleve_index_api"
)

// guess allows typos in the words that occur nowhere. If that finds nothing it allows them
// in the other words too, since the history has typos of its own.
func (m *matcher) guess(typed []string, found []scores) scores {
	var known []int
	for i, word := range typed {
		if found[i].any() {
			known = append(known, i)
		} else {
			found[i] = m.matchTypo(word)
		}
	}
	if total := m.all(found); total.any() {
		return total
	}
	for _, i := range known {
		found[i].or(m.matchTypo(typed[i]))
	}
	return m.all(found)
}

// matchTypo allows one wrong, missing, extra or swapped letter from four letters on, and failing that two from seven.
func (m *matcher) matchTypo(word string) scores {
	var near []string
	letters := utf8.RuneCountInString(word)
	mostEdits := min(2, (letters-1)/3)
	if letters > longestWord || hasDigit(word) {
		mostEdits = 0
	}
	for edits := 1; edits <= mostEdits && len(near) == 0; edits++ {
		near = m.within(edits, word)
	}
	wanted := qualities{}.with(near, typoMatch)
	for _, other := range near {
		wanted.with(m.lexicon.forms[m.lexicon.stem(other)], typoMatch)
	}
	return m.find(wanted)
}

// within returns the words in the index that so many edits make of a word.
func (m *matcher) within(edits int, word string) []string {
	var near []string
	fuzzy, ok := m.reader.(index.IndexReaderFuzzy)
	for i := 0; ok && m.err == nil && i < len(fields); i++ {
		var dictionary index.FieldDict
		if dictionary, m.err = fuzzy.FieldDictFuzzy(fields[i].name, word, edits, ""); m.err == nil {
			m.err = eachTerm(dictionary, func(entry *index.DictEntry) bool {
				if m.lexicon.stemOf[entry.Term] != "" {
					near = append(near, entry.Term)
				}
				return len(near) < mostCompletions
			})
		}
	}
	return near
}

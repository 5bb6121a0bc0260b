package search

import (
	"maps"
	"slices"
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

// A word is taken for a typo in the history if so few projects have it, and so many times more have a near one.
const mostWithTypo, commonerBy = 3, 5

// widen lets the projects with a word's usual spelling follow the few that share the typo.
func (m *matcher) widen(typed []string, found []scores, exact scores) scores {
	for i, word := range typed {
		rare := found[i].count()
		if rare > mostWithTypo {
			continue
		}
		trial := *m // whose words are not highlighted unless they are taken
		trial.matched = maps.Clone(m.matched)
		near := trial.matchTypo(word)
		if m.err = trial.err; near.count() >= commonerBy*rare {
			found[i].or(near)
			m.matched = trial.matched
		}
	}
	total := m.all(found)
	if m.widened = total.count() > exact.count(); !m.widened {
		return exact
	}
	ahead := slices.Max(total)
	for place, score := range exact {
		if score > 0 {
			total[place] = ahead + score
		}
	}
	return total
}

// matchTypo allows one wrong, missing, extra or swapped letter from four letters on and,
// if that finds nothing within the filters, two from seven.
func (m *matcher) matchTypo(word string) scores {
	letters := utf8.RuneCountInString(word)
	mostEdits := min(2, (letters-1)/3)
	if letters > longestWord || hasDigit(word) {
		mostEdits = 0
	}
	found := make(scores, m.listing.Len())
	for edits := 1; edits <= mostEdits && !m.all([]scores{found}).any(); edits++ {
		near := m.within(edits, word)
		wanted := qualities{}.with(near, typoMatch)
		for _, other := range near {
			wanted.with(m.lexicon.forms[m.lexicon.stem(other)], typoMatch)
		}
		found = m.find(wanted)
	}
	return found
}

// within returns the other words in the index that so many edits make of a word.
func (m *matcher) within(edits int, word string) []string {
	var near []string
	fuzzy, ok := m.reader.(index.IndexReaderFuzzy)
	for i := 0; ok && m.err == nil && i < len(fields); i++ {
		var dictionary index.FieldDict
		if dictionary, m.err = fuzzy.FieldDictFuzzy(fields[i].name, word, edits, ""); m.err == nil {
			m.err = eachTerm(dictionary, func(entry *index.DictEntry) bool {
				if entry.Term != word && m.lexicon.stemOf[entry.Term] != "" {
					near = append(near, entry.Term)
				}
				return len(near) < mostCompletions
			})
		}
	}
	return near
}

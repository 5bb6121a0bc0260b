package search

import (
	"context"
	"slices"
)

// Limits on the work for one query.
const (
	mostWords       = 12
	mostCompletions = 500 // of one prefix
)

// How good each kind of match is. A word scores this times the weight of its field.
const (
	exactMatch    = 6
	stemMatch     = 5
	compoundMatch = 4
	prefixMatch   = 3
	typoMatch     = 2
)

// qualities says how good a match each word is, so that its postings are read only once.
type qualities map[string]uint16

func (q qualities) with(words []string, quality uint16) qualities {
	for _, word := range words {
		q[word] = max(q[word], quality)
	}
	return q
}

// matcher scores every project for one query. After an error it does nothing more.
type matcher struct {
	*view
	ctx                       context.Context
	passing                   scores // the projects that the filters leave
	matched                   map[string]bool
	partial, guessed, widened bool
	err                       error
}

// match requires every word of a text except its stop words, which only add to the score.
func (m *matcher) match(text string) scores {
	var required, optional []string
	for _, typed := range words(text) {
		switch word := plain(typed); {
		case len(required)+len(optional) == mostWords:
		case isStopWord(typed, word):
			optional = append(optional, word)
		default:
			required = append(required, word)
		}
	}
	if len(required) == 0 {
		required, optional = optional, nil
	}
	found := m.matchWords(required)
	total := m.all(found)
	if total.any() {
		total = m.widen(required, found, total)
	} else {
		total, m.guessed = m.guess(required, found), true
	}
	for _, word := range optional {
		total.add(m.find(qualities{word: prefixMatch}), false)
	}
	return total
}

// all sums the scores of the projects that pass the filters and match every word.
func (m *matcher) all(found []scores) scores {
	total := slices.Clone(m.passing)
	for _, word := range found {
		total.add(word, true)
	}
	return total
}

// matchWords returns the scores for each word. A word also counts as found where the phrase
// that it belongs to is written as one word or as a synonym.
func (m *matcher) matchWords(typed []string) []scores {
	found, stems := make([]scores, len(typed)), make([]string, len(typed))
	for i, word := range typed {
		found[i], stems[i] = m.matchWord(word), m.lexicon.stem(word)
	}
	for i := range typed {
		if i > 0 && m.lexicon.has(typed[i-1]+typed[i]) {
			joined := m.matchStems(m.lexicon.stem(typed[i-1] + typed[i]))
			found[i-1].or(joined)
			found[i].or(joined)
		}
		phrase, _ := m.lexicon.synonyms.leading(stems[i:])
		for _, other := range phrase.group {
			same := m.matchStems(other...)
			for j := range phrase.terms {
				found[i+j].or(same)
			}
		}
	}
	return found
}

func (m *matcher) matchWord(word string) scores {
	completions := m.lexicon.beginning(word)
	m.partial = m.partial || len(completions) > mostCompletions
	wanted := m.related(m.lexicon.stem(word)).with(completions[:min(len(completions), mostCompletions)], prefixMatch)
	found := m.find(wanted.with([]string{word}, exactMatch))

	if parts := m.lexicon.stems(word); len(parts) > 1 {
		found.or(m.matchStems(parts...))
	}
	// "Kickoff" and "email" are too short for compounds, and are still written both ways.
	for at := 1; at < len(word)-1 && len(word) <= longestWord && !hasDigit(word); at++ {
		if head, tail := word[:at], word[at:]; m.lexicon.stemOf[head] != "" && m.lexicon.has(tail) {
			found.or(m.matchStems(m.lexicon.stem(head), m.lexicon.stem(tail)))
		}
	}
	return found
}

// related returns the words that have a stem, whole or as a part. Numbers and stop words are their own stems.
func (m *matcher) related(stem string) qualities {
	wanted := qualities{}.with(m.lexicon.forms[stem], stemMatch).with(m.lexicon.compounds[stem], compoundMatch)
	if len(wanted) == 0 {
		wanted[stem] = stemMatch
	}
	return wanted
}

// matchStems finds the projects that have all of the stems.
func (m *matcher) matchStems(stems ...string) scores {
	found := m.find(m.related(stems[0]))
	for _, stem := range stems[1:] {
		found.and(m.find(m.related(stem)))
	}
	return found
}

func (m *matcher) find(wanted qualities) scores {
	found := make(scores, m.listing.Len())
	for word, quality := range wanted {
		for i, field := range fields {
			if m.err == nil && m.lexicon.fields[word]&(1<<i) != 0 {
				m.matched[word] = true
				m.err = m.raise(m.ctx, found, field.name, word, quality*field.weight)
			}
		}
	}
	return found
}

package search

import "slices"

// synonyms holds the firm's phrases by their first term, the longest first.
type synonyms map[string][]synonym

type synonym struct {
	terms []string
	group [][]string // the terms of every phrase that means the same; the first stands for them all
}

func newSynonyms(groups [][]string, termsOf func(string) []string) synonyms {
	all := synonyms{}
	for _, phrases := range groups {
		group := termsOfEach(phrases, termsOf)
		all.add(group, group)
	}
	return all.longestFirst()
}

// termsOfEach leaves out the phrases that have none.
func termsOfEach(phrases []string, termsOf func(string) []string) (each [][]string) {
	for _, phrase := range phrases {
		if terms := termsOf(phrase); len(terms) > 0 {
			each = append(each, terms)
		}
	}
	return each
}

// add lets each of some phrases mean those of a group.
func (s synonyms) add(phrases, group [][]string) {
	for _, terms := range phrases {
		s[terms[0]] = append(s[terms[0]], synonym{terms, group})
	}
}

func (s synonyms) longestFirst() synonyms {
	for _, list := range s {
		slices.SortStableFunc(list, func(a, b synonym) int { return len(b.terms) - len(a.terms) })
	}
	return s
}

// leading returns the longest phrase with which the terms begin.
func (s synonyms) leading(terms []string) (synonym, bool) {
	for _, phrase := range s[terms[0]] {
		if len(phrase.terms) <= len(terms) && slices.Equal(phrase.terms, terms[:len(phrase.terms)]) {
			return phrase, true
		}
	}
	return synonym{}, false
}

// replace puts the first phrase of each group in the place of the others.
func (s synonyms) replace(terms []string) []string {
	if len(s) == 0 {
		return terms
	}
	replaced := make([]string, 0, len(terms))
	for len(terms) > 0 {
		if phrase, ok := s.leading(terms); ok {
			replaced = append(replaced, phrase.group[0]...)
			terms = terms[len(phrase.terms):]
		} else {
			replaced = append(replaced, terms[0])
			terms = terms[1:]
		}
	}
	return replaced
}

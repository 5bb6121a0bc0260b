package service

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"precedent/internal/history"
)

// Titles is a column of titles that are also compared term by term. Terms are numbered from 0.
// It never changes, and is safe for concurrent use.
type Titles struct {
	*history.Numbering

	analyzer   Analyzer
	vocabulary map[string]int32
	terms      []int32 // title after title
	figure     []bool  // by term: it has no letter
	starts     []int32 // where each title begins in terms, and where the last ends

	idf         []float32 // by term
	unseenIDF   float32   // of a term that no row has
	inverseNorm []float32 // by title
}

// Title is any text in the numbers of a column, ready to be compared.
type Title struct {
	Number      int32    // that of the same title in the column, history.Blank or history.Unseen
	InverseNorm float32  // 1 / the length of its vector, or 0 without terms
	Terms       []int32  // those that the column has: ascending, with repeats
	Unseen      []string // the others: ascending, without repeats
}

// NewTitles analyses the titles of a column.
func NewTitles(names *history.Numbering, analyzer Analyzer) *Titles {
	t := &Titles{
		Numbering: names, analyzer: analyzer,
		vocabulary: map[string]int32{}, starts: make([]int32, 1, names.Count()+1),
	}
	for number := range int32(names.Count()) {
		t.add(analyzer.Terms(names.Spelling(number)))
	}
	t.weighTerms()
	return t
}

func (t *Titles) add(terms []string) {
	start := len(t.terms)
	for _, term := range terms {
		number, seen := t.vocabulary[term]
		if !seen {
			number = int32(len(t.vocabulary))
			t.vocabulary[term] = number
			t.figure = append(t.figure, !strings.ContainsFunc(term, unicode.IsLetter))
		}
		t.terms = append(t.terms, number)
	}
	slices.Sort(t.terms[start:])
	t.starts = append(t.starts, int32(len(t.terms)))
}

// TermCount returns the number of distinct terms.
func (t *Titles) TermCount() int { return len(t.vocabulary) }

// Terms returns the terms of the title with this number: ascending, with repeats. Callers must not change them.
func (t *Titles) Terms(number int32) []int32 {
	return t.terms[t.starts[number]:t.starts[number+1]:t.starts[number+1]]
}

// Numbered returns the column's title with this number.
func (t *Titles) Numbered(number int32) Title {
	return Title{Number: number, InverseNorm: t.inverseNorm[number], Terms: t.Terms(number)}
}

// Read puts any text into the column's numbers.
func (t *Titles) Read(text string) Title {
	if number := t.Number(text); number != history.Unseen {
		return t.Numbered(number)
	}
	title := Title{Number: history.Unseen}
	for _, term := range t.analyzer.Terms(text) {
		if number, found := t.vocabulary[term]; found {
			title.Terms = append(title.Terms, number)
		} else {
			title.Unseen = append(title.Unseen, term)
		}
	}
	slices.Sort(title.Terms)
	slices.Sort(title.Unseen)
	title.Unseen = slices.Compact(title.Unseen)
	title.InverseNorm = t.inverseNormOf(title.Terms, len(title.Unseen))
	return title
}

// Distinct yields each of some ascending terms once.
func Distinct(terms []int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, term := range terms {
			if (i == 0 || term != terms[i-1]) && !yield(term) {
				return
			}
		}
	}
}

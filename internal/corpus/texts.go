package corpus

import (
	"iter"
	"runtime"
	"slices"

	"precedent/internal/parallel"
)

// Texts is a column of names that are also compared word by word. Terms are numbered from 0.
type Texts struct {
	*Names

	analyze    func(string) []string
	vocabulary map[string]int32
	terms      []int32 // text after text
	starts     []int32
}

// Text is a text from outside the history in the numbers of a column.
type Text struct {
	Number int32   // Blank, Novel or the same name's number
	Terms  []int32 // the terms that the column has, ascending, with repeats
	Novel  int     // how many further terms it has
}

// analysisBatch is the number of texts whose terms are held as strings at one time.
const analysisBatch = 8192

func newTexts(names *Names, analyze func(string) []string) *Texts {
	t := &Texts{Names: names, analyze: analyze, vocabulary: map[string]int32{}, starts: make([]int32, 1, names.Count()+1)}
	for batch := range slices.Chunk(names.spellings, analysisBatch) {
		for _, terms := range analyzeAll(batch, analyze) {
			t.add(terms)
		}
	}
	return t
}

func analyzeAll(texts []string, analyze func(string) []string) [][]string {
	terms := make([][]string, len(texts))
	workers := runtime.GOMAXPROCS(0)
	parallel.For(workers, func(worker int) {
		for i := worker * len(texts) / workers; i < (worker+1)*len(texts)/workers; i++ {
			terms[i] = analyze(texts[i])
		}
	})
	return terms
}

func (t *Texts) add(terms []string) {
	start := len(t.terms)
	for _, term := range terms {
		number, seen := t.vocabulary[term]
		if !seen {
			number = int32(len(t.vocabulary))
			t.vocabulary[term] = number
		}
		t.terms = append(t.terms, number)
	}
	slices.Sort(t.terms[start:])
	t.starts = append(t.starts, int32(len(t.terms)))
}

// TermCount returns the number of distinct terms.
func (t *Texts) TermCount() int { return len(t.vocabulary) }

// Terms returns the terms of the text with this number, ascending, with repeats. Callers must not change them.
func (t *Texts) Terms(number int32) []int32 {
	return t.terms[t.starts[number]:t.starts[number+1]:t.starts[number+1]]
}

// Read puts a text into the column's numbers.
func (t *Texts) Read(text string) Text {
	read := Text{Number: t.Number(text)}
	if read.Number != Novel {
		read.Terms = t.Terms(read.Number)
		return read
	}
	for _, term := range t.analyze(text) {
		if number, found := t.vocabulary[term]; found {
			read.Terms = append(read.Terms, number)
		} else {
			read.Novel++
		}
	}
	slices.Sort(read.Terms)
	return read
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

package similar

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"precedent/internal/service"
)

// sharedLimit is how many words are given as the reason for a match.
const sharedLimit = 6

// wordFinder leads from the terms that a project shares with a query back to the words as typed.
type wordFinder struct {
	terms []queryTerm // most telling first
}

type queryTerm struct {
	source *wordSource
	term   int32
	idf    float32
}

// wordSource analyses the words of a query's texts only as far as it is asked to.
type wordSource struct {
	field  *field
	column *service.Titles
	texts  []string
	unread []string
	words  map[int32]string
}

func newWordFinder(r *Ranking) *wordFinder {
	x, finder := r.index, &wordFinder{}
	add := func(f *field, column *service.Titles, terms []int32, texts []string) {
		source := &wordSource{field: f, column: column, texts: texts, words: map[int32]string{}}
		for _, term := range terms {
			finder.terms = append(finder.terms, queryTerm{source, term, f.idf(term)})
		}
	}
	add(&x.titles, x.corpus.Title, r.title.terms, []string{r.query.Title})
	add(&x.jobs, x.corpus.JobTitle, r.jobs.terms, r.query.Jobs)
	slices.SortStableFunc(finder.terms, func(a, b queryTerm) int { return cmp.Compare(b.idf, a.idf) })
	return finder
}

// sharedWith returns the words that a project has, but for those of one field.
func (w *wordFinder) sharedWith(project int32, but *field) []string {
	var words []string
	for _, t := range w.terms {
		if t.source.field == but || !t.source.field.has(project, t.term) {
			continue
		}
		word := t.source.wordFor(t.term)
		listed := slices.ContainsFunc(words, func(other string) bool { return strings.EqualFold(other, word) })
		if word != "" && !listed {
			words = append(words, word)
			if len(words) == sharedLimit {
				break
			}
		}
	}
	return words
}

// wordFor returns the first typed word that gives a term, or "" if only several words together do.
func (s *wordSource) wordFor(term int32) string {
	for s.words[term] == "" && len(s.unread)+len(s.texts) > 0 {
		if len(s.unread) == 0 {
			s.unread, s.texts = strings.Fields(s.texts[0]), s.texts[1:]
			continue
		}
		word := strings.TrimFunc(s.unread[0], func(r rune) bool { return unicode.IsPunct(r) && r != '#' })
		s.unread = s.unread[1:]
		for _, found := range s.column.Read(word).Terms {
			s.words[found] = cmp.Or(s.words[found], word)
		}
	}
	return s.words[term]
}

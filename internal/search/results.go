package search

import (
	"slices"
	"time"

	"precedent/internal/history"
)

// Query asks for projects. Its Text is only ever words: there is no query syntax.
type Query struct {
	Text           string
	Customer, Lead string // a name, or the beginnings of its words
	Year           int
	Offset, Limit  int
}

// HasWords reports whether the query needs the index.
func (q Query) HasWords() bool { return plainWords(q.Text) != "" }

// Results are one page of the projects that a query found: the best matches first, and of equal ones the newest.
type Results struct {
	Projects []*history.Project
	Total    int
	Partial  bool // a typed word begins too many words to try them all, so more projects may match
	Guessed  bool // nothing matched as typed, so similar spellings were taken
	Widened  bool // a few matched as typed, and those with a far commoner spelling follow them

	matched map[string]bool // plain words
}

// Span is a piece of a text.
type Span struct {
	Text    string
	Matched bool
}

// Highlight cuts a text into the words that the query matched and what lies between them.
func (r *Results) Highlight(text string) []Span {
	var spans []Span
	done := 0
	for at, word := range words(text) {
		if r.matched[plain(word)] {
			spans = append(spans, Span{Text: text[done:at]}, Span{Text: word, Matched: true})
			done = at + len(word)
		}
	}
	return append(spans, Span{Text: text[done:]})
}

// Matches reports whether the query matched a word of the text.
func (r *Results) Matches(text string) bool { return len(r.matched) > 0 && len(r.Highlight(text)) > 1 }

// List returns the projects that pass a query's filters, whatever its Text.
func (l *Listing) List(query Query) *Results {
	return l.page(query, l.passing(query))
}

// page sorts the projects that have a score by counting, which keeps equals newest first.
// BenchmarkPage compares that with package slices.
func (l *Listing) page(query Query, found scores) *Results {
	results := &Results{}
	if len(found) == 0 {
		return results
	}
	ahead := make([]int, int(slices.Max(found))+1) // for each score, how many projects precede the next one that has it
	for _, score := range found {
		ahead[score]++
	}
	for score := len(ahead) - 1; score > 0; score-- {
		ahead[score], results.Total = results.Total, results.Total+ahead[score]
	}
	offset := max(0, query.Offset)
	results.Projects = make([]*history.Project, max(0, min(query.Limit, results.Total-offset)))
	for place, score := range found {
		if at := ahead[score] - offset; score > 0 && at >= 0 && at < len(results.Projects) {
			results.Projects[at] = l.newest[place]
		}
		ahead[score]++
	}
	return results
}

// passing gives a score of 1 to each project that passes a query's filters.
func (l *Listing) passing(query Query) scores {
	found := slices.Repeat(scores{1}, l.Len())
	if history.Tidy(query.Customer) != "" {
		found.keep(l.customers.matching(l.rules.Customers.Name(query.Customer), l.Len()))
	}
	if history.Tidy(query.Lead) != "" {
		found.keep(l.leads.matching(query.Lead, l.Len()))
	}
	if query.Year != 0 {
		clear(found[:l.firstBefore(query.Year+1)])
		clear(found[l.firstBefore(query.Year):])
	}
	return found
}

// firstBefore returns the place of the newest project that began before a year.
func (l *Listing) firstBefore(year int) int {
	lastDay := history.NewDate(year, time.January, 1) - 1
	place, _ := slices.BinarySearchFunc(l.newest, lastDay, func(p *history.Project, day history.Date) int {
		return int(day) - int(p.Date)
	})
	return place
}

// scores says how well each project matches, by its place in the listing. Zero is no match.
type scores []uint16

func (s scores) any() bool {
	return slices.ContainsFunc(s, func(score uint16) bool { return score > 0 })
}

func (s scores) count() (count int) {
	for _, score := range s {
		if score > 0 {
			count++
		}
	}
	return count
}

func (s scores) keep(marks []bool) {
	for place, marked := range marks {
		if !marked {
			s[place] = 0
		}
	}
}

// or takes the better of two ways to match.
func (s scores) or(other scores) {
	for place, score := range other {
		s[place] = max(s[place], score)
	}
}

// and takes the worse of two parts that must both match.
func (s scores) and(other scores) {
	for place, score := range other {
		s[place] = min(s[place], score)
	}
}

// add adds the scores for one more word. If it is required, projects without it drop out.
func (s scores) add(other scores, required bool) {
	for place, score := range other {
		if s[place] == 0 || required && score == 0 {
			s[place] = 0
		} else {
			s[place] += score
		}
	}
}

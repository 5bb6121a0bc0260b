package search

import (
	"slices"
	"strings"

	"precedent/internal/service"
)

// Services finds the services of a catalogue by their wordings, as the user types.
// It never changes, and is safe for concurrent use.
type Services struct {
	all   []*service.Service
	texts [][]serviceText // of each service, its title first
}

type serviceText struct {
	text    string
	words   spellings
	wording bool // and not a type or a name for the customer
}

// NewServices indexes services, which are found in their order.
func NewServices(all []*service.Service) *Services {
	x := &Services{all: all, texts: make([][]serviceText, len(all))}
	for i, s := range all {
		add := func(text string, wording bool) {
			if text != "" && (len(x.texts[i]) == 0 || text != s.Title) {
				x.texts[i] = append(x.texts[i], serviceText{text, spellingsOf(text), wording})
			}
		}
		add(s.Title, true)
		for _, alias := range s.Wordings {
			add(alias.Text, true)
		}
		for _, text := range []string{s.Name.EN, s.Name.DE, s.Name.FR, s.Type} {
			add(text, false)
		}
	}
	return x
}

// Search returns the services of which a wording, a name or the type has a word beginning with each typed word.
// Those whose title does come first.
func (x *Services) Search(typed string) []*service.Service {
	var byTitle, others []*service.Service
	starts := wordStarts(typed)
	for i, texts := range x.texts {
		switch at := slices.IndexFunc(texts, func(t serviceText) bool { return t.words.completes(starts) }); {
		case at == 0:
			byTitle = append(byTitle, x.all[i])
		case at > 0:
			others = append(others, x.all[i])
		}
	}
	return append(byTitle, others...)
}

// Complete returns up to limit titles for a job, one for each service that skip lets pass. A service with history is
// offered by its title, and any other by the wording that is being typed, so in the lead's language.
func (x *Services) Complete(typed string, limit int, skip func(*service.Service) bool) []JobTitle {
	whole, starts := spellingsOf(typed), wordStarts(typed)
	var leading, others []JobTitle
	for i, s := range x.all {
		if len(leading) >= limit {
			break
		}
		list, at := &leading, slices.IndexFunc(x.texts[i], func(t serviceText) bool {
			return t.wording && t.words.beginsWith(whole)
		})
		if at < 0 && len(others) < limit {
			list, at = &others, slices.IndexFunc(x.texts[i], func(t serviceText) bool {
				return t.wording && t.words.completes(starts)
			})
		}
		if at < 0 || s.Hidden || skip(s) {
			continue
		}
		if len(s.Projects) > 0 {
			at = 0
		}
		*list = append(*list, JobTitle{x.texts[i][at].text, s.Type})
	}
	return append(leading, others...)[:min(len(leading)+len(others), limit)]
}

// serviceSynonyms lets each wording of a service find the titles that history has for it. If it has none, its single
// words find each other as parts of titles: "Schulung" finds "Editor training".
func serviceSynonyms(services []*service.Service, stemsOf func(string) []string) synonyms {
	const mostTitles = 10
	all := synonyms{}
	for _, s := range services {
		if s.Hidden || s.Starter == nil && !s.Edited {
			continue
		}
		var sought, found []string
		for i, alias := range s.Wordings {
			word := len(s.Projects) == 0 && !strings.ContainsAny(alias.Text, " -")
			if alias.Assigned || word || alias.Jobs > 0 && i < mostTitles {
				found = append(found, alias.Text)
			}
			if alias.Assigned || word || len(s.Projects) > 0 && (alias.Starter || i < mostTitles) {
				sought = append(sought, alias.Text)
			}
		}
		all.add(termsOfEach(sought, stemsOf), termsOfEach(found, stemsOf))
	}
	return all.longestFirst()
}

package search

import (
	"slices"
	"strings"
	"sync"

	"precedent/data/catalogue"
	"precedent/internal/history"
	"precedent/internal/service"
)

// longestWording is in bytes. A longer title is no starter entry's, which spares a tracker's sentences the work.
const longestWording = 80

// starterIndex finds the wordings of the starter catalogue: by each of their wordingKeys.
var starterIndex = sync.OnceValue(func() map[string]service.StarterWording {
	index, stemOf := map[string]service.StarterWording{}, history.Memo(stem)
	for i := range catalogue.Services() {
		starter := &catalogue.Services()[i]
		for _, wording := range service.WordingsOf(starter) {
			for _, key := range wordingKeys(wording, stemOf) {
				if _, taken := index[key]; !taken && key != "" {
					index[key] = service.StarterWording{Starter: starter, Text: wording}
				}
			}
		}
	}
	return index
})

// wordingKeys returns a title as written; its words joined up, so that "Screendesign" is "Screen design"; and its
// stems in order, so that "Training for editors" is "Editor training".
func wordingKeys(title string, stem func(string) string) [3]string {
	var joined strings.Builder
	stems := make([]string, 0, 8)
	for _, typed := range words(title) {
		word := plain(typed)
		joined.WriteString(word)
		if !isStopWord(typed, word) {
			stems = append(stems, stem(word)+" ")
		}
	}
	slices.Sort(stems)
	return [3]string{"=" + strings.ToLower(title), strings.TrimSuffix(joined.String(), "s"), strings.Join(stems, "")}
}

// Starter returns the wording of the starter catalogue that a title is, but for spacing, inflection and word order.
// It is zero if there is none.
func (a *Analyzer) Starter(title string) service.StarterWording {
	if len(title) <= longestWording {
		for _, key := range wordingKeys(title, a.vocabulary.stem) {
			if wording, found := starterIndex()[key]; found {
				return wording
			}
		}
	}
	return service.StarterWording{}
}

package curation

import (
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/offer"
)

// ServiceKey names a service for good: it is a starter entry's key, or else made by Services.NewKey.
type ServiceKey string

// Services is what a firm has changed in its catalogue. The rest follows from its history and the starter entries.
type Services map[ServiceKey]Service

// Service is what a firm has said of one service. What is nil or empty is left as it is found.
type Service struct {
	// Wordings are the titles that the firm has put here, each in one service only. The first stands for them all.
	Wordings []string `json:"wordings,omitempty"`
	// Removed are the starter entry's wordings that do not mean the service in this firm.
	Removed []string `json:"removed,omitempty"`
	// SplitFrom is the service that this one is not, however alike they read.
	SplitFrom ServiceKey `json:"split_from,omitempty"`

	Type   *string           `json:"type,omitempty"`
	Unit   *string           `json:"unit,omitempty"`
	Period *offer.Period     `json:"period,omitempty"`
	Names  map[string]string `json:"names,omitempty"` // by language
	Texts  map[string]string `json:"texts,omitempty"`
	Hidden bool              `json:"hidden,omitempty"`
}

// NewKey returns a key that is not in use for a service that is no starter entry, from its title.
func (s Services) NewKey(title string) ServiceKey {
	key := ServiceKey("own:" + history.Fold(title))
	for _, taken := s[key]; taken; _, taken = s[key] {
		key += "'"
	}
	return key
}

// Keys returns the keys in order.
func (s Services) Keys() []ServiceKey { return slices.Sorted(maps.Keys(s)) }

// Namer returns a function that gives the title that stands for a wording: the first of its service, or else itself.
// The jobs of a project that have one such title are one job.
func (s Services) Namer() func(wording string) string {
	titles := map[string]string{}
	for _, wordings := range s.Synonyms() {
		for _, wording := range wordings[1:] {
			titles[history.Fold(wording)] = wordings[0]
		}
	}
	if len(titles) == 0 {
		return func(wording string) string { return wording }
	}
	return func(wording string) string {
		if title, found := titles[history.Fold(wording)]; found {
			return title
		}
		return wording
	}
}

// Synonyms returns the groups of wordings that the firm has said to mean the same.
func (s Services) Synonyms() (groups [][]string) {
	for _, key := range s.Keys() {
		if wordings := s[key].Wordings; len(wordings) > 1 {
			groups = append(groups, wordings)
		}
	}
	return groups
}

// Renamed returns the wordings that another title stands for in one catalogue than in the other, with these titles.
func (s Services) Renamed(other Services) (wordings []string) {
	here, there := s.Namer(), other.Namer()
	for _, wording := range slices.Concat(append(s.Synonyms(), other.Synonyms()...)...) {
		if !sameName(here(wording), there(wording)) {
			wordings = append(wordings, wording, here(wording), there(wording))
		}
	}
	return wordings
}

package curation

import (
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Synonyms are lines of words or phrases that mean the same. Each is kept as it was typed, so that it can be
// removed alone.
type Synonyms [][]string

// Add adds a line whose phrases are separated by commas.
func (s *Synonyms) Add(line string) error {
	const ask = "Give at least two words or phrases, with commas between them."
	line, err := required(line, ask)
	if err != nil {
		return err
	}
	phrases := union(nil, strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(",;=", c) }))
	if len(phrases) < 2 {
		return fault.New(fault.Invalid, ask)
	}
	s.Remove(phrases)
	*s = append(*s, phrases)
	return nil
}

// Remove removes the line that has just these phrases.
func (s *Synonyms) Remove(phrases []string) {
	*s = slices.DeleteFunc(*s, func(line []string) bool { return slices.EqualFunc(line, phrases, sameName) })
}

// Groups returns the phrases that mean the same. Lines that share a phrase make one group.
func (s Synonyms) Groups() (groups [][]string) {
	for _, line := range s {
		var joined []string
		groups = slices.DeleteFunc(groups, func(group []string) bool {
			shares := slices.ContainsFunc(line, func(phrase string) bool { return holds(group, phrase) })
			if shares {
				joined = union(joined, group)
			}
			return shares
		})
		groups = append(groups, union(joined, line))
	}
	return groups
}

// Services returns the groups as wordings of services.
func (s Synonyms) Services() Services {
	services := Services{}
	for _, group := range s.Groups() {
		services[services.NewKey(group[0])] = Service{Wordings: group}
	}
	return services
}

func holds(group []string, phrase string) bool {
	return slices.ContainsFunc(group, func(other string) bool { return sameName(other, phrase) })
}

func union(group, more []string) []string {
	for _, phrase := range more {
		if phrase = history.Tidy(phrase); phrase != "" && !holds(group, phrase) {
			group = append(group, phrase)
		}
	}
	return group
}

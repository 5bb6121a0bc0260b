package curation

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Merge lets a name stand for another spelling.
type Merge struct {
	Spelling string `json:"spelling"`
	Name     string `json:"name"`
}

// Merges holds merges by the history.Fold of their spelling. No name is itself merged into another.
type Merges map[string]Merge

// Name returns the name that stands for a spelling: itself, unless it was merged into another.
func (m Merges) Name(spelling string) string {
	if len(m) == 0 {
		return spelling
	}
	return cmp.Or(m[history.Fold(spelling)].Name, spelling)
}

// Namer returns a faster Name for going through a whole history. It is not safe for concurrent use.
func (m Merges) Namer() func(spelling string) string {
	if len(m) == 0 {
		return m.Name
	}
	return history.Memo(m.Name)
}

// Sorted lists the merges by name.
func (m Merges) Sorted() []Merge {
	return slices.SortedFunc(maps.Values(m), func(a, b Merge) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Spelling, b.Spelling))
	})
}

// Add merges a spelling, and all that were merged into it, into a name. Merging the other way round turns a merge over.
func (m *Merges) Add(merge Merge) (err error) {
	if merge.Spelling, err = required(merge.Spelling, "Name the spelling to merge."); err != nil {
		return err
	}
	if merge.Name, err = required(merge.Name, "Give the name to keep."); err != nil {
		return err
	}
	if sameName(merge.Spelling, merge.Name) {
		return fault.New(fault.Invalid, "These count as one name already: capitals make no difference.")
	}
	if sameName(m.Name(merge.Name), merge.Spelling) {
		m.Remove(merge.Name)
	}
	merge.Name = m.Name(merge.Name)
	for key, earlier := range *m {
		if sameName(earlier.Name, merge.Spelling) {
			(*m)[key] = Merge{earlier.Spelling, merge.Name}
		}
	}
	put(m, history.Fold(merge.Spelling), merge)
	return nil
}

// Remove lets a spelling stand for itself again.
func (m Merges) Remove(spelling string) { delete(m, history.Fold(spelling)) }

// Pair is two names in a form that depends on neither their order nor their case.
type Pair [2]string

// NewPair returns the pair of two names.
func NewPair(a, b string) Pair {
	a, b = history.Fold(a), history.Fold(b)
	return Pair{min(a, b), max(a, b)}
}

// KeepApart stops a merge from being suggested.
func (r *Rules) KeepApart(merge Merge) error {
	for _, name := range []string{merge.Spelling, merge.Name} {
		if _, err := required(name, "Name both spellings."); err != nil {
			return err
		}
	}
	if pair := NewPair(merge.Spelling, merge.Name); !slices.Contains(r.Distinct, pair) {
		r.Distinct = append(r.Distinct, pair)
	}
	return nil
}

// AddSynonyms adds words or phrases, separated by commas, that mean the same. Groups that share one are joined.
func (r *Rules) AddSynonyms(line string) error {
	const ask = "Give at least two words or phrases, with commas between them."
	line, err := required(line, ask)
	if err != nil {
		return err
	}
	typed := union(nil, strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(",;=", c) }))
	if len(typed) < 2 {
		return fault.New(fault.Invalid, ask)
	}
	var joined []string
	r.Synonyms = slices.DeleteFunc(r.Synonyms, func(group []string) bool {
		shares := slices.ContainsFunc(typed, func(phrase string) bool { return holds(group, phrase) })
		if shares {
			joined = union(joined, group)
		}
		return shares
	})
	r.Synonyms = append(r.Synonyms, union(joined, typed))
	return nil
}

// RemoveSynonyms removes the group that holds a phrase.
func (r *Rules) RemoveSynonyms(phrase string) {
	r.Synonyms = slices.DeleteFunc(r.Synonyms, func(group []string) bool { return holds(group, phrase) })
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

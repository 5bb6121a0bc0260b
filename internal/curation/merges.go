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

// Merges holds merges by the history.Fold of their spelling. They form chains, so that each can be undone alone.
type Merges map[string]Merge

// Name returns the name that stands for a spelling: itself, unless it was merged into another.
func (m Merges) Name(spelling string) string {
	for range len(m) {
		merge, merged := m[history.Fold(spelling)]
		if !merged {
			break
		}
		spelling = merge.Name
	}
	return spelling
}

// Spellings returns a name and all others that count as one with it.
func (m Merges) Spellings(name string) []string {
	all := []string{m.Name(name)}
	for _, merge := range m {
		if sameName(m.Name(merge.Spelling), all[0]) {
			all = append(all, merge.Spelling)
		}
	}
	return all
}

// leadsThrough reports whether a name is a spelling, or is merged into it.
func (m Merges) leadsThrough(name, spelling string) bool {
	for range len(m) {
		if sameName(name, spelling) {
			return true
		}
		name = cmp.Or(m[history.Fold(name)].Name, name)
	}
	return sameName(name, spelling)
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
	if m.leadsThrough(merge.Name, merge.Spelling) {
		m.Remove(merge.Name)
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

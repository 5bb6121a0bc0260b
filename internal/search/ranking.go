package search

import (
	"cmp"
	"slices"

	"precedent/internal/history"
)

// mostNames bounds a list of completions. In a history with more names, the rest occur about once each.
const mostNames = 50_000

// ranking lists names, the commonest first. Names that differ only in case are one.
type ranking []rankedName

type rankedName struct {
	name  string
	words spellings
	count int
}

func rank(counts map[string]int) ranking {
	all := make(ranking, 0, len(counts))
	for name, count := range counts {
		if name != "" {
			all = append(all, rankedName{name: name, count: count})
		}
	}
	slices.SortFunc(all, commonestFirst)
	var ranked ranking
	places := map[string]int{}
	for _, entry := range all[:min(len(all), mostNames)] {
		folded := history.Fold(entry.name)
		if place, ok := places[folded]; ok {
			ranked[place].count += entry.count
			continue
		}
		places[folded] = len(ranked)
		entry.words = spellingsOf(entry.name)
		ranked = append(ranked, entry)
	}
	slices.SortFunc(ranked, commonestFirst)
	return ranked
}

func commonestFirst(a, b rankedName) int {
	if a.count != b.count {
		return b.count - a.count
	}
	return cmp.Compare(a.name, b.name)
}

// complete returns up to limit names that have a word beginning with each typed word.
// Those that begin as typed come first.
func (r ranking) complete(typed string, limit int) []string {
	whole, starts := spellingsOf(typed), wordStarts(typed)
	var leading, others []string
	for _, entry := range r {
		switch {
		case len(leading) >= limit:
			return leading
		case entry.words.beginsWith(whole):
			leading = append(leading, entry.name)
		case len(others) < limit && entry.words.completes(starts):
			others = append(others, entry.name)
		}
	}
	return append(leading, others[:min(len(others), limit-len(leading))]...)
}

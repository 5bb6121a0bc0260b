package table

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"precedent/internal/history"
)

// scales are the ratings known by their words, from low to high. Spellings of one level
// are joined by "|". The first is COCOMO's, so vl to xh are always the values 1 to 6.
var scales = [][]string{
	{"vl", "l", "n", "h", "vh", "xh|eh"},
	{
		"very low|lowest|sehr niedrig|sehr gering", "low|niedrig|gering",
		"medium|nominal|normal|average|moderate|mid|mittel", "high|hoch",
		"very high|highest|sehr hoch", "extra high|extremely high|critical",
	},
	{"l", "m", "h"},
	{"xs", "s", "m", "l", "xl", "xxl"},
	{"very small|tiny|sehr klein", "small|klein", "medium|mittel", "large|big|groß|gross", "very large|huge|sehr groß"},
	{
		"very simple|very easy|trivial", "simple|easy|einfach", "medium|average|moderate|normal|mittel",
		"complex|hard|difficult|komplex", "very complex|very hard",
	},
	{"very poor", "poor|bad", "fair|average", "good", "very good", "excellent"},
	{"none", "little|low", "some|medium", "much|high"},
	{"junior", "mid|intermediate", "senior", "expert"},
}

var wordBreaks = strings.NewReplacer("_", " ", "-", " ")

// step returns the place of a word in a scale, or -1.
func step(scale []string, word string) int {
	word = foldWord(wordBreaks.Replace(word))
	return slices.IndexFunc(scale, func(spellings string) bool {
		return slices.Contains(strings.Split(spellings, "|"), word)
	})
}

// scaleOf returns the first known scale that has all the words, or nil.
func scaleOf(words []string) []string {
	for _, scale := range scales {
		if !slices.ContainsFunc(words, func(word string) bool { return step(scale, word) < 0 }) {
			return scale
		}
	}
	return nil
}

// ratingLevels returns every level of the scale that the words belong to, spelled as in
// words where they occur there, or nil if they belong to none.
func ratingLevels(words []string) []string {
	scale := scaleOf(words)
	if scale == nil {
		return nil
	}
	levels := make([]string, len(scale))
	for i, spellings := range scale {
		levels[i], _, _ = strings.Cut(spellings, "|")
	}
	for _, word := range words {
		levels[step(scale, word)] = word
	}
	return levels
}

// synonym returns the index of the level that a known scale spells differently, or -1.
func synonym(levels []string, word string) int {
	scale := scaleOf(append(slices.Clone(levels), word))
	return slices.IndexFunc(levels, func(level string) bool {
		return scale != nil && step(scale, level) == step(scale, word)
	})
}

// mostRatingWords is the most different words that are held against the scales.
const mostRatingWords = 20

// ratingOf returns the levels of the scale that a column's cells belong to, or nil. A few cells that
// are on no scale are strays, and must not turn the rating into a category.
func (s Source) ratingOf(column int, words []string) []string {
	if len(words) == 0 || len(words) > mostRatingWords {
		return nil
	}
	if levels := ratingLevels(words); levels != nil {
		return levels
	}
	counts, filled, key := map[string]int{}, 0, history.Memo(levelKey)
	for _, cells := range s.Cells {
		if !cells[column].Empty() {
			counts[key(cells[column].String())]++
			filled++
		}
	}
	mostStrays := min(max(2, filled/20), filled/5)
	for _, scale := range scales {
		var rated []string
		strays := 0
		for _, word := range words {
			if step(scale, word) >= 0 {
				rated = append(rated, word)
			} else {
				strays += counts[key(word)]
			}
		}
		if len(rated) >= 2 && strays <= mostStrays {
			return ratingLevels(rated)
		}
	}
	return nil
}

var rank = regexp.MustCompile(`^-?\d+(\.\d+)?`)

// evidentOrder returns a rating's levels if its words are of a known scale, or each starts with
// a number of its own, as "2 - medium" does. The alphabet says nothing of their order.
func evidentOrder(words []string) []string {
	if levels := ratingLevels(words); levels != nil {
		return levels
	}
	byRank := map[float64]string{}
	for _, word := range words {
		number, ok := parseNumber(rank.FindString(word))
		if _, taken := byRank[number]; !ok || taken {
			return nil
		}
		byRank[number] = word
	}
	var levels []string
	for _, number := range slices.Sorted(maps.Keys(byRank)) {
		levels = append(levels, byRank[number])
	}
	return levels
}

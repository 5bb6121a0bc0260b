package search

import (
	"math"
	"strings"
)

// The shortest parts of a compound, in bytes: "Web" may begin one, but "ing" does not end one.
const (
	shortestHead = 3
	shortestTail = 4
	mostParts    = 3
)

// vocabulary is the words that a history uses, apart from stop words.
type vocabulary struct {
	stemOf map[string]string // by plain word
	counts map[string]int    // by stem
}

func newVocabulary(typedCounts map[string]int) vocabulary {
	v := vocabulary{stemOf: make(map[string]string, len(typedCounts)), counts: make(map[string]int, len(typedCounts))}
	for typed, count := range typedCounts {
		if word := plain(typed); !isStopWord(typed, word) {
			v.stemOf[word] = v.stem(word)
			v.counts[v.stemOf[word]] += count
		}
	}
	return v
}

func (v vocabulary) stem(word string) string {
	if known, ok := v.stemOf[word]; ok {
		return known
	}
	return stem(word)
}

// stems returns the stem of a plain word, or those of its parts if they are commoner than it is
// (Koehn and Knight's rule). So "Logodesign" splits, and "template" is not "temp" and "late".
func (v vocabulary) stems(word string) []string {
	whole := v.stem(word)
	head, tail, count := v.split(word, mostParts)
	if count == 0 || count < float64(v.counts[whole]) {
		return []string{whole}
	}
	return append(v.stems(head), v.stems(tail)...)
}

// split cuts a plain word where its parts are commonest, and returns the geometric mean of their
// counts, which is 0 if it is no compound. The tail may be a compound itself.
func (v vocabulary) split(word string, parts int) (head, tail string, count float64) {
	if parts < 2 || len(word) > longestWord || hasDigit(word) {
		return "", "", 0
	}
	for at := shortestHead; at <= len(word)-shortestTail; at++ {
		first, ok := v.head(word[:at])
		if !ok {
			continue
		}
		_, _, rest := v.split(word[at:], parts-1)
		rest = max(rest, float64(v.counts[v.stem(word[at:])]))
		if mean := math.Sqrt(float64(v.counts[v.stemOf[first]]) * rest); mean > count {
			head, tail, count = first, word[at:], mean
		}
	}
	return head, tail, count
}

// head finds the word that begins a compound, without the letter that German puts after it ("Einladungs-karte").
func (v vocabulary) head(start string) (string, bool) {
	for _, link := range []string{"", "s", "n"} {
		word := strings.TrimSuffix(start, link)
		if _, ok := v.stemOf[word]; ok && len(word) >= shortestHead {
			return word, true
		}
	}
	return "", false
}

package history

import (
	"slices"
	"strings"
)

// The limits on looking for typos.
const (
	typoNames   = 15_000 // only the commonest names are compared
	typoFrom    = 5      // in a shorter word, one other letter makes another word
	longestTypo = 48     // bytes in the whole name
)

// Misspelling says that one name of a list is another spelling of an earlier one. Both are indexes.
type Misspelling struct{ Name, Of int }

// Misspellings compares names, the commonest first, each given as its words in lower case and without accents.
// It returns those with the same SpellingKey as an earlier name, and then those that are OneLetterApart from one.
func Misspellings(names [][]string) []Misspelling {
	var same, near []Misspelling
	byKey, byDeletion := map[string]int{}, map[string]int{}
	known := func(form string) bool {
		_, found := byDeletion[form]
		return found
	}
	for i, words := range names {
		key := SpellingKey(words)
		if key == "" {
			continue
		}
		if earlier, found := byKey[key]; found {
			same = append(same, Misspelling{i, earlier})
			continue
		}
		byKey[key] = i
		if i >= typoNames {
			continue
		}
		forms := deletions(words)
		if at := slices.IndexFunc(forms, known); at >= 0 {
			near = append(near, Misspelling{i, byDeletion[forms[at]]})
			continue
		}
		for _, form := range forms {
			byDeletion[form] = i
		}
	}
	return append(same, near...)
}

// SpellingKey is the same for two names whose words differ only in where they are parted, as "kick off" and
// "kickoff" do. Numbers stay apart: release 1.12 is not release 11.2.
func SpellingKey(words []string) string {
	var key strings.Builder
	for i, word := range words {
		if i > 0 && hasDigit(words[i-1]) && hasDigit(word) {
			key.WriteByte(' ')
		}
		key.WriteString(word)
	}
	return key.String()
}

// OneLetterApart reports whether two names differ at most by a wrong, missing, extra or moved letter.
func OneLetterApart(a, b []string) bool {
	others := deletions(b)
	return slices.ContainsFunc(deletions(a), func(form string) bool { return slices.Contains(others, form) })
}

// deletions returns a name's key, whole and with each letter missing in turn: two names with one of these in
// common are a typo apart. First letters and numbers stay, so Programme 18 is not Programme 180.
func deletions(words []string) []string {
	key := SpellingKey(words)
	if key == "" || len(key) > longestTypo {
		return nil
	}
	forms, end := []string{key}, 0
	for _, word := range words {
		start := end + strings.Index(key[end:], word)
		end = start + len(word)
		if len(word) < typoFrom || hasDigit(word) {
			continue
		}
		for at := start + 1; at < end; at++ {
			forms = append(forms, key[:at]+key[at+1:])
		}
	}
	return forms
}

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// umlauts spells out the letters that people without them on their keyboard write as two.
var umlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ø", "oe", "å", "aa")

// spellings are the plain words of a text, each after a space: " muller ag" and, if that differs, " mueller ag".
type spellings []string

func spellingsOf(text string) spellings {
	found := spellings{plainWords(text)}
	lower := strings.ToLower(norm.NFC.String(text))
	if spelledOut := umlauts.Replace(lower); spelledOut != lower {
		return append(found, plainWords(spelledOut))
	}
	return found
}

// Spelled returns a text followed by the ways to type it without accents, so that "zoe" and "mueller" are found in it.
func Spelled(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return text + strings.Join(spellingsOf(text), "")
}

func plainWords(text string) string {
	var joined strings.Builder
	for _, word := range words(text) {
		joined.WriteByte(' ')
		joined.WriteString(plain(word))
	}
	return joined.String()
}

// wordStarts returns the spellings of each typed word.
func wordStarts(typed string) []spellings {
	var starts []spellings
	for _, word := range words(typed) {
		starts = append(starts, spellingsOf(word))
	}
	return starts
}

// beginsWith reports whether a name begins as typed.
func (s spellings) beginsWith(typed spellings) bool { return s.match(typed, strings.HasPrefix) }

// completes reports whether each typed word begins a word of a name.
func (s spellings) completes(starts []spellings) bool {
	return !slices.ContainsFunc(starts, func(start spellings) bool { return !s.match(start, strings.Contains) })
}

func (s spellings) match(typed spellings, matches func(name, typed string) bool) bool {
	for _, name := range s {
		for _, spelling := range typed {
			if matches(name, spelling) {
				return true
			}
		}
	}
	return false
}

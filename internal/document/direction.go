package document

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// A PDF draws glyphs from left to right, each as it is. Arabic and Hebrew names within a
// left-to-right document therefore need their letters joined and turned round here.

var (
	rightToLeft = regexp.MustCompile(`[\p{Arabic}\p{Hebrew}](?:[^\pL]*[\p{Arabic}\p{Hebrew}\x{0640}])*\pM*`)
	figures     = regexp.MustCompile(`\p{Nd}+(?:[.,:]\p{Nd}+)*`)
)

// visualOrder reverses each right-to-left passage of one line, but not the figures within it.
func visualOrder(line string) string {
	return rightToLeft.ReplaceAllStringFunc(line, func(passage string) string {
		return figures.ReplaceAllStringFunc(bidi.ReverseString(passage), bidi.ReverseString)
	})
}

// arabicForms maps a letter to its presentation forms, which Unicode lists in the order isolated,
// final, initial, medial. A letter with two forms does not join the next. Lam with alef counts as one letter.
var arabicForms = sync.OnceValue(func() map[string][]rune {
	forms := map[string][]rune{}
	for _, block := range [][2]rune{{0xFB50, 0xFBB1}, {0xFBFC, 0xFBFF}, {0xFE81, 0xFEFC}} {
		for form := block[0]; form <= block[1]; form++ {
			letter := norm.NFKC.String(string(form))
			forms[letter] = append(forms[letter], form)
		}
	}
	return forms
})

// joinArabic replaces each Arabic letter by the form that it has between its neighbours.
func joinArabic(text string) string {
	if !strings.ContainsFunc(text, func(char rune) bool { return unicode.Is(unicode.Arabic, char) }) {
		return text
	}
	chars := []rune(text)
	joined := make([]rune, 0, len(chars))
	open := -1 // the index in joined of a letter that can join the next
	for i := 0; i < len(chars); i++ {
		char, forms := chars[i], arabicForms()[string(chars[i])]
		if i+1 < len(chars) {
			if ligature := arabicForms()[string(chars[i:i+2])]; ligature != nil {
				forms = ligature
				i++
			}
		}
		switch {
		case unicode.Is(unicode.Mn, char):
		case forms == nil:
			open = -1
		default:
			char = forms[0]
			if open >= 0 {
				joined[open] += 2 // isolated becomes initial, and final medial
				char = forms[1]
			}
			if open = -1; len(forms) == 4 {
				open = len(joined)
			}
		}
		joined = append(joined, char)
	}
	return string(joined)
}

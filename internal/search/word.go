package search

import (
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/char/asciifolding"
	"github.com/blevesearch/bleve/v2/analysis/lang/de"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/lang/fr"
	"golang.org/x/text/unicode/norm"
)

// longestWord is in bytes. Anything longer is a link or a checksum, and is not stemmed or split.
const longestWord = 48

// words yields each word of a text with its offset. Bleve's tokenizers make "C" of both
// C# and C++, so here the signs that end a word belong to it.
func words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); {
			length := wordLength(text[at:])
			if length > 0 && !yield(at, text[at:at+length]) {
				return
			}
			if length == 0 {
				_, length = utf8.DecodeRuneInString(text[at:])
			}
			at += length
		}
	}
}

func wordLength(text string) int {
	end := len(text)
	for i, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r < utf8.RuneSelf || !unicode.IsMark(r)) {
			end = i
			break
		}
	}
	if end == 1 && text[0] > '9' {
		for _, sign := range []string{"++", "#"} {
			if strings.HasPrefix(text[end:], sign) {
				return end + len(sign)
			}
		}
	}
	return end
}

// plain returns a word in lower case and without accents.
func plain(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(word)
	}
	return string(asciifolding.New().Filter([]byte(strings.ToLower(norm.NFC.String(word)))))
}

// plainFields returns the plain form of every word of a text.
func plainFields(text string) []string {
	fields := make([]string, 0, len(text)/5+1)
	for _, word := range words(text) {
		fields = append(fields, plain(word))
	}
	return fields
}

// Firms mix languages within one title, and a title is too short to tell its language,
// so every word passes through all three stemmers.
var stemmers = []analysis.TokenFilter{
	en.NewEnglishStemmerFilter(),
	de.NewGermanNormalizeFilter(),
	de.NewGermanStemmerFilter(),
	fr.NewFrenchMinimalStemmerFilter(),
}

// notPlurals are English words that the German stemmer would confuse with others: a poster is no post.
var notPlurals = wordSet("banner counter cover folder footer header letter poster printer server sticker trailer")

// stem returns the stem of a plain word.
func stem(word string) string {
	if len(word) < 4 || len(word) > longestWord || hasDigit(word) {
		return word
	}
	if singular := strings.TrimSuffix(word, "s"); notPlurals[singular] {
		return singular
	}
	if strings.HasSuffix(word, "eaux") { // the French stemmer would make "niveal" of "niveaux"
		word = strings.TrimSuffix(word, "x")
	}
	tokens := analysis.TokenStream{{Term: []byte(word)}}
	for _, stemmer := range stemmers {
		tokens = stemmer.Filter(tokens)
	}
	return string(tokens[0].Term)
}

var stopWords = sync.OnceValue(func() map[string]bool {
	listed := analysis.NewTokenMap()
	for _, list := range [][]byte{en.EnglishStopWords, de.GermanStopWords, fr.FrenchStopWords} {
		_ = listed.LoadBytes(list) // reading from memory cannot fail
	}
	stops := wordSet("fuer ueber")
	for word := range listed {
		stops[plain(word)] = true
	}
	// Each of these is empty in one language and tells something in another.
	for word := range wordSet("ai bin ete hat soi son ton war") {
		delete(stops, word)
	}
	return stops
})

// capitalWords are stop words unless they are typed like this.
var capitalWords = wordSet("IT US C")

func isStopWord(typed, plain string) bool { return stopWords()[plain] && !capitalWords[typed] }

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

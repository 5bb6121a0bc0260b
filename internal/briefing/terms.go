package briefing

import (
	"regexp"
	"slices"
	"strings"

	"precedent/internal/cache"
	"precedent/internal/service"
)

// The least lengths, in bytes, of a word that may be a compound, and of a word that is looked for in one.
const (
	shortestCompound = 8
	shortestPart     = 4
	// Beside an unknown word, a known one must be longer to be believed: "support" has no port.
	shortestLonePart = 6
	longestWord      = 48
)

// shortHeads begin many compounds.
var shortHeads = strings.Fields("app web erp crm seo cms api alt neu vor")

var suffixes = strings.Fields("ungen ierung ieren ation ations ement ements lich liche lichen ischen ibility")

var articles = strings.Fields("a an the our der die das den ein eine einen le la les l un une de d du des")

// reflexives are stop words to a search, but "edit ourselves" is not "edit".
var reflexives = strings.Fields("ourselves selbst selber memes")

// vocabulary turns words into terms. Unlike a search's, it takes every compound apart, also where it knows one part
// only: a customer's "Pflegekräfteschulung" must meet the firm's "Anwenderschulung".
type vocabulary struct {
	analyzer service.Analyzer // without a history, so that it only stems
	words    map[string]bool
	cached   *cache.Cache[[]string] // terms by word
}

func newVocabulary(analyzer service.Analyzer) *vocabulary {
	const remembered = 30_000 // words
	return &vocabulary{analyzer, map[string]bool{}, cache.New[[]string](remembered)}
}

var capitalIT = regexp.MustCompile(`\bIT\b`)

// wordsOf returns every word of a text, in lower case and without accents. "IT" becomes a word that is no pronoun.
func (v *vocabulary) wordsOf(text string) []string {
	if strings.Contains(text, "IT") {
		text = capitalIT.ReplaceAllString(text, "EDV")
	}
	return v.analyzer.Words(text)
}

// learn must be done with before any terms are asked for.
func (v *vocabulary) learn(texts ...string) {
	for _, text := range texts {
		for _, word := range v.wordsOf(text) {
			if len(word) >= shortestPart {
				v.words[word] = true
			}
		}
	}
}

// wording is a title or a cue in terms.
type wording struct {
	terms []string // distinct and ascending
	word  string   // the words themselves, if there is only one term, as in "go live"
}

func (v *vocabulary) phraseOf(text string) wording {
	words := v.wordsOf(text)
	w := wording{terms: v.termsIn(words)}
	if len(w.terms) == 1 {
		isArticle := func(word string) bool { return slices.Contains(articles, word) }
		w.word = strings.Join(slices.DeleteFunc(words, isArticle), " ")
	}
	if len(w.terms) == 1 && w.terms[0] == reflexives[0] {
		return wording{}
	}
	return w
}

// terms returns the stems of a word's parts, or none for a stop word or a figure.
func (v *vocabulary) terms(word string) []string {
	if len(word) > longestWord {
		return nil
	}
	return v.cached.Memo(word, v.analyze)
}

func (v *vocabulary) analyze(word string) []string {
	switch {
	case word == "andern": // "ändern" without its dots is a stop word
		return []string{"ander"}
	case slices.Contains(reflexives, word):
		return []string{reflexives[0]}
	case word[0] <= '9' && len(word) < 3:
		return nil
	}
	if head, tail := v.split(word); head != "" {
		return slices.Concat(v.analyze(head), v.analyze(tail))
	}
	return v.analyzer.Terms(word)
}

// termsOf returns the distinct terms of a text, ascending.
func (v *vocabulary) termsOf(text string) []string { return v.termsIn(v.wordsOf(text)) }

func (v *vocabulary) termsIn(words []string) []string {
	var terms []string
	for _, word := range words {
		terms = append(terms, v.terms(word)...)
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// split cuts a word where both parts are known or else, if it is long, where the longer one is.
func (v *vocabulary) split(word string) (head, tail string) {
	if len(word) < shortestCompound {
		return "", ""
	}
	best := 0
	for at := shortestPart - 1; at <= len(word)-shortestPart; at++ {
		first, last := v.known(word[:at]), v.known(word[at:])
		if slices.Contains(shortHeads, word[:at]) {
			first = word[:at]
		}
		score := max(len(first), len(last))
		switch {
		case first != "" && last != "":
			score = longestWord + min(len(first), len(last))
		case score < shortestLonePart || at < shortestPart || len(word) < 12 || isEnding(word[at:]):
			continue
		}
		if score > best {
			best, head, tail = score, word[:at], word[at:]
			if first != "" {
				head = first
			}
		}
	}
	return head, tail
}

// known returns the word of the vocabulary that a part is, but for an ending or the link that German puts after it.
func (v *vocabulary) known(part string) string {
	for _, ending := range [...]string{"", "s", "n", "e", "en", "es"} {
		if word, cut := strings.CutSuffix(part, ending); cut && v.words[word] {
			return word
		}
	}
	return ""
}

// isEnding reports whether the rest of a word is a suffix, and no word of its own.
func isEnding(rest string) bool {
	return len(rest) <= shortestPart || slices.ContainsFunc(suffixes, func(suffix string) bool {
		return strings.HasSuffix(rest, suffix) && len(rest) <= len(suffix)+2
	})
}

func hasAny(terms, sought []string) bool {
	return slices.ContainsFunc(sought, func(term string) bool { return slices.Contains(terms, term) })
}

func hasAll(terms, sought []string) bool {
	return !slices.ContainsFunc(sought, func(term string) bool { return !slices.Contains(terms, term) })
}

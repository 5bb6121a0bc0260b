package service

import (
	"slices"
	"strings"

	"precedent/internal/history"
)

// The cosines from which two titles read the same, and from which they are related.
const (
	sameCosine    = 0.8
	relatedCosine = 0.3
)

// Wording is any title, together with what a catalogue makes of it.
type Wording struct {
	Title
	Text    string
	Service ID

	key      string // the spelling key of the whole title
	plainKey string // that of the title without its remark in brackets, or "" if it has none
	joined   bool   // it lists several things
}

// wording describes a title, but for its service.
func (t *Titles) wording(text string, title Title) Wording {
	w := Wording{Title: title, Text: text, key: t.spellingKey(text), joined: joined(text)}
	if plain, remarked := withoutRemark(text); remarked {
		w.plainKey = t.spellingKey(plain)
	}
	return w
}

func (t *Titles) spellingKey(text string) string {
	return history.SpellingKey(singular(t.analyzer.Words(text)))
}

// readSame reports whether two titles name one job by their words alone. They do if they differ only in spacing,
// accents or plurals, or by a remark in brackets, or if their cosine is high and neither adds a job to the other.
func (t *Titles) readSame(a, b *Wording) bool {
	return sameSpelling(a, b) || remarksOn(a, b) || remarksOn(b, a) ||
		t.Cosine(&a.Title, &b.Title) >= sameCosine && !addsAJob(a, b)
}

func sameSpelling(a, b *Wording) bool { return a.key != "" && a.key == b.key }

// remarksOn reports whether a title is another with a remark, as in "Screen design (home page)".
func remarksOn(remarked, plain *Wording) bool {
	return remarked.plainKey != "" && remarked.plainKey == plain.key
}

func withoutRemark(text string) (plain string, remarked bool) {
	plain, _, remarked = strings.Cut(text, "(")
	return plain, remarked
}

// addsAJob reports whether one title names the other's job and a further one, as "Concept and design" does.
func addsAJob(a, b *Wording) bool {
	sameTerms := slices.Equal(a.Terms, b.Terms) && slices.Equal(a.Unseen, b.Unseen)
	return a.joined != b.joined && !sameTerms
}

func joined(text string) bool {
	for word := range strings.FieldsSeq(text) {
		switch strings.ToLower(word) {
		case "and", "und", "et", "&", "+", "/":
			return true
		}
	}
	return false
}

// singular drops the s that ends a word, in place. Short words keep it, since "CMS" is no plural of "CM".
func singular(words []string) []string {
	for i, word := range words {
		if len(word) > 3 {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}

// contains reports whether a title has every term of another.
func contains(whole, part *Title) bool {
	return len(part.Terms)+len(part.Unseen) > 0 && subset(part.Terms, whole.Terms) && subset(part.Unseen, whole.Unseen)
}

func subset[T comparable](part, whole []T) bool {
	return !slices.ContainsFunc(part, func(term T) bool { return !slices.Contains(whole, term) })
}

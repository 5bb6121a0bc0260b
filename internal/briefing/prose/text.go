// Package prose reads what a customer has written, in English, German or French, without knowing any trade:
// which part of a thread counts, its sentences, what each clause wants or rules out, and the sender, the budget and
// the deadline.
package prose

import (
	"slices"
	"sync"

	"precedent/data/stances"
	"precedent/internal/history"
	"precedent/internal/sheet"
)

// Splitter returns every word of a text, in lower case and without accents.
type Splitter func(text string) []string

// Span is a part of the text, in bytes.
type Span struct{ Start, End int }

// Text is a briefing that has been taken apart.
type Text struct {
	Language  string // "en", "de" or "fr"
	Subject   string // without "Re:" and the like
	Sentences []Sentence
	// Aside is what says nothing about the work: headers, signatures and older mail.
	Aside []Span

	split     Splitter
	from      string       // the sender, as the header gives it
	today     history.Date // when it was written, if it says so
	dated     bool
	signature []line
	speakers  []string // in a chat
	domains   []string // of the sender
}

// Reader takes briefings apart. It is safe for concurrent use.
type Reader struct {
	split       Splitter
	classifiers map[string]func() *classifier // by language; each is trained when it is first needed
}

// NewReader returns a reader that finds words by a splitter.
func NewReader(split Splitter) *Reader {
	r := &Reader{split, map[string]func() *classifier{}}
	for _, language := range languages {
		r.classifiers[language.code] = sync.OnceValue(func() *classifier {
			return train(stances.Sentences(language.code), split)
		})
	}
	return r
}

// Read takes a briefing apart.
func (r *Reader) Read(briefing string, today history.Date) *Text {
	split := r.split
	t := &Text{split: split, today: today}
	plain, lines := unquote(briefing)
	counting, older := threadOf(lines, split)
	for _, m := range counting {
		t.take(plain, m)
	}
	for _, m := range older {
		t.setAside(m.header, m.lines)
	}
	t.Language = languageOf(t.Sentences)
	judge(t.Sentences, r.classifiers[t.Language]())
	for i := range t.Sentences {
		t.Sentences[i].AboutWork = t.Sentences[i].isAboutWork()
	}
	return t
}

// take adds a message that counts. Of a forwarded one, the sender is the last that is taken.
func (t *Text) take(plain string, m *message) {
	body, signature := cutSignature(m.lines, t.split)
	t.setAside(m.header, signature)
	body, speakers := cutSpeakers(body)
	sentences := sentencesOf(plain, body, t.split)
	for i := range sentences {
		sentences[i].amended, sentences[i].cover = m.amended, m.cover
	}
	t.Sentences = append(t.Sentences, sentences...)
	if m.amended {
		return
	}
	t.from, t.signature, t.speakers, t.domains = m.from, signature, speakers, domainsOf(m.from, signature)
	if m.subject != "" {
		t.Subject = subjectPrefixes.ReplaceAllString(m.subject, "")
	}
	if days := datesIn(m.date, 0, sheet.DayFirst|sheet.MonthFirst); len(days) > 0 {
		t.today, t.dated = days[0].day, true
	}
}

func (t *Text) setAside(parts ...[]line) {
	for _, l := range slices.Concat(parts...) {
		if l.End > l.Start {
			t.Aside = append(t.Aside, l.Span)
		}
	}
}

// Words that are common in one language, and rare in the other two.
var languages = []struct {
	code  string
	words phrases
}{
	{"en", parse("the|and|we|our|to|of|for|you|is|are|with|it|that|need|would|please")},
	{"de", parse("der|die|das|und|wir|fur|ist|sind|mit|nicht|ein|eine|zu|bitte|uns|auf|soll|ihr")},
	{"fr", parse("le|la|les|et|nous|pour|est|sont|avec|pas|un|une|de|vous|notre|nos|du|que")},
}

func languageOf(sentences []Sentence) string {
	best, most := "en", 0
	for _, language := range languages {
		count := 0
		for _, sentence := range sentences {
			count += len(language.words.find(sentence.Words))
		}
		if count > most {
			best, most = language.code, count
		}
	}
	return best
}

// IsLetter reports whether the customer wrote the text, as far as a sender or a signature shows. Notes of a call are in
// the language of whoever took them.
func (t *Text) IsLetter() bool { return t.from != "" || len(t.signature) > 0 || len(t.speakers) > 0 }

package prose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// Sentence is a sentence, or an item of a list.
type Sentence struct {
	Span
	Text      string // on one line
	Words     []string
	Clauses   []Clause
	Item      bool // it stands in a list
	Paragraph int
	// AboutWork is false for a heading, and for what is about the offer, its price or its dates.
	AboutWork bool

	heading bool   // it introduces the lines below it
	mark    string // its bullet or number
	cover   bool   // it is in the note with which someone passed the mail on
	amended bool   // a later mail may have changed what it says
}

// Clause is a part of a sentence that wants or rules out one thing.
type Clause struct {
	Text   string
	Words  []string
	Stance Stance
	Wish   float64 // the chance that its part of the sentence asks for something

	Turns bool // it begins with "but" or the like, so that it is no part of a list before it
}

var (
	bullet = regexp.MustCompile(`^(?:[-*•–—·▪◦+→]|->|\(?(?:[a-z]|[ivx]+)\)|[A-H]\.\d*|[IVX]+\.|` +
		`\(?\d{1,2}(?:\.\d{1,2})*[.)]|\d{1,2}\.\d{1,2}|Pos\.? ?\d+[.:]?)\s+`)
	sentenceEnd = regexp.MustCompile(`[.!?…]+["'”»)]*\s+`)
	closingMark = regexp.MustCompile(`[.!?…]["'”»)]*(?:\s+\p{Lu}|$)|[:,;]$`)
	// A comma or colon inside a figure divides nothing, so a space must follow.
	clauseEnd = regexp.MustCompile(`(?i)[,;:]\s|\s[-–—=]>?\s|\s?[()—]\s?|` +
		`\s(?:but|aber|sondern|mais|because|weil|car|so that|damit|instead of|rather than|statt|anstatt|au lieu)\s`)
	turning = parse("but|aber|sondern|mais|just|only|nur|lediglich|seulement|juste|however|jedoch|dafur|en revanche")

	abbreviations = parse(`approx|ca|bzw|ggf|evtl|inkl|incl|excl|exkl|zzgl|max|min|mind|nr|no|dr|prof|mr|mrs|ms
		hr|fr|mme|st|str|tel|vs|env|zw|wg|resp|dept|etc|mio|tsd|dipl|ing|jan|feb|apr|aug|sep|sept|okt|oct|nov
		dez|dec|co|pos|usw|ex`)
)

// sentencesOf divides lines into sentences. plain is the text that their spans refer to.
func sentencesOf(plain string, lines []line, split Splitter) []Sentence {
	var sentences []Sentence
	paragraph := 0
	for i := 0; i < len(lines); i++ {
		first := lines[i]
		if first.text == "" {
			paragraph++
			continue
		}
		wraps := bullet.MatchString(first.text) || isPunctuated(lines[i:])
		for wraps && i+1 < len(lines) && continues(first, lines[i], lines[i+1]) {
			i++
		}
		mark := bullet.FindString(first.text)
		var spans []Span
		for _, span := range cutSentences(plain, Span{first.Start + len(mark), lines[i].End}, split) {
			spans = append(spans, cutRunOn(plain, span)...)
		}
		for n, span := range spans {
			text := history.Tidy(plain[span.Start:span.End])
			s := Sentence{Span: span, Text: text, Words: split(text), Paragraph: paragraph}
			s.Item, s.mark = mark != "", strings.TrimSpace(mark)
			s.heading = n == len(spans)-1 && isHeading(&s, len(spans) == 1)
			if s.Clauses = clausesOf(text, split); len(s.Clauses) > 0 {
				sentences = append(sentences, s)
			}
		}
	}
	return sentences
}

// isPunctuated reports whether one of the first lines ends a sentence before their paragraph ends. If none does, they
// are notes, and each stands for itself.
func isPunctuated(lines []line) bool {
	const longestSentence = 8 // lines
	for _, l := range lines[:min(len(lines), longestSentence)] {
		if l.text == "" {
			break
		}
		if closingMark.MatchString(l.text) {
			return true
		}
	}
	return false
}

// continues reports whether the next line goes on with the last, as where a mail program has wrapped them.
func continues(first, last, next line) bool {
	const narrowest, widest = 50, 100 // characters of a wrapped line
	if next.text == "" || strings.HasSuffix(last.text, ":") {
		return false
	}
	if bullet.MatchString(next.text) {
		return false
	}
	if bullet.MatchString(first.text) && next.indent > first.indent {
		return true
	}
	if first == last && isCapitals(last.text) {
		return false // a heading in capitals
	}
	width := utf8.RuneCountInString(last.text)
	label, _, labelled := strings.Cut(next.text, ": ")
	finished := strings.ContainsAny(last.text[len(last.text)-1:], ".!?") && isCapitalised(next.text)
	return width >= narrowest && width <= widest && !finished && (!labelled || strings.Count(label, " ") > 1)
}

func cutSentences(plain string, within Span, split Splitter) []Span {
	const longestRemark = 300 // bytes; after that a bracket was never closed
	var spans []Span
	start := within.Start
	for _, end := range sentenceEnd.FindAllStringIndex(plain[within.Start:within.End], -1) {
		sign, next := within.Start+end[0], within.Start+end[1]
		if strings.Count(plain[start:next], "(") > strings.Count(plain[start:next], ")") && next-start < longestRemark {
			continue
		}
		if plain[sign] != '.' || !goesOn(plain[start:sign], plain[next:within.End], split) {
			spans = append(spans, Span{start, start + len(strings.TrimSpace(plain[start:next]))})
			start = next
		}
	}
	return append(spans, Span{start, within.End})
}

// cutRunOn divides a sentence that is longer than anyone writes one, such as dictation, at a comma or else a space.
// That also bounds the work on a sentence, some of which grows with the square of its length.
func cutRunOn(plain string, sentence Span) (spans []Span) {
	const longest = 400 // bytes
	for sentence.End-sentence.Start > longest {
		head := plain[sentence.Start : sentence.Start+longest]
		length := strings.LastIndex(head, ", ") + 1
		if length < longest/2 {
			length = strings.LastIndexAny(head, " \n")
		}
		if length < longest/2 {
			length = len(strings.ToValidUTF8(head, ""))
		}
		spans = append(spans, Span{sentence.Start, sentence.Start + length})
		sentence.Start += length
	}
	return append(spans, sentence)
}

// goesOn reports whether a full stop ends an abbreviation or an ordinal, as in "z. B." and "3. Mai", and no sentence.
func goesOn(before, after string, split Splitter) bool {
	last := before[strings.LastIndexAny(before, " \n(.")+1:]
	if last != "" && strings.TrimFunc(last, unicode.IsDigit) == "" {
		next, _, _ := strings.Cut(after, " ")
		return len(last) <= 2 && (!isCapitalised(next) || isMonth(next) || strings.HasPrefix(next, "Quartal"))
	}
	return utf8.RuneCountInString(last) == 1 && last != "€" || abbreviations.in(split(last))
}

func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

func isHeading(s *Sentence, alone bool) bool {
	const mostWords = 6
	if strings.HasSuffix(s.Text, ":") {
		return true
	}
	return alone && len(s.Words) <= mostWords && !strings.ContainsAny(s.Text, ".!?,:")
}

func clausesOf(text string, split Splitter) []Clause {
	var clauses []Clause
	add := func(part string) {
		if words := split(part); len(words) > 0 {
			clauses = append(clauses, Clause{Text: strings.Trim(part, " .!?:"), Words: words, Turns: turning.begins(words)})
		}
	}
	start := 0
	for _, end := range clauseEnd.FindAllStringIndex(text, -1) {
		add(text[start:end[0]])
		if start = end[1]; strings.ContainsFunc(text[end[0]:end[1]], unicode.IsLetter) {
			start = end[0] // the conjunction belongs to its clause
		}
	}
	add(text[start:])
	return clauses
}

var formalities = parse(`offer|quote|quotation|proposal|tender*|budget|deadline|in writing|get in touch|call me
	let me know|look forward|looking forward|thank*|dear|hello|hi|hope|confidential|in error|addressee
	please propose|vertraulich*|irrtumlich*|angebot*|offerte|preis nennen|kostenvoranschlag|ruckmeldung|melden
	rufen sie|ruckfragen|freue*|dank*|hallo|sehr geehrte*|devis|offre|repondre|reponse|bonjour|enveloppe`)

func (s *Sentence) isAboutWork() bool {
	if s.heading && !s.Item || s.endsIn('?') && openQuestions.begins(s.Words) || s.cover || formalities.in(s.Words) {
		return false
	}
	return len(datesIn(s.Text, history.NewDate(2000, 1, 1), sheet.DayFirst)) == 0 && !moneySign.MatchString(s.Text)
}

var openQuestions = parse("what|why|who|when|was|warum|wer|wann|quoi|pourquoi|qui|quand")

var additions = parse(`also|too|as well|in addition|additionally|plus|one more|another thing|the one thing|oh
	auch|ausserdem|zudem|zusatzlich|dazu|ferner|noch|ebenfalls|ebenso|sowie|aussi|egalement|en outre|en plus|enfin`)

// Wishes reports whether a clause has a word of wishing itself, and does not only stand beside one.
func (c *Clause) Wishes() bool { return wishes.in(c.Words) || c.Stance == NiceToHave }

// Adds reports whether a clause says that it names one more thing.
func (c *Clause) Adds() bool { return additions.in(c.Words) }

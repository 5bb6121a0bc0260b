package prose

import (
	"regexp"
	"slices"
	"strings"
)

// line is one line of the text, without its quote marks and indent.
type line struct {
	Span
	text   string
	depth  int // how often it is quoted
	indent int
}

// unquote returns the text with spaces in place of its quote marks, so that offsets hold, and its lines.
func unquote(text string) (string, []line) {
	var plain strings.Builder
	var lines []line
	for raw := range strings.Lines(text) {
		rest := strings.TrimLeft(raw, "> \t")
		margin := raw[:len(raw)-len(rest)]
		start := plain.Len() + len(margin)
		plain.WriteString(strings.Repeat(" ", len(margin)) + rest)
		rest = strings.TrimRight(rest, " \t\r\n\u00a0")
		lines = append(lines, line{
			Span: Span{start, start + len(rest)}, text: rest,
			depth: strings.Count(margin, ">"), indent: len(margin),
		})
	}
	return plain.String(), lines
}

// message is one mail of a thread.
type message struct {
	header, lines       []line
	from, subject, date string
	forwarded           bool // a line above it says so
	answered            bool // a line above it says who wrote it, as mail programs do in a reply
	cover               bool // it only passes the next on
	amended             bool // the message before it changes it, and leaves the rest standing
	length              int  // of its lines, in bytes
}

var (
	headerLine = regexp.MustCompile(`(?i)^\*?(from|von|de|expéditeur|to|an|à|a|pour|cc|bcc|kopie|reply-to|` +
		`subject|betreff|objet|sujet|sent|gesendet|envoyé|date|datum|importance|priorität|attachments|anlagen)` +
		`[\s\x{a0}]?:\*?\s*(.*)`)
	forwardLine = regexp.MustCompile(`(?i)^[-_=\s]*(begin )?(forwarded message|weitergeleitete nachricht|` +
		`anfang der weitergeleiteten nachricht|message transféré|début du message (transféré|réexpédié))[-_=:\s]*$`)
	originalLine = regexp.MustCompile(`(?i)^[-_=\s]*(original message|ursprüngliche nachricht|originalnachricht|` +
		`original-nachricht|message d.origine|message original)[-_=\s]*$`)
	// As in "On 3 May, Ann <a@b.c> wrote:" and "Am 3.5. um 9:12 schrieb Ann <a@b.c>:".
	wroteLine = regexp.MustCompile(`(?i)^(?:(?:on|le) .*\d(?: ?[ap]m)?,? (.*?),? (?:wrote|a écrit)|` +
		`am .*\d.* schrieb (.*?)|(.*?) (?:schrieb am|wrote on) .*\d.*)\s?:$`)
	subjectPrefixes = regexp.MustCompile(`(?i)^(\s*((re|aw|antw|fwd?|wg|tr|réf?)\s?:|\[\w+\]))+\s*`)
	forwardSubject  = regexp.MustCompile(`(?i)^(fwd?|wg|tr)\s?:`)
)

// threadOf divides lines into the messages that count and the older ones. The first counts, and so does each that
// the one before merely passes on, or amends.
func threadOf(lines []line, split Splitter) (counting, older []*message) {
	messages := messagesOf(lines)
	end := 1
	for ; end < len(messages); end++ {
		m, next := messages[end-1], messages[end]
		if next.amended = m.amends(next, split); !next.amended && !m.passesOn(next, split) {
			break
		}
		m.cover = !next.amended
	}
	return messages[:end], messages[end:]
}

// passesOn reports whether a message is only the cover of the next. Without a sign of it, a short note is one.
func (m *message) passesOn(next *message, split Splitter) bool {
	const longestNote = 200 // bytes
	if next.forwarded || forwardSubject.MatchString(m.subject) || m.length == 0 {
		return true
	}
	body, _ := cutSignature(m.lines, split)
	return !next.answered && m.subject == "" && lengthOf(body) <= longestNote
}

var amendments = parse(`mail below|message below|see below|rest stands|still stands|everything else|otherwise as
	as before|siehe unten|mail unten|untenstehend*|alles andere|der rest|ansonsten bleibt|nachtrag|erganzung
	korrektur|ci dessous|le reste|pour le reste|complement`)

// amends reports whether the writer of a message refers to their own earlier one.
func (m *message) amends(earlier *message, split Splitter) bool {
	writer := split(senderIn(earlier.from))
	var words []string
	for _, l := range m.lines {
		words = append(words, split(l.text)...)
	}
	sameWriter := len(writer) > 0 && slices.Contains(append(split(m.from), words[max(len(words)-30, 0):]...), writer[0])
	return sameWriter && amendments.in(words)
}

func lengthOf(lines []line) (length int) {
	for _, l := range lines {
		length += len(l.text)
	}
	return length
}

func messagesOf(lines []line) []*message {
	m, depth := &message{}, 0
	messages := []*message{m}
	begin := func(l line) {
		if depth = l.depth; m.length > 0 {
			m = &message{}
			messages = append(messages, m)
		}
	}
	var above []*message // the messages that a quotation has interrupted, by depth
	for i, l := range lines {
		wrote := wroteLine.FindStringSubmatch(l.text)
		switch {
		case forwardLine.MatchString(l.text), originalLine.MatchString(l.text), wrote != nil:
			above = interrupted(above, m, depth)
			begin(l)
			m.introduce(l, wrote)
		case isHeader(lines, i) && (m.length == 0 || opensHeader(l.text)):
			begin(l)
			m.readHeader(l)
		case l.text == "":
			m.lines = append(m.lines, l)
		default:
			if l.depth > depth {
				above = interrupted(above, m, depth)
				begin(l)
			} else if l.depth < depth && l.depth < len(above) && above[l.depth] != nil {
				m, depth = above[l.depth], l.depth // the writer goes on below a quotation
			}
			m.lines, m.length = append(m.lines, l), m.length+len(l.text)
		}
	}
	return messages
}

func interrupted(above []*message, m *message, depth int) []*message {
	above = append(above, make([]*message, max(depth+1-len(above), 0))...)
	if above[depth] == nil {
		above[depth] = m
	}
	return above
}

// isHeader reports whether a line is one of a mail's header. A single such line counts only at the top, since a
// briefing may say "Date: 3 May" itself.
func isHeader(lines []line, i int) bool {
	matches := func(i int) bool { return i >= 0 && i < len(lines) && headerLine.MatchString(lines[i].text) }
	return matches(i) && (i == 0 || matches(i-1) || matches(i+1))
}

func opensHeader(text string) bool {
	return headerName(headerLine.FindStringSubmatch(text)[1]) == "from"
}

func headerName(typed string) string {
	switch name := strings.ToLower(typed); name {
	case "von", "de", "expéditeur":
		return "from"
	case "betreff", "objet", "sujet":
		return "subject"
	case "sent", "gesendet", "envoyé", "datum":
		return "date"
	default:
		return name
	}
}

func (m *message) readHeader(l line) {
	m.header = append(m.header, l)
	switch parts := headerLine.FindStringSubmatch(l.text); headerName(parts[1]) {
	case "from":
		m.from = parts[2]
	case "subject":
		m.subject = parts[2]
	case "date":
		m.date = parts[2]
	}
}

// introduce takes the line with which a mail program announces a quoted message.
func (m *message) introduce(l line, wrote []string) {
	m.header = append(m.header, l)
	m.forwarded = forwardLine.MatchString(l.text)
	if wrote != nil {
		m.answered, m.from, m.date = true, strings.Join(wrote[1:], ""), l.text
	}
}

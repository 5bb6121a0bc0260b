package prose

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// A farewell has one of these words, and may have those of the next list around it.
	farewells = parse(`best|regards|wishes|yours|sincerely|cheers|thanks|thank|warmly|soon|care|gruss*|gruess*
		grusse*|vg|lg|mfg|bg|herzlich*|hochachtung*|danke|dank|servus|auftrag|tschuss|cordialement|cdlt|cdt
		salutations|amicalement|amities|merci|bientot|journee|vous|toi`)
	courtesies = parse(`kind*|warm*|with|all|the|many|you|speak|talk|take|faithfully|and|in|advance|mit
		freundlich*|best*|viele*|liebe*|schone*|sonnige*|vorzuglich*|und|im|voraus|bien|tres|meilleures|sinceres
		bonne|belle|a|d|avance`)
	// What only a signature or a footer has.
	footerLine = regexp.MustCompile(`(?i)^(--|__+|sent from my .*|von meinem .* gesendet|envoyé de mon .*)$|` +
		`^(tel|telefon|tél|phone|fon|mobil|mobile|fax|t|m)\b[.: ]+\+?[\d(]|^www\.`)
	postscript = regexp.MustCompile(`(?i)^(p\.? ?p?\.? ?s\b|nb\b|ach ja|oh, and)`)
	// As in "[12.01.27, 9:14] Ann Lee: ", "Ann Lee (9:14): " and, on a line of its own, "Ann Lee 9:14".
	chatPrefix = regexp.MustCompile(`^(?:\[[^\]]*\d\d\b[^\]]*\]|[\d./, ]*\d:\d\d(?: -)?) ?([^:]{2,60}): |` +
		`^([^:(\[]{2,60}) [(\[][\d./, ]*\d:\d\d[)\]]:? ?|^(\pL[\pL .'-]{2,40}) \d?\d:\d\d(?: ?[AP]M)?$`)
)

// cutSignature divides a message at its farewell. A postscript belongs to the body.
func cutSignature(lines []line, split Splitter) (body, signature []line) {
	start := signatureStart(lines, split)
	body, inPostscript := slices.Clone(lines[:start]), false
	for _, l := range lines[start:] {
		if inPostscript = postscript.MatchString(l.text) || inPostscript && l.text != ""; inPostscript {
			body = append(body, line{}, l)
		} else {
			signature = append(signature, l)
		}
	}
	if len(signature) > 0 && isFarewell(signature[0].text, split) {
		signature[0].text, _ = cutFarewell(signature[0].text, split)
	}
	return body, signature
}

// signatureStart finds the last farewell or, without one, the closing lines that begin with a name.
func signatureStart(lines []line, split Splitter) int {
	for i, l := range slices.Backward(lines) {
		if isFarewell(l.text, split) && lengthOf(lines[:i]) > lengthOf(lines[i:])/4 {
			return i
		}
	}
	const longest = 600 // bytes
	start := len(lines)
	for i, l := range slices.Backward(lines) {
		if bullet.MatchString(l.text) || i == 0 || lengthOf(lines[i:]) > longest {
			break
		}
		opensParagraph := l.text != "" && lines[i-1].text == ""
		if footerLine.MatchString(l.text) || opensParagraph && personName(segments(l.text)[0], split) != "" {
			start = i
		} else if opensParagraph && start < len(lines) {
			break
		}
	}
	return start
}

// cutFarewell returns what follows the farewell with which a line begins, such as a name.
func cutFarewell(text string, split Splitter) (rest string, found bool) {
	if slices.Contains(split(text), "agreer") { // "Veuillez agréer…" goes on for a line
		return "", true
	}
	fields := strings.Fields(text)
	for ; len(fields) > 0; fields = fields[1:] {
		words := split(fields[0])
		if len(words) > 0 && !farewells.in(words) && !courtesies.in(words) {
			break
		}
		found = found || farewells.in(words)
	}
	return strings.Join(fields, " "), found
}

func isFarewell(text string, split Splitter) bool {
	const longestPlace = 4 // words, as in "from sunny Leeds"
	rest, found := cutFarewell(text, split)
	if !found || strings.ContainsAny(text, ":?") {
		return false
	}
	return len(split(rest)) <= longestPlace || personName(segments(rest)[0], split) != ""
}

// cutSpeakers takes the times and names off the lines of a chat.
func cutSpeakers(lines []line) (said []line, speakers []string) {
	for _, l := range lines {
		if found := chatPrefix.FindStringSubmatch(l.text); found != nil {
			speakers = append(speakers, strings.TrimSpace(strings.Join(found[1:], "")))
			l.text, l.Start = l.text[len(found[0]):], l.Start+len(found[0])
			said = append(said, line{})
		}
		said = append(said, l)
	}
	return said, speakers
}

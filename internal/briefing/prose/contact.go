package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"precedent/internal/history"
)

const namePattern = `((?:(?:Dr|Prof|Mr|Mrs|Ms|Mme|M|Herrn?|Frau)\.? )*` +
	`\p{Lu}[\pL'’-]+(?: (?:von |van |de |der |le )*\p{Lu}[\pL'’-]+){1,2})`

var (
	segmentEnd   = regexp.MustCompile(`\s*(?:[,|·•;<(]|\s[-–—/]\s|\s{2,}|\t)\s*`)
	mailAddress  = regexp.MustCompile(`([\pL\d._+-]+)@([\pL\d.-]+)`)
	namedContact = regexp.MustCompile(`(?i:contacts?(?: person)?|ansprechpartner(?:in)?|ansprechperson|kontakt|\bAP|` +
		`interlocut(?:eur|rice)|them|caller|anruf(?:er|erin)?|zuständig|bearbeit(?:ung|er|erin)|suivi par|^owner|` +
		`ausk[uü]nfte?|renseignements|enquiries|(?:questions|correspondence|queries) to|rückfragen)` +
		`(?: [\pL ]{0,40}?)??(?: ?:| is| ist| est| will be| sera)? ` + namePattern)
	anyPerson    = regexp.MustCompile(namePattern)
	contactNamed = regexp.MustCompile(namePattern + ` ?[(,][^)]{0,40}(?i:contact|ansprechpartner|federführ|interlocut)`)
	introduced   = regexp.MustCompile(`(?i:my name is|this is|i'm|i am|it's|mein name ist|hier ist|ich bin|ich heiße|` +
		`je m'appelle|je suis|ici|` +
		`(?:^|call |meeting |spoke |gespräch |telefonat |termin |rdv |entretien )(?:with|mit|avec)) ` +
		namePattern + `|` + namePattern + ` (?:here|hier)\b|^(?:Hi|Hello|Hallo|Bonjour), ` + namePattern + `,|` +
		`^(?:Fr|Hr|Mr|Mrs|Ms|Mme|Frau|Herr)\.? ` + namePattern)

	contactWords   = parse("contact*|enquiries|kontakt*|ansprech*|auskunft*|ruckfragen|renseignements|interlocut*")
	formsOfAddress = parse("mr|mrs|ms|mme|m|herr|herrn|frau|madame|monsieur|i a|i v|ppa|gez|ihr|ihre|dipl ing|dipl")
	particles      = parse("von|van|de|der|den|le|la|du|di|da|zu|dr|prof")
	roles          = parse(`head|director|manag*|officer|mgr|lead|owner|founder|co founder|ceo|cto|cfo|coo|md
		assistant|coordinator|marketing|communications|procurement|purchasing|operations|sales|secretary|chair
		president|partner|team|department|office|reception|edv|geschaftsfuhr*|leiter*|leitung|inhaber*|vorstand
		referent*|sekretariat|empfang|einkauf|abteilung|prokurist*|assistenz|vergabestelle|projektleit*
		kaufmannisch*|technisch*|sachbearbeit*|direct*|gerant*|responsable|charge*|chef*|president*|fondateur*
		fondatrice*|secretaire|service|adjoint*|maire|proprietaire`)
)

// segments divides a line of a signature at its commas, bars and the like.
func segments(text string) []string { return segmentEnd.Split(text, -1) }

// personName returns a text without its form of address if it could be a person's full name, and otherwise "".
func personName(text string, split Splitter) string {
	parts := strings.Fields(strings.Trim(text, `"' `))
	isInitial := func(part string) bool { return len(part) == 2 && part[1] == '.' }
	for len(parts) > 0 && (formsOfAddress.begins(split(parts[0])) || isInitial(parts[0])) {
		parts = parts[1:]
	}
	if last := len(parts) - 1; last > 1 && isCapitals(parts[last]) && !isCapitals(parts[last-1]) {
		parts = parts[:last] // a degree, as in "Ann Lee MBA"
	}
	name, count := strings.Join(parts, " "), 0
	for _, part := range parts {
		switch {
		case strings.ContainsFunc(part, isInNoName):
			return ""
		case particles.begins(split(part)) && len(split(part)) == 1:
		case !isCapitalised(part) || strings.HasSuffix(part, ".") && len(part) > 2:
			return ""
		default:
			count++
		}
	}
	words := split(name)
	if count < 2 || count > 3 || roles.in(words) || isOrganisation(words) {
		return ""
	}
	return name
}

func isInNoName(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(".-'’", r) }

func isCapitals(text string) bool { return text == strings.ToUpper(text) }

// Contact returns the person to answer: whom the text names as its contact, or else who wrote it.
func (t *Text) Contact(firm *Acquaintances) string {
	weights := map[string]int{}
	add := func(text string, weight int) {
		if name := personName(text, t.split); name != "" && !firm.isColleague(name) {
			weights[firm.spelling(name)] += weight
		}
	}
	add(senderIn(t.from), 2)
	if signer, _ := t.signer(firm); signer != "" {
		add(signer, 3)
	}
	for _, speaker := range slices.Compact(slices.Sorted(slices.Values(t.speakers))) {
		add(segments(speaker)[0], 2)
	}
	for i, s := range t.Sentences {
		if i < opening && len(s.Clauses) > 1 && roles.in(s.Clauses[1].Words) { // as notes begin: "Ann Lee, owner, …"
			add(s.Clauses[0].Text, 2)
		}
		if i > 0 && t.Sentences[i-1].heading && contactWords.in(t.Sentences[i-1].Words) {
			for _, name := range anyPerson.FindAllString(s.Text, 1) {
				add(name, 6)
			}
		}
		for pattern, weight := range map[*regexp.Regexp]int{namedContact: 6, contactNamed: 6, introduced: 2} {
			if found := pattern.FindStringSubmatch(s.Text); found != nil {
				add(strings.Join(found[1:], ""), weight)
			}
		}
	}
	var claims []claim[string]
	for name, weight := range weights {
		claims = append(claims, claim[string]{name, weight})
	}
	name, _ := strongest(claims, 2, func(a, b string) bool { return a == b })
	return name
}

// senderIn returns the name in a From line, with "Lee, Ann" put in order.
func senderIn(from string) string {
	name := strings.Trim(strings.TrimSpace(strings.FieldsFunc(" "+from, func(r rune) bool {
		return strings.ContainsRune("<[(|", r)
	})[0]), `"`)
	if last, first, inverted := strings.Cut(name, ", "); inverted && !strings.Contains(last, " ") {
		return first + " " + last
	}
	return segments(name)[0]
}

// signer returns the first full name in the signature, and the index of its line.
func (t *Text) signer(firm *Acquaintances) (name string, index int) {
	const linesSearched = 4
	searched, firstName := 0, ""
	for i, l := range t.signature {
		if l.text == "" || searched == linesSearched {
			continue
		}
		searched++
		parts := segments(l.text)
		for n, part := range parts[:min(len(parts), 2)] {
			found := personName(part, t.split)
			hasRole := n+1 < len(parts) && roles.in(t.split(parts[n+1])) // then "Maggie" may well be "Margaret Roe"
			if found != "" && (hasRole || strings.Contains(found, firstName)) && firm.customerNamed(found) == "" {
				return found, i
			}
		}
		if words := t.split(l.text); len(words) == 1 && isCapitalised(l.text) && firstName == "" {
			firstName = history.Tidy(l.text) // who signs as "Ann" is not "Oak Valley" on the line below
		}
	}
	return "", -1
}

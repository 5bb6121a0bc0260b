package document

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"precedent/internal/history"
	"precedent/internal/words"
)

// honorific is a form of address that says a gender.
type honorific struct {
	english string
	female  bool
}

// "M." is missing, because it may as well be an initial.
var honorifics = map[string]honorific{
	"mr": {"Mr", false}, "herr": {"Mr", false}, "herrn": {"Mr", false}, "monsieur": {"Mr", false},
	"ms": {"Ms", true}, "mrs": {"Mrs", true}, "miss": {"Miss", true},
	"frau": {"Ms", true}, "mme": {"Ms", true}, "madame": {"Ms", true},
}

var (
	academicTitles = []string{"dr", "prof"}
	particles      = []string{"von", "van", "de", "du", "di", "da", "del", "della", "le", "la", "zu", "ten", "ter"}
	// afterName starts what follows a name: a position, a department or a mail address.
	afterName     = regexp.MustCompile(`\s*[,;(<|].*|\s+[–-]\s.*`)
	severalPeople = regexp.MustCompile(`(?i)[&/+]|\s(and|und|et)\s`)
	greeting      = regexp.MustCompile(
		`(?i)^\W*(dear|hello|hi|good (morning|afternoon)|sehr geehrter?|liebe[rs]?|guten (tag|morgen)|hallo|` +
			`grüezi|hoi|madame|monsieur|mesdames|messieurs|bonjour|chers?|chères?|salut)([\s,!]|$)`)
)

// addressee is a contact's name in its parts.
type addressee struct {
	honorific honorific
	name      string // all that follows the honorific; empty if it is not one person's name
}

func addresseeOf(contact string) addressee {
	name := afterName.ReplaceAllString(history.Tidy(contact), "")
	parts := strings.Fields(name)
	surnameFirst := len(parts) == 1 && strings.HasPrefix(history.Tidy(contact), name+",")
	if len(parts) == 0 || surnameFirst || severalPeople.MatchString(name) || strings.ContainsAny(name, "@0123456789") {
		return addressee{}
	}
	if known, found := honorifics[bare(parts[0])]; found {
		if len(parts) == 1 {
			return addressee{}
		}
		return addressee{known, strings.Join(parts[1:], " ")}
	}
	return addressee{name: name}
}

func bare(word string) string { return strings.ToLower(strings.TrimSuffix(word, ".")) }

// surname returns the name with its academic titles, less the first name where that is certain.
func (a addressee) surname() (surname string, titled bool) {
	parts := strings.Fields(a.name)
	titles := 0
	for titles < len(parts)-1 && slices.Contains(academicTitles, bare(parts[titles])) {
		titles++
	}
	name := parts[titles:]
	isParticle := func(word string) bool { return slices.Contains(particles, strings.ToLower(word)) }
	if particle := slices.IndexFunc(name, isParticle); particle >= 0 {
		name = name[particle:]
	} else if len(name) == 2 {
		name = name[1:]
	}
	return strings.Join(slices.Concat(parts[:titles], name), " "), titles > 0
}

// Salutation returns the line that opens a letter. It says a gender only where the contact's name does, and is
// empty if the introduction has a greeting of its own.
func Salutation(language Language, contact, introduction string) string {
	if greeting.MatchString(introduction) {
		return ""
	}
	to := addresseeOf(contact)
	switch language {
	case German:
		// A comma makes the next word start small. Swiss letters have none, and go on with a capital.
		first, _ := utf8.DecodeRuneInString(introduction)
		return to.german() + words.If(unicode.IsUpper(first), "", ",")
	case French:
		return to.french() + ","
	}
	return to.english() + ","
}

func (a addressee) english() string {
	switch {
	case a.name == "":
		return "Dear Sir or Madam"
	case a.honorific == honorific{}:
		return "Dear " + a.name
	}
	surname, titled := a.surname()
	return "Dear " + words.If(titled, "", a.honorific.english+" ") + surname
}

func (a addressee) german() string {
	switch {
	case a.name == "":
		return "Sehr geehrte Damen und Herren"
	case a.honorific == honorific{}:
		return "Guten Tag " + a.name
	}
	surname, _ := a.surname()
	return words.If(a.honorific.female, "Sehr geehrte Frau ", "Sehr geehrter Herr ") + surname
}

// A formal French letter does not repeat the name.
func (a addressee) french() string {
	switch {
	case a.name == "":
		return "Madame, Monsieur"
	case a.honorific == honorific{}:
		return "Bonjour " + a.name
	}
	return words.If(a.honorific.female, "Madame", "Monsieur")
}

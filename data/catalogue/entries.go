package catalogue

import "slices"

// Localized is one text in each of the catalogue's languages.
type Localized struct {
	EN string `json:"en"`
	DE string `json:"de"`
	FR string `json:"fr"`
}

// In returns the text in the language "de" or "fr", and in English for any other.
func (l Localized) In(language string) string {
	switch language {
	case "de":
		return l.DE
	case "fr":
		return l.FR
	default:
		return l.EN
	}
}

// Phrases is a list of phrases for each of the catalogue's languages.
type Phrases struct {
	EN []string `json:"en"`
	DE []string `json:"de"`
	FR []string `json:"fr"`
}

// In returns the phrases in the language "de" or "fr", and in English for any other.
func (p Phrases) In(language string) []string {
	switch language {
	case "de":
		return p.DE
	case "fr":
		return p.FR
	}
	return p.EN
}

// All returns the English, German and French phrases in a new slice. A phrase that two languages share occurs twice.
func (p Phrases) All() []string {
	return slices.Concat(p.EN, p.DE, p.FR)
}

// Service is a job at the grain at which firms list it in an offer.
type Service struct {
	// Key is stable, because firms' data refers to it.
	Key string `json:"key"`
	// Type is the key of a Type.
	Type string `json:"type"`
	// Unit is the key of a Unit if the work is usually counted, and otherwise empty.
	Unit string `json:"unit,omitempty"`
	// Period is "monthly" or "yearly" for what is charged again and again, such as hosting, and otherwise empty.
	Period string `json:"period,omitempty"`
	// Name is the line's title in an offer.
	Name Localized `json:"name"`
	// Text tells the customer what the work is. It promises no numbers.
	Text Localized `json:"text"`
	// Wordings are other titles under which firms list this very job. Each belongs to one service only.
	Wordings Phrases `json:"wordings"`
	// Cues are what customers write when they want the service. A cue is one to three content words that occur close
	// together in one clause, in any order and inflection. It may serve several services.
	Cues Phrases `json:"cues"`
}

// Kind is a kind of project, such as a website or a trade fair stand.
type Kind struct {
	Key  string    `json:"key"`
	Name Localized `json:"name"`
	// Cues are the words by which a customer names the whole project.
	Cues Phrases `json:"cues"`
	// Usual holds the keys of the services that such a project nearly always has, in working order.
	Usual []string `json:"usual"`
}

// Unit is something in which work is counted, such as pages or workstations.
type Unit struct {
	Key  string    `json:"key"`
	One  Localized `json:"one"`
	Many Localized `json:"many"`
	// Words are further nouns that count the same thing, in the singular and the plural.
	Words Phrases `json:"words"`
}

// Type is a type of work, such as design or testing.
type Type struct {
	Key  string    `json:"key"`
	Name Localized `json:"name"`
}

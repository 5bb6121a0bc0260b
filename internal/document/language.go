package document

import (
	"fmt"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/words"
)

// Language is a language that documents are written in, as its ISO 639 code.
type Language string

// The languages.
const (
	English Language = "en"
	German  Language = "de"
	French  Language = "fr"
)

// Languages lists them all.
var Languages = []Language{English, German, French}

// Name returns the language's English name, or "" if it is none of ours.
func (l Language) Name() string { return wordings[l].name }

// Check refuses a language that documents cannot be written in.
func (l Language) Check() error {
	if l.Name() == "" {
		return fault.New(fault.Invalid, "Choose one of the languages listed.")
	}
	return nil
}

// wording is a document's own words in one language.
type wording struct {
	name     string
	notation words.Notation
	day      string // takes the day, the month's name and the year
	months   [12]string
	percent  string // what follows the figure

	kindWords           // of the document at hand
	addendum  kindWords // which take their place in an addendum

	draft, revision, date, validUntil, lead, amends             string
	task, services, position, service, hours, rate, amount      string
	fixed, thirdParty, reserve, reserveText                     string
	subtotal, discount, onFees, net, vat, rounding, total       string
	options, optionsText, optionsDiscount                       string
	monthly, yearly, perMonth, perYear, recurringText           string
	variants, compared, recommended, beforeVAT, plus, amountsIn string
	holds, allAnd, comparedWith, without, andMore               string
	reduced, larger, inFull, reducedIn, hoursAt                 string
	option, included, everyVariant                              string
	timeline, planning, delivery, handover                      string
	week, weeks, weeksNote, orderBy, meetsDeadline              string
	payment, due, withVAT, optionsDue                           string
	assumptions, notIncluded, terms, closing, regards           string
	acceptance, placeAndDate, signature, pageOf                 string
}

// kindWords are those that say whether a document is an offer or an addendum. They are whole sentences, because
// articles and pronouns follow the noun's gender.
type kindWords struct {
	kind, number                        string
	acceptanceText, acceptanceOfVariant string
	attached, answerOnline              string // of the covering mail
}

var wordings = map[Language]wording{English: english, German: german, French: french}

// wording returns a copy of the language's words, or of the English ones if it is none of ours.
func (l Language) wording() *wording {
	if w, known := wordings[l]; known {
		return &w
	}
	return new(english)
}

// wording returns the words of the offer's language. Francs are written the Swiss way in each.
func (o *Offer) wording() *wording {
	w := o.Language.wording()
	if o.IsAddendum() {
		w.kindWords = w.addendum
	}
	if o.Quote.Terms.Currency == "CHF" {
		w.notation = words.Notation{Group: "’", Mark: "."}
		w.regards = strings.ReplaceAll(w.regards, "ß", "ss")
	}
	return w
}

// Day writes a date as the language does: "1 March 2027".
func (l Language) Day(date history.Date) string { return l.wording().writeDay(date) }

func (w *wording) writeDay(date history.Date) string {
	year, month, day := date.Time().Date()
	if day == 1 && w.name == French.Name() {
		return fmt.Sprintf("1er %s %d", w.months[month-1], year)
	}
	return fmt.Sprintf(w.day, day, w.months[month-1], year)
}

package document

import (
	"fmt"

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

// wording is a document's own words in one language.
type wording struct {
	name     string
	notation words.Notation
	day      string // takes the day, the month's name and the year
	months   [12]string
	percent  string // what follows the figure

	offer, draft, number, revision, date, validUntil, lead      string
	position, service, hours, rate, amount                      string
	fixed, thirdParty, reserve, reserveText                     string
	subtotal, discount, onFees, net, vat, rounding, total       string
	options, optionsText, optionsDiscount, terms                string
	acceptance, acceptanceText, placeAndDate, signature, pageOf string
}

var wordings = map[Language]wording{
	English: {
		name: "English", notation: words.English, day: "%d %s %d", percent: "%",
		months: [12]string{"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"},
		offer:  "Offer", draft: "Draft", number: "Offer no.", revision: "Revision", date: "Date", validUntil: "Valid until", lead: "Your contact",
		position: "No.", service: "Service", hours: "Hours", rate: "Rate", amount: "Amount",
		fixed: "Fixed price", thirdParty: "Third-party cost", reserve: "Reserve", reserveText: "For work that cannot be foreseen in detail.",
		subtotal: "Subtotal", discount: "Discount", onFees: "on our own services", net: "Net amount", vat: "VAT", rounding: "Rounding", total: "Total",
		options: "Options", optionsText: "Not included in the total. Prices are net.", optionsDiscount: "Our own services get the same discount.", terms: "Terms",
		acceptance: "Order", acceptanceText: "We accept this offer and place the order.",
		placeAndDate: "Place and date", signature: "Signature", pageOf: "Page %d of %d",
	},
	German: {
		name: "German", notation: words.Notation{Group: ".", Mark: ","}, day: "%d. %s %d", percent: "\u00a0%",
		months: [12]string{"Januar", "Februar", "März", "April", "Mai", "Juni", "Juli", "August", "September", "Oktober", "November", "Dezember"},
		offer:  "Angebot", draft: "Entwurf", number: "Angebot Nr.", revision: "Version", date: "Datum", validUntil: "Gültig bis", lead: "Ihr Kontakt",
		position: "Pos.", service: "Leistung", hours: "Stunden", rate: "Satz", amount: "Betrag",
		fixed: "Festpreis", thirdParty: "Fremdkosten", reserve: "Reserve", reserveText: "Für Aufwand, der sich nicht im Einzelnen vorhersehen lässt.",
		subtotal: "Zwischensumme", discount: "Rabatt", onFees: "auf Eigenleistungen", net: "Nettobetrag", vat: "MwSt.", rounding: "Rundung", total: "Gesamtbetrag",
		options: "Optionen", optionsText: "Nicht im Gesamtbetrag enthalten. Preise netto.", optionsDiscount: "Auf Eigenleistungen gilt derselbe Rabatt.", terms: "Konditionen",
		acceptance: "Auftragserteilung", acceptanceText: "Wir nehmen dieses Angebot an und erteilen den Auftrag.",
		placeAndDate: "Ort und Datum", signature: "Unterschrift", pageOf: "Seite %d von %d",
	},
	French: {
		name: "French", notation: words.Notation{Group: "\u00a0", Mark: ","}, day: "%d %s %d", percent: "\u00a0%",
		months: [12]string{"janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre", "octobre", "novembre", "décembre"},
		offer:  "Offre", draft: "Brouillon", number: "Offre n°", revision: "Version", date: "Date", validUntil: "Valable jusqu’au", lead: "Votre contact",
		position: "N°", service: "Prestation", hours: "Heures", rate: "Taux", amount: "Montant",
		fixed: "Forfait", thirdParty: "Frais de tiers", reserve: "Réserve", reserveText: "Pour les travaux qui ne peuvent être prévus en détail.",
		subtotal: "Sous-total", discount: "Remise", onFees: "sur nos prestations", net: "Montant HT", vat: "TVA", rounding: "Arrondi", total: "Total",
		options: "Options", optionsText: "Non comprises dans le total. Prix hors taxes.", optionsDiscount: "Nos prestations bénéficient de la même remise.", terms: "Conditions",
		acceptance: "Bon pour accord", acceptanceText: "Nous acceptons cette offre et passons commande.",
		placeAndDate: "Lieu et date", signature: "Signature", pageOf: "Page %d sur %d",
	},
}

// wording returns the words of the offer's language. Francs are written the Swiss way in each.
func (o *Offer) wording() *wording {
	w, known := wordings[o.Language]
	if !known {
		w = wordings[English]
	}
	if o.Quote.Terms.Currency == "CHF" {
		w.notation = words.Notation{Group: "’", Mark: "."}
	}
	return &w
}

func (w *wording) writeDay(date history.Date) string {
	year, month, day := date.Time().Date()
	if day == 1 && w.name == French.Name() {
		return fmt.Sprintf("1er %s %d", w.months[month-1], year)
	}
	return fmt.Sprintf(w.day, day, w.months[month-1], year)
}

// Check refuses a language that documents cannot be written in.
func (l Language) Check() error {
	if l.Name() == "" {
		return fault.New(fault.Invalid, "Choose one of the languages listed.")
	}
	return nil
}

package sales

import (
	"github.com/shopspring/decimal"

	"precedent/internal/document"
	"precedent/internal/price"
)

// demoFirm is the invented agency's letterhead and terms.
func demoFirm() Firm {
	return Firm{
		Sender: document.Sender{
			Name: "Sample Agency", Address: "Beispielstrasse 12\n8000 Zürich", Colour: "#0d6b62",
			Details: "hello@agency.example · An invented firm",
		},
		Terms:    price.Terms{Currency: "CHF", VAT: decimal.New(81, -1), Rounding: decimal.New(5, -2)},
		Language: document.English, ValidDays: 30,
		Texts: map[document.Language]Texts{
			document.English: {
				Introduction: "Thank you for your enquiry. We are pleased to offer you the following.",
				Terms: "Half of the total is due with the order and half on delivery, each within 30 days.\n" +
					"Work beyond this offer is agreed with you first and charged by the hour.\n" +
					"The rights of use pass to you on payment in full.",
			},
			document.German: {
				Introduction: "Vielen Dank für Ihre Anfrage. Gerne unterbreiten wir Ihnen das folgende Angebot.",
				Terms: "Die Hälfte des Betrags ist bei Auftrag fällig, die andere bei Lieferung, jeweils innert 30 Tagen.\n" +
					"Zusätzliche Arbeiten sprechen wir vorher mit Ihnen ab und verrechnen sie nach Aufwand.\n" +
					"Die Nutzungsrechte gehen mit der vollständigen Zahlung auf Sie über.",
			},
			document.French: {
				Introduction: "Nous vous remercions de votre demande et avons le plaisir de vous soumettre l’offre suivante.",
				Terms: "La moitié du montant est due à la commande et le solde à la livraison, à 30 jours.\n" +
					"Tout travail supplémentaire est convenu avec vous au préalable et facturé à l’heure.\n" +
					"Les droits d’utilisation vous sont cédés au paiement intégral.",
			},
		},
	}
}

// demoRates are the invented agency's rates.
func demoRates() price.Rates {
	rate := func(jobType string, charged, cost int64) price.Rate {
		return price.Rate{
			Type:  jobType,
			Price: decimal.NewNullDecimal(decimal.NewFromInt(charged)),
			Cost:  decimal.NewNullDecimal(decimal.NewFromInt(cost)),
		}
	}
	return price.Rates{Standard: rate("", 150, 105), Types: []price.Rate{
		rate("Concept", 180, 125), rate("Consulting", 200, 140), rate("Design", 165, 115),
		rate("Development", 170, 120), rate("Production", 130, 95), rate("Project management", 160, 115),
		rate("Text", 155, 110),
	}}
}

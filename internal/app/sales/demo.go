package sales

import (
	"strings"

	"github.com/shopspring/decimal"

	"precedent/internal/document"
	"precedent/internal/price"
)

// demoFirm is the invented agency's letterhead and terms.
func demoFirm() Firm {
	texts := usualTexts()
	for language, terms := range map[document.Language]string{
		document.English: "**Invoices** are due within 30 days.\n" +
			"**Further work** is agreed with you first and charged by the hour.\n" +
			"**The rights of use** pass to you on payment in full.",
		document.German: "**Rechnungen** sind innert 30 Tagen zahlbar.\n" +
			"**Zusätzliche Arbeiten** sprechen wir vorher mit Ihnen ab und verrechnen sie nach Aufwand.\n" +
			"**Die Nutzungsrechte** gehen mit der vollständigen Zahlung auf Sie über.",
		document.French: "**Les factures** sont payables à 30 jours.\n" +
			"**Tout travail supplémentaire** est convenu avec vous au préalable et facturé à l’heure.\n" +
			"**Les droits d’utilisation** vous sont cédés au paiement intégral.",
	} {
		usual := texts[language]
		usual.Terms = terms
		usual.Introduction = strings.Replace(usual.Introduction, "vielen", "Vielen", 1) // as a Swiss letter starts
		texts[language] = usual
	}
	return Firm{
		Sender: document.Sender{
			Name: "Sample Agency", Address: "Beispielstrasse 12\n8000 Zürich", Colour: "#0d6b62",
			Details: "hello@agency.example · An invented firm",
		},
		Terms:    price.Terms{Currency: "CHF", VAT: decimal.New(81, -1), Rounding: decimal.New(5, -2)},
		Language: document.English, ValidDays: 30,
		Texts: texts,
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

package sales

import "precedent/internal/document"

// starterTexts are what a new firm has in one language until it saves its own. Terms are the firm's to write.
// They never call the document an offer, since addenda have them too.
type starterTexts struct {
	Texts
	Blocks []TextBlock
}

func starter() map[document.Language]starterTexts {
	return map[document.Language]starterTexts{
		document.English: starterEnglish, document.German: starterGerman, document.French: starterFrench,
	}
}

// usualTexts returns the texts that a new firm's offers start with.
func usualTexts() map[document.Language]Texts {
	texts := map[document.Language]Texts{}
	for language, start := range starter() {
		texts[language] = start.Texts
	}
	return texts
}

var starterEnglish = starterTexts{
	Texts{
		Introduction: "Thank you for your enquiry. Here is what we propose, and what it costs. " +
			"We will gladly talk it through with you.",
		Assumptions: "- You name one contact who gathers feedback and can decide.\n" +
			"- You supply the content, data and access that we need, unless they are listed above.\n" +
			"- We get your feedback within five working days.",
		Payment: "30% with the order\n40% when half of the work is done\n30% on acceptance",
	},
	[]TextBlock{
		{"How we work", "**How we work**\n- You have one contact from the first day to the last.\n" +
			"- You see interim results early, and approve each phase before the next begins.\n" +
			"- We tell you at once if time or budget is at risk."},
		{"Rounds of corrections", "- Two rounds of corrections are included for each result. " +
			"We charge further ones by the hour."},
		{"Changes", "**Changes.** If you want more than is described here, we first tell you what it costs " +
			"and how it affects the schedule. We begin once you agree."},
		{"Acceptance", "**Acceptance.** You check each result within ten working days, and tell us of any defect " +
			"in writing. Minor defects do not hold up acceptance; we mend them promptly."},
		{"Usual exclusions", "- Licences and fees of third parties\n- Writing and translating texts\n" +
			"- Legal advice, such as on data protection\n- Operation and maintenance after the handover"},
		{"Rights of use", "**Rights of use.** On payment in full you may use the results without limit of time " +
			"or place. Components of third parties stay under their own licences."},
		{"Confidentiality", "**Confidentiality.** We keep what we learn about your business to ourselves, " +
			"and name you as a reference only with your consent."},
	},
}

var starterGerman = starterTexts{
	Texts{
		Introduction: "vielen Dank für Ihre Anfrage. Hier finden Sie unseren Vorschlag und die Kosten dafür. " +
			"Gerne besprechen wir beides mit Ihnen.",
		Assumptions: "- Sie nennen uns eine Ansprechperson, die Rückmeldungen bündelt und entscheiden kann.\n" +
			"- Sie liefern die nötigen Inhalte, Daten und Zugänge, soweit sie oben nicht aufgeführt sind.\n" +
			"- Ihre Rückmeldungen erhalten wir innerhalb von fünf Arbeitstagen.",
		Payment: "30% bei Auftragserteilung\n40% nach der Hälfte der Arbeiten\n30% bei Abnahme",
	},
	[]TextBlock{
		{"So arbeiten wir", "**So arbeiten wir**\n- Sie haben vom ersten bis zum letzten Tag dieselbe " +
			"Ansprechperson.\n- Sie sehen Zwischenstände früh und geben jede Phase frei, bevor die nächste " +
			"beginnt.\n- Wir melden uns sofort, wenn Termin oder Budget gefährdet sind."},
		{"Korrekturrunden", "- Je Ergebnis sind zwei Korrekturrunden enthalten. Weitere berechnen wir nach Aufwand."},
		{"Änderungen", "**Änderungen.** Wünschen Sie mehr, als hier beschrieben ist, nennen wir Ihnen zuerst " +
			"die Kosten und die Folgen für den Zeitplan. Wir beginnen, sobald Sie zustimmen."},
		{"Abnahme", "**Abnahme.** Sie prüfen jedes Ergebnis innerhalb von zehn Arbeitstagen und melden Mängel " +
			"schriftlich. Kleinere Mängel halten die Abnahme nicht auf; wir beheben sie zeitnah."},
		{"Übliche Ausschlüsse", "- Lizenzen und Gebühren Dritter\n- Erstellen und Übersetzen von Texten\n" +
			"- Rechtsberatung, etwa zum Datenschutz\n- Betrieb und Wartung nach der Übergabe"},
		{"Nutzungsrechte", "**Nutzungsrechte.** Mit der vollständigen Zahlung dürfen Sie die Ergebnisse zeitlich " +
			"und räumlich unbeschränkt nutzen. Für Bestandteile Dritter gelten deren Lizenzen."},
		{"Vertraulichkeit", "**Vertraulichkeit.** Was wir über Ihr Unternehmen erfahren, behalten wir für uns. " +
			"Als Referenz nennen wir Sie nur mit Ihrer Zustimmung."},
	},
}

var starterFrench = starterTexts{
	Texts{
		Introduction: "Nous vous remercions de votre demande. Voici ce que nous vous proposons, et à quel prix. " +
			"Nous en parlerons volontiers avec vous.",
		Assumptions: "- Vous désignez une personne de contact qui regroupe les retours et peut décider.\n" +
			"- Vous fournissez les contenus, données et accès nécessaires, sauf s’ils figurent ci-dessus.\n" +
			"- Nous recevons vos retours dans les cinq jours ouvrés.",
		Payment: "30% à la commande\n40% à mi-parcours\n30% à la réception",
	},
	[]TextBlock{
		{"Notre méthode", "**Notre méthode**\n- Vous gardez la même personne de contact du début à la fin.\n" +
			"- Vous voyez tôt les résultats intermédiaires et validez chaque phase avant la suivante.\n" +
			"- Nous vous prévenons aussitôt si le délai ou le budget est menacé."},
		{"Séries de corrections", "- Deux séries de corrections sont comprises pour chaque livrable. " +
			"Les suivantes sont facturées au temps passé."},
		{"Modifications", "**Modifications.** Si vous souhaitez davantage que ce qui est décrit ici, nous vous " +
			"en indiquons d’abord le coût et l’effet sur le calendrier. Nous commençons dès votre accord."},
		{"Réception", "**Réception.** Vous vérifiez chaque livrable dans les dix jours ouvrés et signalez tout " +
			"défaut par écrit. Les défauts mineurs ne retardent pas la réception, et nous les corrigeons rapidement."},
		{"Exclusions habituelles", "- Licences et frais de tiers\n- Rédaction et traduction des textes\n" +
			"- Conseil juridique, notamment en protection des données\n- Exploitation et maintenance après la remise"},
		{"Droits d’utilisation", "**Droits d’utilisation.** Après paiement intégral, vous pouvez utiliser les " +
			"livrables sans limite de temps ni de lieu. Les composants de tiers restent soumis à leurs licences."},
		{"Confidentialité", "**Confidentialité.** Nous gardons pour nous ce que nous apprenons de votre entreprise, " +
			"et ne vous citons comme référence qu’avec votre accord."},
	},
}

package customerview

import "precedent/internal/document"

// wording is the page's own words in one language.
type wording struct {
	download, answer, variant, options, total, name, remark string
	accept, binding, decline, declineText, declineNow       string
	accepted, acceptedBy, declined, declinedBy, at          string
	revising, settled, replaced, expired, invalid, tooMany  string
	noName, longRemark, otherSum, offline, optionsNet       string
}

var wordings = map[document.Language]wording{
	document.English: {
		download: "Download the PDF", answer: "Your answer", variant: "Variant", options: "Options", total: "Total",
		name: "Your name", remark: "Remark or reason (optional)",
		accept: "Accept the offer", binding: "This places a binding order for the total above.",
		decline: "Would you rather decline?", declineText: "A reason helps us, but you need not give one.",
		declineNow: "Decline the offer",
		accepted:   "Thank you for your order", acceptedBy: "%s accepted this offer on %s.",
		declined: "Thank you for your answer", declinedBy: "%s declined this offer on %s.", at: "%s at %s",
		revising: "We are revising this offer, so it cannot be answered at the moment. You will hear from us.",
		settled:  "This offer can no longer be answered here. Please get in touch if you have a question.",
		replaced: "A newer version has replaced this offer. Please use the link that came with it, or ask us for one.",
		expired:  "This offer was valid until %s. Please get in touch if you would like a new one.",
		invalid:  "This link is not valid. Please ask its sender for a new one.",
		tooMany:  "There were too many requests. Please try again in a minute.",
		noName:   "Please enter your name.", longRemark: "Please shorten your remark.",
		otherSum:   "Nothing has been ordered yet. Please check the total of your choice, and accept again.",
		optionsNet: "Prices of options are net. The total includes those that you tick.",
		offline:    "The total could not be updated. Please try again.",
	},
	document.German: {
		download: "PDF herunterladen", answer: "Ihre Antwort", variant: "Variante", options: "Optionen",
		total: "Gesamtbetrag", name: "Ihr Name", remark: "Bemerkung oder Grund (freiwillig)",
		accept: "Angebot annehmen", binding: "Damit bestellen Sie verbindlich zum oben genannten Betrag.",
		decline: "Möchten Sie lieber ablehnen?", declineText: "Ein Grund hilft uns, ist aber nicht nötig.",
		declineNow: "Angebot ablehnen",
		accepted:   "Vielen Dank für Ihren Auftrag", acceptedBy: "%s hat dieses Angebot am %s angenommen.",
		declined: "Vielen Dank für Ihre Antwort", declinedBy: "%s hat dieses Angebot am %s abgelehnt.", at: "%s um %s",
		revising: "Wir überarbeiten dieses Angebot. Es kann deshalb gerade nicht beantwortet werden. Wir melden uns.",
		settled:  "Dieses Angebot kann hier nicht mehr beantwortet werden. Bei Fragen sind wir gerne für Sie da.",
		replaced: "Eine neuere Version ersetzt dieses Angebot. Bitte verwenden Sie deren Link, oder fragen Sie uns danach.",
		expired:  "Dieses Angebot war bis zum %s gültig. Gerne erstellen wir Ihnen ein neues.",
		invalid:  "Dieser Link ist nicht gültig. Bitte fragen Sie beim Absender nach einem neuen.",
		tooMany:  "Es gab zu viele Anfragen. Bitte versuchen Sie es in einer Minute noch einmal.",
		noName:   "Bitte geben Sie Ihren Namen an.", longRemark: "Bitte kürzen Sie Ihre Bemerkung.",
		otherSum:   "Noch ist nichts bestellt. Bitte prüfen Sie den Betrag Ihrer Auswahl und nehmen Sie erneut an.",
		optionsNet: "Optionspreise sind netto. Der Gesamtbetrag enthält die angekreuzten.",
		offline:    "Der Betrag konnte nicht aktualisiert werden. Bitte versuchen Sie es noch einmal.",
	},
	document.French: {
		download: "Télécharger le PDF", answer: "Votre réponse", variant: "Variante", options: "Options", total: "Total",
		name: "Votre nom", remark: "Remarque ou motif (facultatif)",
		accept: "Accepter l’offre", binding: "Vous passez ainsi une commande ferme pour le total ci-dessus.",
		decline: "Vous préférez refuser\u00a0?", declineText: "Un motif nous aide, mais il n’est pas obligatoire.",
		declineNow: "Refuser l’offre",
		accepted:   "Merci pour votre commande", acceptedBy: "%s a accepté cette offre le %s.",
		declined: "Merci pour votre réponse", declinedBy: "%s a refusé cette offre le %s.", at: "%s à %s",
		revising: "Nous révisons cette offre. Vous ne pouvez pas y répondre pour l’instant. Nous reviendrons vers vous.",
		settled:  "Il n’est plus possible de répondre ici à cette offre. Contactez-nous pour toute question.",
		replaced: "Une version plus récente remplace cette offre. Utilisez le lien qui l’accompagne, ou demandez-le-nous.",
		expired:  "Cette offre était valable jusqu’au %s. Contactez-nous si vous en souhaitez une nouvelle.",
		invalid:  "Ce lien n’est pas valable. Veuillez en demander un nouveau à son expéditeur.",
		tooMany:  "Il y a eu trop de requêtes. Veuillez réessayer dans une minute.",
		noName:   "Veuillez indiquer votre nom.", longRemark: "Veuillez raccourcir votre remarque.",
		otherSum:   "Rien n’est encore commandé. Veuillez vérifier le total de votre choix, puis accepter à nouveau.",
		optionsNet: "Prix des options hors taxes. Le total comprend celles que vous cochez.",
		offline:    "Le total n’a pas pu être mis à jour. Veuillez réessayer.",
	},
}

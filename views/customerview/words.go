package customerview

import (
	"precedent/internal/document"
	"precedent/internal/offer"
)

// wording is the page's own words in one language.
type wording struct {
	kindWords           // of the document at hand
	addendum  kindWords // which take their place on an addendum's page

	download, answer, variant, options, total, name, remark string
	binding, decline, declineText, accepted, declined, at   string
	invalid, tooMany                                        string
	noName, longRemark, otherSum, offline, optionsNet       string
	yourRemark                                              string

	reason  string
	reasons map[offer.LossReason]string
}

// kindWords are the sentences that call the document an offer or an addendum.
type kindWords struct {
	accept, declineNow, acceptedBy, declinedBy string
	revising, settled, replaced, expired       string
}

var wordings = map[document.Language]wording{
	document.English: {
		kindWords: kindWords{
			accept: "Accept the offer", declineNow: "Decline the offer",
			acceptedBy: "%s accepted this offer on %s.",
			declinedBy: "%s declined this offer on %s.",
			revising:   "We are revising this offer, so it cannot be answered at the moment. You will hear from us.",
			settled:    "This offer can no longer be answered here. Please get in touch if you have a question.",
			replaced:   "A newer version has replaced this offer. Please use the link that came with it, or ask us for one.",
			expired:    "This offer was valid until %s. Please get in touch if you would like a new one.",
		},
		addendum: kindWords{
			accept: "Accept the addendum", declineNow: "Decline the addendum",
			acceptedBy: "%s accepted this addendum on %s.",
			declinedBy: "%s declined this addendum on %s.",
			revising:   "We are revising this addendum, so it cannot be answered at the moment. You will hear from us.",
			settled:    "This addendum can no longer be answered here. Please get in touch if you have a question.",
			replaced:   "A newer version has replaced this addendum. Please use the link that came with it, or ask us for one.",
			expired:    "This addendum was valid until %s. Please get in touch if you would like a new one.",
		},
		download: "Download the PDF", answer: "Your answer", variant: "Variant", options: "Options", total: "Total",
		name: "Your name", remark: "Remark or reason (optional)", yourRemark: "Your remark",
		binding: "This places a binding order for the total above.",
		decline: "Would you rather decline?", declineText: "A reason helps us, but you need not give one.",
		accepted: "Thank you for your order",
		declined: "Thank you for your answer", at: "%s at %s",
		invalid:    "This link is not valid. Please ask its sender for a new one.",
		tooMany:    "There were too many requests. Please try again in a minute.",
		noName:     "Please enter your name.",
		longRemark: "Please shorten your remark to 2,000 characters.",
		otherSum:   "Nothing has been ordered yet. Please check the total of your choice, and accept again.",
		optionsNet: "Prices of options are net. The total includes those that you tick.",
		offline:    "The total could not be updated. Please try again.",
		reason:     "Reason",
		reasons: map[offer.LossReason]string{
			offer.NoReason: "No reason given", offer.TooExpensive: "The price is too high",
			offer.Competitor: "We chose another supplier", offer.PoorFit: "It is not what we need",
			offer.TooLate: "The dates do not suit us", offer.CalledOff: "The project is put off or called off",
			offer.OtherReason: "Another reason",
		},
	},
	document.German: {
		kindWords: kindWords{
			accept: "Angebot annehmen", declineNow: "Angebot ablehnen",
			acceptedBy: "%s hat dieses Angebot am %s angenommen.",
			declinedBy: "%s hat dieses Angebot am %s abgelehnt.",
			revising:   "Wir überarbeiten dieses Angebot. Es kann deshalb gerade nicht beantwortet werden. Wir melden uns.",
			settled:    "Dieses Angebot kann hier nicht mehr beantwortet werden. Bei Fragen sind wir gerne für Sie da.",
			replaced:   "Eine neuere Version ersetzt dieses Angebot. Bitte verwenden Sie deren Link, oder fragen Sie uns danach.",
			expired:    "Dieses Angebot war bis zum %s gültig. Gerne erstellen wir Ihnen ein neues.",
		},
		addendum: kindWords{
			accept: "Nachtrag annehmen", declineNow: "Nachtrag ablehnen",
			acceptedBy: "%s hat diesen Nachtrag am %s angenommen.",
			declinedBy: "%s hat diesen Nachtrag am %s abgelehnt.",
			revising:   "Wir überarbeiten diesen Nachtrag. Er kann deshalb gerade nicht beantwortet werden. Wir melden uns.",
			settled:    "Dieser Nachtrag kann hier nicht mehr beantwortet werden. Bei Fragen sind wir gerne für Sie da.",
			replaced:   "Eine neuere Version ersetzt diesen Nachtrag. Bitte verwenden Sie deren Link, oder fragen Sie uns danach.",
			expired:    "Dieser Nachtrag war bis zum %s gültig. Gerne erstellen wir Ihnen einen neuen.",
		},
		download: "PDF herunterladen", answer: "Ihre Antwort", variant: "Variante", options: "Optionen",
		total: "Gesamtbetrag", name: "Ihr Name", remark: "Bemerkung oder Grund (freiwillig)",
		yourRemark: "Ihre Bemerkung",
		binding:    "Damit bestellen Sie verbindlich zum oben genannten Betrag.",
		decline:    "Möchten Sie lieber ablehnen?", declineText: "Ein Grund hilft uns, ist aber nicht nötig.",
		accepted: "Vielen Dank für Ihren Auftrag",
		declined: "Vielen Dank für Ihre Antwort", at: "%s um %s",
		invalid:    "Dieser Link ist nicht gültig. Bitte fragen Sie beim Absender nach einem neuen.",
		tooMany:    "Es gab zu viele Anfragen. Bitte versuchen Sie es in einer Minute noch einmal.",
		noName:     "Bitte geben Sie Ihren Namen an.",
		longRemark: "Bitte kürzen Sie Ihre Bemerkung auf 2000 Zeichen.",
		otherSum:   "Noch ist nichts bestellt. Bitte prüfen Sie den Betrag Ihrer Auswahl und nehmen Sie erneut an.",
		optionsNet: "Optionspreise sind netto. Der Gesamtbetrag enthält die angekreuzten.",
		offline:    "Der Betrag konnte nicht aktualisiert werden. Bitte versuchen Sie es noch einmal.",
		reason:     "Grund",
		reasons: map[offer.LossReason]string{
			offer.NoReason: "Keine Angabe", offer.TooExpensive: "Der Preis ist zu hoch",
			offer.Competitor: "Wir haben einen anderen Anbieter gewählt", offer.PoorFit: "Es entspricht nicht unserem Bedarf",
			offer.TooLate: "Die Termine passen nicht", offer.CalledOff: "Das Projekt ist verschoben oder abgesagt",
			offer.OtherReason: "Ein anderer Grund",
		},
	},
	document.French: {
		kindWords: kindWords{
			accept: "Accepter l’offre", declineNow: "Refuser l’offre",
			acceptedBy: "%s a accepté cette offre le %s.",
			declinedBy: "%s a refusé cette offre le %s.",
			revising:   "Nous révisons cette offre. Vous ne pouvez pas y répondre pour l’instant. Nous reviendrons vers vous.",
			settled:    "Il n’est plus possible de répondre ici à cette offre. Contactez-nous pour toute question.",
			replaced:   "Une version plus récente remplace cette offre. Utilisez le lien qui l’accompagne, ou demandez-le-nous.",
			expired:    "Cette offre était valable jusqu’au %s. Contactez-nous si vous en souhaitez une nouvelle.",
		},
		addendum: kindWords{
			accept: "Accepter l’avenant", declineNow: "Refuser l’avenant",
			acceptedBy: "%s a accepté cet avenant le %s.",
			declinedBy: "%s a refusé cet avenant le %s.",
			revising:   "Nous révisons cet avenant. Vous ne pouvez pas y répondre pour l’instant. Nous reviendrons vers vous.",
			settled:    "Il n’est plus possible de répondre ici à cet avenant. Contactez-nous pour toute question.",
			replaced:   "Une version plus récente remplace cet avenant. Utilisez le lien qui l’accompagne, ou demandez-le-nous.",
			expired:    "Cet avenant était valable jusqu’au %s. Contactez-nous si vous en souhaitez un nouveau.",
		},
		download: "Télécharger le PDF", answer: "Votre réponse", variant: "Variante", options: "Options", total: "Total",
		name: "Votre nom", remark: "Remarque ou motif (facultatif)", yourRemark: "Votre remarque",
		binding: "Vous passez ainsi une commande ferme pour le total ci-dessus.",
		decline: "Vous préférez refuser\u00a0?", declineText: "Un motif nous aide, mais il n’est pas obligatoire.",
		accepted: "Merci pour votre commande",
		declined: "Merci pour votre réponse", at: "%s à %s",
		invalid:    "Ce lien n’est pas valable. Veuillez en demander un nouveau à son expéditeur.",
		tooMany:    "Il y a eu trop de requêtes. Veuillez réessayer dans une minute.",
		noName:     "Veuillez indiquer votre nom.",
		longRemark: "Veuillez limiter votre remarque à 2000 caractères.",
		otherSum:   "Rien n’est encore commandé. Veuillez vérifier le total de votre choix, puis accepter à nouveau.",
		optionsNet: "Prix des options hors taxes. Le total comprend celles que vous cochez.",
		offline:    "Le total n’a pas pu être mis à jour. Veuillez réessayer.",
		reason:     "Motif",
		reasons: map[offer.LossReason]string{
			offer.NoReason: "Sans indication", offer.TooExpensive: "Le prix est trop élevé",
			offer.Competitor: "Nous avons choisi un autre prestataire", offer.PoorFit: "Cela ne répond pas à notre besoin",
			offer.TooLate: "Les délais ne nous conviennent pas", offer.CalledOff: "Le projet est reporté ou annulé",
			offer.OtherReason: "Un autre motif",
		},
	},
}

package document

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
)

// relaunch is a whole letter at 100 an hour, without reserve or discount. Its variants have 120, 190 and 220 h:
// Basic lacks the blog and migrates in 10 h, and Premium has the training.
func relaunch(language Language, variants bool) *Offer {
	draft := &offer.Offer{}
	for _, job := range []offer.Job{
		{Kind: offer.Section, Title: "Concept and design"},
		{Title: "Workshop", Own: history.HoursOf(10), Text: "Half a day with your team, to agree **goals** and audiences."},
		{Title: "Screen design", Own: history.HoursOf(40), Text: "We design:\n- the home page\n- two kinds of inner page"},
		{Kind: offer.Section, Title: "Build"},
		{Title: "Templates", Own: history.HoursOf(60)},
		{Title: "Blog", Own: history.HoursOf(40)},
		{Title: "Content migration", Own: history.HoursOf(40)},
		{Title: "Editor training", Own: history.HoursOf(30), Optional: true, Text: "For up to six editors, at your office."},
		{Kind: offer.FixedPrice, Title: "Hosting", Amount: number("1200"), Period: offer.Yearly},
		{Title: "Support", Own: history.HoursOf(2), Period: offer.Monthly, Optional: true},
	} {
		draft.Add(job)
	}
	if variants {
		basic, premium := must(draft.AddVariant("Basic", "Standard")), must(draft.AddVariant("Premium", ""))
		draft.Include(&draft.Jobs[5], basic, false)
		draft.Jobs[6].Variants[basic-1].Hours = history.HoursOf(10)
		draft.Include(&draft.Jobs[7], premium, true)
	}
	rates := price.Rates{Standard: price.Rate{Price: decimal.NewNullDecimal(number("100"))}}
	quote := func(o *offer.Offer) *price.Quote {
		return price.Calculate(o, 0, rates.For("", strings.TrimSpace), price.Terms{Currency: "EUR", VAT: number("19")})
	}
	o := sample(nil, language, "EUR")
	o.Quote = quote(draft)
	for _, id := range draft.Variants.IDs() {
		o.Quote.AddVariant(draft, id, quote(draft.As(id)))
	}
	o.Salutation = Salutation(language, "Frau Halva", o.Introduction)
	o.Task = "You want a website on which passengers find their ferry in **two clicks**, and which your team keeps up itself."
	o.Assumptions, o.NotIncluded = "1. You name one contact.\n2. You supply the texts.", "- An online shop\n- Translations"
	o.Quantities, o.Deadline = map[offer.JobID]string{7: "90 pages"}, history.NewDate(2027, time.May, 14)
	o.Timeline = ProposeTimeline(o.Quote, language, o.Date, o.Deadline)
	o.Payment = must(ParsePayment("30% with the order\n70% on acceptance"))
	return o
}

func TestAWholeLetter(t *testing.T) {
	o := relaunch(English, false)
	text := pdfText(t, "letter-en", o)
	holds(t, text, "Dear Ms Halva, Thank you", "Your project You want a website", "in two clicks, and",
		"• the home page", "Content migration 40.00 100.00 4,000.00 90 pages", "Total EUR 22,610.00",
		"Yearly costs Service Amount EUR Hosting 1,200.00", "EUR per year 1,428.00",
		"Support (per month) 2.00 100.00 200.00",
		"Concept and design Weeks 1–2 Build Weeks 3–9", "To finish by 14 May 2027, we need your order by 12 March 2027.",
		"30% with the order 6,783.00 70% on acceptance 15,827.00", "2. You supply the texts.",
		"Not included • An online shop", "Kind regards Zoë Belmo")
	if strings.Contains(text, "**") || strings.Contains(text, "Monthly costs") {
		t.Errorf("markup or an empty table shows in: %s", text)
	}
	holds(t, strings.Join(cells(t, o), "|"), "in two clicks, and", "• the home page", "Build|||Weeks 3–9",
		"70% on acceptance|||15827", "EUR per year|||1428")
}

func TestThreeVariantsStandSideBySide(t *testing.T) {
	o := relaunch(English, true)
	holds(t, pdfText(t, "variants-en", o),
		"Our recommendation Basic Standard Premium EUR 14,280.00 EUR 22,610.00 EUR 26,180.00",
		"plus EUR 1,428.00 per year", "Everything in Basic, plus:", "Content migration (full scope)",
		"Blog – 4,000.00 4,000.00", "Content migration 1,000.00 4,000.00 4,000.00",
		"10 / 40 / 40 h at 100.00", "Editor training optional optional 3,000.00",
		"Total EUR 14,280.00 22,610.00 26,180.00", "Editor training 3,000.00 3,000.00 included",
		"30% with the order 4,284.00 6,783.00 7,854.00", "Premium · EUR 26,180.00")
	holds(t, strings.Join(cells(t, o), "|"), "Basic|Standard|Premium", "Blog|–|4000|4000", "Total EUR|14280|22610|26180")
	holds(t, pdfText(t, "variants-de", relaunch(German, true)), "Unsere Empfehlung", "EUR pro Jahr 1.428,00", "Woche 3–9")
	holds(t, pdfText(t, "variants-fr", relaunch(French, true)), "en option en option 3 000,00", "Semaines 3–9")

	o.HideHours = true
	for _, text := range []string{pdfText(t, "variants-hidden", o), strings.Join(cells(t, o), "|")} {
		if strings.Contains(text, " at 100") {
			t.Errorf("a rate shows in: %s", text)
		}
	}
}

func TestAllThatIsPrintedIsInTheDigestAndTheComparison(t *testing.T) {
	for name, change := range map[string]func(*Offer){
		"salutation":     func(o *Offer) { o.Salutation = "Hi" },
		"task":           func(o *Offer) { o.Task += "." },
		"assumptions":    func(o *Offer) { o.Assumptions = "" },
		"not included":   func(o *Offer) { o.NotIncluded += "\n- Photos" },
		"timeline":       func(o *Offer) { o.Timeline[1].LastWeek-- },
		"deadline":       func(o *Offer) { o.Deadline++ },
		"payment":        func(o *Offer) { o.Payment[0].When = "at once" },
		"quantity":       func(o *Offer) { o.Quantities[7] = "900 pages" },
		"job text":       func(o *Offer) { o.Quote.Lines[4].Text = "All of them." },
		"variant":        func(o *Offer) { o.Quote.Variants[0].Name = "Light" },
		"recurring line": func(o *Offer) { o.Quote.Lines[8].Period = offer.Monthly },
	} {
		before, after := relaunch(English, true), relaunch(English, true)
		change(after)
		if len(before.Digest().Changes(after.Digest()))+len(before.Envelope().Changes(after.Envelope())) == 0 {
			t.Errorf("the digest misses the %s", name)
		}
		if found := Compare(before, after); len(found.Lines)+len(found.Details) == 0 {
			t.Errorf("the comparison misses the %s", name)
		}
	}
}

func TestEveryWordHasItsThreeLanguages(t *testing.T) {
	english := reflect.ValueOf(wordings[English])
	for _, language := range Languages {
		for field, value := range reflect.ValueOf(wordings[language]).Fields() {
			verbs := strings.Count(english.FieldByName(field.Name).String(), "%")
			if value.IsZero() || strings.Count(value.String(), "%") != verbs {
				t.Errorf("%s is missing or takes other values in %s", field.Name, language.Name())
			}
		}
	}
}

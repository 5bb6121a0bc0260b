package prose_test

import (
	"strings"
	"testing"

	"precedent/internal/briefing/prose"
	"precedent/internal/history"
	"precedent/internal/search"
)

var (
	today  = history.NewDate(2030, 3, 10)
	reader = prose.NewReader(search.NewAnalyzer(nil, nil).Words)
)

func read(text string) *prose.Text { return reader.Read(text, today) }

// said returns the sentences that count, parted by |.
func said(text *prose.Text) string {
	var sentences []string
	for _, s := range text.Sentences {
		sentences = append(sentences, s.Text)
	}
	return strings.Join(sentences, "|")
}

func TestSentencesEndWherePeopleEndThem(t *testing.T) {
	for text, want := range map[string]string{
		"We need a logo. And a flyer!":                      "We need a logo.|And a flyer!",
		"Wir brauchen z. B. ca. 20 Seiten bis 3. Mai. Gut.": "Wir brauchen z. B. ca. 20 Seiten bis 3. Mai.|Gut.",
		"We need:\n- a logo\n- a flyer\n  in two sizes":     "We need:|a logo|a flyer in two sizes",
		"We have thought about it for a long time and would now like a new\nlogo for the club.": "We have thought " +
			"about it for a long time and would now like a new logo for the club.",
		"wants a brochure for the fair in spring and maybe a landing page\nno social media": "wants a brochure for " +
			"the fair in spring and maybe a landing page|no social media",
		"[09:14] Ann Lee: need a logo\n[09:15] Ann Lee: and cards": "need a logo|and cards",
	} {
		if got := said(read(text)); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestSignaturesAndOlderMailSayNothing(t *testing.T) {
	const wish = "We need a new logo for the club, please."
	for name, text := range map[string]string{
		"signature": wish + "\n\nKind regards\nAnn Lee\nVisit our shop!",
		"dashes":    wish + "\n\n--\nAnn Lee\nVisit our shop!",
		"reply":     wish + "\n\nOn 3 March 2030, Bo Ek <bo@ek.example> wrote:\n> Do you want a shop?",
		"outlook": "Subject: Re: Logo\n\n" + wish +
			"\n\n-----Original Message-----\nFrom: Bo Ek\nSubject: Logo\n\nDo you want a shop?",
		"forward":    "---------- Forwarded message ----------\nFrom: Ann Lee\nSubject: Logo\n\n" + wish,
		"postscript": "Hello, I hope that you are well.\n\nCheers\nAnn\nVisit our shop!\n\nPS " + wish,
	} {
		if got := said(read(text)); !strings.Contains(got, wish) || strings.Contains(got, "shop") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestClausesAskForThingsOrRuleThemOut(t *testing.T) {
	for _, c := range []struct{ text, asked, ruledOut string }{
		{"We need a website, but no shop.", "website", "shop"},
		{"We want a website without a shop.", "website", "shop"},
		{"No shop, blog or forum, just a website.", "website", "forum"},
		{"We need a brochure. The photos come from us.", "brochure", "photos"},
		{"We want to edit the pages ourselves. We write the texts ourselves.", "pages", "texts"},
		{"Don't forget the training. An app can wait.", "training", "app"},
		{"We need:\n- a logo\n\nOut of scope:\n- printing", "logo", "printing"},
		{"Bitte ein Logo anbieten. Einen Flyer brauchen wir nicht.", "logo", "flyer"},
		{"Wir brauchen eine Schulung, und die Texte machen wir selbst.", "schulung", "texte"},
		{"Nous voulons un site pour le musée, mais pas de boutique.", "site", "boutique"},
		{"Nous voulons un site. Les textes seront rédigés par nos soins.", "site", "textes"},
		{"Please quote the hosting separately. The printing is ordered separately.", "hosting", "printing"},
		{"Bitte bieten Sie das Hosting separat an. Der Druck läuft separat.", "hosting", "druck"},
		{"Could you do the hosting? No shop.", "hosting", "shop"},
		{"Is training on offer?\n\nWe do not need a shop.", "training", "shop"},
		{"Wir brauchen:\n- ein Logo\n- SEO evtl. später", "logo", "seo"},
		{"We need a logo.\n\nA shop? Not for now.", "logo", "shop"},
	} {
		stances := map[string]prose.Stance{}
		for _, sentence := range read(c.text).Sentences {
			for _, clause := range sentence.Clauses {
				for _, word := range clause.Words {
					stances[word] = clause.Stance
				}
			}
		}
		if asked, found := stances[c.asked]; !found || !asked.Asks() || !stances[c.ruledOut].RulesOut() {
			t.Errorf("%q: %s is %d, and %s is %d", c.text, c.asked, asked, c.ruledOut, stances[c.ruledOut])
		}
	}
}

func TestTheBudgetIsTheOneSumThatIsMeant(t *testing.T) {
	for text, want := range map[string]prose.Budget{
		"Our budget is £18k.":                                         {Amount: 18000, Currency: "GBP"},
		"Wir haben 12.500 € brutto eingeplant.":                       {Amount: 12500, Currency: "EUR", Gross: true},
		"Kostendach: CHF 40'000.–":                                    {Amount: 40000, Currency: "CHF"},
		"Notre enveloppe est de 25 000 euros.":                        {Amount: 25000, Currency: "EUR"},
		"We can spend between 20,000 and 25,000 euros.":               {Amount: 25000, Currency: "EUR"},
		"We have set aside sixty thousand pounds.":                    {Amount: 60000, Currency: "GBP"},
		"Last year we paid €9,000. This time the budget is €7,000.":   {Amount: 7000, Currency: "EUR"},
		"Our turnover is €3,000,000, and hosting costs €400 a month.": {},
		"The budget is €5,000. The budget is €8,000.":                 {},
		"We have 1,200 members.":                                      {},
	} {
		got, _ := read(text).Budget()
		if got.Sentence = ""; got != want {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestTheDeadlineIsWhenTheWorkIsDue(t *testing.T) {
	for text, want := range map[string]history.Date{
		"Please send your offer by 20 March. The site must be live by 1 September.": history.NewDate(2030, 9, 1),
		"Alles muss bis Ende Februar fertig sein.":                                  history.NewDate(2031, 2, 28),
		"Livraison au plus tard le 04/06/2030, pour le salon et les visiteurs.":     history.NewDate(2030, 6, 4),
		"It has to be ready by June 4th, 2030.":                                     history.NewDate(2030, 6, 4),
		"It has to be ready by 25/06/2030.":                                         history.NewDate(2030, 6, 25),
		"It has to be ready by 30 April, before the launch on 15 May.":              history.NewDate(2030, 4, 30),
		"It has to be ready by 04/06/2030.":                                         0,
		"Please send your offer by 20 March.":                                       0,
		"It should be ready some time in the summer.":                               0,
	} {
		if got, _ := read(text).Deadline(); got.Day != want {
			t.Errorf("%q: got %v", text, got.Day)
		}
	}
}

func TestTheCustomerAndTheContactAreWhoWrote(t *testing.T) {
	firm := prose.NewAcquaintances([]*history.Project{{Lead: "Lena Roth", Customer: "Eichhof AG", Contact: "Dr. Urs Keel"}})
	const wish = "We need a new logo for the summer, please.\n\n"
	for text, want := range map[string][2]string{
		wish + "Kind regards\nAnn Lee\nHead of Marketing\nOak Teas Ltd\n3 Mill Road": {"Oak Teas Ltd", "Ann Lee"},
		wish + "Freundliche Grüsse\nUrs Keel\nEichhof":                               {"Eichhof AG", "Dr. Urs Keel"},
		"Client: Birch Hall\nContact: Bo Ekman\n\n" + wish + "Regards\nLena Roth":    {"Birch Hall", "Bo Ekman"},
		wish + "Cheers\nMaggie\n--\nMargaret Roe | MD\nOak Teas Ltd":                 {"Oak Teas Ltd", "Margaret Roe"},
		wish + "Eichhof AG recommended you.\n\nCheers\nAnn":                          {"", ""},
	} {
		read := read(text)
		contact := read.Contact(firm)
		if got := [2]string{read.Customer(contact, firm), contact}; got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestCountsAreReadFromFiguresAndWords(t *testing.T) {
	for text, want := range map[string]prose.Count{
		"about 1,200 products":     {Figure: "1,200", Things: "products"},
		"thirty-two pages":         {Figure: "32", Things: "pages"},
		"zweiunddreißig Seiten":    {Figure: "32", Things: "Seiten"},
		"quatre-vingt-douze pages": {Figure: "92", Things: "pages"},
	} {
		if got := read(text).Sentences[0].Clauses[0].Counts(); len(got) != 1 || got[0] != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

package prose

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// Budget is what the customer says that they can spend. Of a range, it is the upper end.
type Budget struct {
	Amount   float64
	Currency string // its ISO code, or "" if the text names none
	Gross    bool   // it includes VAT
	Sentence string
}

const currencySigns = `€|£|\$|\beuros?\b|\beur\b|\bchf\b|\bgbp\b|\busd\b|\bpounds?\b|\bpfund\b|` +
	`\bdollars?\b|\bfranken\b|\bfrancs?\b|\bfr\.`

var (
	amountPattern = regexp.MustCompile(`(?i)(` + currencySigns + `)?[\s\x{a0}]?` +
		`(\d{1,3}(?:[.,'’ \x{a0}\x{202f}]\d{3})+(?:[.,]\d\d)?|\d+(?:[.,]\d{1,2})?)(?:[.,][-–—]+)?[\s\x{a0}]?` +
		`(k€|keur\b|k\b|teur\b|t€|tchf\b|tsd\b\.?|tausend\b|thousand\b|grand\b|mille\b|mio\b\.?|million\w*|m€|m\b)?` +
		`[\s\x{a0}]?(` + currencySigns + `)?`)

	moneySign = regexp.MustCompile(`(?i)\dk\b|` + currencySigns)

	budgetWords = parse(`budget*|spend|set aside|put aside|earmarked|allocated|ceiling|cap|capped|afford|at most
		up to|no more than|not exceed|maximum|maximal*|max|limit|approved|available|to play with|for this
		for the project|all in|funding|money|grant|contract value|estimated value|stretch|under|in mind
		signed off|tops|as far as|go past|trimmed|only|funds|firm|can do|left|thinking|towards|fee|fees|reserve*
		for it|for you|voted|fur euch|fur sie|dafur|*budget|*rahmen|*grenze|kostendach|nur|ausgeben|eingeplant
		geplant|vorgesehen|zuruckgestellt|zuruckgelegt|beiseite*|im plan|verfugung|bewilligt|freigegeben
		genehmigt|eingestellt|maximal|hochstens|nicht mehr als|bis zu|investieren|auftragswert|*mittel|rechnen
		gedeckelt|deckel|geld|kosten darf|mehr als|reserviert|veranschlagt|bereit|dachte*|honorar|enveloppe
		plafond|depasser|disposons|prevu*|consacrer|investir|montant|vote*|honoraires|votre mission`)
	otherSums = parse(`turnover|revenue|sales of|paid|spent|cost us|quoted|last year|last time|ago|lost|lose
		losing|fine|per month|a month|monthly|per year|a year|annual*|per hour|per day|each|insurance|liability
		raised|share capital|income|indemnity|to run|sell*|claims|turned over|stuck|mois|month|monat|*strafe
		forderung*|losegeld|ransom|burned|jahr|cost|costs|wired|kostet|kosten uns|vaut|achete*|propose|umsatz
		jahresumsatz|bezahlt|gezahlt|gekostet|kostete|damals|letztes jahr|letzten jahr|vorjahr|schaden|verloren
		fehlbetrag|defizit|deficit|pro monat|im monat|monatlich*|pro jahr|im jahr|jahrlich*|pro stunde
		stundensatz|haftpflicht*|deckungssumme|stammkapital|baukosten|bausumme|chiffre d affaires|paye*|coute*
		par mois|par an|annuel*|mensuel*|an dernier|capital|travaux`)
	grossWords = parse(`brutto|gross|ttc|incl vat|including vat|inc vat|inkl mwst|inkl ust|inklusive mwst
		inkl mehrwertsteuer`)
)

// Budget returns the one sum that the text gives as its budget. It gives none if two sums have an equal claim.
func (t *Text) Budget() (Budget, bool) {
	const least = 3 // a currency is not enough: the text must say what the sum is for
	var claims []claim[Budget]
	for i := range t.Sentences {
		claims = append(claims, t.budgetClaims(i)...)
	}
	return strongest(claims, least, func(a, b Budget) bool { return a.Amount == b.Amount })
}

// budgetClaims weighs each sum of a sentence by its currency, and by the words of its clause and its sentence.
func (t *Text) budgetClaims(i int) []claim[Budget] {
	s := &t.Sentences[i]
	text := inFigures(s.Text)
	var claims []claim[Budget]
	sums := amountPattern.FindAllStringSubmatchIndex(text, -1)
	for _, found := range sums {
		group := func(n int) string { return strings.ToLower(submatch(text, found, n)) }
		sign, factor := cmp.Or(group(1), group(4)), group(3)
		amount, ok := amountOf(group(2), factor)
		money := sign != "" || factor != "" && factor != "m"
		if !ok || !money && !standsAlone(text, found[4], found[5]) {
			continue
		}
		currency := currencyOf(sign + factor)
		near := t.clauseAround(text, found[4])
		weight := weightIf(money, 2) + weightIf(!money && strings.ContainsAny(group(2), ".,'’"), 1)
		weight += weightIf(budgetWords.in(near), 2) + weightIf(slices.Contains(near, "budget"), 1)
		weight += weightIf(t.isAbout(i, budgetWords), 1)
		weight -= weightIf(otherSums.in(near), 4) + weightIf(hasPastYear(near, t.today), 3)
		weight -= weightIf(len(sums) == 1 && otherSums.in(s.Words) && !budgetWords.in(near), 1)
		weight -= weightIf(amount >= 1e6, 2) + weightIf(s.amended, 1)
		budget := Budget{amount, currency, grossWords.in(near), s.Text}
		if last := len(claims) - 1; last >= 0 && closesRange(text[:found[0]]) {
			weight, claims = max(weight, claims[last].weight), claims[:last]
		}
		claims = append(claims, claim[Budget]{budget, weight})
	}
	return claims
}

var (
	rangeSign = regexp.MustCompile(`(?i)[\dk€]\s?(-|–|to|bis|and|und|et|à)\s?$`)
	// After a sum without a currency comes no noun that it could count.
	afterBareSum = regexp.MustCompile(`(?i)^(\s*$|[.,;:!?)]+(\s|$)|\s\(|` +
		`\s(net|netto|brutto|ht|ttc|ex|excl|plus|for|für|pour|max|\pL+ed|ein\pL+t)\b)`)
	yearPattern = regexp.MustCompile(`^20\d\d$`)
)

// hasPastYear reports whether words name a year that is over, as the price of an earlier job does.
func hasPastYear(words []string, today history.Date) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return yearPattern.MatchString(word) && word < strconv.Itoa(today.Year())
	})
}

func closesRange(before string) bool { return rangeSign.MatchString(before) }

func standsAlone(text string, start, end int) bool {
	return !yearPattern.MatchString(text[start:end]) && afterBareSum.MatchString(text[end:])
}

func amountOf(figure, factor string) (float64, bool) {
	const least = 300 // a smaller sum is a rate, or no money
	amount, err := sheet.ParseNumber(figure, sheet.NoMark)
	if err != nil { // nobody gives a budget to three decimals, so the mark groups thousands
		amount, err = sheet.ParseNumber(strings.NewReplacer(".", "", ",", "").Replace(figure), sheet.NoMark)
	}
	switch {
	case factor == "":
	case strings.HasPrefix(factor, "m") && factor != "mille":
		amount *= 1e6
	default:
		amount *= 1e3
	}
	return math.Round(amount*100) / 100, err == nil && amount >= least && figure[0] != '0'
}

func currencyOf(sign string) string {
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(sign, part) })
	}
	switch {
	case has("€", "eur"):
		return "EUR"
	case has("£", "gbp", "pound", "pfund", "grand"):
		return "GBP"
	case has("chf", "fr"):
		return "CHF"
	case has("usd"):
		return "USD"
	}
	return "" // a dollar may be any of several
}

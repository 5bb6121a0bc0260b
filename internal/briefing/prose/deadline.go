package prose

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// Deadline is the day by which the customer wants the work done.
type Deadline struct {
	Day      history.Date
	Sentence string
}

var (
	finishWords = parse(`finish*|done|complete*|completion|ready|live|online|launch*|deliver*|deadline|handover
		handed over|in place|up and running|running|working|in our hands|in hand|printed|final|need the|need it
		starts on|take place|takes place|in use|in service|operational|available|open|opening|be up|fertig*
		abgeschlossen|abschluss|erledigt|stehen|steht|laufen|lauft|livegang|go live|golive|liefer*|geliefert
		inbetriebnahme|in betrieb|betriebsbereit|einsatzbereit|produktiv*|ubergabe|abnahme|umgesetzt|endtermin
		stichtag|eroffnung|statt|stattfinden|losgehen|erbringen|ergebnis*|abzuschliessen|aufschaltung
		freischaltung|*ungsende|projektende|alles|samtliche*|komplett|everything|vorliegen|termine*|acheve*
		fini*|achevement|livr*|pret|prete|prets|pretes|en ligne|en service|operationnel*|reception|echeance
		date butoir|delai|boucle*|rendu|aura lieu|ouverture`)
	limitWords = parse("by|before|latest|no later|until|bis|spatestens|zum|avant|au plus tard|pour le|d ici")
	// After a first date, these bring in the reason for it: "by 30 April, before our open day on 15 May".
	occasions = parse("before|ahead of|in time|because|as|vor|rechtzeitig|weil|denn|da|avant|a temps|car")
	otherDays = parse(`offer|offers|quote|quotes|quotation|proposal*|tender*|bid|bids|submi*|estimate
		in writing|repl*|respon*|question*|answer|meet*|call|holiday*|away|decid*|decision|award|start|starting
		kick*|interview*|hear|angebot*|kostenvoranschlag|offerte|abgabefrist|abgabeschluss|einzureichen
		einreich*|ruckmeldung|antwort|fragen|bieterfragen|zuschlag*|bindefrist|urlaub|sitzung|tagt|entscheid*
		beginn*|projektstart|telefon*|besichtigung|ortstermin|ab|seit|since|devis|offre|offres|proposition*
		candidature*|remise des|reponse*|reunion|conges|visite|demarr*|debut*|depuis`)

	datePattern = regexp.MustCompile(`(?i)\b(?:(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./](?:\d{4}|\d\d)\b)|(\d\d?\.\d\d?\.)|` +
		`(\d\d?)(?:st|nd|rd|th|er|\.)? ?(?:of )?(\pL{3,9})\.?,?(?: (\d{4}))?|` +
		`(?:end of|ende|fin(?: du mois)?(?: de)?) (\pL{3,9})(?: (\d{4}))?)`)
	slashedDate       = regexp.MustCompile(`\b\d\d?/\d\d?/\d{2,4}\b`)
	monthFirstPattern = regexp.MustCompile(`\b(\pL{3,9})\.? (\d\d?)(?:st|nd|rd|th)?\b,?(?: (\d{4}))?`)
)

// Deadline returns the one day that the text gives for the end of the work. A date without a year is the next such
// day after the text was written or, if it does not say when, after today.
func (t *Text) Deadline() (Deadline, bool) {
	orders := t.dateOrders()
	var claims []claim[Deadline]
	for i := range t.Sentences {
		s := &t.Sentences[i]
		dates := datesIn(s.Text, t.today, orders)
		for n, date := range dates {
			near := t.clauseAround(s.Text, date.at)
			weight := weightIf(finishWords.in(near), 2) + weightIf(limitWords.in(near), 1) -
				weightIf(otherDays.in(near), 3) - weightIf(len(dates) == 1 && otherDays.in(s.Words), 1) +
				weightIf(t.isAbout(i, finishWords), 2) +
				weightIf(wishes.in(s.Words), 1) - weightIf(s.amended, 1) - weightIf(n > 0 && occasions.begins(near), 2)
			if !t.dated || date.day > t.today {
				claims = append(claims, claim[Deadline]{Deadline{date.day, s.Text}, weight})
			}
		}
	}
	return strongest(claims, 2, func(a, b Deadline) bool { return a.Day == b.Day })
}

// dateOrders returns the orders of day and month that all dates of the text allow. Only English has two.
func (t *Text) dateOrders() sheet.Order {
	if t.Language != "en" {
		return sheet.DayFirst
	}
	orders := sheet.DayFirst | sheet.MonthFirst
	for _, s := range t.Sentences {
		for _, date := range slashedDate.FindAllString(s.Text, -1) {
			orders &= sheet.OrdersOf(date)
		}
	}
	return orders
}

type foundDate struct {
	day history.Date
	at  int
}

// datesIn finds the days that a text names. It leaves out those that can be read in two ways, as 3/4/27 in English.
func datesIn(text string, after history.Date, orders sheet.Order) []foundDate {
	var dates []foundDate
	add := func(at int, day history.Date) {
		if !day.IsZero() {
			dates = append(dates, foundDate{day, at})
		}
	}
	for _, found := range datePattern.FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return submatch(text, found, n) }
		switch {
		case group(1) != "":
			day, _ := sheet.ParseDate(group(1), orders)
			add(found[0], day)
		case group(2) != "":
			add(found[0], dayOf(group(2), "", after))
		case isMonth(group(4)):
			add(found[0], dayOf(group(3)+" "+group(4)+" ", group(5), after))
		case isMonth(group(6)):
			add(found[0], endOfMonth(group(6), group(7), after))
		}
	}
	if len(dates) == 0 {
		for _, found := range monthFirstPattern.FindAllStringSubmatch(text, -1) {
			if isMonth(found[1]) && isCapitalised(found[1]) {
				add(strings.Index(text, found[0]), dayOf(found[2]+" "+found[1]+" ", found[3], after))
			}
		}
	}
	return dates
}

func isMonth(word string) bool {
	_, err := sheet.ParseDate("1 "+word+" 2000", sheet.DayFirst)
	return err == nil && word != ""
}

// dayOf completes a day and month with the given year, or with the first that puts it after a day.
func dayOf(dayAndMonth, year string, after history.Date) history.Date {
	if year != "" {
		day, _ := sheet.ParseDate(dayAndMonth+year, sheet.DayFirst)
		return day
	}
	for _, year := range []int{after.Year(), after.Year() + 1} {
		if day := dayOf(dayAndMonth, fmt.Sprint(year), 0); !after.IsZero() && day >= after {
			return day
		}
	}
	return 0
}

func endOfMonth(month, year string, after history.Date) history.Date {
	const inEveryMonth = "28 "
	day := dayOf(inEveryMonth+month+" ", year, after)
	if day.IsZero() {
		return 0
	}
	return history.DateOf(time.Date(day.Year(), day.Time().Month()+1, 0, 0, 0, 0, 0, time.UTC))
}

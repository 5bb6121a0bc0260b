package sheet

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"precedent/internal/history"
)

// Order is an order of day, month and year. As the evidence of a column it is a set: the orders
// that all of its dates allow, joined with &.
type Order uint8

// The orders.
const (
	DayFirst Order = 1 << iota
	MonthFirst
	YearFirst
	AnyOrder = DayFirst | MonthFirst | YearFirst
)

// Years outside these are typing slips, or another order.
const firstYear, lastYear = 1950, 2100

var (
	timeOfDay = regexp.MustCompile(`(?i)(?:[\sT,]+|\s(?:at|um|à)\s)\d{1,2}[:h]\d\d.*$`)

	monthWords = wordNumbers(
		"jan january januar jänner jän janv janvier ene enero",
		"feb february februar févr fév fevr février febrero",
		"mar march mär mrz märz maerz mars marzo",
		"apr april avr avril abr abril",
		"may mai mayo",
		"jun june juni juin junio",
		"jul july juli juil juillet julio",
		"aug august août aout ago agosto",
		"sep sept september septembre septiembre",
		"oct october okt oktober octobre octubre",
		"nov november novembre noviembre",
		"dec december dez dezember déc décembre dic diciembre")
	idleWords = wordNumbers(`st nd rd th er of de mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday
		thursday friday saturday sunday mo di mi do fr sa so montag dienstag mittwoch donnerstag freitag samstag sonntag
		lun mer jeu ven sam dim lundi mardi mercredi jeudi vendredi samedi dimanche`)
)

func wordNumbers(lists ...string) map[string]int {
	numbers := map[string]int{}
	for i, list := range lists {
		for word := range strings.FieldsSeq(list) {
			numbers[word] = i + 1
		}
	}
	return numbers
}

// OrdersOf returns the orders that a date allows: all of them if it does not depend on the order, or is no date.
func OrdersOf(text string) Order {
	var orders Order
	for i, day := range readings(text) {
		if !day.IsZero() {
			orders |= 1 << i
		}
	}
	if orders == 0 {
		return AnyOrder
	}
	return orders
}

// ParseDate reads the day of a date or timestamp, as written, whatever its time zone.
// It returns ErrAmbiguous if the orders give different days.
func ParseDate(text string, orders Order) (history.Date, error) {
	var found history.Date
	for i, day := range readings(text) {
		if day.IsZero() || orders&(1<<i) == 0 {
			continue
		}
		if !found.IsZero() && day != found {
			return 0, ErrAmbiguous
		}
		found = day
	}
	if found.IsZero() {
		return 0, ErrUnreadable
	}
	return found, nil
}

// ParseDate is the function of that name for a cell of this sheet, whose workbook may count its days from 1904.
func (s *Sheet) ParseDate(text string, orders Order) (history.Date, error) {
	const daysTo1904 = 1462
	if digits, _, _ := strings.Cut(text, "."); s.date1904 && len(digits) == 5 && whole(digits) > 0 {
		text = strconv.Itoa(whole(digits) + daysTo1904)
	}
	return ParseDate(text, orders)
}

// readings returns the day that a text means in each order, or zero where it means none.
func readings(text string) [3]history.Date {
	always := func(day history.Date) [3]history.Date { return [3]history.Date{day, day, day} }
	if len(text) >= 10 && text[4] == '-' && text[7] == '-' && (len(text) == 10 || text[10] == ' ' || text[10] == 'T') {
		return always(dayOf(text[:4], whole(text[5:7]), text[8:10]))
	}
	if day := serialDay(text); !day.IsZero() {
		return always(day)
	}
	text = timeOfDay.ReplaceAllString(text, "")
	n, month, ok := dateParts(text)
	switch {
	case !ok:
	case month > 0 && len(n) == 1 && len(n[0]) == 4:
		return always(dayOf(n[0], month, "1"))
	case month > 0 && len(n) == 2 && len(n[0]) == 4:
		return always(dayOf(n[0], month, n[1]))
	case month > 0 && len(n) == 2:
		return always(dayOf(n[1], month, n[0]))
	case month > 0:
	case len(n) == 2 && len(n[0]) == 4:
		return always(dayOf(n[0], whole(n[1]), "1"))
	case len(n) == 2 && len(n[1]) == 4:
		return always(dayOf(n[1], whole(n[0]), "1"))
	case len(n) == 3 && len(n[0]) == 4:
		return always(dayOf(n[0], whole(n[1]), n[2]))
	case len(n) == 3:
		days := [3]history.Date{dayOf(n[2], whole(n[1]), n[0]), dayOf(n[2], whole(n[0]), n[1])}
		if strings.Contains(text, "-") && len(n[2]) == 2 { // only 24-03-14 is written year first
			days[2] = dayOf(n[0], whole(n[1]), n[2])
		}
		if strings.Contains(text, ".") { // nobody writes 03.14.2024
			return always(days[0])
		}
		return days
	}
	return always(0)
}

// dateParts returns a date's numbers, and its month if that is a word.
func dateParts(text string) (numbers []string, month int, ok bool) {
	for _, part := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune("./-,", r) || unicode.IsSpace(r) }) {
		word := strings.TrimLeftFunc(part, isDigit)
		if word != part {
			numbers = append(numbers, part[:len(part)-len(word)])
		}
		switch {
		case monthWords[word] > 0:
			month = monthWords[word]
		case word != "" && idleWords[word] == 0:
			return nil, 0, false
		}
	}
	return numbers, month, true
}

// serialDay reads a date that is one number: Excel's days, 20240314, or Unix seconds or milliseconds.
func serialDay(text string) history.Date {
	digits, fraction, _ := strings.Cut(strings.Replace(text, ",", ".", 1), ".")
	number := whole(digits)
	if number <= 0 || strings.TrimFunc(fraction, isDigit) != "" {
		return 0
	}
	var moment time.Time
	switch len(digits) {
	case 5:
		moment = time.Date(1899, time.December, 30+number, 0, 0, 0, 0, time.UTC)
	case 8:
		return dayOf(digits[:4], whole(digits[4:6]), digits[6:])
	case 10:
		moment = time.Unix(int64(number), 0).UTC()
	case 13:
		moment = time.UnixMilli(int64(number)).UTC()
	}
	if moment.Year() < 1980 || moment.Year() > lastYear {
		return 0
	}
	return history.DateOf(moment)
}

// dayOf returns a day of the calendar, or zero if there is no such day. Two-digit years run from 1969 to 2068.
func dayOf(yearDigits string, month int, dayDigits string) history.Date {
	year, day := whole(yearDigits), whole(dayDigits)
	if len(yearDigits) == 2 && year >= 0 {
		year = 1969 + (year+31)%100
	}
	moment := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if year < firstYear || year > lastYear || int(moment.Month()) != month || moment.Day() != day {
		return 0
	}
	return history.DateOf(moment)
}

// whole returns the value of a string of digits, or -1.
func whole(digits string) int {
	number, err := strconv.ParseUint(digits, 10, 63)
	if err != nil {
		return -1
	}
	return int(number)
}

package sheet

import (
	"cmp"
	"errors"
	"math"
	"strings"
	"unicode"

	"precedent/internal/fault"
)

// Unit is a unit of working time.
type Unit string

// The units. Days, weeks and months are working time, never calendar time.
const (
	NoUnit       Unit = ""
	Milliseconds Unit = "milliseconds"
	Seconds      Unit = "seconds"
	Minutes      Unit = "minutes"
	Hours        Unit = "hours"
	Days         Unit = "days"
	Weeks        Unit = "weeks"
	Months       Unit = "months"
)

var unitWords = func() map[string]Unit {
	words := map[string]Unit{}
	for unit, spellings := range map[Unit]string{
		Milliseconds: "ms millisecond milliseconds",
		Seconds:      "s sec secs second seconds sek sekunde sekunden seconde secondes",
		Minutes:      "m mn min mins minute minutes minuten",
		Hours:        "h hr hrs hour hours st std stdn stunde stunden heure heures",
		Days:         "d day days pd md t tag tage tagen pt mt personentage manntage j jh jour jours",
		Weeks:        "w wk wks week weeks wo woche wochen sem semaine semaines",
		Months:       "mo month months monat monate mois",
	} {
		for word := range strings.FieldsSeq(spellings) {
			words[word] = unit
		}
	}
	return words
}()

// UnitNamed returns the unit that an English, German or French word stands for, or NoUnit.
func UnitNamed(word string) Unit { return unitWords[strings.ToLower(word)] }

// Workweek says how long days and weeks of work are. A zero field means 8 hours or 5 days.
type Workweek struct {
	HoursPerDay float64 `json:"hours_per_day,omitempty"`
	DaysPerWeek float64 `json:"days_per_week,omitempty"`
}

// Hours converts an amount in a unit to hours. A month is four weeks.
func (w Workweek) Hours(amount float64, unit Unit) float64 {
	day, week := cmp.Or(w.HoursPerDay, 8), cmp.Or(w.DaysPerWeek, 5)
	switch unit {
	case Milliseconds:
		return amount / 3_600_000
	case Seconds:
		return amount / 3600
	case Minutes:
		return amount / 60
	case Days:
		return amount * day
	case Weeks:
		return amount * day * week
	case Months:
		return amount * day * week * 4
	default:
		return amount
	}
}

// ErrNoUnit is the error for a bare number in a column that has no unit.
var ErrNoUnit = errors.New("has no unit")

// Durations is how one column writes its durations.
type Durations struct {
	Unit Unit // of a bare number
	Mark Mark
	Week Workweek
}

// Parse reads a duration as hours: 1.5, 1:30, 18:25 min, 1d 2h 30m, 1h30, 0,5 Tag or PT1H30M.
func (d Durations) Parse(text string) (float64, error) {
	if number, err := ParseNumber(text, d.Mark); !errors.Is(err, ErrUnreadable) {
		if err == nil && number != 0 && d.Unit == NoUnit {
			return 0, ErrNoUnit
		}
		return d.Week.Hours(number, d.Unit), err
	}
	text, negative := cutSign(strings.ToLower(text))
	parse := d.parseWords
	if strings.Contains(text, ":") {
		parse = d.parseClock
	}
	hours, err := parse(strings.TrimSpace(strings.TrimPrefix(text, "pt")))
	if math.IsInf(hours, 0) {
		return 0, ErrUnreadable
	}
	if negative {
		hours = -hours
	}
	return hours, err
}

// DurationMark is MarkOf for a duration, whose number may be followed by a unit.
func DurationMark(text string) Mark {
	amount, _, _ := cutTerm(text)
	return MarkOf(text) | MarkOf(amount)
}

// cutTerm splits "1,5 h 30 m" into "1,5", "h" and "30 m".
func cutTerm(text string) (amount, word, rest string) {
	start := strings.IndexFunc(text, unicode.IsLetter)
	if start < 0 {
		return text, "", ""
	}
	rest = strings.TrimLeftFunc(text[start:], unicode.IsLetter)
	return strings.TrimSpace(text[:start]), text[start : len(text)-len(rest)], strings.TrimLeft(rest, " \u00a0\u202f.,")
}

// parseWords sums terms whose units get smaller, so that 2h 3h or 2-3 h is an error and not a guess.
func (d Durations) parseWords(text string) (float64, error) {
	total, previous := 0.0, NoUnit
	for more := true; more; more = text != "" {
		amount, word, rest := cutTerm(text)
		number, err := ParseNumber(amount, d.Mark)
		if err != nil {
			return 0, err
		}
		unit := unitWords[word]
		if word == "" && previous == Hours && len(amount) == 2 && number < 60 {
			unit = Minutes
		}
		if unit == NoUnit || number < 0 || previous != NoUnit && d.Week.Hours(1, unit) >= d.Week.Hours(1, previous) {
			return 0, ErrUnreadable
		}
		total += d.Week.Hours(number, unit)
		text, previous = rest, unit
	}
	return total, nil
}

func (d Durations) parseClock(text string) (float64, error) {
	digits, word, rest := cutTerm(text)
	parts := strings.Split(digits, ":")
	units := []Unit{Hours, Minutes, Seconds}
	if unitWords[word] == Minutes {
		units = units[1:]
	}
	if rest != "" || len(parts) > len(units) || word != "" && unitWords[word] != units[0] {
		return 0, ErrUnreadable
	}
	seconds := 0.0
	for i, part := range parts {
		whole, fraction, _ := strings.Cut(strings.Replace(part, ",", ".", 1), ".")
		number, ok := parseWith(whole+"."+fraction, '.', 0)
		if !ok || strings.TrimFunc(whole+fraction, isDigit) != "" || i > 0 && (len(whole) != 2 || number >= 60) || whole != part && units[i] != Seconds {
			return 0, ErrUnreadable
		}
		seconds += number * [...]float64{3600, 60, 1}[3-len(units)+i]
	}
	return seconds / 3600, nil
}

// ParseTyped reads hours that a person typed into a field. Its errors are written for that person.
func ParseTyped(text string, week Workweek) (float64, error) {
	text = strings.TrimSpace(text)
	hours, err := Durations{Unit: Hours, Week: week}.Parse(text)
	switch {
	case errors.Is(err, ErrAmbiguous):
		return 0, fault.New(fault.Invalid, "%q can be read in two ways. Type thousands without a separator, or one decimal more or fewer.", text)
	case err != nil:
		return 0, fault.New(fault.Invalid, "Type hours as 1.5, 1,5, 1:30, 90m or 2d.")
	case hours < 0:
		return 0, fault.New(fault.Invalid, "Hours cannot be negative.")
	}
	return math.Abs(hours), nil // not -0
}

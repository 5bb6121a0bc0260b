package service

import (
	"slices"
	"strings"
	"sync"

	"precedent/data/catalogue"
	"precedent/internal/fault"
	"precedent/internal/history"
)

// Languages are those in which a service has a name and a text.
var Languages = []string{"en", "de", "fr"}

// times is how the unit is written of a count that has none.
const times = "×"

// noun is a word or phrase that counts a unit.
type noun struct {
	unit     string
	singular bool // it is never a plural
}

var nouns = sync.OnceValue(func() map[string]noun {
	all := map[string]noun{}
	for _, unit := range catalogue.Units() {
		further := unit.Words.All()
		for _, word := range further {
			all[nounKey(word)] = noun{unit.Key, slices.Contains(further, word+"s")}
		}
		for _, language := range Languages {
			all[nounKey(unit.One.In(language))] = noun{unit.Key, true}
		}
		for _, language := range Languages {
			all[nounKey(unit.Many.In(language))] = noun{unit.Key, false}
		}
	}
	return all
})

func nounKey(phrase string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimLeft(phrase, " -"), "-", " "))
}

// UnitOf returns the unit that a typed noun counts: "pages" for "Seite". A noun that the starter catalogue lacks is a
// unit of its own.
func UnitOf(typed string) string {
	if known, found := nouns()[nounKey(history.Tidy(typed))]; found {
		return known.unit
	}
	if typed = history.Tidy(typed); typed != times && !strings.EqualFold(typed, "x") {
		return typed
	}
	return ""
}

// ParseUnit is UnitOf for what a user has typed. It refuses a unit that could not be read from a title again.
func ParseUnit(typed string) (string, error) {
	const longest = 40 // bytes
	quantity := history.Quantity{Count: 2, Unit: UnitOf(typed)}
	if len(quantity.Unit) > longest || ReadQuantity(WithQuantity("", quantity, "en")) != quantity {
		return "", fault.New(fault.Invalid, "A unit is one or two words, such as “pages”.")
	}
	return quantity.Unit, nil
}

// UnitName returns what follows the count of a quantity in a language: "pages", "Seite" or "×".
func UnitName(quantity history.Quantity, language string) string {
	for _, unit := range catalogue.Units() {
		if unit.Key == quantity.Unit && quantity.Count == 1 {
			return unit.One.In(language)
		} else if unit.Key == quantity.Unit {
			return unit.Many.In(language)
		}
	}
	if quantity.Unit == "" {
		return times
	}
	return quantity.Unit
}

// IsOne reports whether a job of this title is one of a unit without saying so, as "Landing page" is one page.
// Any job is done one time.
func IsOne(title, unit string) bool {
	if unit == "" {
		return true
	}
	last := nouns()[nounKey(title[strings.LastIndexAny(title, " -")+1:])]
	return last.unit == unit && last.singular
}

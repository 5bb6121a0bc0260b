package service

import (
	"strconv"
	"strings"

	"precedent/internal/history"
)

// WithoutQuantity returns a title as it names its service: "Migration" for "Migration (90 pages)". The unit stays where
// it is part of the wording, as in "90 Seiten migrieren".
func WithoutQuantity(title string) string {
	_, bare := SplitQuantity(title)
	return bare
}

// SplitQuantity returns both ReadQuantity and WithoutQuantity.
func SplitQuantity(title string) (history.Quantity, string) {
	const marks = " ,;:–-"
	stated := findQuantity(title)
	if !stated.Known() {
		return history.Quantity{}, title
	}
	before, after := title[:stated.phrase[0]], title[stated.phrase[1]:]
	trimmed := strings.TrimRight(before, " ")
	counted := title[stated.number[1]:stated.phrase[1]]
	switch {
	case closes(after) && after != "" && bracket.MatchString(before):
		before, after = bracket.ReplaceAllString(before, ""), after[1:]
	case closes(after) && strings.TrimRight(trimmed, marks) != trimmed:
		before = strings.TrimRight(before, marks)
	case strings.Trim(counted, " x×X") != "" && counted[0] != '-':
		after = counted + after
	}
	if bare := strings.Trim(history.Tidy(before+after), marks); bare != "" {
		return stated.Quantity, bare
	}
	return stated.Quantity, title
}

// WithQuantity returns a title that states a quantity, in a language such as "de". One that states it already stays as
// it is, and one with another count of the same unit changes only in that. Without a count, it is WithoutQuantity.
func WithQuantity(title string, quantity history.Quantity, language string) string {
	stated := findQuantity(title)
	switch {
	case !quantity.Known():
		return WithoutQuantity(title)
	case stated.Quantity == quantity:
		return title
	case stated.Known() && stated.Unit == quantity.Unit:
		recounted := title[:stated.number[0]] + writeCount(quantity.Count) + title[stated.number[1]:]
		if ReadQuantity(recounted) == quantity { // "1 page" does not become "2 page"
			return recounted
		}
	}
	return WithoutQuantity(title) + " (" + WriteQuantity(quantity, language) + ")"
}

// WriteQuantity returns "90 pages", "1 Seite" or "3 ×", or "" for a quantity that is not stated.
func WriteQuantity(quantity history.Quantity, language string) string {
	if !quantity.Known() {
		return ""
	}
	count := writeCount(quantity.Count)
	if language == "de" || language == "fr" {
		count = strings.Replace(count, ".", ",", 1)
	}
	return count + " " + UnitName(quantity, language)
}

// writeCount groups the thousands of a count that would otherwise be read as a year.
func writeCount(count float64) string {
	digits := strconv.FormatFloat(count, 'f', -1, 64)
	if isYear(digits) {
		return digits[:1] + "\u202f" + digits[1:]
	}
	return digits
}

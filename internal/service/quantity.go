package service

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"precedent/internal/history"
)

// The parts of a quantity in a title. A number may have its thousands grouped, or up to two decimals.
const (
	numberPattern = `[1-9]\d{0,2}(?:[.,'’\x{a0}\x{202f} ]\d{3})+|\d+(?:[.,]\d{1,2})?`
	wordPattern   = `\pL[\pL\pM²³]*`
)

var (
	numbers   = regexp.MustCompile(`^(?:` + numberPattern + `)`)
	grouping  = regexp.MustCompile(`\D(\d{3})`)
	timesSign = regexp.MustCompile(`^ ?[x×X](?:$|[ )\]]+(?:$|[^\d ]))|^ ?×\pL`)
	timesLead = regexp.MustCompile(`(?:^|[^\d ] |[(\[])([x×] ?)$`)
	ownUnit   = regexp.MustCompile(`^ (\pL[\pL\pM²³]+(?:[ -]` + wordPattern + `)?)[)\]]`)
	bracket   = regexp.MustCompile(`(?i)[(\[](?:(?:ca\.|approx\.|env\.|about|etwa|rund|environ|up to|bis zu) |~ ?)?$`)
	lastWord  = regexp.MustCompile(`(\pL[\pL\d]*)\.? $`)
)

// numbered are the words after which a number is a name or a rank, and counts nothing.
var numbered = strings.Fields(`
	phase stage step sprint milestone release version v level tier part lot round wave week day no nr number chapter
	stufe schritt teil los runde meilenstein woche tag kw paket ausgabe étape etape partie niveau semaine jour
	iso din en iec bs rfc wcag pci soc nis error fehler erreur http
	microsoft office dynamics windows server exchange sharepoint ios android macos ubuntu debian
	typo3 drupal joomla contao wordpress magento shopware odoo php java python angular vue react bootstrap analytics`)

// linking words end the search for a number's unit: the pages in "3 drafts for pages" are not counted.
var linking = strings.Fields("and or for of to in on with per und oder für von zu mit pro je et ou pour de des par à")

// statement is a quantity as a title states it.
type statement struct {
	history.Quantity
	number, phrase [2]int // where the number stands, and where it stands with its unit or its × sign
}

// ReadQuantity returns the first quantity that a title states: a number with a unit, as in "Migration (90 pages)" or
// "90 Seiten migrieren", or with a × sign, as in "3 x Workshop". It is zero if there is none. The numbers in
// "Microsoft 365", "Phase 2" and "Report 2024" count nothing.
func ReadQuantity(title string) history.Quantity { return findQuantity(title).Quantity }

// findQuantity runs on every title of a history, so it tries the cheap tests first.
func findQuantity(title string) statement {
	for end := 0; ; {
		skipped := strings.IndexAny(title[end:], "0123456789")
		if skipped < 0 {
			return statement{}
		}
		start := end + skipped
		end = start + len(numbers.FindString(title[start:]))
		if stated := quantityAt(title, start, end); stated.Count > 0 {
			return stated
		}
	}
}

func quantityAt(title string, start, end int) statement {
	before, digits, after := title[:start], title[start:end], title[end:]
	count, err := ParseCount(digits)
	if err != nil || digits[0] == '0' && count >= 1 {
		return statement{}
	}
	stated := statement{history.Quantity{Count: count}, [2]int{start, end}, [2]int{start, end}}
	if closes(after) {
		sign := timesLead.FindStringSubmatch(before[max(len(before)-8, 0):])
		if sign == nil || isYear(digits) {
			return statement{}
		}
		stated.phrase[0] -= len(sign[1])
		return stated
	}
	bracketed := strings.ContainsAny(before, "([") && bracket.MatchString(before)
	if timesSign.MatchString(after) {
		stated.phrase[1] = len(title) - len(strings.TrimLeft(strings.TrimLeft(after, " "), "x×X"))
	} else {
		unit, length := unitIn(after, count)
		if count != math.Trunc(count) && !bracketed && unit != "days" { // "2.1 Templates" is a heading's number
			return statement{}
		}
		if unit == "" && bracketed && !isYear(digits) {
			unit, length = ownUnitIn(after)
		}
		stated.Unit, stated.phrase[1] = unit, end+length
	}
	if stated.phrase[1] == end || isYear(digits) && !bracketed || !opens(before) {
		return statement{}
	}
	return stated
}

// ownUnitIn takes any noun for a unit that stands alone with its number in brackets: "Glazing (40 windows)".
func ownUnitIn(after string) (unit string, length int) {
	if own := ownUnit.FindStringSubmatch(after); own != nil {
		return UnitOf(own[1]), len(own[0]) - 1
	}
	return "", 0
}

// nextWord returns the word with which a text begins, together with one space or hyphen before it.
func nextWord(text string) string {
	word := text
	if strings.HasPrefix(text, " ") || strings.HasPrefix(text, "-") {
		word = text[1:]
	}
	rest := strings.TrimLeftFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) })
	if rest == word {
		return ""
	}
	return text[:len(text)-len(rest)]
}

// opens reports whether a number after this text can be a count: it is no part of a code, a range or a name.
func opens(before string) bool {
	if word := lastWord.FindStringSubmatch(before); word != nil {
		return !slices.Contains(numbered, strings.ToLower(word[1]))
	}
	rest := strings.TrimRight(before, " ")
	if rest == before {
		return before == "" || strings.ContainsAny(before[len(before)-1:], "([~")
	}
	return rest == "" || !strings.ContainsAny(rest[len(rest)-1:], "#×")
}

func closes(after string) bool { return after == "" || after[0] == ')' || after[0] == ']' }

// isYear leaves out round numbers, which are likelier to be counts.
func isYear(digits string) bool {
	year, err := strconv.Atoi(digits)
	return err == nil && year > 1900 && year < 2100 && year != 2000
}

// unitIn looks for a unit in the words that follow a number, as in "5 new landing pages". It returns the length up to
// the unit's end. Many things have a plural, so "404 page" counts nothing. Only a compound has none: "12-page brochure".
func unitIn(after string, count float64) (unit string, length int) {
	const mostWords = 3
	var bounds []int // where each word begins, and where the last ends
	for at := 0; len(bounds) <= mostWords; {
		bounds = append(bounds, at)
		word := nextWord(after[at:])
		if at += len(word); word == "" {
			break
		}
	}
	compound := strings.HasPrefix(after, "-")
	for i, start := range bounds[:len(bounds)-1] {
		if slices.Contains(linking, nounKey(after[start:bounds[i+1]])) || i > 0 && after[0] != ' ' {
			break
		}
		for _, end := range bounds[i+1:] {
			known, found := nouns()[nounKey(after[start:end])]
			fits := count <= 1 || !known.singular
			if compound {
				fits = !closes(after[end:])
			}
			if found && fits && (unit == "" || start <= length && end > length) { // "5 product pages" are pages
				unit, length = known.unit, end
			}
		}
	}
	return unit, length
}

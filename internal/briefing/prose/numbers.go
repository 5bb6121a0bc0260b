package prose

import (
	"regexp"
	"strconv"
	"strings"
)

// The value of each part of a number that is written in words. "One" is left out, being mostly an article.
var numerals = func() map[string]int {
	values := map[string]int{}
	for value, list := range map[int]string{
		2: "two zwei deux", 3: "three drei trois", 4: "four vier quatre", 5: "five fünf fuenf cinq", 6: "six sechs",
		7: "seven sieben sept", 8: "eight acht huit", 9: "nine neun neuf", 10: "ten zehn dix", 11: "eleven elf onze",
		12: "twelve dozen zwölf dutzend douze", 13: "thirteen dreizehn treize", 14: "fourteen vierzehn quatorze",
		15: "fifteen fünfzehn quinze", 16: "sixteen sechzehn seize", 17: "seventeen siebzehn", 18: "eighteen achtzehn",
		19: "nineteen neunzehn", 20: "twenty zwanzig vingt vingts", 30: "thirty dreißig dreissig trente",
		40: "forty vierzig quarante", 50: "fifty fünfzig cinquante", 60: "sixty sechzig soixante", 70: "seventy siebzig",
		80: "eighty achtzig quatre-vingt quatre-vingts", 90: "ninety neunzig",
		100: "hundred hundert cent cents", 1000: "thousand tausend mille",
	} {
		for word := range strings.FieldsSeq(list) {
			values[word] = value
		}
	}
	return values
}()

var (
	letters = regexp.MustCompile(`\pL+(?:-\pL+)*`)
	figures = regexp.MustCompile(`(?:^|[\s(~])(\d{1,3}(?:[.,'’ \x{a0}\x{202f}]\d{3})+|\d+)(?:\s?x)?[ -]` +
		`(\pL[\pL\d-]*(?: \pL[\pL\d-]*){0,3})`)
)

// inFigures rewrites the numbers that a text has in words: "sixty thousand", "zweiunddreißig", "trente-deux".
func inFigures(text string) string {
	var rewritten strings.Builder
	var parts []int
	copied, end := 0, 0 // how much of the text has been written, and where the number so far ends
	flush := func() {
		if len(parts) > 0 {
			rewritten.WriteString(strconv.Itoa(valueOf(parts)))
			parts, copied = nil, end
		}
	}
	for _, at := range letters.FindAllStringIndex(text, -1) {
		more := numeralsIn(strings.ToLower(text[at[0]:at[1]]))
		if text[at[0]:at[1]] == "and" && len(parts) > 0 && parts[len(parts)-1] == 100 {
			continue
		}
		if between := text[end:at[0]]; more == nil || between != " " && between != " and " {
			flush()
		}
		afterFigure := len(parts) == 0 && at[0] > 1 && text[at[0]-2] >= '0' && text[at[0]-2] <= '9' // "60 thousand"
		if more != nil && !afterFigure {
			if len(parts) == 0 {
				rewritten.WriteString(text[copied:at[0]])
			}
			parts, end = append(parts, more...), at[1]
		}
	}
	flush()
	return rewritten.String() + text[copied:]
}

// numeralsIn returns the parts of a word that is a number, or nil.
func numeralsIn(word string) []int {
	const longest = len("quatre-vingts")
	for length := min(len(word), longest); length > 2; length-- {
		value, found := numerals[word[:length]]
		if !found {
			continue
		}
		rest := strings.TrimPrefix(strings.TrimPrefix(word[length:], "-"), "und")
		if rest == "" && length == len(word) {
			return []int{value}
		}
		if more := numeralsIn(rest); more != nil {
			return append([]int{value}, more...)
		}
	}
	return nil
}

func valueOf(parts []int) int {
	total, group := 0, 0
	for _, part := range parts {
		switch part {
		case 1000:
			total, group = total+max(group, 1)*part, 0
		case 100:
			group = max(group, 1) * part
		default:
			group += part
		}
	}
	return total + group
}

// Count is a number of things that a clause states.
type Count struct {
	Figure string // in digits
	Things string // the few words that follow it
}

// Counts returns the numbers in a clause that stand before a word.
func (c *Clause) Counts() []Count {
	var counts []Count
	for _, found := range figures.FindAllStringSubmatch(inFigures(c.Text), -1) {
		if first, _, _ := strings.Cut(found[2], " "); !isMonth(first) && !yearPattern.MatchString(found[1]) {
			counts = append(counts, Count{found[1], found[2]})
		}
	}
	return counts
}

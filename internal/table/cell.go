package table

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/sheet"
)

// largest bounds numbers, so that squares and products of them stay finite.
const largest = 1e15

// Cell is a number or a text. The zero value is empty.
type Cell struct {
	// A number has a text only in a column of words, where "007" is a name until the user says otherwise.
	text     string
	number   float64
	isNumber bool
}

// NumberCell returns the cell of a number, which is empty if that is Missing.
func NumberCell(value float64) Cell {
	switch {
	case IsMissing(value):
		return Cell{}
	case math.Abs(value) > largest:
		return Cell{text: strconv.FormatFloat(value, 'g', -1, 64)}
	}
	return Cell{number: value, isNumber: true}
}

// TextCell returns the cell of a text, which is empty if that says that the value is not known.
func TextCell(text string) Cell {
	if IsBlank(text) {
		return Cell{}
	}
	return Cell{text: text}
}

// Empty reports whether the value is not known.
func (c Cell) Empty() bool { return c == Cell{} }

// Number returns the cell's number, or Missing.
func (c Cell) Number() float64 {
	if !c.isNumber {
		return Missing()
	}
	return c.number
}

// String returns the text, or the number with a decimal point and no grouping.
func (c Cell) String() string {
	if c.isNumber && c.text == "" {
		return strconv.FormatFloat(c.number, 'f', -1, 64)
	}
	return c.text
}

var formulaError = regexp.MustCompile(`^(#[\pL/_]{2,}0?[!?]|#NV|#{3,}|Err:\d{3})$`)

// isFormulaError reports whether a spreadsheet wrote the text in place of a result, as it does #DIV/0!.
func isFormulaError(text string) bool {
	return text != "" && (text[0] == '#' || text[0] == 'E') && formulaError.MatchString(text)
}

// IsBlank reports whether a cell says that its value is not known. "None" does not: it is a level like any other.
func IsBlank(cell string) bool {
	cell = strings.TrimSpace(cell)
	says := func(word string) bool { return strings.EqualFold(cell, word) }
	return sheet.Missing(cell) && !says("none") || slices.ContainsFunc(unknownWords, says)
}

var unknownWords = []string{"unknown", "not known", "unbekannt", "inconnu"}

func parseNumber(cell string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
	return value, err == nil && math.Abs(value) <= largest
}

package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// column describes the source's column i. A category has a level for each word that it holds.
func (s Source) column(i int, field Field) (Column, error) {
	column := Column{Name: field.Name, Kind: field.Kind}
	switch {
	case field.Use == UseSize || field.Use == UseEffort || field.Kind == Number:
		column.Kind = Number
	case field.Kind == Category:
		column.Levels = s.Words(i)
	case len(field.Levels) > 0:
		column.Levels = field.Levels
	default:
		words := s.Words(i)
		if column.Levels = evidentOrder(words); column.Levels == nil {
			return column, fault.New(fault.Invalid,
				"%s is a rating, and its words do not show their order. List its levels from low to high; it has %s.",
				field.Name, strings.Join(words[:min(len(words), mostRatingWords)], ", "))
		}
	}
	return column, nil
}

// Words returns the different things that a column's cells say: numbers by size, then words by alphabet.
func (s Source) Words(column int) []string {
	var words []string
	cells, keys := map[Cell]bool{}, map[string]bool{}
	for _, row := range s.Cells {
		cell := row[column]
		if cells[cell] || cell.Empty() || isFormulaError(cell.text) {
			continue
		}
		cells[cell] = true
		if key := levelKey(cell.String()); !keys[key] {
			keys[key] = true
			words = append(words, history.Tidy(cell.String()))
		}
	}
	slices.SortFunc(words, compareWords)
	return words
}

func compareWords(a, b string) int {
	x, aIsNumber := leadingNumber(a)
	y, bIsNumber := leadingNumber(b)
	switch {
	case aIsNumber && bIsNumber:
		return cmp.Compare(x, y)
	case aIsNumber:
		return -1
	case bIsNumber:
		return 1
	}
	return cmp.Compare(strings.ToLower(a), strings.ToLower(b))
}

// leadingNumber is parseNumber without the cost of an error for each ordinary word.
func leadingNumber(word string) (float64, bool) {
	if word == "" || !strings.ContainsRune("+-.0123456789", rune(word[0])) {
		return 0, false
	}
	return parseNumber(word)
}

// levelKey is the same for two cells that name one level, such as "Web" and "web ", or "1" and "1.0".
func levelKey(cell string) string {
	if value, ok := leadingNumber(strings.TrimSpace(cell)); ok {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return foldWord(cell)
}

// foldWord overlooks letter case, full-width letters and a full stop at the end.
func foldWord(word string) string {
	return strings.TrimSuffix(history.Fold(norm.NFKC.String(word)), ".")
}

// Respelling says that one word of a column means another.
type Respelling struct {
	Column string `json:"column"`
	From   string `json:"from"`
	To     string `json:"to"`
}

// Respelled returns the source with those words replaced, one respelling after the other.
// It passes over a column that the source lacks.
func (s Source) Respelled(respellings []Respelling) Source {
	for _, r := range respellings {
		column, from, key := s.index(r.Column), levelKey(r.From), history.Memo(levelKey)
		if column < 0 {
			continue
		}
		to := TextCell(r.To)
		if number, ok := leadingNumber(r.To); ok && s.holdsNumbers(column) {
			to = NumberCell(number)
		}
		var edits []edit
		for row, cells := range s.Cells {
			if key(cells[column].String()) == from {
				edits = append(edits, edit{row, column, to})
			}
		}
		s = s.edited(edits)
	}
	return s
}

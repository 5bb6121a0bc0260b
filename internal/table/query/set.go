package query

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/table"
)

// Span is the values from Low to High, both included.
type Span struct{ Low, High float64 }

// Set is values of a column, as spans in ascending order that do not overlap.
type Set []Span

// Contains reports whether the set has the value. It never has a missing one.
func (s Set) Contains(value float64) bool { return s.Index(value) >= 0 }

// Index returns which span has the value, or -1.
func (s Set) Index(value float64) int {
	i, _ := slices.BinarySearchFunc(s, value, func(span Span, value float64) int {
		return cmp.Compare(span.High, value)
	})
	if i < len(s) && s[i].Low <= value {
		return i
	}
	return -1
}

// Resolve returns the values of a column that the condition allows, and the categories
// that it names and the column lacks.
func (c Condition) Resolve(column table.Column) (set Set, unseen []string, err error) {
	if len(c.Terms) == 0 {
		return Set{{math.Inf(-1), math.Inf(1)}}, nil, nil
	}
	read := c.reader(column)
	for _, term := range c.Terms {
		if term.Interval && column.Kind == table.Category {
			return nil, nil, c.Fault("%s is a category and has no order, so list its values in place of %s.",
				column.Name, term)
		}
		low, err := read(term.From, math.Inf(-1))
		if err != nil {
			return nil, nil, err
		}
		high, err := read(term.To, math.Inf(1))
		switch {
		case err != nil:
			return nil, nil, err
		case low > high:
			return nil, nil, c.Fault("%s runs from %s down to %s. Put the lower end first.",
				column.Name, term.From, term.To)
		case column.Kind == table.Category && low == table.Unseen:
			unseen = append(unseen, term.From)
		default:
			set = append(set, Span{low, high})
		}
	}
	return merged(set), unseen, nil
}

// manyLevels is the size beyond which a category is matched by name alone. Column.Parse
// also knows that 1.0 is 1, but reads all levels for each word.
const manyLevels = 30

// reader returns a function that gives a word's value in the column, or open for no word.
func (c Condition) reader(column table.Column) func(word string, open float64) (float64, error) {
	levels := make(map[string]int, len(column.Levels))
	for i, level := range column.Levels {
		levels[history.Fold(level)] = i + 1
	}
	return func(word string, open float64) (float64, error) {
		if word == "" {
			return open, nil
		}
		if level, ok := levels[history.Fold(word)]; ok || (column.Kind == table.Category && len(levels) > manyLevels) {
			return float64(level), nil
		}
		value, err := column.Parse(word)
		switch place := placeOnScale(column, word); {
		case err != nil && place > 0:
			return float64(place), nil
		case err != nil && column.Kind == table.Number:
			return 0, c.Fault("%s Write numbers like 1250.5 and intervals like 10..400.", fault.Message(err))
		case err != nil:
			return 0, c.Fault("%s", fault.Message(err))
		case table.IsMissing(value):
			return 0, c.Fault("%q is not a value of %s. Leave the attribute out if it is not known.", word, column.Name)
		}
		return value, nil
	}
}

// placeOnScale reads a rating as the paper writes it, 1 for vl to 6 for xh. It returns 0 for
// any other word, and for a rating whose own levels are numbers.
func placeOnScale(column table.Column, word string) int {
	isNumber := func(level string) bool { _, err := strconv.ParseFloat(level, 64); return err == nil }
	place, err := strconv.Atoi(word)
	if err != nil || column.Kind != table.Rating || place > len(column.Levels) ||
		slices.ContainsFunc(column.Levels, isNumber) {
		return 0
	}
	return max(place, 0)
}

func merged(spans Set) (set Set) {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Low, b.Low) })
	for _, span := range spans {
		if last := len(set) - 1; last >= 0 && span.Low <= set[last].High {
			set[last].High = max(set[last].High, span.High)
		} else {
			set = append(set, span)
		}
	}
	return set
}

// Term returns the span as a term of a query on this column.
func (s Span) Term(column table.Column) Term {
	if s.Low == s.High {
		return Value(column.Format(s.Low))
	}
	end := func(value float64) string {
		if math.IsInf(value, 0) {
			return ""
		}
		return column.Format(value)
	}
	return Between(end(s.Low), end(s.High))
}

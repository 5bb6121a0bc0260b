package query

import (
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// MaxBytes is the longest query accepted. One that lists 13,000 values takes a tenth of it.
const MaxBytes = 1 << 20

// Parse reads a query from text. Its errors name the line and are written for users.
func Parse(text string) (Query, error) {
	if len(text) > MaxBytes {
		return Query{}, fault.New(fault.TooLarge,
			"The query is longer than 1 MB. Write long lists of numbers as intervals, such as 10..400.")
	}
	var query Query
	lineOf := map[string]int{}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		words, closed := scan(line)
		if !closed {
			return Query{}, lineFault(i+1, "a quotation mark is not closed.")
		}
		if len(words) == 0 {
			continue
		}
		switch strings.ToLower(words[0].text) {
		case "@project":
			query.Project = joined(words[1:])
		case "@attribute":
			condition, err := parseCondition(words[1:], i+1)
			if err != nil {
				return Query{}, err
			}
			name := history.Fold(condition.Name)
			if earlier, twice := lineOf[name]; twice {
				return Query{}, condition.Fault(
					"%.60q is already described on line %d. Put all its values on one line.", condition.Name, earlier)
			}
			lineOf[name] = condition.Line
			query.Conditions = append(query.Conditions, condition)
		default:
			return Query{}, lineFault(i+1,
				"it starts with %.60q, not with @project or @attribute. Start a comment with #.", words[0].text)
		}
	}
	if len(query.Conditions) == 0 {
		return Query{}, fault.New(fault.Invalid,
			"The query describes no attribute. Add a line such as: @attribute ?tool n h vh")
	}
	return query, nil
}

func joined(words []token) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.text
	}
	return strings.Join(texts, " ")
}

func parseCondition(words []token, line int) (Condition, error) {
	condition := Condition{Line: line}
	if len(words) > 0 && words[0].kind == questionMark {
		condition.CanChange, words = true, words[1:]
	}
	if len(words) == 0 || words[0].kind != word || words[0].text == "" {
		return condition, condition.Fault("@attribute needs a name and its values.")
	}
	condition.Name, words = words[0].text, words[1:]
	for len(words) > 0 {
		term, used := parseTerm(words)
		if term.From == "" && term.To == "" {
			return condition, condition.Fault("expected a value of %.60q or an interval such as 10..400, but found %q.",
				condition.Name, words[0].text)
		}
		condition.Terms = append(condition.Terms, term)
		words = words[used:]
	}
	if len(condition.Terms) == 0 && !condition.CanChange {
		return condition, condition.Fault(
			"%.60q has no values. Give them, or put ? before the name if it can take any.", condition.Name)
	}
	return condition, nil
}

// parseTerm reads a value or an interval from the first tokens, and says how many it took.
// Dots belong to the words that they touch, or to both neighbours if they touch neither.
func parseTerm(tokens []token) (term Term, used int) {
	is := func(i int, kind tokenKind) bool { return i < len(tokens) && tokens[i].kind == kind }
	touches := func(i int) bool { return is(i, word) && !tokens[i].spaced }
	switch {
	case is(0, between) && is(1, word):
		return Between("", tokens[1].text), 2
	case !is(0, word):
		return Term{}, 1
	case !is(1, between), tokens[1].spaced && touches(2):
		return Value(tokens[0].text), 1
	case touches(2), tokens[1].spaced && is(2, word):
		return Between(tokens[0].text, tokens[2].text), 3
	}
	return Between(tokens[0].text, ""), 2
}

// Package query describes a project to be planned: which values each attribute may take,
// and which attributes the lead can change. Its text form is that of Brady et al. (2010),
// with intervals added:
//
//	@project flight
//	@attribute ?rely n h vh
//	@attribute ?kloc 7..418
//	@attribute tool l
package query

import (
	"slices"
	"strings"
	"unicode"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Query is a project as far as it is settled.
type Query struct {
	Project    string
	Conditions []Condition
}

// Condition lists the values that one attribute may take.
type Condition struct {
	Name      string
	CanChange bool
	Terms     []Term // none means any value
	Line      int    // in the text it was read from, or 0
}

// Term is one value or, if Interval is set, all values from From to To. An empty end is open.
type Term struct {
	From, To string
	Interval bool
}

// Value returns the term for a single value.
func Value(value string) Term { return Term{From: value, To: value} }

// Between returns the term for an interval that includes its ends.
func Between(from, to string) Term { return Term{From: from, To: to, Interval: true} }

// Find returns the condition on the named attribute, whatever its case.
func (q Query) Find(name string) (Condition, bool) {
	folded := history.Fold(name)
	i := slices.IndexFunc(q.Conditions, func(c Condition) bool { return history.Fold(c.Name) == folded })
	if i < 0 {
		return Condition{}, false
	}
	return q.Conditions[i], true
}

// CanChange reports whether any attribute can change.
func (q Query) CanChange() bool {
	return slices.ContainsFunc(q.Conditions, func(c Condition) bool { return c.CanChange })
}

// Fault returns an error for users about this condition, naming its line if it has one.
func (c Condition) Fault(format string, args ...any) error {
	if c.Line == 0 {
		return fault.New(fault.Invalid, format, args...)
	}
	return lineFault(c.Line, format, args...)
}

func lineFault(line int, format string, args ...any) error {
	return fault.New(fault.Invalid, "Line %d of the query: "+format, append([]any{line}, args...)...)
}

// String gives the query as text that Parse reads back.
func (q Query) String() string {
	var text strings.Builder
	if q.Project != "" {
		text.WriteString("@project " + quote(q.Project) + "\n")
	}
	for _, condition := range q.Conditions {
		text.WriteString("@attribute ")
		if condition.CanChange {
			text.WriteString("?")
		}
		text.WriteString(quote(condition.Name))
		for _, term := range condition.Terms {
			text.WriteString(" " + term.String())
		}
		text.WriteString("\n")
	}
	return text.String()
}

// String gives the term as it is written in a query.
func (t Term) String() string {
	if t.Interval {
		return quote(t.From) + dots + quote(t.To)
	}
	return quote(t.From)
}

func quote(word string) string {
	special := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"“”„,;#%?…`, r) }
	if strings.ContainsFunc(word, special) || strings.Contains(word, dots) || strings.Trim(word, ".") != word {
		return `"` + strings.ReplaceAll(history.Tidy(word), `"`, `""`) + `"`
	}
	return word
}

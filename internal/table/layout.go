package table

import (
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Use says what a column of the source is for.
type Use string

// The uses of a column. A layout has one UseEffort and at most one UseSize and one UseName.
const (
	UseAttribute Use = "attribute"
	UseSize      Use = "size"
	UseEffort    Use = "effort"
	UseName      Use = "name"
	UseNothing   Use = "out"
)

// Field is what has been decided about one column of a source.
type Field struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	Use  Use    `json:"use"`
	// Levels orders a rating, from low to high.
	Levels []string `json:"levels,omitempty"`
	// Reason says why the column is no attribute, as in "gives the effort away".
	Reason string `json:"reason,omitempty"`
}

// Layout has a field for each column of a source, in the source's order.
type Layout []Field

// Find returns the index of the first field with this use, or -1.
func (l Layout) Find(use Use) int {
	for i, field := range l {
		if field.Use == use {
			return i
		}
	}
	return -1
}

// NameOf returns the name of the first field with this use, or "".
func (l Layout) NameOf(use Use) string {
	if i := l.Find(use); i >= 0 {
		return l[i].Name
	}
	return ""
}

// Index returns the index of the field with this name in any letter case, or -1.
func (l Layout) Index(name string) int {
	return find(len(l), func(i int) string { return l[i].Name }, name)
}

// LeftOut returns the fields that no estimate reads.
func (l Layout) LeftOut() []Field {
	var fields []Field
	for _, field := range l {
		if field.Use == UseName || field.Use == UseNothing {
			fields = append(fields, field)
		}
	}
	return fields
}

// Drop leaves the named columns out. Those that name the rows go on naming them.
func (l Layout) Drop(names []string) error {
	for _, name := range names {
		switch i := l.Index(name); {
		case i < 0:
			return fault.New(fault.Invalid, "The table has no column %q to leave out.", name)
		case l[i].Use == UseEffort || l[i].Use == UseSize:
			return fault.New(fault.Invalid, "%s is the %s, so it cannot be left out.", l[i].Name, l[i].Use)
		case l[i].Use == UseAttribute:
			l[i].Use, l[i].Reason = UseNothing, ByChoice
		}
	}
	return nil
}

// ByChoice is the Reason of a column that the user left out.
const ByChoice = "was left out by choice"

const onlyNames = "only names or numbers the rows"

// Keep makes the column of the correction's name an attribute, of the correction's kind if it has one.
func (l Layout) Keep(correction Field) error {
	i := l.Index(correction.Name)
	switch {
	case i < 0:
		return fault.New(fault.Invalid, "The table has no column %q.", correction.Name)
	case l[i].Use == UseEffort || l[i].Use == UseSize:
		return fault.New(fault.Invalid, "%s is the %s, so it stays a number.", l[i].Name, l[i].Use)
	case correction.Kind != "":
		l[i].Kind, l[i].Levels = correction.Kind, correction.Levels
	}
	l[i].Use, l[i].Reason = UseAttribute, ""
	return nil
}

// SplitLevels reads a rating's levels as users type them: "low, medium, high" or "low < medium < high".
func SplitLevels(text string) []string {
	separator := ","
	if strings.Contains(text, " < ") {
		separator = " < "
	}
	var levels []string
	for level := range strings.SplitSeq(text, separator) {
		level = history.Tidy(level)
		if level != "" {
			levels = append(levels, level)
		}
	}
	return levels
}

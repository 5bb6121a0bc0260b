package analysis

import "precedent/internal/table/query"

// The description of a project to plan.
type (
	// Query lists the values that each attribute may take, and which attributes can change.
	Query = query.Query
	// Condition is what a query says of one attribute.
	Condition = query.Condition
	// Term is a value or an interval.
	Term = query.Term
)

// MaxQueryBytes is the length of the longest text that ParseQuery reads.
const MaxQueryBytes = query.MaxBytes

// ParseQuery reads a query from its text.
func ParseQuery(text string) (Query, error) { return query.Parse(text) }

// Value is the term for one value.
func Value(value string) Term { return query.Value(value) }

// Between is the term for an interval. An empty end is open.
func Between(from, to string) Term { return query.Between(from, to) }

package plan

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/table"
	"precedent/internal/table/query"
)

// Change settles one attribute at one value or, for a number, within one interval.
type Change struct {
	Attribute string `json:"attribute"`
	Value     string `json:"value"` // as a query writes it, without quotation marks
}

// constraint is a query's condition, bound to a column.
type constraint struct {
	column  int
	allowed query.Set
	// For an attribute that can change: its options' spans, ascending, and the index of the first among all options.
	spans query.Set
	first int
}

// option is a change that the query permits.
type option struct {
	Change
	constraint int
}

// optionOf returns the index of the option that a row has for this constraint, or -1.
func (c *constraint) optionOf(row table.Row) int {
	value := row.Values[c.column]
	if i := c.spans.Index(value); i >= 0 && c.allowed.Contains(value) {
		return c.first + i
	}
	return -1
}

// problem is a query bound to a table.
type problem struct {
	past        *table.Table
	constraints []constraint
	options     []option
	notes       []string
	neighbours  int
}

// Check returns an error if a query names a column or a rating that the table lacks, or has a malformed value.
func Check(past *table.Table, q query.Query) error {
	_, err := bind(past, q)
	return err
}

// Usable returns a query without the conditions that Check refuses, and a note for each. A query that
// was saved must outlast changes to its table's columns.
func Usable(past *table.Table, q query.Query) (query.Query, []string) {
	var notes []string
	q.Conditions = slices.DeleteFunc(slices.Clone(q.Conditions), func(condition query.Condition) bool {
		condition.Line = 0
		err := Check(past, query.Query{Conditions: []query.Condition{condition}})
		if err != nil {
			notes = append(notes, fmt.Sprintf("What was said of %s no longer fits the table, so it plays no part. %s",
				condition.Name, fault.Message(err)))
		}
		return err != nil
	})
	return q, notes
}

func bind(past *table.Table, q query.Query) (*problem, error) {
	p := &problem{past: past}
	for _, condition := range q.Conditions {
		index := past.Index(condition.Name)
		if index < 0 && past.IsUnused(condition.Name) {
			p.notef("%s is left out of the table, so it plays no part.", condition.Name)
			continue
		}
		if index < 0 {
			return nil, condition.Fault("The table has no column %.60q among those in use, which are %s.",
				condition.Name, columnNames(past))
		}
		if err := p.add(condition, index); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *problem) add(condition query.Condition, index int) error {
	column := p.past.Columns[index]
	allowed, unseen, err := condition.Resolve(column)
	if err != nil {
		return err
	}
	bound := constraint{column: index, allowed: allowed, first: len(p.options)}
	values := slices.DeleteFunc(p.past.Known(index), func(value float64) bool { return !allowed.Contains(value) })
	switch {
	case len(values) == 0 && column.Kind == table.Number:
		p.notef("No past project has such a value of %s, so it plays no part. Try a wider interval.", column.Name)
	case len(values) == 0:
		p.notef("No past project has such a value of %s, so it plays no part.", column.Name)
	case len(unseen) > 0:
		p.notef("No past project has %s %s.", column.Name, strings.Join(unseen[:min(len(unseen), 5)], " or "))
	}
	// To stay as it is would be no change, so an attribute has options only if there is a choice.
	switch all := p.past.Known(index); {
	case !condition.CanChange || len(values) == 0:
	case slices.Min(all) == slices.Max(all):
		p.notef("Every past project has %s %s, so history cannot say what changing it does.",
			column.Name, column.Format(all[0]))
	case len(allowed) == 1 && allowed[0].Low == allowed[0].High && len(unseen) == 0:
		p.notef("%s can only be %s, as it is now, so there is nothing to change. Add the other values that it could take.",
			column.Name, column.Format(values[0]))
	default:
		bound.spans = bins(column.Kind, values)
	}
	for _, span := range bound.spans {
		value := column.Format(span.Low)
		if span.Low < span.High {
			value = span.Term(column).String()
		}
		p.options = append(p.options, option{Change{column.Name, value}, len(p.constraints)})
	}
	p.constraints = append(p.constraints, bound)
	return nil
}

func (p *problem) notef(format string, args ...any) {
	p.notes = append(p.notes, fmt.Sprintf(format, args...))
}

// bins returns a span for each level among the values. A number has the six levels
// round((x − min) / ((max − min) / 5)), each reaching from the least to the greatest value in it.
func bins(kind table.Kind, values []float64) query.Set {
	least, width := slices.Min(values), (slices.Max(values)-slices.Min(values))/5
	spans := map[float64]query.Span{}
	for _, value := range values {
		level := value
		if kind == table.Number && width > 0 {
			level = math.Round((value - least) / width)
		}
		span, seen := spans[level]
		if !seen {
			span = query.Span{Low: value, High: value}
		}
		spans[level] = query.Span{Low: min(span.Low, value), High: max(span.High, value)}
	}
	var set query.Set
	for _, level := range slices.Sorted(maps.Keys(spans)) {
		set = append(set, spans[level])
	}
	return set
}

func columnNames(past *table.Table) string {
	names := make([]string, len(past.Columns))
	for i, column := range past.Columns {
		names[i] = column.Name
	}
	return strings.Join(names, ", ")
}

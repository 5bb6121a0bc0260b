package analysis

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/table"
	"precedent/internal/table/query"
)

// A column of many levels lists so many as common, and so many in all.
const (
	mostCommonLevels = 10
	mostLevels       = 1000
)

// Attribute is a column, what a query says of it, and the values that there are to choose from.
type Attribute struct {
	Column    table.Column
	CanChange bool

	// For a number: the ends that the query allows, and those of the past projects. An open end is "".
	From, To        string
	Least, Greatest string

	// For a rating or a category: the levels that are allowed or common, and the others that past projects have.
	Common []Level
	Rare   []string
}

// Level is one value of a rating or a category.
type Level struct {
	Name    string
	Allowed bool // the query names it
}

// Attributes lays a query out by the columns of a table, in their order.
func Attributes(past *table.Table, project Query) []Attribute {
	attributes := make([]Attribute, len(past.Columns))
	for c, column := range past.Columns {
		attribute, allowed := newAttribute(column, project)
		if known := past.Known(c); column.Kind != table.Number {
			attribute.sortLevels(known, allowed)
		} else if len(known) > 0 {
			attribute.Least = column.Format(slices.Min(known))
			attribute.Greatest = column.Format(slices.Max(known))
		}
		attributes[c] = attribute
	}
	return attributes
}

// newAttribute returns an attribute without its levels, and the values that the query allows, if it states any.
func newAttribute(column table.Column, project Query) (Attribute, query.Set) {
	condition, _ := project.Find(column.Name)
	attribute := Attribute{Column: column, CanChange: condition.CanChange}
	if len(condition.Terms) == 0 {
		return attribute, nil
	}
	allowed, _, _ := condition.Resolve(column) // planning reports the error
	if column.Kind == table.Number && len(allowed) > 0 {
		attribute.From = formatEnd(column, allowed[0].Low)
		attribute.To = formatEnd(column, allowed[len(allowed)-1].High)
	}
	return attribute, allowed
}

func formatEnd(column table.Column, end float64) string {
	if math.IsInf(end, 0) {
		return ""
	}
	return column.Format(end)
}

// addCommon lists a level, counted from 1, among the common ones.
func (a *Attribute) addCommon(level int, allowed query.Set) {
	a.Common = append(a.Common, Level{Name: a.Column.Levels[level-1], Allowed: allowed.Contains(float64(level))})
}

func (a *Attribute) sortLevels(known []float64, allowed query.Set) {
	counts := make([]int, len(a.Column.Levels)+1)
	for _, level := range known {
		counts[int(level)]++
	}
	byCount := make([]int, len(a.Column.Levels))
	for i := range byCount {
		byCount[i] = i + 1
	}
	slices.SortStableFunc(byCount, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	ranks := make([]int, len(counts))
	for rank, level := range byCount {
		ranks[level] = rank
	}
	for level := 1; level < len(counts); level++ {
		switch occurs := counts[level] > 0; {
		case allowed.Contains(float64(level)), occurs && ranks[level] < mostCommonLevels:
			a.addCommon(level, allowed)
		case occurs && ranks[level] < mostLevels:
			a.Rare = append(a.Rare, a.Column.Levels[level-1])
		}
	}
}

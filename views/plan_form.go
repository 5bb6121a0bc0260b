package views

import (
	"cmp"
	"math"
	"net/url"
	"slices"
	"strings"

	"precedent/internal/table"
	"precedent/internal/table/query"
)

const (
	planMostChips   = 10
	planMostOptions = 1000
)

// The form has these fields for each attribute, each followed by the attribute's name.
const (
	planValueField  = "is:"
	planFromField   = "from:"
	planToField     = "to:"
	planChangeField = "change:"
)

// PlanQuery reads what the form says about the named attributes.
func PlanQuery(form url.Values, names []string) (q query.Query) {
	for _, name := range names {
		condition := query.Condition{Name: name, CanChange: form.Has(planChangeField + name)}
		for _, value := range form[planValueField+name] {
			if value != "" {
				condition.Terms = append(condition.Terms, query.Value(value))
			}
		}
		switch from, to := strings.TrimSpace(form.Get(planFromField+name)), strings.TrimSpace(form.Get(planToField+name)); {
		case from != to:
			condition.Terms = append(condition.Terms, query.Between(from, to))
		case from != "":
			condition.Terms = append(condition.Terms, query.Value(from))
		}
		if condition.CanChange || len(condition.Terms) > 0 {
			q.Conditions = append(q.Conditions, condition)
		}
	}
	return q
}

// planField is one attribute in the form.
type planField struct {
	column      table.Column
	label, hint string
	canChange   bool
	allowed     query.Set // nil if no value is stated
	// chips are the levels shown as such; the others are in a list.
	chips, others []int
	// least and greatest stand in empty fields of a number.
	least, greatest string
}

func newPlanField(column table.Column, condition query.Condition) planField {
	field := planField{column: column, label: planLabel(column), canChange: condition.CanChange}
	if len(condition.Terms) > 0 {
		field.allowed, _, _ = condition.Resolve(column) // the page reports the error beside the form
	}
	return field
}

// end returns the lower or the upper end of a number's allowed values, or "" if it is open.
func (f planField) end(upper bool) string {
	if len(f.allowed) == 0 {
		return ""
	}
	value := f.allowed[0].Low
	if upper {
		value = f.allowed[len(f.allowed)-1].High
	}
	if math.IsInf(value, 0) {
		return ""
	}
	return f.column.Format(value)
}

func planTableFields(past *table.Table, q query.Query) []planField {
	fields := make([]planField, len(past.Columns))
	for c, column := range past.Columns {
		condition, _ := q.Find(column.Name)
		fields[c] = newPlanField(column, condition)
		if known := past.Known(c); column.Kind != table.Number {
			fields[c].sortLevels(known)
		} else if len(known) > 0 {
			fields[c].least, fields[c].greatest = column.Format(slices.Min(known)), column.Format(slices.Max(known))
		}
	}
	if past.Size != table.NoSize {
		size := fields[past.Size]
		size.hint = "The size. State it, so that projects of a like size are compared."
		fields = slices.Insert(slices.Delete(fields, past.Size, past.Size+1), 0, size)
	}
	return fields
}

// sortLevels makes chips of the chosen levels and of the commonest ones that projects have.
func (f *planField) sortLevels(known []float64) {
	counts, levels := make([]int, len(f.column.Levels)+1), make([]int, len(f.column.Levels))
	for _, level := range known {
		counts[int(level)]++
	}
	for i := range levels {
		levels[i] = i + 1
	}
	slices.SortStableFunc(levels, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	for rank, level := range levels {
		switch {
		case f.allowed.Contains(float64(level)), counts[level] > 0 && rank < planMostChips:
			f.chips = append(f.chips, level)
		case counts[level] > 0 && rank < planMostOptions:
			f.others = append(f.others, level)
		}
	}
	slices.Sort(f.chips)
	slices.Sort(f.others)
}

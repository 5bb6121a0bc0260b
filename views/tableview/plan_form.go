package tableview

import (
	"slices"

	"precedent/internal/app/tables"
	"precedent/internal/table"
	"precedent/internal/table/analysis"
)

// A plan's form has these fields for each attribute, each followed by the attribute's name.
const (
	ValueField  = "is:"
	FromField   = "from:"
	ToField     = "to:"
	ChangeField = "change:"
)

// planField is one attribute in the form.
type planField struct {
	analysis.Attribute
	label, hint string
}

// planTableFields returns the form's fields, the size first.
func planTableFields(p *tables.TablePlan) []planField {
	fields := make([]planField, len(p.Attributes))
	for i, attribute := range p.Attributes {
		fields[i] = planField{Attribute: attribute, label: planLabel(attribute.Column)}
	}
	if at := p.Open.Table.Size; at != table.NoSize {
		size := fields[at]
		size.hint = "The size. State it, so that projects of a like size are compared."
		fields = slices.Insert(slices.Delete(fields, at, at+1), 0, size)
	}
	return fields
}

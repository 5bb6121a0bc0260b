package table

import (
	"slices"

	"precedent/internal/fault"
)

// Corrections are what users have settled about a source. All else is
// guessed afresh, so that another effort column is searched for its own give-aways.
type Corrections struct {
	Effort string `json:"effort"`
	// Size is "" for none.
	Size string `json:"size"`
	// Fields replace the guess for the columns of their names.
	Fields []Field `json:"fields,omitempty"`
	// StraysMissing is whether cells that cannot be read count as not known.
	StraysMissing bool         `json:"strays_missing,omitempty"`
	Respellings   []Respelling `json:"respellings,omitempty"`
	// LeftOut has the rows that no estimate reads, in rising order: their IDs in a file, or the history's project IDs.
	LeftOut []int64 `json:"left_out,omitempty"`
}

// Corrections returns the layout's effort and size as settled.
func (l Layout) Corrections() Corrections {
	return Corrections{Effort: l.NameOf(UseEffort), Size: l.NameOf(UseSize)}
}

// Apply returns a layout with the corrected fields in place. Effort and size stay as the layout has them.
func (c Corrections) Apply(layout Layout) Layout {
	layout = slices.Clone(layout)
	for _, field := range c.Fields {
		i := layout.Index(field.Name)
		if i < 0 || layout[i].Use == UseEffort || layout[i].Use == UseSize {
			continue
		}
		if earlier := layout.Find(UseName); field.Use == UseName && earlier >= 0 {
			layout[earlier].Use = UseNothing
		}
		if field.Use == UseNothing {
			field.Reason = ByChoice
		}
		layout[i] = field
	}
	return layout
}

// With returns the corrections plus those of the fields that differ from the layout that the user saw.
func (c Corrections) With(fields []Field, seen Layout) (Corrections, error) {
	c.Fields = slices.Clone(c.Fields)
	for _, field := range fields {
		i := seen.Index(field.Name)
		if i < 0 || !slices.Contains([]Kind{Number, Rating, Category}, field.Kind) ||
			!slices.Contains([]Use{UseAttribute, UseName, UseNothing}, field.Use) {
			return c, fault.New(fault.Invalid, "Choose a use and a kind for %q.", field.Name)
		}
		if field.Kind != Rating {
			field.Levels = nil
		}
		if field.Use != seen[i].Use || field.Kind != seen[i].Kind || !slices.Equal(field.Levels, seen[i].Levels) {
			c.Fields = append(slices.DeleteFunc(c.Fields, func(f Field) bool { return f.Name == field.Name }), field)
		}
	}
	return c, nil
}

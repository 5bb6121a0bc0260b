package table

import (
	"fmt"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/words"
)

// Build reads a source as its layout says, and refuses one with Strays. Rows without an effort above
// zero are passed over and a size of zero counts as not known; the table's notes name them.
func Build(source Source, layout Layout) (*Table, error) {
	effort := layout.Find(UseEffort)
	if effort < 0 {
		return nil, fault.New(fault.Invalid, "Choose the column that holds each project's effort.")
	}
	t := &Table{Size: NoSize, Effort: layout[effort].Name, Notes: slices.Clone(source.Notes), lines: source.Lines}
	var from []int
	for i, field := range layout {
		switch field.Use {
		case UseSize, UseAttribute:
			column, err := source.column(i, field)
			if err != nil {
				return nil, err
			}
			if field.Use == UseSize {
				t.Size = len(t.Columns)
			}
			t.Columns, from = append(t.Columns, column), append(from, i)
		case UseNothing, UseName:
			t.Unused = append(t.Unused, source.unused(i, field))
		case UseEffort:
		}
	}
	if err := source.Strays(layout).Err(); err != nil {
		return nil, err
	}
	if holdsTimes(t.Effort, source.judged(effort)) {
		t.Notes = append(t.Notes, t.Effort+" seems to hold years or dates. Is it really the effort?")
	}
	t.Named = layout.Find(UseName) >= 0
	t.keepFinished(source, t.readRows(source, from, layout.Find(UseName)), effort)
	for _, row := range source.PossibleSums {
		t.PossibleSums = append(t.PossibleSums, row+1)
	}
	return t, nil
}

func (s Source) unused(i int, field Field) Unused {
	unused := Unused{Name: field.Name}
	if field.Kind == Number && field.Reason != onlyNames {
		unused.numbers = s.numbers(i)
	}
	return unused
}

// keepFinished gives the table those rows that have an effort.
func (t *Table) keepFinished(source Source, rows []Row, effort int) {
	var effortless, sizeless []int
	for i, row := range rows {
		if row.Effort = source.Cells[i][effort].Number(); !(row.Effort > 0) {
			effortless = append(effortless, i)
			continue
		}
		if t.Size != NoSize && row.Values[t.Size] <= 0 {
			row.Values[t.Size] = Missing()
			sizeless = append(sizeless, i)
		}
		t.Rows = append(t.Rows, row)
	}
	if len(effortless) > 0 {
		t.Notes = append(t.Notes,
			fmt.Sprintf("Left out because %s is empty or zero: %s.", t.Effort, source.where(effortless)))
	}
	if len(sizeless) > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("%s is not above zero, so it counts as not known: %s.",
			t.Columns[t.Size].Name, source.where(sizeless)))
	}
}

// Label names a past project so that it can be found: "Kiosk (line 7)".
func (t *Table) Label(row Row) string {
	if t.Line(row) == 0 {
		return row.Name
	}
	return words.If(t.Named, fmt.Sprintf("%s (line %d)", row.Name, t.Line(row)), fmt.Sprint("Line ", t.Line(row)))
}

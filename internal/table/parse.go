package table

import (
	"fmt"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sheet"
)

// Parse returns the value of a cell: Missing if it is blank, Unseen for a new category.
func (c Column) Parse(cell string) (float64, error) { return c.parser()(cell) }

// parser returns Parse with the levels looked up once, for reading many cells.
func (c Column) parser() func(cell string) (float64, error) {
	levels := make(map[string]int, len(c.Levels))
	for i, level := range c.Levels {
		levels[levelKey(level)] = i + 1
	}
	return func(cell string) (float64, error) {
		if IsBlank(cell) {
			return Missing(), nil
		}
		if c.Kind == Number {
			if value, ok := parseNumber(cell); ok {
				return value, nil
			}
			if sheet.Missing(cell) {
				return Missing(), nil
			}
			return 0, fault.New(fault.Invalid, "%s must be a number, not %q.", c.Name, cell)
		}
		if level, ok := levels[levelKey(cell)]; ok || c.Kind == Category {
			return float64(level), nil
		}
		if i := synonym(c.Levels, cell); i >= 0 {
			return float64(i + 1), nil
		}
		return 0, fault.New(fault.Invalid, "%s must be one of %s, not %q.", c.Name, strings.Join(c.Levels, ", "), cell)
	}
}

// readRows reads every row of a source. The table's column c comes from the source's
// column from[c] and the row's name from column name; either is -1 where the source lacks it.
func (t *Table) readRows(source Source, from []int, name int) ([]Row, error) {
	rows := make([]Row, len(source.Cells))
	for i, cells := range source.Cells {
		rows[i] = t.NewRow()
		rows[i].ID, rows[i].Name = i+1, fmt.Sprint("Row ", i+1)
		if name >= 0 && !IsBlank(cells[name]) {
			rows[i].Name = history.Tidy(cells[name])
			// A bare number would be taken for a figure in a list of projects.
			if _, isNumber := leadingNumber(rows[i].Name); isNumber {
				rows[i].Name = "Project " + rows[i].Name
			}
		}
	}
	for c, column := range t.Columns {
		if from[c] < 0 {
			continue
		}
		parse := column.parser()
		for i, cells := range source.Cells {
			value, err := parse(cells[from[c]])
			if err != nil {
				return nil, onLine(source.line(i), err)
			}
			rows[i].Values[c] = value
		}
	}
	return rows, nil
}

// Projects reads new projects, matching columns by name and naming each by the column
// called name, if there is one. Its notes tell the user of what could not be matched.
func (t *Table) Projects(source Source, name string) (projects []Row, notes []string, err error) {
	from := make([]int, len(t.Columns))
	notes = slices.Clone(source.Notes)
	var absent []string
	for c, column := range t.Columns {
		from[c] = source.index(column.Name)
		if from[c] < 0 {
			absent = append(absent, column.Name)
		}
	}
	if t.Size != NoSize && from[t.Size] < 0 {
		return nil, nil, fault.New(fault.Invalid, "The new projects have no column %q, which holds their size.",
			t.Columns[t.Size].Name)
	}
	if len(absent) > 0 && len(absent) == len(t.Columns) {
		return nil, nil, fault.New(fault.Invalid, "The new projects have none of the columns %s.",
			strings.Join(absent, ", "))
	}
	if len(absent) > 0 {
		notes = append(notes, fmt.Sprintf("The new projects lack these columns, which count as not known: %s.",
			strings.Join(absent, ", ")))
	}
	source, unrated := t.withoutNewRatings(source, from)
	notes = append(notes, unrated...)
	if projects, err = t.readRows(source, from, source.index(name)); err != nil {
		return nil, nil, err
	}
	for i, project := range projects {
		if err := t.Validate(project); err != nil {
			return nil, nil, onLine(source.line(i), err)
		}
	}
	return projects, notes, nil
}

// withoutNewRatings empties the cells that are no level of their rating, and says so. A column that merely
// looked like a rating in the past projects, such as one with "n" for no, must not refuse a new one.
func (t *Table) withoutNewRatings(source Source, from []int) (Source, []string) {
	var notes []string
	source.Cells = slices.Clone(source.Cells)
	for c, column := range t.Columns {
		if column.Kind != Rating || from[c] < 0 {
			continue
		}
		var lines []int
		parse := column.parser()
		for i, cells := range source.Cells {
			if _, err := parse(cells[from[c]]); err != nil {
				source.Cells[i] = slices.Clone(cells)
				lines = append(lines, source.line(i))
				source.Cells[i][from[c]] = ""
			}
		}
		if len(lines) > 0 {
			notes = append(notes, fmt.Sprintf("%s is none of %s, so it counts as not known: %s of the new projects.",
				column.Name, strings.Join(column.Levels, ", "), lineList(lines)))
		}
	}
	return source, notes
}

// Validate returns an error if a new project has a size that none can have.
func (t *Table) Validate(project Row) error {
	if t.Size != NoSize && project.Values[t.Size] <= 0 {
		return fault.New(fault.Invalid, "%s must be above zero, or empty if it is not known.", t.Columns[t.Size].Name)
	}
	return nil
}

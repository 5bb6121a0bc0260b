package table

import (
	"fmt"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sheet"
)

// Parse returns the value of a text: Missing if it is blank, Unseen for a new category.
func (c Column) Parse(text string) (float64, error) {
	cell := TextCell(text)
	if number, ok := parseNumber(text); ok && c.Kind == Number {
		cell = NumberCell(number)
	}
	value, ok := c.reader()(cell)
	if !ok {
		return 0, fault.New(fault.Invalid, "%s must be %s, not %q.", c.Name, c.wanted(), text)
	}
	return value, nil
}

// wanted says what the column's cells hold.
func (c Column) wanted() string {
	switch c.Kind {
	case Number:
		return "a number"
	case Rating:
		return "one of " + strings.Join(c.Levels, ", ")
	default:
		return "a word"
	}
}

// reader returns a function that gives a cell's value, or Missing and false if the column cannot hold it.
func (c Column) reader() func(Cell) (float64, bool) {
	if c.Kind == Number {
		return func(cell Cell) (float64, bool) { return cell.Number(), cell.isNumber || sheet.Missing(cell.text) }
	}
	levels := make(map[string]int, len(c.Levels))
	for i, level := range c.Levels {
		levels[levelKey(level)] = i + 1
	}
	levelOf := history.Memo(func(text string) int {
		if level, ok := levels[levelKey(text)]; ok || c.Kind == Category {
			return level
		}
		return synonym(c.Levels, text) + 1
	})
	return func(cell Cell) (float64, bool) {
		if cell.Empty() || isFormulaError(cell.text) {
			return Missing(), cell.Empty()
		}
		if level := levelOf(cell.String()); level != Unseen || c.Kind == Category {
			return float64(level), true
		}
		return Missing(), false
	}
}

// readRows reads every row of a source, with Missing for its strays. The table's column c comes from
// the source's column from[c] and the row's name from column name; either is -1 where the source lacks it.
func (t *Table) readRows(source Source, from []int, name int) []Row {
	rows := make([]Row, len(source.Cells))
	for i, cells := range source.Cells {
		rows[i] = t.NewRow()
		rows[i].ID, rows[i].Name = i+1, fmt.Sprint("Row ", i+1)
		if name >= 0 && !cells[name].Empty() {
			rows[i].Name = history.Tidy(cells[name].String())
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
		read := column.reader()
		for i, cells := range source.Cells {
			rows[i].Values[c], _ = read(cells[from[c]])
		}
	}
	return rows
}

// NewStrays returns the cells of new projects that the table's columns cannot hold. A word that is no level of
// a rating is not among them: a column may merely have looked like one, such as one with "n" for no.
func (t *Table) NewStrays(source Source) Strays {
	var strays Strays
	for _, column := range t.Columns {
		if i := source.index(column.Name); i >= 0 && column.Kind != Rating {
			strays = append(strays, source.straysOf(i, column, false, everyRow)...)
		}
	}
	return strays
}

func everyRow(int) bool { return true }

// Projects reads new projects, matching columns by name and naming each by the column called name, if
// there is one. It refuses NewStrays. Its notes tell the user of what could not be matched.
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
	if err := t.NewStrays(source).Err(); err != nil {
		return nil, nil, err
	}
	projects = t.readRows(source, from, source.index(name))
	for i, project := range projects {
		if err := t.Validate(project); err != nil {
			return nil, nil, fault.New(fault.Invalid, "Line %d: %s", source.line(i), fault.Message(err))
		}
	}
	return projects, append(notes, t.newRatings(source, from)...), nil
}

// newRatings says which cells are no level of their rating.
func (t *Table) newRatings(source Source, from []int) (notes []string) {
	for c, column := range t.Columns {
		if column.Kind != Rating || from[c] < 0 {
			continue
		}
		var rows []int
		for _, stray := range source.straysOf(from[c], column, false, everyRow) {
			rows = append(rows, stray.rows...)
		}
		if slices.Sort(rows); len(rows) > 0 {
			notes = append(notes, fmt.Sprintf("%s is none of %s, so it counts as not known: %s of the new projects.",
				column.Name, strings.Join(column.Levels, ", "), source.where(rows)))
		}
	}
	return notes
}

// Validate returns an error if a new project has a size that none can have.
func (t *Table) Validate(project Row) error {
	if t.Size != NoSize && project.Values[t.Size] <= 0 {
		return fault.New(fault.Invalid, "%s must be above zero, or empty if it is not known.", t.Columns[t.Size].Name)
	}
	return nil
}

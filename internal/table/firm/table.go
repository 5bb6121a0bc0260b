package firm

import (
	"fmt"
	"slices"

	"precedent/internal/history"
	"precedent/internal/table"
)

// sheetOf writes the projects' names, the given columns, of which the first is the size, and the
// effort. It renames a column whose name is taken, in place.
func sheetOf(outlines []*outline, columns []column) (table.Source, table.Layout) {
	taken := map[string]bool{history.Fold(nameColumn.name): true, history.Fold(Effort): true}
	for i := range columns {
		for n, name := 2, columns[i].name; taken[history.Fold(columns[i].name)]; n++ {
			columns[i].name = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[history.Fold(columns[i].name)] = true
	}
	all := slices.Concat([]column{nameColumn}, columns, []column{effortColumn})
	source := table.Source{Cells: make([][]string, len(outlines))}
	for _, c := range all {
		source.Header = append(source.Header, c.name)
	}
	for i, o := range outlines {
		source.Cells[i] = make([]string, len(all))
		for j, c := range all {
			source.Cells[i][j] = c.cell(o)
		}
	}
	return source, layoutOf(source, all)
}

// layoutOf lets Guess judge the firm's own attributes, which may be ids or give the effort away.
func layoutOf(source table.Source, all []column) table.Layout {
	layout, _ := table.Guess(source, Effort, all[1].name) // both columns are there, and differ
	for i, c := range all {
		switch field := &layout[i]; {
		case i == 0:
			*field = table.Field{Name: c.name, Kind: c.kind, Use: table.UseName}
		case field.Use == table.UseSize, field.Use == table.UseEffort:
		case c.kind != "" && slices.ContainsFunc(source.Cells, func(cells []string) bool { return cells[i] != "" }):
			*field = table.Field{Name: c.name, Kind: c.kind, Use: table.UseAttribute}
		case field.Use == table.UseName:
			field.Use = table.UseNothing
		case field.Kind == table.Number:
			blankWords(source, i)
		}
	}
	return layout
}

// blankWords empties the stray words in a column of numbers. In a file they are reported by line;
// here there is no file to mend, and one such word must not cost the whole table.
func blankWords(source table.Source, index int) {
	for _, cells := range source.Cells {
		if _, err := (table.Column{Kind: table.Number}).Parse(cells[index]); err != nil {
			cells[index] = ""
		}
	}
}

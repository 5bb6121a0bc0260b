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
	source := table.Source{Cells: each(outlines, func(*outline) []table.Cell { return make([]table.Cell, len(all)) })}
	for j, c := range all {
		source.Header = append(source.Header, c.name)
		for i, cell := range c.cells(outlines) {
			source.Cells[i][j] = cell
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
		case c.kind != "" && slices.ContainsFunc(source.Cells, func(cells []table.Cell) bool { return !cells[i].Empty() }):
			*field = table.Field{Name: c.name, Kind: c.kind, Use: table.UseAttribute}
		case field.Use == table.UseName:
			field.Use = table.UseNothing
		}
	}
	return layout
}

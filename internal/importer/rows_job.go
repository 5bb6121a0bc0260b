package importer

import (
	"precedent/internal/history"
)

func (r *rowReader) addJob(i int, row Row) {
	cells := r.rows[i]
	if row.Title == "" && r.has(Job) {
		// A project's own row, above its jobs or without any, stands for the whole project.
		next := r.rows[min(i+1, len(r.rows)-1)]
		namedAgain := i+1 < len(r.rows) && r.projectOf(next) == r.projectOf(cells)
		whole := r.namesProject(cells) && !r.continuesProject(row.Heading) && !namedAgain
		switch {
		case row.Type != "":
			row.Title = row.Type
		case r.namesOnly(cells, ""):
			r.refuse(cells, -1, "has hours but no job, and is not the sum of the rows above it")
			return
		case !whole:
			row.Title = history.OtherWork
		}
	} else if row.Title == "" {
		row.Title = row.Type
	}
	r.keep(cells, row)
}

func (r *rowReader) continuesProject(heading int32) bool {
	return len(r.part.Rows) > 0 && r.part.Rows[len(r.part.Rows)-1].Heading == heading
}

package importer

import (
	"math"

	"precedent/internal/history"
)

func (r *rowReader) addJob(i int, row Row) {
	cells := r.rows[i]
	if row.Title == "" && r.has(Job) {
		// A project's own row, above its jobs or without any, stands for the whole project.
		next := r.rows[min(i+1, len(r.rows)-1)]
		namedAgain := i+1 < len(r.rows) && r.raw(next, Project) == r.raw(cells, Project) && r.raw(next, Code) == r.raw(cells, Code)
		whole := r.namesProject(cells) && !r.continuesProject(row.Heading) && (!namedAgain || r.sumsBelow(i, &row))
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

// sumsBelow reports whether a row's hours are the sums of the rows of its project that follow it.
func (r *rowReader) sumsBelow(i int, row *Row) bool {
	var estimated, actual float64
	for _, below := range r.rows[i+1:] {
		if r.raw(below, Project) != r.raw(r.rows[i], Project) || r.raw(below, Code) != r.raw(r.rows[i], Code) {
			break
		}
		e, _ := r.estimated.read(below) // reported at its own row
		a, _ := r.actual.read(below)
		estimated, actual = estimated+e.Value, actual+a.Value
	}
	const rounding = 0.05
	return math.Abs(estimated-row.Estimated.Value) <= rounding && math.Abs(actual-row.Actual.Value) <= rounding
}

func (r *rowReader) continuesProject(heading int32) bool {
	return len(r.part.Rows) > 0 && r.part.Rows[len(r.part.Rows)-1].Heading == heading
}

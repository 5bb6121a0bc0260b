package importer

import (
	"maps"
	"slices"
	"strconv"

	"precedent/internal/history"
)

// findRepeats returns, for each row whose ID its project has had before, the index of that first row.
func (r *rowReader) findRepeats() map[int]int {
	if r.Shape != JobRows || r.Format.Tracker != "" || !r.has(ID) {
		return nil
	}
	type task struct {
		heading int32
		id      string
	}
	firsts, repeats := map[task]int{}, map[int]int{}
	for i, row := range r.part.Rows {
		key := task{row.Heading, r.raw(r.rows[r.origins[i]], ID)}
		if first, seen := firsts[key]; seen && key.id != "" && !yearApart(r.part.Rows[first].Date, row.Date) {
			repeats[i] = first
		} else {
			firsts[key] = i
		}
	}
	return repeats
}

// clearRepeated empties the figures that only repeat their task's. A table with a row for each task and person has
// in a column either the task's hours on every row, or each person's share. One task whose rows differ shows which.
func (r *rowReader) clearRepeated(repeats map[int]int) {
	rows := r.part.Rows
	for _, role := range hourRoles {
		shares := false
		for i, first := range repeats {
			own, other := rows[i].hours(role), rows[first].hours(role)
			shares = shares || own.Known && other.Known && own.Value != other.Value
		}
		for i, first := range repeats {
			if !shares && rows[first].hours(role).Known {
				*rows[i].hours(role) = history.Hours{}
			}
		}
	}
}

// joinRepeats makes one job of each task's rows.
func (r *rowReader) joinRepeats(repeats map[int]int) {
	rows, kept := r.part.Rows, 0
	for _, i := range slices.Sorted(maps.Keys(repeats)) {
		first := &rows[repeats[i]]
		first.Estimated, first.Actual = first.Estimated.Plus(rows[i].Estimated), first.Actual.Plus(rows[i].Actual)
		if !rows[i].Estimated.Known && !rows[i].Actual.Known {
			r.Used--
			r.skip(r.rows[r.origins[i]], "repeats line "+strconv.Itoa(r.rows[r.origins[repeats[i]]].Line))
		}
	}
	for i := range rows {
		if _, repeat := repeats[i]; !repeat {
			rows[kept] = rows[i]
			kept++
		}
	}
	r.part.Rows = rows[:kept]
}

package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/sheet"
)

// deepestOutline bounds how often a row is looked at, which keeps the search linear.
const deepestOutline = 12

var outlineNumber = regexp.MustCompile(`^(\d+(?:\.\d+)*)\.?(?:\s|$)`)

// outlined is a row with what places it in an outline.
type outlined struct {
	sheet.Row
	index, column, level   int
	title, number, project string
}

func (t *table) outlined(i int) outlined {
	cells := t.rows[i]
	row := outlined{Row: cells, index: i, column: firstFilled(cells), level: t.levelOf(cells),
		title: t.raw(cells, Job), project: t.projectOf(cells)}
	for column := max(row.column, t.first(Job)); column >= 0 && t.Format.Name == otherFormat; column-- {
		cell := cells.Cell(column)
		if cell == "" || cell[0] > '9' || t.used(column) && column != t.first(Job) && column != t.first(ID) {
			continue
		}
		if found := outlineNumber.FindStringSubmatch(cell); found != nil && !strings.Contains(row.number, ".") {
			row.number = strings.TrimSuffix(found[1], ".0")
		}
	}
	return row
}

// findParents notes each row's parent in a hand-kept sheet: the row that it names, or else the one that it is within.
func (t *table) findParents(clues []sheet.Clue) {
	var path []outlined
	named := map[string]int{}
	for i := range t.rows {
		row := t.outlined(i)
		for len(path) > 0 && (len(path) > deepestOutline || !t.within(&row, &path[len(path)-1])) {
			path = path[:len(path)-1]
		}
		if parent, found := named[t.raw(row.Row, Parent)]; found {
			clues[i].Up = int32(i - parent)
		} else if len(path) > 0 {
			head := &path[len(path)-1]
			if clues[i].Up = int32(i - head.index); t.isProjectRow(head) && clues[head.index].Sign < sheet.Stated {
				clues[head.index].Sign = sheet.Work // unless it is their sum, it gives the project's size
			}
		}
		if path = append(path, row); t.has(Parent) && row.title != "" {
			named[row.title], named[cmp.Or(t.raw(row.Row, ID), row.number, row.title)] = i, i
		}
	}
}

func (t *table) isProjectRow(row *outlined) bool {
	return row.title == "" && row.project != "" && t.has(Job) && t.Shape == JobRows && t.raw(row.Row, Type) == ""
}

// within reports whether a row is a job under its project's own row, continues a number as 1.1 does 1, has a deeper
// level, is indented or bulleted, or stands further right than the other's only label, as in Redmine's report.
func (t *table) within(row, head *outlined) bool {
	const leastIndent = 2 // one space is a slip of the hand
	if row.title != "" && cmp.Or(row.project, head.project) == head.project && t.isProjectRow(head) {
		return true
	}
	isBulleted := func(row *outlined) bool { return strings.IndexAny(row.title, "-–•>") == 0 }
	return t.Format.Name == otherFormat && (head.number != "" && strings.HasPrefix(row.number, head.number+".") ||
		head.level > 0 && row.level > head.level ||
		row.Indent >= head.Indent+leastIndent || isBulleted(row) && !isBulleted(head) ||
		row.column > head.column && sheet.IsLabel(row.Cell(row.column)) &&
			!slices.ContainsFunc(head.Cells()[head.column+1:], sheet.IsLabel))
}

// summaryName returns the title of the first row, if all the other jobs are within it and it is named like no section.
func (t *table) summaryName() string {
	const leastJobs = 2
	if len(t.rows) <= leastJobs || t.hasProjects() {
		return ""
	}
	top, jobs := t.outlined(0), 0
	if sign, _ := sheet.SignOf(strings.ToLower(top.title)); sign != sheet.Plain && sign != sheet.Possible {
		return ""
	}
	for i := 1; i < len(t.rows); i++ {
		row := t.outlined(i)
		if top.level > 0 && row.level > top.level || t.within(&row, &top) {
			jobs++
		} else if row.title != "" && !namesTotal(row.title) {
			return ""
		}
	}
	if jobs < leastJobs {
		return ""
	}
	return t.clean(top.title)
}

// splitRows returns the rows below a heading if they only split its hours by person or the like, and name no work.
func (t *table) splitRows(head int, clues []sheet.Clue) (count int) {
	titled := t.raw(t.rows[head], Job) != ""
	for i := head + 1; i < len(clues) && clues[i].Up > 0 && i-int(clues[i].Up) >= head; i++ {
		if t.raw(t.rows[i], Job) != "" || !titled && t.raw(t.rows[i], Project) != "" {
			return 0
		}
		count++
	}
	return count
}

// firstFilled returns the column of a row's first value. No row is blank.
func firstFilled(row sheet.Row) (column int) {
	for row.Cell(column) == "" {
		column++
	}
	return column
}

// levelOf returns 0 for a row without a level.
func (t *table) levelOf(row sheet.Row) int {
	if !t.has(Level) {
		return 0
	}
	level, err := strconv.Atoi(t.raw(row, Level))
	if err != nil {
		return 0
	}
	return level + 1 // a plan's own row has level 0
}

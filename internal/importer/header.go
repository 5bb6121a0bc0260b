package importer

import (
	"cmp"
	"fmt"
	"slices"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// headerAt returns the names of the columns if a row is the header. The row right above it may be its upper half:
// it names the columns that the lower half does not, and the groups of columns that merged cells stand over.
func headerAt(s *sheet.Sheet, i int) (names, groups []string) {
	row := s.Rows[i]
	names = row.Cells()
	groups = make([]string, len(names))
	if i == 0 || s.Rows[i-1].Line != row.Line-1 {
		return names, groups
	}
	upper := s.Rows[i-1]
	if upper.Filled() == 1 && upper.Cell(0) != "" { // a title
		return names, groups
	}
	for column, group := 0, ""; column < len(names); column++ {
		if group = cmp.Or(upper.Cell(column), group); names[column] != "" {
			groups[column] = group
		} else if group = ""; upper.Filled() > 1 {
			names[column] = upper.Cell(column)
		}
	}
	return names, groups
}

// qualify puts a group's name before a column's where that tells it from its namesake ("Design Actual"), or says
// which hours it has ("Actual 2024", "Planned Hours").
func (l *Layout) qualify(names, groups []string) []string {
	qualified, count := slices.Clone(names), map[string]int{}
	for _, name := range names {
		count[name]++
	}
	for column, group := range groups {
		name := names[column]
		if group == "" || group == name || sheet.IsFigure(name) && !isYear(name) {
			continue
		}
		spans := column > 0 && groups[column-1] == group || column+1 < len(groups) && groups[column+1] == group
		tells := spans && l.saysWhichHours(label(group)) && !l.saysWhichHours(label(name)) &&
			!vocabulary().OtherFigures.MatchString(label(name)) && l.values(column).Mostly(sheet.IsDuration)
		if l.grouped = l.grouped || tells; tells || count[name] > 1 {
			qualified[column] = group + " " + name
		}
	}
	return qualified
}

// nameColumns returns a header with no two names alike and none empty, and its labels.
func (f *Format) nameColumns(names []string) (header, labels []string) {
	seen := map[string]int{}
	for i, name := range names {
		name = cmp.Or(history.Tidy(sheet.Unguard(name)), fmt.Sprintf("Column %d", i+1))
		if f.Name == otherFormat {
			labels = append(labels, label(camelHump.ReplaceAllString(name, "$1 $2")))
		} else {
			labels = append(labels, label(name))
		}
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s #%d", name, seen[name])
		}
		header = append(header, name)
	}
	return header, labels
}

// saysWhichHours reports whether a label speaks of estimated or of actual hours.
func (l *Layout) saysWhichHours(name string) bool {
	return slices.ContainsFunc(hourRoles, func(role Role) bool {
		return l.Format.Patterns[role] != nil && l.Format.Patterns[role].MatchString(name)
	})
}

func (l *Layout) namesHoursColumn(name string) bool {
	return l.saysWhichHours(name) && len(name) < len("estimated hours") || slices.Contains(l.Format.Columns[Actual], name)
}

// width returns how many columns a table has. In a text file, cells beyond the header's have slipped.
func (l *Layout) width(s *sheet.Sheet) (width int) {
	for _, row := range l.judged() {
		width = max(width, row.Len())
	}
	if s.Separator != 0 {
		return min(width, s.Rows[l.headerRow].Width)
	}
	return width
}

package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"precedent/internal/sheet"
	"precedent/internal/source"
)

var (
	brackets = regexp.MustCompile(`\s*[(\[][^)\]]*[)\]]|\s+in\s+\pL+$`)
	timeOnly = regexp.MustCompile(`^\d\d?:\d\d`)
)

func (l *Layout) claim(role Role) {
	guessing := l.Format.Name == otherFormat
	columns := l.candidates(role, guessing)
	if role.isDate() && l.Format.Name != historyFormat {
		columns = l.holdingDates(role, columns)
	}
	if role == Date && guessing && len(columns) == 0 {
		columns = l.all(func(column int) bool {
			return !l.used(column) && vocabulary().Year.MatchString(l.labels[column]) && l.holdsYears(column)
		})
	}
	if guessing && !role.isHours() && !role.isDate() {
		columns = slices.DeleteFunc(columns, func(column int) bool { return l.measures(column, role) })
	}
	if role == Job && guessing { // "Position" may only number the rows
		columns = preferring(columns, func(column int) bool { return !l.values(column).Mostly(sheet.IsDuration) })
	}
	if role.isHours() && !guessing && len(columns) > 1 && roundedByExcel(columns[0], l.body) {
		columns = columns[1:]
	}
	switch {
	case len(columns) == 0:
	case guessing && role.isHours():
		l.claimHours(role, columns)
	case guessing || role.isHours() || role.isDate() || l.Format.Name == historyFormat:
		l.Columns[role] = columns[:1]
	default:
		l.Columns[role] = columns
	}
}

// roundedByExcel reports whether a column has numbers that were saved as they showed: 1.22E+08.
func roundedByExcel(column int, rows []sheet.Row) bool {
	return slices.ContainsFunc(rows, func(row sheet.Row) bool { return strings.Contains(row.Cell(column), "E+") })
}

// candidates returns the columns that have one of a role's labels, the preferred first.
// In a sheet that is no tool's, a column has one role, and only the best label counts.
func (l *Layout) candidates(role Role, guessing bool) []int {
	var columns []int
	collect := func(matches func(name string) bool) {
		columns = append(columns, l.all(func(column int) bool {
			return matches(l.labels[column]) &&
				(!guessing || !l.used(column) && (!role.isHours() || l.mayHoldHours(column)))
		})...)
	}
	if pattern := l.Format.Patterns[role]; pattern != nil {
		collect(pattern.MatchString)
	}
	for _, wanted := range l.Format.Columns[role] {
		if guessing && role.isHours() && len(columns) > 0 {
			break
		}
		collect(func(name string) bool {
			return name == wanted || guessing && spells(name, wanted, role)
		})
	}
	return columns
}

// claimHours takes the one column that can be meant. Counting the wrong one would give a wrong total unnoticed.
func (l *Layout) claimHours(role Role, columns []int) {
	inHours := slices.DeleteFunc(slices.Clone(columns), func(column int) bool {
		return l.statedUnit(column) != sheet.Hours
	})
	switch {
	case len(columns) == 1:
		l.Columns[role] = columns
	case len(inHours) == 1:
		l.Columns[role] = inHours
	default:
		l.rivals[role] = columns
	}
}

// holdingDates passes over columns whose first value is no date:
// a time of day, a tick, or a timestamp that Excel has rounded.
func (l *Layout) holdingDates(role Role, columns []int) []int {
	rows := l.body
	for _, column := range columns {
		first := slices.IndexFunc(rows, func(row sheet.Row) bool { return !sheet.Missing(row.Cell(column)) })
		if first < 0 {
			continue
		}
		cell := rows[first].Cell(column)
		switch {
		case sheet.IsDate(cell), isYear(cell):
			return []int{column}
		case role == Finished && (stateOf(cell) != source.Unstated || sheet.IsFlag(cell)) &&
			l.Format.Name == otherFormat:
			l.Columns[Status] = []int{column}
			return nil
		}
	}
	return slices.DeleteFunc(columns, func(column int) bool {
		return !slices.ContainsFunc(rows, func(row sheet.Row) bool {
			return !sheet.Missing(row.Cell(column)) && !timeOnly.MatchString(row.Cell(column))
		})
	})
}

// findAttributes keeps the further columns of the history format, unless they are private, and any that the user names.
func (l *Layout) findAttributes(options Options) {
	for column, name := range l.labels {
		further := l.Format.Name == historyFormat && !l.used(column) && !vocabulary().Private.MatchString(name) &&
			l.Header[column] != fmt.Sprintf("Column %d", column+1)
		if further ||
			slices.ContainsFunc(options.Attributes, func(name string) bool { return l.find(name) == column }) {
			l.Attributes = append(l.Attributes, column)
		}
	}
}

// spells reports whether a header is a label with signs around it, a remark in brackets, or the ending of a plural.
func spells(name, wanted string, role Role) bool {
	if !strings.Contains(name, wanted) {
		return false
	}
	bare := strings.Trim(cmp.Or(brackets.ReplaceAllString(name, ""), name), "[]()<>?! ")
	ending, found := strings.CutPrefix(bare, wanted)
	takesPlural := role == Job || role == Project || role == Customer
	return found && (ending == "" || takesPlural && slices.Contains([]string{"s", "e", "n", "en"}, ending))
}

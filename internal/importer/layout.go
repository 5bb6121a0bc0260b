package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// Layout says where a sheet has what.
type Layout struct {
	Format     *Format
	Header     []string       // no two alike, and none empty
	Columns    map[Role][]int // a row's value is in the first of a role's columns that it fills
	Attributes []int

	headerRow int
	body      []sheet.Row // below the header; only while the sheet is read
	labels    []string
	totalled  []Role         // whose column includes the sub-tasks' hours
	rivals    map[Role][]int // columns that have an equal claim to a role
}

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// findLayout finds a sheet's header: the first row that is a tool's, or else the one with most known names.
func findLayout(s *sheet.Sheet, options Options) *Layout {
	chosen := formatNamed(options.Format)
	for i, row := range s.Top() {
		if format := recognise(row.Cells); format != nil && (chosen == nil || chosen == format) {
			layout := newLayout(s, i, row.Cells, format, options)
			if chosen != nil || layout.namesHours() && !layout.overlooksHours(s, options) {
				return layout
			}
		}
	}
	format := cmp.Or(chosen, formatNamed(otherFormat))
	best := newLayout(s, s.Header(), s.Rows[s.Header()].Cells, format, options)
	for i, row := range s.Top() {
		header := slices.Clone(row.Cells)
		if i > 0 && s.Rows[i-1].Line == row.Line-1 &&
			s.Rows[i-1].Filled() > 1 { // a header of two rows, with merged cells
			for column, name := range header {
				header[column] = cmp.Or(name, s.Rows[i-1].Cell(column))
			}
		}
		if layout := newLayout(s, i, header, format, options); layout.score() > best.score() {
			best = layout
		}
	}
	return best
}

// signedLayout returns the layout whose labels identify a header. A tool's header counts as such without its
// columns for hours too, since a saved mapping may name others.
func signedLayout(s *sheet.Sheet) *Layout {
	for i, row := range s.Top() {
		if format := recognise(row.Cells); format != nil {
			if layout := newLayout(s, i, row.Cells, format, Options{}); !layout.overlooksHours(s, Options{}) {
				return layout
			}
		}
	}
	return findLayout(s, Options{})
}

// overlooksHours reports whether the header, read as a hand-kept sheet's, has hours that this layout does not know.
func (l *Layout) overlooksHours(s *sheet.Sheet, options Options) bool {
	if !l.Format.PlainHeader {
		return false
	}
	byHand := newLayout(s, l.headerRow, s.Rows[l.headerRow].Cells, formatNamed(otherFormat), options)
	return slices.ContainsFunc(hourRoles, func(role Role) bool {
		column := byHand.first(role)
		return !l.has(role) && column >= 0 && !l.used(column) && !slices.Contains(l.Format.Rollups, l.labels[column])
	})
}

// namesHours reports whether a tool's columns for hours are there. Without them, the likeness is by chance.
func (l *Layout) namesHours() bool {
	return l.has(Estimated) || l.has(Actual) || l.has(Worklogs) || l.Format.Name == historyFormat ||
		l.labelled(l.Format.Rollups) >= 0 || l.labelled(l.Format.Points) >= 0
}

// labelled returns the first column with one of some labels, or -1.
func (l *Layout) labelled(labels []string) int {
	return slices.IndexFunc(l.labels, func(name string) bool { return slices.Contains(labels, name) })
}

func (l *Layout) score() int {
	if len(l.Columns)+len(l.rivals) < 2 {
		return 0
	}
	return len(l.Columns) + len(l.rivals)
}

func newLayout(s *sheet.Sheet, headerRow int, header []string, format *Format, options Options) *Layout {
	l := &Layout{Format: format, Columns: map[Role][]int{}, rivals: map[Role][]int{}, headerRow: headerRow,
		body: s.Rows[headerRow+1:]}
	seen := map[string]int{}
	for i, name := range header {
		name = cmp.Or(history.Tidy(sheet.Unguard(name)), fmt.Sprintf("Column %d", i+1))
		if format.Name == otherFormat {
			l.labels = append(l.labels, label(camelHump.ReplaceAllString(name, "$1 $2")))
		} else {
			l.labels = append(l.labels, label(name))
		}
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s #%d", name, seen[name])
		}
		l.Header = append(l.Header, name)
	}
	for role, name := range options.Columns {
		if column := l.find(name); column >= 0 && name != "" {
			l.Columns[role] = []int{column}
		}
	}
	for _, role := range allRoles {
		if name, chosen := options.Columns[role]; !l.has(role) && (!chosen || name != "") { // the name may be for another sheet
			l.claim(role)
		}
	}
	l.claimTotals(options)
	l.findAttributes(options)
	return l
}

// find returns the column with a header, in any letter case, or -1.
func (l *Layout) find(name string) int {
	if column := slices.Index(l.Header, name); column >= 0 {
		return column
	}
	return slices.IndexFunc(l.Header, func(header string) bool { return label(header) == label(name) })
}

// first returns a role's first column, or -1.
func (l *Layout) first(role Role) int {
	if columns := l.Columns[role]; len(columns) > 0 {
		return columns[0]
	}
	return -1
}

func (l *Layout) has(role Role) bool { return len(l.Columns[role]) > 0 }

func (l *Layout) used(column int) bool {
	for _, columns := range l.Columns {
		if slices.Contains(columns, column) {
			return true
		}
	}
	return false
}

// byHand reports whether the sheet may name a project only on its first row, and a date only when it changes.
func (l *Layout) byHand() bool { return l.Format.Name == otherFormat || l.Format.Name == historyFormat }

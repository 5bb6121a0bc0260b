package importer

import (
	"cmp"
	"regexp"
	"slices"

	"precedent/internal/sheet"
)

// Layout says where a sheet has what.
type Layout struct {
	Format     *Format
	Header     []string       // no two alike, and none empty
	Columns    map[Role][]int // a row's value is in the first of a role's columns that it fills
	Attributes []int

	headerRow  int
	judgedRows int
	body       []sheet.Row // below the header; only while the sheet is read
	labels     []string
	plain      []string       // the header without the names of groups, which is how stored mappings may know it
	signed     []string       // its labels, which identify the header
	grouped    bool           // the upper row of the header says which hours some columns have
	added      map[Role][]int // columns whose hours add to those of a role's own
	totalled   []Role         // whose column includes the sub-tasks' hours
	rivals     map[Role][]int // columns that have an equal claim to a role
}

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// findLayout finds a sheet's header: the first row that is a tool's, or else the one with most known names.
func findLayout(s *sheet.Sheet, options Options) *Layout {
	chosen := formatNamed(options.Format)
	for i, row := range s.Top() {
		if format := recognise(row.Cells()); format != nil && (chosen == nil || chosen == format) {
			layout := newLayout(s, i, row.Cells(), format, options)
			if chosen != nil || layout.namesHours() && !layout.overlooksHours(s, options) {
				return layout
			}
		}
	}
	format := cmp.Or(chosen, formatNamed(otherFormat))
	best := newLayout(s, s.Header(), s.Rows[s.Header()].Cells(), format, options)
	for i := range s.Top() {
		names, groups := headerAt(s, i)
		layout := newGroupedLayout(s, i, names, groups, format, options)
		isBetter := layout.score() == best.score() && layout.score() > 0 &&
			(layout.grouped && i == best.headerRow+1 || i == best.headerRow && slices.Equal(layout.plain, best.plain))
		if isBetter || layout.score() > best.score() {
			best = layout
		}
	}
	return best
}

// signedLayout returns the layout whose labels identify a header. A tool's header counts as such without its
// columns for hours too, since a saved mapping may name others.
func signedLayout(s *sheet.Sheet) *Layout {
	for i, row := range s.Top() {
		if format := recognise(row.Cells()); format != nil {
			if layout := newLayout(s, i, row.Cells(), format, Options{}); !layout.overlooksHours(s, Options{}) {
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
	byHand := newLayout(s, l.headerRow, s.Rows[l.headerRow].Cells(), formatNamed(otherFormat), options)
	return slices.ContainsFunc(hourRoles, func(role Role) bool {
		column := byHand.first(role)
		return !l.has(role) && column >= 0 && !l.used(column) && !slices.Contains(l.Format.Rollups, l.labels[column])
	})
}

// namesHours reports whether a tool's columns for hours are there. Without them, the likeness is by chance.
func (l *Layout) namesHours() bool {
	return l.hasHours() || l.Format.Name == historyFormat ||
		l.labelled(l.Format.Rollups) >= 0 || l.labelled(l.Format.Points) >= 0
}

// labelled returns the first column with one of some labels, or -1.
func (l *Layout) labelled(labels []string) int {
	return slices.IndexFunc(l.labels, func(name string) bool { return slices.Contains(labels, name) })
}

// score ranks rows as headers. One with hours comes first, since a line such as "Customer, Acme, Date" has names too.
func (l *Layout) score() int {
	if len(l.Columns)+len(l.rivals) < 2 {
		return 0
	}
	if l.hasHours() || len(l.rivals) > 0 {
		return len(allRoles) + len(l.Columns) + len(l.rivals)
	}
	return len(l.Columns)
}

func newLayout(s *sheet.Sheet, headerRow int, header []string, format *Format, options Options) *Layout {
	return newGroupedLayout(s, headerRow, header, nil, format, options)
}

func newGroupedLayout(s *sheet.Sheet, headerRow int, names, groups []string, format *Format, options Options) *Layout {
	l := &Layout{Format: format, Columns: map[Role][]int{}, rivals: map[Role][]int{}, added: map[Role][]int{},
		headerRow: headerRow, body: s.Rows[headerRow+1:], judgedRows: judgedRows(s)}
	l.plain, l.signed = format.nameColumns(names)
	names = l.qualify(names, groups)
	if format.Name == otherFormat { // columns that begin below the header are judged like the others
		names = append(names, make([]string, max(0, l.width(s)-len(names)))...)
	}
	l.Header, l.labels = format.nameColumns(names)
	for role, name := range options.Columns {
		if column := l.find(name); column >= 0 && name != "" {
			l.Columns[role] = []int{column}
		}
	}
	for _, role := range hourRoles {
		for _, name := range options.Plus[role] {
			if column := l.find(name); column >= 0 && !l.used(column) {
				l.added[role] = append(l.added[role], column)
			}
		}
	}
	for _, role := range allRoles {
		if name, chosen := options.Columns[role]; !l.has(role) && (!chosen || name != "") { // the name may be for another sheet
			l.claim(role)
		}
		if added := l.added[role]; added != nil && !l.has(role) && l.rivals[role] == nil {
			l.Columns[role] = added[:1]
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
	isIt := func(header string) bool { return label(header) == label(name) }
	if column := slices.IndexFunc(l.Header, isIt); column >= 0 {
		return column
	}
	return slices.IndexFunc(l.plain, isIt)
}

// first returns a role's first column, or -1.
func (l *Layout) first(role Role) int {
	if columns := l.Columns[role]; len(columns) > 0 {
		return columns[0]
	}
	return -1
}

func (l *Layout) has(role Role) bool { return len(l.Columns[role]) > 0 }

func (l *Layout) hasHours() bool { return l.has(Estimated) || l.has(Actual) || l.has(Worklogs) }

func (l *Layout) hasProjects() bool { return l.has(Project) || l.has(Code) }

// HoursColumns returns the headers of the columns that add up to a role's hours.
func (l *Layout) HoursColumns(role Role) (names []string) {
	for _, column := range l.summed(role) {
		names = append(names, l.Header[column])
	}
	return names
}

func (l *Layout) summed(role Role) []int {
	if !l.has(role) {
		return nil
	}
	return slices.Compact(slices.Concat(l.Columns[role][:1], l.added[role]))
}

func (l *Layout) used(column int) bool {
	if slices.Contains(l.added[Estimated], column) || slices.Contains(l.added[Actual], column) {
		return true
	}
	for _, columns := range l.Columns {
		if slices.Contains(columns, column) {
			return true
		}
	}
	return false
}

// byHand reports whether the sheet may name a project only on its first row, and a date only when it changes.
func (l *Layout) byHand() bool { return l.Format.Name == otherFormat || l.Format.Name == historyFormat }

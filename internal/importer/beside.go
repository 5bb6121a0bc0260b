package importer

import (
	"slices"
	"strings"

	"precedent/internal/sheet"
)

// block is the cells of one table: a whole sheet, or some of its columns.
type block struct {
	sheet.Sheet
	worksheet string
	title     string      // above it, if each table of its worksheet has one
	first     int         // the position of the worksheet's first table
	shared    []sheet.Row // the worksheet's top rows, whose lines hold unless the table has its own
}

// blocksOf returns each sheet's first table, and after them those that stand beside another.
// So a sheet's position, under which its mapping is stored, does not depend on them.
func blocksOf(sheets []sheet.Sheet) []block {
	const mostBeside = 20
	blocks := make([]block, len(sheets))
	for i, s := range sheets {
		blocks[i] = block{Sheet: s, worksheet: s.Name, first: i}
		cuts := []int{0}
		for rest := s; len(cuts) <= mostBeside; {
			cut := nextTable(&rest)
			if cut == 0 {
				break
			}
			cuts, rest = append(cuts, cuts[len(cuts)-1]+cut), rest.Columns(cut, sheet.MaxColumns)
		}
		if len(cuts) > 1 {
			tables := blocks[i].cutAt(cuts)
			blocks[i] = tables[0]
			blocks = append(blocks, tables[1:]...)
		}
	}
	return blocks
}

// cutAt returns the tables that begin in some columns. A title that only some of them have is the worksheet's.
func (b block) cutAt(cuts []int) []block {
	tables, titles := make([]block, len(cuts)), make([]string, len(cuts))
	for i, cut := range cuts {
		table := block{Sheet: b.Columns(cut, append(cuts, sheet.MaxColumns)[i+1]), worksheet: b.worksheet,
			first: b.first, shared: b.Top()}
		if i > 0 || b.Name == "" {
			table.Name = strings.TrimSpace(b.Name + " from column " + sheet.ColumnName(cut))
		}
		tables[i], titles[i] = table, titleAbove(&table.Sheet)
	}
	for i := 0; i < len(tables) && !slices.Contains(titles, ""); i++ {
		tables[i].title = titles[i]
	}
	return tables
}

// titleAbove returns the lone name above a table's header, unless it is a section's or a labelled line.
func titleAbove(s *sheet.Sheet) string {
	header := signedLayout(s).headerRow
	if header == 0 || s.Rows[header-1].Filled() > 1 {
		return ""
	}
	title := s.Rows[header-1].Cell(firstFilled(s.Rows[header-1]))
	if sign, _ := sheet.SignOf(strings.ToLower(title)); sign != sheet.Plain || strings.Contains(title, ":") {
		return ""
	}
	return title
}

// nextTable returns the column in which a second table begins, or 0. It follows an empty column or repeats the header,
// and each side has titles and hours of its own. A mere gap in one table leaves the same roles to neither.
func nextTable(s *sheet.Sheet) int {
	const mostTried = 8
	top := *s
	top.Rows = s.Top()
	whole := signedLayout(&top)
	if whole.Format.Name != otherFormat {
		return 0
	}
	isEmpty := func(column int) bool { return len(sheet.ColumnOf(top.Rows[whole.headerRow:], column)) == 0 }
	start := slices.IndexFunc(top.Rows[whole.headerRow].Cells(), func(cell string) bool { return cell != "" })
	cuts := whole.all(func(column int) bool {
		return column > start+1 && !isEmpty(column) && (isEmpty(column-1) || whole.labels[column] == whole.labels[start])
	})
	for _, cut := range cuts[:min(len(cuts), mostTried)] {
		leftCells, rightCells := top.Columns(0, cut), top.Columns(cut, sheet.MaxColumns)
		left, right := findLayout(&leftCells, Options{}), findLayout(&rightCells, Options{})
		bothHave := func(role Role) bool { return left.has(role) && right.has(role) }
		sameTitles := bothHave(Job) && left.labels[left.first(Job)] == right.labels[right.first(Job)]
		if left.isTable() && right.isTable() && (sameTitles || slices.ContainsFunc(hourRoles, bothHave)) {
			return cut
		}
	}
	return 0
}

// isTable reports whether a layout has hours and, before them, names for its rows.
func (l *Layout) isTable() bool {
	hours := max(l.first(Estimated), l.first(Actual))
	return len(l.all(func(column int) bool { return column < hours && l.values(column).Mostly(sheet.IsTitle) })) > 0
}

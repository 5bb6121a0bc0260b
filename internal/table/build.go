package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// New builds a table from text with the layout that Guess proposes. Size may be "".
func New(header []string, cells [][]string, effort, size string) (*Table, error) {
	source := Source{Header: header, Cells: cells}
	layout, err := Guess(source, effort, size)
	if err != nil {
		return nil, err
	}
	return Build(source, layout)
}

// Build reads a source as its layout says. Rows without an effort above zero are passed
// over and a size of zero counts as not known; the table's notes name them.
func Build(source Source, layout Layout) (*Table, error) {
	effort := layout.Find(UseEffort)
	if effort < 0 {
		return nil, fault.New(fault.Invalid, "Choose the column that holds each project's effort.")
	}
	t := &Table{Size: NoSize, Effort: layout[effort].Name, Notes: slices.Clone(source.Notes)}
	var from []int
	for i, field := range layout {
		if field.Use == UseSize {
			t.Size, field.Kind = len(t.Columns), Number
		}
		if field.Use == UseSize || field.Use == UseAttribute {
			t.Columns = append(t.Columns, source.column(i, field))
			from = append(from, i)
		}
	}
	rows, err := t.readRows(source, from, layout.Find(UseName))
	if err != nil {
		return nil, err
	}
	return t, t.keepFinished(source, rows, effort)
}

// keepFinished gives the table those rows that have an effort.
func (t *Table) keepFinished(source Source, rows []Row, effort int) error {
	var effortless, sizeless []int
	for i, row := range rows {
		value, err := Column{Name: t.Effort, Kind: Number}.Parse(source.Cells[i][effort])
		if err != nil {
			return onLine(source.line(i), err)
		}
		if value < 0 {
			return fault.New(fault.Invalid, "Line %d: %s is %v, and effort cannot be negative.",
				source.line(i), t.Effort, value)
		}
		if IsMissing(value) || value == 0 {
			effortless = append(effortless, source.line(i))
			continue
		}
		if t.Size != NoSize && row.Values[t.Size] <= 0 {
			row.Values[t.Size] = Missing()
			sizeless = append(sizeless, source.line(i))
		}
		row.Effort = value
		t.Rows = append(t.Rows, row)
	}
	if len(effortless) > 0 {
		t.Notes = append(t.Notes,
			fmt.Sprintf("Left out because %s is empty or zero: %s.", t.Effort, lineList(effortless)))
	}
	if len(sizeless) > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("%s is not above zero, so it counts as not known: %s.",
			t.Columns[t.Size].Name, lineList(sizeless)))
	}
	return nil
}

// column describes the source's column i, with a level for each word that it holds.
func (s Source) column(i int, field Field) Column {
	column := Column{Name: field.Name, Kind: field.Kind}
	switch {
	case field.Kind == Rating && len(field.Levels) > 0:
		column.Levels = field.Levels
	case field.Kind != Number:
		column.Levels = s.Words(i)
	}
	return column
}

// Words returns the different things that a column's cells say: numbers by size, then words by alphabet.
func (s Source) Words(column int) []string {
	var words []string
	cells, keys := map[string]bool{}, map[string]bool{}
	for _, row := range s.Cells {
		cell := row[column]
		if cells[cell] || IsBlank(cell) {
			continue
		}
		cells[cell] = true
		if key := levelKey(cell); !keys[key] {
			keys[key] = true
			words = append(words, history.Tidy(cell))
		}
	}
	slices.SortFunc(words, compareWords)
	return words
}

func compareWords(a, b string) int {
	x, aIsNumber := leadingNumber(a)
	y, bIsNumber := leadingNumber(b)
	switch {
	case aIsNumber && bIsNumber:
		return cmp.Compare(x, y)
	case aIsNumber:
		return -1
	case bIsNumber:
		return 1
	}
	return cmp.Compare(strings.ToLower(a), strings.ToLower(b))
}

// leadingNumber is parseNumber without the cost of an error for each ordinary word.
func leadingNumber(word string) (float64, bool) {
	if word == "" || !strings.ContainsRune("+-.0123456789", rune(word[0])) {
		return 0, false
	}
	return parseNumber(word)
}

// levelKey is the same for two cells that name one level, such as "Web" and "web ", or "1" and "1.0".
func levelKey(cell string) string {
	if value, ok := leadingNumber(strings.TrimSpace(cell)); ok {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return foldWord(cell)
}

// foldWord overlooks letter case, full-width letters and a full stop at the end.
func foldWord(word string) string {
	return strings.TrimSuffix(history.Fold(norm.NFKC.String(word)), ".")
}

func onLine(line int, err error) error {
	return fault.New(fault.Invalid, "Line %d: %s", line, fault.Message(err))
}

// lineList names the first few of some lines.
func lineList(lines []int) string {
	const shown = 8
	var numbers []string
	for _, line := range lines[:min(len(lines), shown)] {
		numbers = append(numbers, strconv.Itoa(line))
	}
	switch list := strings.Join(numbers, ", "); {
	case len(lines) == 1:
		return "line " + list
	case len(lines) > shown:
		return fmt.Sprintf("lines %s and %d more", list, len(lines)-shown)
	default:
		return "lines " + list
	}
}
